#include "storage/rows/stored_row.h"

#include "base/memory_budget.h"
#include "base/memory_ledger.h"

namespace pgwisp::storage {

static_assert(sizeof(StoredRow) == sizeof(Datum));

const Datum* StoredRow::make(std::span<const Datum> values) {
  const std::size_t size = sizeof(StoredRow) + row_size(values);
  memory::require_room_to_keep(size);
  auto* header = new (allocate_charged(size)) StoredRow(values.size());
  return copy_row(values, header + 1);
}

void StoredRow::release(const Datum* values) noexcept {
  if (values == nullptr) return;
  StoredRow& header = of(values);
  if (header.references_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  free_charged(&header, sizeof(StoredRow) + row_size({values, static_cast<std::size_t>(header.width)}));
}

}  // namespace pgwisp::storage
