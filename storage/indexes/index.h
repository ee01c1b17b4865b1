#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "storage/index_definition.h"
#include "storage/row.h"

namespace pgwisp::storage {

class OrderedIndex;
class Snapshot;
class Table;
struct Version;

/// `key[column] OPERATOR operand`, where the strategy is the operator's number within the column's class. It holds
/// for no NULL on either side.
struct KeyCondition {
  /// Equality, in an ordered index.
  static constexpr int equal = 3;

  std::size_t column = 0;
  int strategy = equal;
  Datum operand = Datum::null();
  /// For an operator that depends on the session's settings.
  CallContext* context = nullptr;
};

/// What distances are measured from.
struct KeyOrigin {
  std::size_t column = 0;
  Datum value = Datum::null();
};

/// The versions that may satisfy some conditions, each once, whoever sees them. They are those of the moment when the
/// search began: it reads a copy of the structure, and so needs no latch. Hold none while using or destroying it.
class Candidates {
 public:
  struct Candidate {
    RowId row = no_row;
    /// No later candidate is nearer to the origin than this, and neither is this one.
    double least_distance = 0;
  };

  virtual ~Candidates() = default;
  /// `no_row` at the end. It serves interrupts.
  virtual Candidate next() = 0;
  /// Whether all of them do satisfy the conditions.
  virtual bool is_exact() const = 0;
};

/// Takes the keys of a new index, in the order of their rows: see `IndexBuilder`.
class IndexLoader {
 public:
  virtual ~IndexLoader() = default;
  virtual void add(std::span<const Datum> key, RowId row) = 0;
  /// If `unique` and two live rows have the same key, returns one of them and leaves the index empty.
  virtual Row finish(bool unique) = 0;
  /// Two hints: how many keys will come, and their likely order, as a permutation which must last until `finish`.
  virtual void expect_count(std::size_t /*keys*/) {}
  virtual void expect_order(std::span<const std::uint32_t> /*places*/) {}
};

/// Finds the versions of a table's rows by their keys; every version has entries of its own. There is a subclass for
/// each `IndexStructure`. Any thread may use it.
class Index {
 public:
  static std::unique_ptr<Index> make(StoreId id, Table& table, IndexDefinition definition);
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  StoreId id() const { return id_; }
  Table& table() const { return table_; }
  const IndexDefinition& definition() const { return *definition_; }
  /// For ranges and unique keys. Raises an internal error unless that is its structure.
  OrderedIndex& ordered() {
    if (ordered_ == nullptr) [[unlikely]]
      raise_unordered();
    return *ordered_;
  }

  /// Enters a version that the snapshot's command has written.
  virtual void insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row) = 0;
  /// The same for one that replaces another.
  virtual void insert_successor(const Snapshot& snapshot, std::span<const Datum> key, RowId row, RowId replaced) = 0;

  /// What a probe does about a row that another transaction is writing or deleting.
  enum class Unsettled : bool { await, report };
  /// A live version other than `except` that satisfies the conditions, whether or not the snapshot sees it; or
  /// `no_row`. `recheck` is the test of each that the index finds, and may run SQL. Of two writers that each insert
  /// and then probe, at least one finds the other.
  RowId find_conflict(const Snapshot& snapshot, std::span<const KeyCondition> conditions, RowId except,
                      const std::function<bool(Row)>& recheck, Unsettled unsettled) const;

  /// See `Database::prefetch`. It is only a hint.
  virtual void prefetch(std::span<const Datum> /*keys*/) const {}

 protected:
  Index(StoreId id, Table& table, IndexDefinition definition, OrderedIndex* ordered = nullptr);
  Index(const Index& source, Table& table, OrderedIndex* ordered = nullptr);

 private:
  friend class IndexBuilder;
  friend class SearchScan;
  friend class StoreDirectory;
  friend class Table;

  /// The same index for a copy of its table. The two share all entries until either writes, so this takes no time.
  virtual std::unique_ptr<Index> share(Table& table) const = 0;
  virtual std::unique_ptr<IndexLoader> start_loading() = 0;
  /// No operand is NULL, nor the origin's value; the values are borrowed. A structure without distances ignores the
  /// origin, and gives 0 as every least distance.
  virtual std::unique_ptr<Candidates> search(std::span<const KeyCondition> conditions,
                                             std::optional<KeyOrigin> origin) const = 0;
  /// Removes the entries, if any, of a version that is being freed under the table's latch. One that must stay, for
  /// want of memory to copy a shared node, is harmless: its row id leads nowhere.
  virtual void erase(RowId row, const Version& version) noexcept = 0;

  static bool has_null_operand(std::span<const KeyCondition> conditions);
  [[noreturn]] void raise_unordered() const;

  const StoreId id_;
  Table& table_;
  std::shared_ptr<const IndexDefinition> definition_;
  OrderedIndex* const ordered_;
};

}  // namespace pgwisp::storage
