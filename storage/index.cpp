#include "storage/index.h"

#include <algorithm>

#include "storage/btree/cursor.h"
#include "storage/rows/unsettled.h"
#include "storage/serializable/tracking.h"
#include "storage/table.h"

namespace pgwisp::storage {
namespace {

const KeyOrder by_row;

}  // namespace

struct Index::Duplicate {
  Row row;
  /// The stamp that keeps it from being known as live or dead, or `never` if it is live.
  Stamp unsettled = never;
};

Index::Index(StoreId id, Table& table, IndexDefinition definition)
    : id_(id),
      table_(table),
      definition_(std::make_shared<const IndexDefinition>(std::move(definition))),
      order_(definition_->columns),
      computed_(std::ranges::count(definition_->columns, KeyColumn::computed, &KeyColumn::position) > 0) {}

Index::Index(const Index& source, Table& table)
    : id_(source.id_),
      table_(table),
      definition_(source.definition_),
      order_(source.order_),
      computed_(source.computed_),
      entries_(source.entries_),
      entries_by_row_(source.entries_by_row_) {}

bool Index::can_collide(std::span<const Datum> key) const {
  return definition_->nulls_equal || std::ranges::none_of(key, &Datum::is_null);
}

Index::Duplicate Index::first_duplicate(const Snapshot& snapshot, Probe key, RowId except) const {
  if (entries_.is_below(key.prefix)) return {};
  const Transaction& transaction = snapshot.transaction();
  key.row = Probe::before_all;
  for (BTreeCursor cursor(entries_, order_, key, true); !cursor.at_end(); cursor.move(1)) {
    const Entry entry = cursor.entry();
    if (order_.compare_keys(entry, key) != 0) break;
    const Slot* slot = entry.row != except ? table_.versions_.find(entry.row) : nullptr;
    if (slot == nullptr) continue;
    if (is_unsettled(slot->created, transaction)) return {slot->row(entry.row), slot->created};
    if (slot->deleted == never || is_unsettled(slot->deleted, transaction))
      return {slot->row(entry.row), slot->deleted};
  }
  return {};
}

RowId Index::insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row, UniqueCheck check) {
  const Probe place = order_.probe(key, row);
  StoredValues stored(order_.needs_key(place) ? StoredRow::make(key) : nullptr);
  Table::WriteLatch latch(table_.latch_);
  Duplicate duplicate;
  if (check != UniqueCheck::none && can_collide(key)) {
    duplicate = first_duplicate(snapshot, place, row);
    for (Settlement settlement; check == UniqueCheck::immediate && duplicate.unsettled != never;) {
      settlement.await(duplicate.unsettled, snapshot.transaction(), latch);
      duplicate = first_duplicate(snapshot, place, row);
    }
  }
  if (!duplicate.row || check == UniqueCheck::deferred) {
    if (computed_) {
      entries_by_row_.insert(by_row, {row, place.prefix}, {row, place.prefix, stored.get()});
      StoredRow::retain(stored.get());
    }
    entries_.insert(order_, place, {place.prefix, row, stored.get()});
    std::ignore = stored.release();
  }
  latch.unlock();
  // A duplicate is tracked too: one who first saw that the key was free gets 40001, and may try again.
  if (!duplicate.row || check != UniqueCheck::speculative) track_key_write(snapshot.transaction(), *this, place);
  return duplicate.row.id;
}

Row Index::find_duplicate(const Snapshot& snapshot, std::span<const Datum> key, RowId except) const {
  if (!can_collide(key)) return {};
  const Probe place = order_.probe(key, no_row);
  std::shared_lock latch(table_.latch_);
  for (Settlement settlement;;) {
    const Duplicate duplicate = first_duplicate(snapshot, place, except);
    if (duplicate.unsettled == never) return duplicate.row;
    settlement.await(duplicate.unsettled, snapshot.transaction(), latch);
  }
}

void Index::prefetch(std::span<const Datum> keys) const {
  std::uint64_t prefixes[most_prefetched_keys];
  RowId rows[most_prefetched_keys];
  for (std::size_t key = 0; key < keys.size(); ++key) prefixes[key] = order_.probe(keys.subspan(key, 1), no_row).prefix;
  const std::shared_lock latch(table_.latch_);
  if (entries_.locate({prefixes, keys.size()}, rows)) table_.versions_.prefetch({rows, keys.size()});
}

/// An entry that cannot be removed, for want of memory to copy a shared node, is harmless: its row id leads nowhere.
bool Index::erase(RowId row, const Slot& slot) noexcept try {
  if (computed_) {
    const BTreeCursor cursor(entries_by_row_, by_row, {row, Probe::after_all}, false);
    if (cursor.at_end() || cursor.entry().prefix != row) return false;
    const Entry swapped = cursor.entry();
    entries_.erase(order_, order_.probe(Entry{swapped.row, row, swapped.key}));
    return entries_by_row_.erase(by_row, {row, swapped.row});
  }
  Datum key[IndexDefinition::max_columns];
  std::size_t count = 0;
  for (const KeyColumn& column : definition_->columns) {
    key[count++] = column.position < static_cast<int>(slot.width) ? slot.values[column.position] : column.missing.get();
  }
  return entries_.erase(order_, order_.probe({key, count}, row));
} catch (const std::exception&) {
  return false;
}

}  // namespace pgwisp::storage
