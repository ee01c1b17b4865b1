#include "storage/indexes/ordered_index.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "storage/btree/cursor.h"
#include "storage/rows/unsettled.h"
#include "storage/serializable/tracking.h"
#include "storage/table.h"

namespace pgwisp::storage {
namespace {

/// The entries whose keys begin with some values.
class EqualKeys final : public Candidates {
 public:
  EqualKeys(const BTree& entries, const KeyOrder& order, std::vector<Datum> key, bool is_exact)
      : entries_(entries),
        order_(order),
        key_(std::move(key)),
        last_(order.probe(key_, Probe::after_all)),
        cursor_(entries_, order, order.probe(key_, Probe::before_all), true),
        is_exact_(is_exact) {}

  Candidate next() override {
    check_interrupts();
    if (cursor_.at_end() || order_.compare(cursor_.entry(), last_) > 0) return {};
    const RowId row = cursor_.entry().row;
    cursor_.move(1);
    return {row};
  }
  bool is_exact() const override { return is_exact_; }

 private:
  const BTree entries_;
  const KeyOrder& order_;
  const std::vector<Datum> key_;
  const Probe last_;
  BTreeCursor cursor_;
  const bool is_exact_;
};

}  // namespace

struct OrderedIndex::Duplicate {
  Row row;
  /// The stamp that keeps it from being known as live or dead, or `never` if it is live.
  Stamp unsettled = never;
};

OrderedIndex::OrderedIndex(StoreId id, Table& table, IndexDefinition defined)
    : Index(id, table, std::move(defined), this),
      order_(definition().columns),
      computed_(std::ranges::count(definition().columns, KeyColumn::computed, &KeyColumn::position) > 0) {}

OrderedIndex::OrderedIndex(const OrderedIndex& source, Table& table)
    : Index(source, table, this),
      order_(source.order_),
      computed_(source.computed_),
      entries_(source.entries_),
      entries_by_row_(source.entries_by_row_) {}

std::unique_ptr<Index> OrderedIndex::share(Table& table) const { return std::make_unique<OrderedIndex>(*this, table); }

bool OrderedIndex::can_collide(std::span<const Datum> key) const {
  return definition().nulls_equal || std::ranges::none_of(key, &Datum::is_null);
}

OrderedIndex::Duplicate OrderedIndex::first_duplicate(const Snapshot& snapshot, Probe key, RowId except) const {
  if (entries_.is_below(key.prefix)) return {};
  const Transaction& transaction = snapshot.transaction();
  key.row = Probe::before_all;
  for (BTreeCursor cursor(entries_, order_, key, true); !cursor.at_end(); cursor.move(1)) {
    const Entry entry = cursor.entry();
    if (order_.compare_keys(entry, key) != 0) break;
    const Version* version = entry.row != except ? table().versions_.find(entry.row) : nullptr;
    if (const std::optional<Stamp> claim = claim_on_key(version, transaction))
      return {version->row(table().id(), entry.row), *claim};
  }
  return {};
}

RowId OrderedIndex::insert_checked(const Snapshot& snapshot, std::span<const Datum> key, RowId row, UniqueCheck check) {
  const Probe place = order_.probe(key, row);
  StoredValues stored(order_.needs_key(place) ? StoredRow::make(key) : nullptr);
  Hold latch(table().latch_);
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
      entries_by_row_.insert(word_order, {row, place.prefix}, {row, place.prefix, stored.get()});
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

Row OrderedIndex::find_duplicate(const Snapshot& snapshot, std::span<const Datum> key, RowId except) const {
  if (!can_collide(key)) return {};
  const Probe place = order_.probe(key, no_row);
  SharedHold latch(table().latch_);
  for (Settlement settlement;;) {
    const Duplicate duplicate = first_duplicate(snapshot, place, except);
    if (duplicate.unsettled == never) return duplicate.row;
    settlement.await(duplicate.unsettled, snapshot.transaction(), latch);
  }
}

void OrderedIndex::prefetch(std::span<const Datum> keys) const {
  std::uint64_t prefixes[most_prefetched_keys];
  RowId rows[most_prefetched_keys];
  for (std::size_t key = 0; key < keys.size(); ++key) prefixes[key] = order_.probe(keys.subspan(key, 1), no_row).prefix;
  const SharedHold latch(table().latch_);
  if (entries_.locate({prefixes, keys.size()}, rows)) table().versions_.prefetch({rows, keys.size()});
}

std::unique_ptr<Candidates> OrderedIndex::search(std::span<const KeyCondition> conditions,
                                                 std::optional<KeyOrigin>) const {
  std::vector<Datum> key;
  const auto fixes_next = [&](const KeyCondition& condition) {
    return condition.column == key.size() && condition.strategy == KeyCondition::equal;
  };
  for (auto found = conditions.begin(); (found = std::ranges::find_if(conditions, fixes_next)) != conditions.end();)
    key.push_back(found->operand);
  const bool is_exact = key.size() == conditions.size();
  SharedHold hold(table().latch_);
  const BTree entries(entries_);
  hold.unlock();
  return std::make_unique<EqualKeys>(entries, order_, std::move(key), is_exact);
}

Row OrderedIndex::row_if_live(RowId id) const {
  const SharedHold hold(table().latch_);
  const Version* version = table().versions_.find(id);
  return version->deleted == never ? version->row(table().id(), id) : Row{};
}

void OrderedIndex::take_entries(BTree& entries, BTree& entries_by_row) {
  const Hold hold(table().latch_);
  entries_.swap(entries);
  entries_by_row_.swap(entries_by_row);
}

void OrderedIndex::erase(RowId row, const Version& version) noexcept try {
  table().latch_.assert_held();
  if (computed_) {
    const BTreeCursor cursor(entries_by_row_, word_order, {row, Probe::after_all}, false);
    if (cursor.at_end() || cursor.entry().prefix != row) return;
    const Entry swapped = cursor.entry();
    entries_.erase(order_, order_.probe(Entry{swapped.row, row, swapped.key}));
    entries_by_row_.erase(word_order, {row, swapped.row});
    return;
  }
  Datum key[IndexDefinition::max_columns];
  std::size_t count = 0;
  for (const KeyColumn& column : definition().columns) {
    key[count++] =
        column.position < static_cast<int>(version.width) ? version.values[column.position] : column.missing.get();
  }
  entries_.erase(order_, order_.probe({key, count}, row));
} catch (const std::exception&) {
  return;
}

}  // namespace pgwisp::storage
