#pragma once

#include <deque>

#include "catalog/activity/relation_counts.h"
#include "catalog/store_set.h"
#include "sql/eval/key_order.h"
#include "storage/indexes/range_scan.h"

namespace pgwisp {

class StatementContext;

/// Reads one range of several stores' indexes at once, and gives the rows in the order of the keys.
class RangeMerger {
 public:
  /// The keys of the index are plain columns of the table.
  RangeMerger(const catalog::StoreSet& table, const catalog::Relation& index, StatementContext& context);

  void seek(std::span<const catalog::StoreSet::Member> indexes, storage::KeyBound low, storage::KeyBound high,
            storage::Direction direction);
  std::size_t next(storage::RowBatch batch);

 private:
  struct Source {
    storage::RangeScan scan;
    catalog::Tally& tally;
    std::size_t number = 0;
    const catalog::StoreSet::Member* member = nullptr;
    storage::RowBuffer<8> rows{};
    std::size_t position = 0;
    std::size_t size = 0;
  };

  static bool advance(Source& source);
  bool comes_later(const Source& left, const Source& right) const;

  const catalog::StoreSet& table_;
  const catalog::Relation& index_;
  const catalog::Transaction& catalog_;
  const storage::Snapshot& snapshot_;
  eval::KeyOrders orders_;
  bool is_backward_ = false;
  std::deque<Source> sources_;
  /// Those with a row, the earliest on top.
  std::vector<Source*> heap_;
};

}  // namespace pgwisp
