#include "storage/rows/stored_row.h"

#include "base/memory_budget.h"
#include "base/memory_ledger.h"

namespace pgwisp::storage {

static_assert(sizeof(StoredRow) == sizeof(Datum));

namespace {

/// Even a row with no values points into its block, or a leak checker would take the block for lost.
std::size_t block_size(std::span<const Datum> values) {
  return sizeof(StoredRow) + (values.empty() ? 1 : row_size(values));
}

}  // namespace

const Datum* StoredRow::make(std::span<const Datum> values) {
  const std::size_t size = block_size(values);
  memory::require_room_to_keep(size);
  auto* header = new (allocate_charged(size)) StoredRow(values.size());
  return copy_row(values, header + 1);
}

const Datum* StoredRow::relocate(const Datum* values) {
  constexpr std::size_t largest_moved = 16 << 10;
  const StoredRow& old = of(values);
  const std::span<const Datum> row(values, static_cast<std::size_t>(old.width));
  const std::size_t size = block_size(row);
  if (size > largest_moved || old.references_.load(std::memory_order_relaxed) != 1) return nullptr;
  auto* header = new (allocate_charged(size)) StoredRow(row.size());
  header->creator = old.creator;
  header->origin = old.origin;
  return copy_row(row, header + 1);
}

void StoredRow::release(const Datum* values) noexcept {
  if (values == nullptr) return;
  StoredRow& header = of(values);
  if (header.references_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  free_charged(&header, block_size({values, static_cast<std::size_t>(header.width)}));
}

}  // namespace pgwisp::storage
