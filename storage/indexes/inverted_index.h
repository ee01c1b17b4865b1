#pragma once

#include "storage/indexes/sketched_index.h"

namespace pgwisp::storage {

/// Finds versions by their tokens, in the order of writing. A sketch is the key's tokens, each once.
class InvertedIndex final : public SketchedIndex {
 public:
  InvertedIndex(StoreId id, Table& table, IndexDefinition definition)
      : SketchedIndex(id, table, std::move(definition)) {}
  InvertedIndex(const InvertedIndex& source, Table& table)
      : SketchedIndex(source, table), postings_(source.postings_) {}

 private:
  std::unique_ptr<Index> share(Table& table) const override { return std::make_unique<InvertedIndex>(*this, table); }
  std::unique_ptr<Candidates> search(std::span<const KeyCondition> conditions,
                                     std::optional<KeyOrigin> origin) const override;
  bool has_heirs() const override { return true; }
  Sketch sketch_of(std::span<const Datum> key) const override;
  void add_entries(const Sketch& sketch, RowId row) override;
  void remove_entries(const Sketch& sketch, RowId row) override PGWISP_REQUIRES(latch());

  /// One entry for each token of each version, with the token as its prefix.
  BTree postings_ PGWISP_GUARDED_BY(latch());
};

}  // namespace pgwisp::storage
