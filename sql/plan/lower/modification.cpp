#include <algorithm>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/plan/computed_tables.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/implication.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

/// Whether the query is a DELETE that a virtual table takes, or an UPDATE that sets only columns which it takes.
bool is_virtual_write(const bound::Query& query, const catalog::Relation& table) {
  if (table.virtual_table == nullptr) return false;
  if (query.command != bound::Command::update)
    return query.command == bound::Command::delete_rows && table.virtual_table->takes_deletes();
  return std::ranges::all_of(query.modification->assignments, [&](const bound::Assignment& assignment) {
    return std::ranges::count(table.virtual_table->updatable_columns(), assignment.column) != 0;
  });
}

bool may_return_change(const bound::Query& query) {
  return std::ranges::any_of(query.targets, [](const bound::Target& target) {
    return bound::contains(
        *target.expr, [](const bound::Expr& part) { return part.is<bound::Returned>() || part.is<bound::Subquery>(); });
  });
}

ExprPtr is_present(const ExprPtr& presence) {
  return bound::make_expr(bound::Test{bound::Test::null, true}, {oid::boolean}, {presence});
}

void collect_presence(const bound::FromItem& item, std::span<const SourceBinding> sources, ExprList& tests) {
  check_stack_depth();
  if (item.source >= 0) tests.push_back(is_present(sources[item.source].presence));
  for (const bound::FromItem& side : item.sides) collect_presence(side, sources, tests);
}

}  // namespace

void Scope::lower_unmatched_targets(Modification& merge) {
  const bound::FromItem& join = query_.from.front();
  if (join.kind != bound::JoinKind::right && join.kind != bound::JoinKind::full) return;
  ExprList tests;
  collect_presence(join.sides.front(), sources_, tests);
  merge.has_source = {tests.size() == 1
                          ? tests.front()
                          : bound::make_expr(bound::Logic{bound::Logic::disjunction}, {oid::boolean}, tests)};
  merge.join_condition = lower_conjuncts(join.condition);
}

ExprPtr Scope::lower_returned(const bound::Returned& returned, const bound::Expr& expr) {
  Scope* write = this;
  while (!write->query_.modification) write = write->parent_;
  const Modification::Change& change = *write->block_.modification->change;
  const auto read = [&](Slot slot, const bound::ValueType& type) {
    ExprPtr value = register_expr(slot, type);
    planner_.note_reads(*value);
    return value;
  };
  if (returned.kind == bound::Returned::action) return read(change.action, expr.type);
  if (write->reads_returned_row_) return lower(expr.args[0]);

  const bool is_old = returned.kind == bound::Returned::old_row;
  SourceBinding& target = write->sources_[write->query_.modification->target];
  const SourceBinding written = target;
  if (is_old) target = table_binding(change.old_row);
  write->reads_returned_row_ = true;
  // No group key stands for a column inside, which is of another row than the same column outside.
  const bool saw_groups = std::exchange(sees_groups_, false);
  ExprPtr value = lower(expr.args[0]);
  sees_groups_ = saw_groups;
  write->reads_returned_row_ = false;
  target = written;

  const bound::Command command = write->query_.command;
  if (command == bound::Command::update || command == (is_old ? bound::Command::delete_rows : bound::Command::insert))
    return value;
  return bound::make_expr(bound::Case{}, expr.type,
                          {read(is_old ? change.has_old : change.has_new, {oid::boolean}), value,
                           bound::make_constant(Datum::null(), expr.type)});
}

Modification::Action Scope::lower_action(bound::Command command, const ExprPtr& condition,
                                         const std::vector<bound::Assignment>& assignments) {
  Modification::Action action{command, command != bound::Command::insert, lower_conjuncts(condition), assignments};
  for (bound::Assignment& assignment : action.assignments) assignment.value = lower(assignment.value);
  return action;
}

