#pragma once

#include "storage/indexes/index.h"
#include "storage/snapshot.h"

namespace pgwisp::storage {

/// Fills a new index. It hands out every version that any snapshot could see, and takes back their keys.
/// No other transaction may be writing to the table.
class IndexBuilder {
 public:
  IndexBuilder(Transaction& transaction, Index& index);
  IndexBuilder(const IndexBuilder&) = delete;
  IndexBuilder& operator=(const IndexBuilder&) = delete;
  ~IndexBuilder();

  /// As `TableScan::next`. The rows last as long as the builder.
  std::size_t next(RowBatch batch);
  /// Give the rows in the order in which they came, and leave out any that the index does not cover.
  void add(std::span<const Datum> key, RowId row) { loader_->add(key, row); }
  void expect_count(std::size_t keys) { loader_->expect_count(keys); }
  void expect_order(std::span<const std::uint32_t> places) { loader_->expect_order(places); }
  /// If `unique` and two live rows have the same key, returns one of them and leaves the index empty.
  Row finish(bool unique) { return loader_->finish(unique); }

 private:
  Transaction& transaction_;
  Index& index_;
  Reader reader_;
  RowId position_ = no_row;
  std::unique_ptr<IndexLoader> loader_;
};

}  // namespace pgwisp::storage
