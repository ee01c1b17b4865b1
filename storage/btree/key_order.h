#pragma once

#include "storage/index_definition.h"
#include "storage/row.h"

namespace pgwisp::storage {

/// An entry of a B+tree, ordered by key and then by row. `key` is null when the prefix says all.
struct Entry {
  std::uint64_t prefix;
  RowId row;
  const Datum* key;
};

/// A place in the order of entries: that of the first `columns` values of a key, and then that of `row`.
struct Probe {
  static constexpr RowId before_all = no_row;
  static constexpr RowId after_all = ~RowId{0};

  std::uint64_t prefix = 0;
  RowId row = before_all;
  const Datum* key = nullptr;
  std::size_t columns = 0;
};

/// How an index orders its keys. The first column is summed up in a 64-bit prefix that is kept in the nodes.
/// With no columns, entries are ordered by prefix and row alone.
class KeyOrder {
 public:
  explicit KeyOrder(std::span<const KeyColumn> columns = {});

  /// A place among the keys that start with these values, which it borrows.
  Probe probe(std::span<const Datum> key, RowId row) const;
  Probe probe(const Entry& entry) const { return {entry.prefix, entry.row, entry.key, columns_.size()}; }
  /// Whether an entry for this whole key must store it.
  bool needs_key(const Probe& probe) const;

  /// Negative, zero or positive as the entry's key is before, among or after those of the probe.
  int compare_keys(const Entry& entry, const Probe& probe) const {
    if (entry.prefix != probe.prefix) return entry.prefix < probe.prefix ? -1 : 1;
    const std::size_t decided = prefix_decides(probe.prefix) ? 1 : 0;
    return decided >= probe.columns ? 0 : compare_values(entry.key, probe, decided);
  }
  int compare(const Entry& entry, const Probe& probe) const {
    const int order = compare_keys(entry, probe);
    return order != 0 ? order : static_cast<int>(entry.row > probe.row) - static_cast<int>(entry.row < probe.row);
  }
  bool has_null(const Entry& entry) const;

 private:
  /// NULL shares its prefix with one extreme value, so that prefix decides nothing.
  bool prefix_decides(std::uint64_t prefix) const { return exact_prefixes_ && prefix != null_prefix_; }
  int compare_values(const Datum* key, const Probe& probe, std::size_t from) const;

  std::span<const KeyColumn> columns_;
  std::uint64_t null_prefix_ = 0;
  bool exact_prefixes_ = false;
};

/// For trees whose entries are pairs of words.
inline const KeyOrder word_order;

}  // namespace pgwisp::storage
