#include "storage/indexes/index_builder.h"

#include <bit>

#include "runtime/interrupts.h"
#include "storage/database.h"
#include "storage/rows/garbage_collector.h"
#include "storage/table.h"
#include "storage/transaction.h"

namespace pgwisp::storage {

IndexBuilder::IndexBuilder(Transaction& transaction, Index& index)
    : transaction_(transaction), index_(index), loader_(index.start_loading()) {
  transaction.database().garbage().add_earliest_reader(reader_);
}

IndexBuilder::~IndexBuilder() { transaction_.database().garbage().remove_reader(reader_); }

std::size_t IndexBuilder::next(RowBatch batch) {
  const Table& table = index_.table();
  for (std::size_t count = 0;;) {
    check_interrupts(VersionHeap::page_size);
    const SharedHold latch(table.latch_);
    const VersionHeap::PageView page = table.versions_.page_from(position_);
    if (page.present == 0) return 0;
    const Version* version = page.versions;
    for (std::uint64_t rest = page.present; rest != 0 && count < batch.capacity; rest &= rest - 1, ++version) {
      position_ = page.first + std::countr_zero(rest) + 1;
      if (version->values == nullptr || version->deleted <= reader_.time) continue;
      __builtin_prefetch(version->values);
      batch.set(count++, version->row(table.id(), position_ - 1));
    }
    if (count > 0) return count;
  }
}

}  // namespace pgwisp::storage
