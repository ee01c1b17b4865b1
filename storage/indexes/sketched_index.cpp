#include "storage/indexes/sketched_index.h"

#include "base/assertion.h"
#include "base/memory_budget.h"
#include "storage/btree/cursor.h"
#include "storage/serializable/tracking.h"

namespace pgwisp::storage {

class SketchedIndex::Loader final : public IndexLoader {
 public:
  explicit Loader(SketchedIndex& index) : index_(index) {}

  void add(std::span<const Datum> key, RowId row) override { index_.add(key, row); }
  Row finish([[maybe_unused]] bool unique) override {
    PGWISP_ASSERT(!unique, "only an ordered index can be unique");
    return {};
  }

 private:
  SketchedIndex& index_;
};

std::unique_ptr<IndexLoader> SketchedIndex::start_loading() { return std::make_unique<Loader>(*this); }

void SketchedIndex::insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row) {
  add(key, row);
  // A search may have begun between the row's write and its entries.
  track_row_write(snapshot.transaction(), table().id(), no_row);
}

void SketchedIndex::add(std::span<const Datum> key, RowId row) {
  const Sketch sketch = sketch_of(key);
  const std::size_t size = sketch.size() * sizeof(std::uint64_t);
  check_value_size(size);
  const Datum bytes = Datum::of_bytes({sketch.empty() ? "" : reinterpret_cast<const char*>(sketch.data()), size});
  StoredValues stored(StoredRow::make({&bytes, 1}));
  {
    const Hold hold(latch());
    sketches_.insert(word_order, {row, row}, {row, row, stored.get()});
    std::ignore = stored.release();
  }
  add_entries(sketch, row);
}

void SketchedIndex::erase(RowId row, const Version&) noexcept try {
  latch().assert_held();
  const BTreeCursor cursor(sketches_, word_order, {row, row}, false);
  if (cursor.at_end() || cursor.entry().row != row) return;
  const std::string_view bytes = cursor.entry().key->bytes();
  Sketch sketch(bytes.size() / sizeof(std::uint64_t));
  bytes.copy(reinterpret_cast<char*>(sketch.data()), bytes.size());
  remove_entries(sketch, row);
  sketches_.erase(word_order, {row, row});
} catch (const std::exception&) {
  return;
}

}  // namespace pgwisp::storage
