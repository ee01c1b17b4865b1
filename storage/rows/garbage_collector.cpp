#include "storage/rows/garbage_collector.h"

#include "storage/database.h"
#include "storage/store_directory.h"

namespace pgwisp::storage {

GarbageCollector::GarbageCollector(Database& database) : database_(database), readers_{never, &readers_, &readers_} {}

void GarbageCollector::link(Reader& reader, Reader& earlier, Stamp time) {
  reader = {time, &earlier, earlier.later};
  earlier.later->earlier = &reader;
  earlier.later = &reader;
}

void GarbageCollector::add_reader(Reader& reader) {
  const Hold lock(mutex_);
  link(reader, *readers_.earlier, database_.now());
}

void GarbageCollector::add_reader_beside(Reader& reader, Reader& other) {
  const Hold lock(mutex_);
  link(reader, other, other.time);
}

void GarbageCollector::add_earliest_reader(Reader& reader) {
  const Hold lock(mutex_);
  link(reader, readers_, std::min(readers_.later->time, database_.now()));
}

void GarbageCollector::remove_reader(Reader& reader) noexcept {
  if (reader.time == 0) return;
  const Hold lock(mutex_);
  reader.earlier->later = reader.later;
  reader.later->earlier = reader.earlier;
  reader = {};
}

void GarbageCollector::enqueue(WriteLogs& logs) noexcept {
  const Hold lock(mutex_);
  queue_.splice(queue_.end(), logs);
  has_work_.store(true, std::memory_order_relaxed);
}

void GarbageCollector::forget_logs() noexcept {
  WriteLogs forgotten;
  const Hold lock(mutex_);
  forgotten.swap(queue_);
  note_work();
}

bool GarbageCollector::collect(std::size_t budget, bool heed_readers) noexcept {
  if (!has_work()) return false;
  std::vector<StoredValues> moved;
  const bool has_more = reclaim_some(budget, heed_readers, moved);
  if (!moved.empty()) {
    const Hold lock(mutex_);
    moved_.push_back({database_.now(), std::move(moved)});
    note_work();
  }
  return has_more;
}

bool GarbageCollector::free_moved_rows() noexcept {
  if (!has_work()) return false;
  std::list<MovedRows> freed;
  const Hold lock(mutex_);
  if (moved_.empty() || moved_.front().time >= readers_.later->time) return false;
  freed.splice(freed.end(), moved_, moved_.begin());
  note_work();
  return true;
}

bool GarbageCollector::reclaim_some(std::size_t budget, bool heed_readers, std::vector<StoredValues>& moved) noexcept {
  WriteLogs taken;
  for (std::size_t freed = 0; has_work() || !taken.empty();) {
    {
      const Hold lock(mutex_);
      queue_.splice(queue_.begin(), taken);
      const bool ready = !queue_.empty() && (!heed_readers || queue_.front().commit_time <= readers_.later->time);
      if (ready && freed < budget) taken.splice(taken.begin(), queue_, queue_.begin());
      note_work();
      if (taken.empty()) return ready;
    }
    std::vector<Write>& writes = taken.front().writes;
    for (; !writes.empty() && freed < budget; writes.pop_back()) {
      const Write& write = writes.back();
      if (write.kind != Write::Kind::deleted) continue;
      database_.stores().with_table(write.store, [&](Table& table) { table.reclaim(write.first, write.count, moved); });
      freed += write.count;
    }
    if (writes.empty()) taken.clear();
  }
  return false;
}

}  // namespace pgwisp::storage
