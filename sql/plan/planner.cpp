#include "sql/plan/planner.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::plan {

storage::LockMode lock_mode_for(RelationUse use) {
  if (use == RelationUse::read) return storage::LockMode::access_share;
  return use == RelationUse::lock_rows ? storage::LockMode::row_share : storage::LockMode::row_exclusive;
}

const catalog::Relation& Planner::open_relation(Oid oid, RelationUse use) {
  const catalog::Relation& relation = context.catalog().open_relation(oid, lock_mode_for(use));
  if (!relation.populated) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "materialized view \"{}\" has not been populated",
                   relation.name)
        .hint("Use the REFRESH MATERIALIZED VIEW command.");
  }
  const auto is_noted = [&](const UsedRelation& used) { return used.relation == &relation && used.use == use; };
  if (!relation.is_system() && std::ranges::none_of(relations, is_noted))
    relations.push_back({&relation, use, estimate_rows(relation, context)});
  return relation;
}

exec::Steadiness Planner::steadiness() const {
  if (outlasts_statements) return exec::Steadiness::immutable_builtins;
  return volatile_calls > 0 ? exec::Steadiness::immutable_functions : exec::Steadiness::all_functions;
}

Slot Planner::new_registers(std::size_t count) {
  const Slot first = next_register();
  distinct_values.resize(distinct_values.size() + count);
  return first;
}

ExprPtr Planner::new_register(const bound::ValueType& type) { return register_expr(new_registers(), type); }

Columns Planner::new_columns(std::vector<bound::ValueType> types) {
  return {new_registers(types.size()), std::move(types)};
}

TableRegisters Planner::new_table(const catalog::Relation& relation) {
  return {&relation, new_registers(relation.columns.size() + TableRegisters::extra_count), relation.column_count()};
}

void Planner::note_reads(const bound::Expr& expr) { collect_registers(expr, reads); }

SlotList Planner::reads_since(std::size_t mark, Slot first) const {
  SlotList outer;
  std::ranges::copy_if(std::span(reads).subspan(mark), std::back_inserter(outer),
                       [&](Slot slot) { return slot < first; });
  exec::sort_and_merge(outer);
  return outer;
}

}  // namespace pgwisp::plan
