#include "sql/plan/planner.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/objects/foreign_data.h"
#include "catalog/objects/inheritance.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::plan {

NodePtr make_node(Work work, std::vector<NodePtr> inputs) {
  return std::make_shared<Node>(std::move(work), std::move(inputs));
}

storage::LockMode lock_mode_for(RelationUse use) {
  if (use == RelationUse::read) return storage::LockMode::access_share;
  return use == RelationUse::lock_rows ? storage::LockMode::row_share : storage::LockMode::row_exclusive;
}

const catalog::Relation& Planner::open_relation(Oid oid, RelationUse use) {
  const catalog::Relation& relation = context.catalog().open_relation(oid, lock_mode_for(use));
  require_local(context.catalog(), relation);
  if (!relation.populated) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "materialized view \"{}\" has not been populated",
                   relation.name)
        .hint("Use the REFRESH MATERIALIZED VIEW command.");
  }
  const auto is_noted = [&](const UsedRelation& used) { return used.relation == &relation && used.use == use; };
  if (!relation.is_system() && std::ranges::none_of(relations, is_noted))
    relations.push_back({&relation, use, estimate_rows(catalog::StoreSet(relation), context)});
  return relation;
}

QueryPlan Planner::finish(NodePtr root, ExprList outputs) {
  const eval::Steadiness steadiness = outlasts_statements  ? eval::Steadiness::immutable_builtins
                                      : volatile_calls > 0 ? eval::Steadiness::immutable_functions
                                                           : eval::Steadiness::all_functions;
  return {.root = std::move(root),
          .outputs = std::move(outputs),
          .subplans = std::move(subplans),
          .writing_tables = std::move(writing_tables),
          .early_calls = std::move(early_calls),
          .relations = std::move(relations),
          .sources = std::move(sources),
          .register_count = next_register(),
          .steadiness = steadiness,
          .writes = writes,
          .needs_parameters = needs_parameters};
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

catalog::StoreSet Planner::open_stores(const catalog::Relation& relation, catalog::Reach reach, RelationUse use) {
  if (relation.is_partitioned())
    return {relation, reach, [this](Oid child) { return &context.catalog().relation(child); }};
  const auto open = [this, use](Oid child) {
    return open_child(context.catalog(), child, lock_mode_for(use)) != nullptr ? &open_relation(child, use) : nullptr;
  };
  return {relation, reach, open};
}

TableRegisters Planner::new_table(catalog::StoreSet stores) {
  const catalog::Relation& relation = stores.relation();
  return {&relation, new_registers(relation.columns.size() + TableRegisters::extra_count), relation.column_count(),
          std::move(stores)};
}

void Planner::note_reads(const bound::Expr& expr) { collect_registers(expr, reads); }

SlotList Planner::reads_since(std::size_t mark, Slot first) const {
  SlotList outer;
  std::ranges::copy_if(std::span(reads).subspan(mark), std::back_inserter(outer),
                       [&](Slot slot) { return slot < first; });
  eval::sort_and_merge(outer);
  return outer;
}

}  // namespace pgwisp::plan
