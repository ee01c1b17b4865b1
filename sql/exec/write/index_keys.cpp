#include "sql/exec/write/index_keys.h"

#include <algorithm>

#include "catalog/function_keys.h"
#include "sql/context/statement_context.h"
#include "sql/exec/write/exclusion.h"
#include "types/index_method.h"

namespace pgwisp {

IndexKeyPlan::IndexKeyPlan(const catalog::Relation& described, StatementContext& context) : index(&described) {
  bound::ExprList computed;
  for (const catalog::IndexKey& key : index->index.keys) {
    if (key.column <= 0) computed.push_back(key.expr);
  }
  if (!computed.empty()) expressions = plan_row_function(computed, context);
  if (index->index.predicate != nullptr) predicate = plan_row_function({&index->index.predicate, 1}, context);
  if (index->index.is_exclusion() || (index->index.unique && has_function_key(context.catalog(), index->index)))
    exclusion = std::make_shared<const ExclusionPlan>(*index, context);
  const auto varies = [&](const catalog::Column& column) { return context.base_type(column.type.oid).length < 0; };
  can_be_too_large = index_method(index->index.method).limits_entry_size && std::ranges::any_of(index->columns, varies);
}

IndexKeys::IndexKeys(const IndexKeyPlan& plan, StatementContext& context, Arena& arena)
    : index_(plan.index),
      key_(arena.make_array<Datum>(plan.index->index.keys.size())),
      can_be_too_large_(plan.can_be_too_large) {
  if (plan.expressions != nullptr) expressions_ = &RowEvaluator::start(*plan.expressions, context, arena);
  if (plan.predicate != nullptr) predicate_ = &RowEvaluator::start(*plan.predicate, context, arena);
}

}  // namespace pgwisp
