#include "sql/plan/key_methods.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/operator_classes.h"
#include "sql/context/statement_context.h"

namespace pgwisp::plan {
namespace {

bool are_sortable(const bound::ExprList& keys, StatementContext& context) {
  return std::ranges::all_of(
      keys, [&](const bound::ExprPtr& key) { return catalog::is_sortable(context.catalog(), key->type.oid); });
}

bool are_hashable(const bound::ExprList& keys, StatementContext& context) {
  return std::ranges::all_of(
      keys, [&](const bound::ExprPtr& key) { return catalog::is_hashable(context.catalog(), key->type.oid); });
}

SqlError no_method(std::string_view clause, std::string_view reason) {
  return SqlError(SqlState::feature_not_supported, "could not implement {}", clause).detail("{}", reason);
}

void require_one_method(const bound::ExprList& keys, std::string_view clause, StatementContext& context) {
  if (!are_sortable(keys, context) && !are_hashable(keys, context))
    throw no_method(clause, "Some of the datatypes only support hashing, while others only support sorting.");
}

}  // namespace

void require_key_methods(const bound::Query& query, StatementContext& context) {
  if (query.grouping_sets.size() < 2) require_one_method(query.group_by, "GROUP BY", context);
  for (const std::vector<int>& set : query.grouping_sets) {
    bound::ExprList keys;
    for (const int key : set) keys.push_back(query.group_by[key]);
    require_one_method(keys, "GROUP BY", context);
  }
  if (!query.distinct_on.empty()) {
    require_one_method(query.distinct_on, "DISTINCT", context);
  } else if (query.distinct) {
    bound::ExprList keys;
    for (const bound::Target& target : query.targets) keys.push_back(target.expr);
    require_one_method(keys, "DISTINCT", context);
  }
  for (const bound::Window& window : query.windows) {
    if (!are_sortable(window.partition_by, context))
      throw no_method("window PARTITION BY", "Window partitioning columns must be of sortable datatypes.");
  }
  const auto& operation = query.set_operation;
  if (operation && (operation->kind != bound::SetOperation::set_union || !operation->all)) {
    constexpr std::string_view names[] = {"UNION", "INTERSECT", "EXCEPT"};
    require_one_method(operation->left_columns, names[operation->kind], context);
  }
}

void require_recursion_method(const bound::SetOperation& operation, StatementContext& context) {
  if (!operation.all && !are_hashable(operation.left_columns, context))
    throw no_method("recursive UNION", "All column datatypes must be hashable.");
}

}  // namespace pgwisp::plan
