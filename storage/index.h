#pragma once

#include <memory>
#include <vector>

#include "storage/btree/btree.h"

namespace pgwisp::storage {

class Snapshot;
class Table;
struct Slot;

struct IndexDefinition {
  static constexpr std::size_t max_columns = 32;

  std::vector<KeyColumn> columns;
  /// NULLS NOT DISTINCT: keys with NULLs can be duplicates.
  bool nulls_equal = false;
};

/// What an insertion does about other live rows with its key.
enum class UniqueCheck : std::uint8_t {
  none,
  /// Waits for the transactions that are writing such rows, and adds no entry if one remains.
  immediate,
  /// Waits for nobody, and adds no entry if there may be one.
  speculative,
  /// Waits for nobody, and adds the entry regardless.
  deferred,
};

/// Maps keys to the versions of a table's rows; every version has its own entry. Any thread may use it.
class Index {
 public:
  Index(StoreId id, Table& table, IndexDefinition definition);
  /// Shares the nodes of `source`, for the copy of its table.
  Index(const Index& source, Table& table);

  StoreId id() const { return id_; }
  Table& table() const { return table_; }
  const KeyOrder& order() const { return order_; }

  /// Enters a version that the snapshot's command has written. Returns the duplicate that `check` found, if any.
  RowId insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row, UniqueCheck check);
  /// A live row with this key other than `except`, whether or not the snapshot sees it, after waiting for the
  /// transactions that are writing such rows. Finds none for a key that cannot have duplicates.
  Row find_duplicate(const Snapshot& snapshot, std::span<const Datum> key, RowId except = no_row) const;

  /// See `Database::prefetch`.
  void prefetch(std::span<const Datum> keys) const;

 private:
  friend class IndexBuilder;
  friend class IndexScan;
  friend class Table;

  struct Duplicate;

  bool can_collide(std::span<const Datum> key) const;
  Duplicate first_duplicate(const Snapshot& snapshot, Probe key, RowId except) const;
  bool erase(RowId row, const Slot& slot) noexcept;

  const StoreId id_;
  Table& table_;
  std::shared_ptr<const IndexDefinition> definition_;
  KeyOrder order_;
  bool computed_;
  BTree entries_;
  /// A computed key cannot be read from a dead row, so this tree holds each entry again, prefix and row swapped.
  BTree entries_by_row_;
};

}  // namespace pgwisp::storage
