#include "sql/plan/joins/full_joins.h"

#include <algorithm>

#include "sql/plan/expression_facts.h"

namespace pgwisp::plan::joins {
namespace {

bool needs_rows_of(const ExprList& conjuncts, Slot first, Slot end, const Planner& planner) {
  return std::ranges::any_of(conjuncts, [&](const ExprPtr& one) { return rejects_nulls(*one, first, end, planner); });
}

ExprList both_lists(ExprList first, const ExprList& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void reduce_full_join(const FullJoinSource& join, const JoinItem& item, const ExprList& above, Planner& planner) {
  const bool needs_left = needs_rows_of(above, item.first, join.right_first, planner);
  const bool needs_right = needs_rows_of(above, join.right_first, item.end, planner);
  for (UnequalFullJoin& unequal : planner.unequal_full_joins) {
    if (unequal.right_first == join.right_first && unequal.end == item.end && (needs_left || needs_right))
      unequal.is_reduced = true;
  }
  // A side whose unmatched rows are dropped must satisfy the join's own condition.
  note_reduced_full_joins(*join.left, needs_right ? both_lists(above, join.conjuncts) : above, planner);
  note_reduced_full_joins(*join.right, needs_left ? both_lists(above, join.conjuncts) : above, planner);
}

void reduce_within(const JoinItem& item, ExprList above, Planner& planner) {
  if (const auto* join = std::get_if<FullJoinSource>(&item.source)) reduce_full_join(*join, item, above, planner);
  if (const auto* group = std::get_if<JoinGroupPtr>(&item.source)) note_reduced_full_joins(**group, above, planner);
  const auto* subquery = std::get_if<BlockSource>(&item.source);
  if (subquery == nullptr || !subquery->block->is_simple()) return;
  std::erase_if(above, [](const ExprPtr& conjunct) { return has_subplan(*conjunct); });
  for (ExprPtr& conjunct : above) conjunct = substitute(conjunct, subquery->columns.first, subquery->block->outputs);
  note_reduced_full_joins(subquery->block->from, std::move(above), planner);
}

}  // namespace

void note_reduced_full_joins(const JoinGroup& group, ExprList conjuncts, Planner& planner) {
  check_stack_depth();
  conjuncts = both_lists(std::move(conjuncts), group.conjuncts);
  for (auto item = group.items.rbegin(); item != group.items.rend(); ++item) {
    check_interrupts();
    if (item->type != JoinType::anti &&
        (item->type != JoinType::left || needs_rows_of(conjuncts, item->first, item->end, planner)))
      conjuncts = both_lists(std::move(conjuncts), item->condition);
    reduce_within(*item, both_lists(conjuncts, item->condition), planner);
  }
}

}  // namespace pgwisp::plan::joins
