#include "storage/serializable/read_set.h"

#include <algorithm>

#include "storage/indexes/ordered_index.h"
#include "storage/table.h"

namespace pgwisp::storage {
namespace {

constexpr std::size_t max_rows = 8192;
constexpr std::size_t max_ranges = 1024;

}  // namespace

ReadSet::Bound::Bound(const Probe& borrowed) : key(StoredRow::make({borrowed.key, borrowed.columns})), probe(borrowed) {
  probe.key = key.get();
}

void ReadSet::add_table(StoreId table) { tables_[table] = {.whole = true}; }

void ReadSet::add_rows(StoreId table, std::span<const RowId> rows) {
  TableReads& reads = tables_[table];
  if (!reads.whole) reads.rows.insert(rows.begin(), rows.end());
  if (reads.rows.size() > max_rows) add_table(table);
}

void ReadSet::add_range(const OrderedIndex& index, const Probe& low, const Probe& high) {
  TableReads& reads = tables_[index.table().id()];
  if (!reads.whole) reads.ranges.push_back({index.id(), Bound(low), Bound(high)});
  if (reads.ranges.size() > max_ranges) add_table(index.table().id());
}

bool ReadSet::has_row(StoreId table, RowId row) const {
  const auto reads = tables_.find(table);
  return reads != tables_.end() && (reads->second.whole || reads->second.rows.contains(row));
}

bool ReadSet::has_key(const OrderedIndex& index, const Probe& key) const {
  const auto reads = tables_.find(index.table().id());
  if (reads == tables_.end()) return false;
  // The ranges may have given way to the whole table since the key's row was checked.
  if (reads->second.whole) return true;
  const Entry entry{key.prefix, key.row, key.key};
  return std::ranges::any_of(reads->second.ranges, [&](const Range& range) {
    return range.index == index.id() && index.order().compare(entry, range.low.probe) > 0 &&
           index.order().compare(entry, range.high.probe) < 0;
  });
}

}  // namespace pgwisp::storage
