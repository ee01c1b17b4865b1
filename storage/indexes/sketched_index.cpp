#include "storage/indexes/sketched_index.h"

#include "base/assertion.h"
#include "base/memory_budget.h"
#include "storage/btree/cursor.h"
#include "storage/serializable/tracking.h"

namespace pgwisp::storage {
namespace {

std::string_view bytes_of_sketch(std::span<const std::uint64_t> sketch) {
  return {sketch.empty() ? "" : reinterpret_cast<const char*>(sketch.data()), sketch.size_bytes()};
}

std::optional<Entry> entry_with_prefix(const BTree& tree, std::uint64_t prefix) {
  const BTreeCursor cursor(tree, word_order, {prefix, Probe::before_all}, true);
  return cursor.at_end() || cursor.entry().prefix != prefix ? std::nullopt : std::optional(cursor.entry());
}

}  // namespace

class SketchedIndex::Loader final : public IndexLoader {
 public:
  explicit Loader(SketchedIndex& index) : index_(index) {}

  void add(std::span<const Datum> key, RowId row) override { index_.add(index_.sketch_of(key), row); }
  Row finish([[maybe_unused]] bool unique) override {
    PGWISP_ASSERT(!unique, "only an ordered index can be unique");
    return {};
  }

 private:
  SketchedIndex& index_;
};

std::unique_ptr<IndexLoader> SketchedIndex::start_loading() { return std::make_unique<Loader>(*this); }

void SketchedIndex::insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row) {
  insert_successor(snapshot, key, row, no_row);
}

void SketchedIndex::insert_successor(const Snapshot& snapshot, std::span<const Datum> key, RowId row, RowId replaced) {
  const Sketch sketch = sketch_of(key);
  if (replaced == no_row || !has_heirs() || !add_heir(sketch, row, replaced)) add(sketch, row);
  // A search may have begun between the row's write and its entries.
  track_row_write(snapshot.transaction(), table().id(), no_row);
}

void SketchedIndex::add(const Sketch& sketch, RowId row) {
  check_value_size(bytes_of_sketch(sketch).size());
  const Datum bytes = Datum::of_bytes(bytes_of_sketch(sketch));
  StoredValues stored(StoredRow::make({&bytes, 1}));
  {
    const Hold hold(latch());
    sketches_.insert(word_order, {row, row}, {row, row, stored.get()});
    std::ignore = stored.release();
  }
  add_entries(sketch, row);
}

bool SketchedIndex::add_heir(const Sketch& sketch, RowId row, RowId replaced) {
  const Hold hold(latch());
  const std::optional<Entry> earlier = entry_with_prefix(sketches_, replaced);
  if (!earlier || earlier->key->bytes() != bytes_of_sketch(sketch)) return false;
  sketches_.insert(word_order, {row, earlier->row}, {row, earlier->row, earlier->key});
  StoredRow::retain(earlier->key);
  heirs_.insert(word_order, {earlier->row, row}, {earlier->row, row, nullptr});
  return true;
}

void SketchedIndex::erase(RowId row, const Version&) noexcept try {
  latch().assert_held();
  const std::optional<Entry> own = entry_with_prefix(sketches_, row);
  if (!own) return;
  const RowId named = own->row;
  if (named != row) heirs_.erase(word_order, {named, row});
  if (!entry_with_prefix(heirs_, named) && (named == row || !entry_with_prefix(sketches_, named))) {
    const std::string_view bytes = own->key->bytes();
    Sketch sketch(bytes.size() / sizeof(std::uint64_t));
    bytes.copy(reinterpret_cast<char*>(sketch.data()), bytes.size());
    remove_entries(sketch, named);
  }
  sketches_.erase(word_order, {row, named});
} catch (const std::exception&) {
  return;
}

}  // namespace pgwisp::storage
