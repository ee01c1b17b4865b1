#include "sql/plan/set_operation_path.h"

#include <algorithm>
#include <cmath>

#include "sql/plan/block_path.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/ordering.h"
#include "sql/plan/presumed/stages.h"
#include "sql/plan/presumed/tables.h"

namespace pgwisp::plan {
namespace {

/// The union that is all there is to a side of another union, if its own sides can be taken as the outer one's.
const SetOperationSource* mergeable_union(const Block& side, const SetOperationSource& outer) {
  if (!side.is_simple() || side.from.items.size() != 1 || !side.from.conjuncts.empty()) return nullptr;
  const auto* inner = std::get_if<SetOperationSource>(&side.from.items[0].source);
  if (inner == nullptr || inner->kind != bound::SetOperation::set_union || (outer.all && !inner->all) ||
      inner->columns.types != outer.columns.types)
    return nullptr;
  Slot next = inner->columns.first;
  const auto is_next = [&](const ExprPtr& output) {
    return output->is<bound::Register>() && register_of(*output) == next++;
  };
  return std::ranges::all_of(side.outputs, is_next) ? inner : nullptr;
}

void collect_branches(const SetOperationSource& source, const SetOperationSource& outer,
                      std::vector<const Block*>& branches) {
  check_stack_depth();
  for (const Block* side : {source.left.get(), source.right.get()}) {
    if (const SetOperationSource* inner = mergeable_union(*side, outer)) {
      collect_branches(*inner, outer, branches);
    } else {
      branches.push_back(side);
    }
  }
}

/// How many rows PostgreSQL expects of a side; NaN unless it is small.
double presumed_rows_of(const Block& side, const Path& path, const Planner& planner) {
  if (path.presumed_rows > 0) return path.presumed_rows;
  const std::optional<presumed::Rows> rows = presumed::rows_of(side.from, {}, path, planner);
  return rows ? rows->count : std::nan("");
}

/// A chain of unions is one list, or else each row would pass through every link.
Path union_path(const SetOperationSource& source, const ExprList& conjuncts, const WantedOrder& wanted,
                Planner& planner) {
  ExprList pushed;
  ExprList kept;
  for (const ExprPtr& conjunct : conjuncts) (is_volatile(*conjunct, planner) ? kept : pushed).push_back(conjunct);
  std::vector<const Block*> branches;
  collect_branches(source, source, branches);
  const WantedOrder merged{merged_keys(wanted.keys, source.columns), wanted.rows};
  std::vector<Path> paths;
  paths.reserve(branches.size());
  double presumed_rows = source.all || !wanted.keys.empty() ? std::nan("") : 0;
  for (const Block* branch : branches) {
    paths.push_back(block_path(*branch, source.columns, pushed, planner, merged));
    if (!std::isnan(presumed_rows)) presumed_rows += presumed_rows_of(*branch, paths.back(), planner);
  }
  Path path = appended(std::move(paths), source.columns, merged, planner);
  if (!source.all) {
    ExprList keys = source.columns.exprs();
    const bool is_sorted = path.is_ordered && keeps_together(merged.keys, keys);
    path = streamed(path, make_node(node::Distinct{std::move(keys), is_sorted}, {path.root}), path.rows,
                    path.rows * (is_sorted ? 1 : cost::hash_insert));
  }
  if (!std::isnan(presumed_rows) && source.columns.size() > 0)
    path = presumed::arranged_union(path, source.columns, presumed_rows, planner);
  path = filtered(path, std::move(kept), planner);
  return path.is_ordered && merged.keys.size() < wanted.keys.size() ? sorted(path, wanted, merged.keys.size(), planner)
                                                                    : path;
}

}  // namespace

Path set_operation_path(const SetOperationSource& source, const ExprList& conjuncts, const WantedOrder& wanted,
                        Planner& planner) {
  if (source.kind == bound::SetOperation::set_union) return union_path(source, conjuncts, wanted, planner);
  const bool is_intersect = source.kind == bound::SetOperation::intersect;
  const Path left = block_path(*source.left, source.columns, {}, planner);
  const Path right = block_path(*source.right, source.columns, {}, planner);
  const double total = left.cost + right.cost + (left.rows + right.rows) * cost::hash_insert;
  Path path = costed(make_node(node::SetDifference{source.columns, is_intersect, source.all}, {left.root, right.root}),
                     left.rows, total, total);
  // The table holds the distinct rows of the left side, or for INTERSECT of the smaller.
  double groups = presumed_rows_of(*source.left, left, planner);
  if (is_intersect) groups = std::min(groups, presumed_rows_of(*source.right, right, planner));
  if (!std::isnan(groups) && !source.all)
    path = in_bucket_order(path, source.columns.exprs(), std::min(groups, presumed::usual_distinct_values), planner);
  return filtered(path, conjuncts, planner);
}

}  // namespace pgwisp::plan
