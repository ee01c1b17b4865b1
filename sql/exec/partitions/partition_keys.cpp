#include "sql/exec/partitions/partition_keys.h"

#include <algorithm>

#include "base/arena.h"
#include "catalog/store_set.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp {

PartitionKeyPlan::PartitionKeyPlan(const catalog::Relation& partitioned, const catalog::Relation& of_rows,
                                   StatementContext& context)
    : table(&partitioned), places(catalog::column_places(partitioned, of_rows)) {
  const std::vector<catalog::PartitionKey>& keys = partitioned.partitioning->keys;
  if (std::ranges::count(keys, 0, &catalog::PartitionKey::column) == 0) return;
  bound::ExprList values(keys.size());
  std::ranges::transform(keys, values.begin(), &catalog::PartitionKey::expr);
  expressions = plan_row_function(values, context);
}

PartitionKeys::PartitionKeys(const PartitionKeyPlan& plan, StatementContext& context, Arena& arena) : plan_(&plan) {
  if (plan.expressions != nullptr) expressions_ = &RowEvaluator::start(*plan.expressions, context, arena);
  room_ = arena.make_array<Datum>(expressions_ != nullptr ? plan.table->columns.size()
                                                          : plan.table->partitioning->keys.size());
}

std::span<const Datum> PartitionKeys::of(std::span<const Datum> row) const {
  const std::vector<int>& places = plan_->places;
  if (expressions_ != nullptr && places.empty()) return expressions_->evaluate(row);
  for (std::size_t index = 0; index < room_.size(); ++index) {
    const int column =
        expressions_ != nullptr ? static_cast<int>(index) : plan_->table->partitioning->keys[index].column - 1;
    const int place = places.empty() ? column : places[column];
    room_[index] = place >= 0 ? row[place] : Datum::null();
  }
  return expressions_ != nullptr ? expressions_->evaluate(room_) : room_;
}

PartitionCheckPlan::PartitionCheckPlan(const catalog::Relation& table, const catalog::Relation& of_rows,
                                       StatementContext& context) {
  for (const catalog::Relation* partition = &table; partition->is_partition;) {
    const catalog::Relation& parent = context.catalog().relation(partition->partition_parent());
    steps.push_back({{parent, of_rows, context}, partition->oid});
    partition = &parent;
  }
  std::ranges::reverse(steps);
}

bool PartitionCheck::admits(std::span<const Datum> row) {
  if (keys_.size() < plan_.steps.size()) {
    keys_ = arena_.make_array<PartitionKeys>(plan_.steps.size());
    for (std::size_t step = 0; step < keys_.size(); ++step) keys_[step] = {plan_.steps[step].parent, context_, arena_};
  }
  for (std::size_t step = 0; step < keys_.size(); ++step) {
    if (keys_[step].route(row) != plan_.steps[step].partition) return false;
  }
  return true;
}

}  // namespace pgwisp
