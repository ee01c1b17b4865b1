#include "storage/index_builder.h"

#include <algorithm>
#include <bit>

#include "runtime/gradual_growth.h"
#include "storage/database.h"
#include "storage/rows/garbage_collector.h"
#include "storage/table.h"
#include "storage/transaction.h"

namespace pgwisp::storage {

IndexBuilder::IndexBuilder(Transaction& transaction, Index& index) : transaction_(transaction), index_(index) {
  entries_.reserve(index.table().estimated_rows());
  transaction.database().garbage().add_earliest_reader(reader_);
}

IndexBuilder::~IndexBuilder() {
  transaction_.database().garbage().remove_reader(reader_);
  for (; !keys_.empty(); keys_.pop_back()) share_thread();
}

std::size_t IndexBuilder::next(RowBatch batch) {
  const Table& table = index_.table();
  for (std::size_t count = 0;;) {
    check_interrupts(VersionHeap::page_size);
    const std::shared_lock latch(table.latch_);
    const VersionHeap::PageView page = table.versions_.page_from(position_);
    if (page.present == 0) return 0;
    const Slot* slot = page.slots;
    for (std::uint64_t rest = page.present; rest != 0 && count < batch.capacity; rest &= rest - 1, ++slot) {
      position_ = page.first + std::countr_zero(rest) + 1;
      if (slot->values == nullptr || slot->deleted <= reader_.time) continue;
      __builtin_prefetch(slot->values);
      batch.rows[count] = slot->values;
      batch.ids[count] = position_ - 1;
      batch.widths[count++] = slot->width;
    }
    if (count > 0) return count;
  }
}

void IndexBuilder::add(std::span<const Datum> key, RowId row) {
  const Probe place = index_.order_.probe(key, row);
  const bool stored = index_.order_.needs_key(place);
  if (stored) make_room_gradually(keys_);
  make_room_gradually(entries_);
  if (stored) keys_.push_back(StoredValues(StoredRow::make(key)));
  entries_.push_back({place.prefix, row, stored ? keys_.back().get() : nullptr});
}

Row IndexBuilder::finish(bool unique) {
  BTree by_row;
  if (index_.computed_) {
    std::vector<Entry> swapped;
    swapped.reserve(entries_.size());
    for (const Entry& entry : entries_) {
      check_interrupts();
      swapped.push_back({entry.row, entry.prefix, entry.key});
    }
    by_row.load(swapped);
  }
  const KeyOrder& order = index_.order_;
  const auto before = [&order](const Entry& left, const Entry& right) {
    check_interrupts();
    return order.compare(left, order.probe(right)) < 0;
  };
  if (!std::ranges::is_sorted(entries_, before)) std::ranges::sort(entries_, before);
  if (const Row duplicate = unique ? find_duplicate() : Row{}) return duplicate;

  BTree sorted;
  sorted.load(entries_);
  const std::lock_guard latch(index_.table().latch_);
  index_.entries_.swap(sorted);
  index_.entries_by_row_.swap(by_row);
  return {};
}

Row IndexBuilder::find_duplicate() const {
  const KeyOrder& order = index_.order_;
  const Table& table = index_.table();
  const auto live_row = [&table](RowId id) {
    const std::shared_lock latch(table.latch_);
    const Slot* slot = table.versions_.find(id);
    return slot->deleted == never ? slot->row(id) : Row{};
  };
  // The first live entry with the current key, or else the last one looked at.
  const Entry* earlier = nullptr;
  for (const Entry& entry : entries_) {
    check_interrupts();
    const Row rival = earlier != nullptr && order.compare_keys(*earlier, order.probe(entry)) == 0 &&
                              (index_.definition_->nulls_equal || !order.has_null(entry))
                          ? live_row(earlier->row)
                          : Row{};
    if (rival && live_row(entry.row)) return rival;
    if (!rival) earlier = &entry;
  }
  return {};
}

}  // namespace pgwisp::storage
