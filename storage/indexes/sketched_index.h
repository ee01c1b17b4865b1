#pragma once

#include <vector>

#include "storage/btree/btree.h"
#include "storage/indexes/index.h"
#include "storage/table.h"

namespace pgwisp::storage {

/// An index that keeps no keys, only a sketch of each: some words, from which the version's entries follow. It
/// remembers the sketches, since entries are removed under the latch, where no operator class may run.
///
/// Where entries are many, a version whose sketch is that of the one it replaces gets none: it is an heir of the
/// version that they were made for, and they stay until the last heir has gone.
class SketchedIndex : public Index {
 public:
  void insert(const Snapshot& snapshot, std::span<const Datum> key, RowId row) final;
  void insert_successor(const Snapshot& snapshot, std::span<const Datum> key, RowId row, RowId replaced) final;

 protected:
  using Sketch = std::vector<std::uint64_t>;

  SketchedIndex(StoreId id, Table& table, IndexDefinition definition) : Index(id, table, std::move(definition)) {}
  SketchedIndex(const SketchedIndex& source, Table& table)
      : Index(source, table), sketches_(source.sketches_), heirs_(source.heirs_) {}

  /// It guards the subclass's entries too.
  SharedLatch<LatchRank::table>& latch() const { return table().latch_; }
  /// One entry for each version, with its id as the prefix.
  const BTree& versions() const PGWISP_REQUIRES_SHARED(latch()) { return sketches_; }
  /// One entry for each heir, with the id of the version that it has its entries from as the prefix.
  const BTree& heirs() const PGWISP_REQUIRES_SHARED(latch()) { return heirs_; }

 private:
  class Loader;

  virtual bool has_heirs() const { return false; }
  virtual Sketch sketch_of(std::span<const Datum> key) const = 0;
  /// It takes the latch itself. If it throws, it may have added some of the entries.
  virtual void add_entries(const Sketch& sketch, RowId row) = 0;
  /// Some of the entries may be missing.
  virtual void remove_entries(const Sketch& sketch, RowId row) PGWISP_REQUIRES(latch()) = 0;

  std::unique_ptr<IndexLoader> start_loading() final;
  void erase(RowId row, const Version& version) noexcept final;
  void add(const Sketch& sketch, RowId row);
  /// False if `replaced` has another sketch, or none.
  bool add_heir(const Sketch& sketch, RowId row, RowId replaced);

  /// Each entry has a version's id as its prefix, the version that its entries name as its row, and as its key one
  /// value, the bytes of the sketch.
  BTree sketches_ PGWISP_GUARDED_BY(latch());
  BTree heirs_ PGWISP_GUARDED_BY(latch());
};

}  // namespace pgwisp::storage
