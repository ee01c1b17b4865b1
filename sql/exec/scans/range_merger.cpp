#include "sql/exec/scans/range_merger.h"

#include <algorithm>

#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "storage/indexes/index.h"

namespace pgwisp {

RangeMerger::RangeMerger(const catalog::StoreSet& table, const catalog::Relation& index, StatementContext& context)
    : table_(table), index_(index), catalog_(context.catalog()), snapshot_(context.snapshot()) {
  for (const catalog::IndexKey& key : index.index.keys) {
    orders_.emplace_back(bound::ValueType{key.expr->type.oid}, key.order, context).collation =
        catalog::key_collation(catalog_, key);
  }
}

void RangeMerger::seek(std::span<const catalog::StoreSet::Member> indexes, storage::KeyBound low,
                       storage::KeyBound high, storage::Direction direction) {
  is_backward_ = direction == storage::Direction::backward;
  heap_.clear();
  sources_.clear();
  for (const catalog::StoreSet::Member& index : indexes) {
    check_interrupts();
    Source& source = sources_.emplace_back(Source{{catalog_.index_store(index.relation->store).ordered(), snapshot_},
                                                  catalog_.counts().of_scanned(index.relation->oid),
                                                  sources_.size()});
    source.tally.add(catalog::RelationCounts::scans);
    source.scan.seek(low, high, direction);
    if (!advance(source)) continue;
    source.member = &table_.member_of(source.rows[0]);
    heap_.push_back(&source);
  }
  std::ranges::make_heap(heap_, [&](const Source* left, const Source* right) { return comes_later(*left, *right); });
}

std::size_t RangeMerger::next(storage::RowBatch batch) {
  const auto later = [&](const Source* left, const Source* right) { return comes_later(*left, *right); };
  const Source* first = heap_.empty() ? nullptr : heap_.front();
  std::size_t count = 0;
  while (count < batch.capacity && !heap_.empty() && heap_.front() == first) {
    std::ranges::pop_heap(heap_, later);
    Source& source = *heap_.back();
    batch.set(count++, source.rows[source.position]);
    if (advance(source)) {
      std::ranges::push_heap(heap_, later);
    } else {
      heap_.pop_back();
    }
  }
  return count;
}

bool RangeMerger::advance(Source& source) {
  if (++source.position < source.size) return true;
  source.position = 0;
  source.size = source.scan.next(source.rows.batch());
  source.tally.add(catalog::RelationCounts::rows_read, source.size);
  return source.size > 0;
}

bool RangeMerger::comes_later(const Source& left, const Source& right) const {
  for (std::size_t key = 0; key < orders_.size(); ++key) {
    const auto value_of = [&](const Source& source) {
      return column_value(*source.member, source.rows[source.position], index_.index.keys[key].column - 1);
    };
    if (const int order = orders_[key].compare(value_of(left), value_of(right)); order != 0)
      return (order > 0) != is_backward_;
  }
  return left.number > right.number;
}

}  // namespace pgwisp
