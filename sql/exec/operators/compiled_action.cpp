#include "sql/exec/operators/compiled_action.h"

#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/exec/triggers/trigger_plan.h"
#include "sql/exec/write/violations.h"

namespace pgwisp::exec {

CompiledAction::CompiledAction(const Modification::Action& source, Scratch scratch, Compiler& compiler)
    : command(source.command),
      match(source.lacks_source ? Match::target_only
            : source.matched    ? Match::both
                                : Match::source_only),
      condition(compiler.compile_condition(source.conditions, scratch)) {
  // Defaults with effects, such as nextval, take them in the order of the columns.
  std::vector<bound::Assignment> assignments = source.assignments;
  std::ranges::sort(assignments, {}, &bound::Assignment::column);
  bound::ExprList exprs;
  for (const bound::Assignment& assignment : assignments) {
    columns.push_back(assignment.column);
    exprs.push_back(assignment.value);
  }
  values = compiler.compile_list(exprs, scratch);
}

ChangeLoader::ChangeLoader(const Modification::Change& change, Compiler& compiler)
    : change_(change), old_row_(change.old_row, compiler) {
  for (const Slot slot : {change.has_old, change.has_new, change.action}) {
    if (compiler.is_used(slot)) compiler.define(slot);
  }
}

void ChangeLoader::load(Run& run, bound::Command command, const storage::Row& old_row) const {
  static constexpr std::string_view names[] = {"", "INSERT", "UPDATE", "DELETE"};
  run[change_.has_old] = Datum::of_bool(command != bound::Command::insert);
  run[change_.has_new] = Datum::of_bool(command != bound::Command::delete_rows);
  run[change_.action] = Datum::of_bytes(names[static_cast<int>(command)]);
  if (command != bound::Command::insert) return old_row_.load(run, old_row);
  // A subquery takes its outer registers whether or not it comes to read them.
  for (Slot slot = change_.old_row.first; slot < change_.old_row.end(); ++slot) run[slot] = Datum::null();
}

void ViewChecks::compile(const Modification& modification, Scratch scratch, Compiler& compiler) {
  target_ = modification.target.relation;
  checks_.reserve(modification.view_checks.size());
  for (const bound::Modification::ViewCheck& check : modification.view_checks)
    checks_.emplace_back(check.view, compiler.compile_condition({&check.condition, 1}, scratch));
}

void ViewChecks::fail(std::string_view view, std::span<const Datum> row, Run& run) const {
  throw view_check_violation(run.context(), *target_, view, row);
}

std::shared_ptr<const RelationWritePlan> plan_writes_of(const Modification& modification, StatementContext& context) {
  std::vector<catalog::TriggerEvent> events;
  std::vector<int> assigned;
  const auto add = [&](const Modification::Action& action) {
    if (action.command == bound::Command::select) return;
    events.push_back(catalog::trigger_event_of(action.command));
    if (action.command == bound::Command::update)
      std::ranges::transform(action.assignments, std::back_inserter(assigned), &bound::Assignment::column);
  };
  std::ranges::for_each(modification.actions, add);
  if (modification.on_conflict && modification.on_conflict->update) add(*modification.on_conflict->update);
  return plan_relation_writes(modification.target.stores, events, assigned, context);
}

}  // namespace pgwisp::exec