std::vector<Oid> Scope::arbiters_of(const bound::OnConflict& clause, const TableRegisters& table) {
  ExprList premises;
  if (clause.index_predicate) premises.push_back(lower_for_table(clause.index_predicate, table, planner_));
  std::vector<Oid> arbiters;
  bool may_find_more = false;
  for (const Oid index : clause.indexes) {
    const catalog::IndexDefinition& definition = planner_.context.catalog().relation(index).index;
    // An exclusion constraint is chosen by its name, whichever rows it covers.
    const ExprPtr stored = definition.is_exclusion() ? nullptr : definition.predicate;
    const ExprPtr predicate = stored ? lower_for_table(stored, table, planner_) : nullptr;
    if (!predicate || implies(premises, predicate, planner_)) {
      arbiters.push_back(index);
    } else if (!premises.empty()) {
      may_find_more = may_find_more || awaits_values(premises[0], planner_) || awaits_values(predicate, planner_);
    }
  }
  if (may_find_more) planner_.use_of_values = UseOfValues::finds_arbiter;
  if (!arbiters.empty() || clause.indexes.empty()) return arbiters;
  if (!may_find_more) throw no_arbiter();
  planner_.needs_parameters |= bound::contains(*premises[0], &bound::Expr::is<bound::Parameter>);
  return arbiters;
}

void Scope::lower_modification() {
  const bound::Modification& written = *query_.modification;
  Modification& lowered = block_.modification.emplace();
  planner_.writes = true;
  SourceBinding& target = sources_[written.target];
  for (const Oid view : written.views) planner_.open_relation(view, RelationUse::write);
  const catalog::Relation& relation = planner_.open_relation(
      std::get<bound::RelationSource>(query_.sources[written.target].what).relation, RelationUse::write);
  if (query_.command == bound::Command::insert) {
    target =
        table_binding(planner_.new_table(planner_.open_stores(relation, catalog::Reach::routed, RelationUse::write)));
    name_source(query_.sources[written.target], target.table->first);
  } else if (relation.kind == catalog::RelationKind::view) {
    lowered.view_row = target.columns;
    if (target.presence) lowered.has_view_row = {is_present(target.presence)};
    target.table = planner_.new_table(catalog::StoreSet(relation));
  }
  if (is_computed(*target.table->relation) && !is_virtual_write(query_, *target.table->relation))
    throw not_supported("changing \"" + target.table->relation->name + "\" directly");
  lowered.command = query_.command;
  lowered.target = *target.table;

  if (query_.command != bound::Command::merge)
    lowered.actions.push_back(lower_action(query_.command, nullptr, written.assignments));
  for (const bound::MergeAction& action : written.merge_actions) {
    Modification::Action& added =
        lowered.actions.emplace_back(lower_action(action.command, action.condition, action.assignments));
    added.matched = action.matched;
    added.lacks_source = action.lacks_source;
  }
  if (query_.command == bound::Command::merge) lower_unmatched_targets(lowered);
  if (const std::optional<bound::OnConflict>& clause = written.on_conflict) {
    Modification::OnConflict& conflict = lowered.on_conflict.emplace();
    conflict.indexes = arbiters_of(*clause, lowered.target);
    if (clause->indexes.empty() && !relation.is_partitioned()) {
      std::ranges::copy_if(lowered.target.relation->indexes, std::back_inserter(conflict.indexes),
                           [&](Oid oid) { return planner_.context.catalog().relation(oid).index.can_arbitrate(); });
    }
    conflict.excluded = planner_.new_table(lowered.target.stores);
    if (clause->updates) {
      sources_[clause->excluded_source] = table_binding(conflict.excluded);
      conflict.update = lower_action(bound::Command::update, clause->where, clause->assignments);
    }
  }

  lowered.policy_checks = written.policy_checks;
  const auto lower_policy_checks = [&](bool of_old_rows) {
    for (bound::Modification::PolicyCheck& check : lowered.policy_checks) {
      if (check.is_of_old_row == of_old_rows) check.condition = lower(check.condition);
    }
  };
  lower_policy_checks(true);
  lowered.written = planner_.new_table(lowered.target.stores);
  target = table_binding(lowered.written);
  if (may_return_change(query_)) {
    lowered.change = {planner_.new_table(lowered.target.stores), planner_.new_registers(), planner_.new_registers(),
                      planner_.new_registers()};
  }
  lower_policy_checks(false);
  for (const bound::Modification::ViewCheck& check : written.view_checks)
    lowered.view_checks.push_back({check.view, lower(check.condition)});
}

}  // namespace pgwisp::plan
