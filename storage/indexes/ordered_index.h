#pragma once

#include "storage/btree/btree.h"
#include "storage/indexes/index.h"
#include "storage/table.h"

namespace pgwisp::storage {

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

/// A B+tree with one entry for each version, in the order of the keys. `RangeScan` reads it.
class OrderedIndex final : public Index {
 public:
  OrderedIndex(StoreId id, Table& table, IndexDefinition definition);
  OrderedIndex(const OrderedIndex& source, Table& table);

  const KeyOrder& order() const { return order_; }

  void insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row) override {
    insert_checked(snapshot, key, row, UniqueCheck::none);
  }
  void insert_successor(const Snapshot& snapshot, std::span<const Datum> key, RowId row, RowId) override {
    insert_checked(snapshot, key, row, UniqueCheck::none);
  }
  /// Looks for a duplicate and inserts in one step. Returns the duplicate, if any.
  RowId insert_checked(const Snapshot& snapshot, std::span<const Datum> key, RowId row, UniqueCheck check);
  /// A live row with this key other than `except`, whether or not the snapshot sees it, after waiting for the
  /// transactions that are writing such rows. Finds none for a key that cannot have duplicates.
  Row find_duplicate(const Snapshot& snapshot, std::span<const Datum> key, RowId except = no_row) const;
  void prefetch(std::span<const Datum> keys) const override;
  /// About how many versions lie between two places, whoever sees them.
  double estimate_entries(const Probe& from, const Probe& to) const {
    const SharedHold latch(table().latch_);
    return entries_.estimate_between(order_, from, to);
  }

 private:
  friend class RangeScan;

  struct Duplicate;
  class Loader;

  std::unique_ptr<Index> share(Table& table) const override;
  std::unique_ptr<IndexLoader> start_loading() override;
  std::unique_ptr<Candidates> search(std::span<const KeyCondition> conditions, std::optional<KeyOrigin>) const override;
  void erase(RowId row, const Version& version) noexcept override;

  bool can_collide(std::span<const Datum> key) const;
  Duplicate first_duplicate(const Snapshot& snapshot, Probe key, RowId except) const
      PGWISP_REQUIRES_SHARED(table().latch_);
  /// For the loader.
  Row row_if_live(RowId id) const;
  void take_entries(BTree& entries, BTree& entries_by_row);

  KeyOrder order_;
  bool computed_;
  BTree entries_ PGWISP_GUARDED_BY(table().latch_);
  /// A computed key cannot be read from a dead row, so this tree holds each entry again, prefix and row swapped.
  BTree entries_by_row_ PGWISP_GUARDED_BY(table().latch_);
};

}  // namespace pgwisp::storage
