#pragma once

#include "storage/indexes/box_tree.h"
#include "storage/indexes/sketched_index.h"

namespace pgwisp::storage {

/// Finds versions by their boxes, which have the dimensions of all the columns. That of NULL is empty. A sketch is the
/// box's extents.
class BoxIndex final : public SketchedIndex {
 public:
  BoxIndex(StoreId id, Table& table, IndexDefinition definition) : SketchedIndex(id, table, std::move(definition)) {}
  BoxIndex(const BoxIndex& source, Table& table) : SketchedIndex(source, table), boxes_(source.boxes_) {}

 private:
  std::unique_ptr<Index> share(Table& table) const override { return std::make_unique<BoxIndex>(*this, table); }
  std::unique_ptr<Candidates> search(std::span<const KeyCondition> conditions,
                                     std::optional<KeyOrigin> origin) const override;
  Sketch sketch_of(std::span<const Datum> key) const override;
  void add_entries(const Sketch& sketch, RowId row) override;
  void remove_entries(const Sketch& sketch, RowId row) override PGWISP_REQUIRES(latch());

  BoxTree boxes_ PGWISP_GUARDED_BY(latch());
};

}  // namespace pgwisp::storage
