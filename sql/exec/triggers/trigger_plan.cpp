#include "sql/exec/triggers/trigger_plan.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/key_triggers.h"
#include "catalog/objects/virtual_columns.h"

namespace pgwisp {
namespace {

using catalog::Relation;
using catalog::Trigger;
using catalog::TriggerEvent;
using catalog::TriggerTiming;

/// A generated column counts as updated with the columns that it reads, and always if a trigger may change those.
std::vector<int> with_generated_columns(const Relation& relation, std::span<const int> assigned) {
  const bool may_all_change = std::ranges::any_of(relation.triggers, [](const Trigger& trigger) {
    return trigger.for_each_row && trigger.timing == TriggerTiming::before && trigger.is_on(TriggerEvent::update);
  });
  const auto is_assigned = [&](const bound::Expr& node) {
    return node.is<bound::Column>() && std::ranges::count(assigned, node.as<bound::Column>()->number) > 0;
  };
  std::vector<int> updated(assigned.begin(), assigned.end());
  for (int number = 1; number <= relation.column_count(); ++number) {
    const catalog::Column& column = relation.column(number);
    if (column.generated && (may_all_change || contains(*column.default_value, is_assigned))) updated.push_back(number);
  }
  return updated;
}

void plan_condition(const TriggerPlan& plan, TriggerPlan::Entry& entry, StatementContext& context) {
  const Relation& relation = *plan.relation;
  const bound::ExprPtr written = catalog::with_virtual_values(entry.trigger->condition, relation);
  const bound::ExprPtr condition = bound::replace_columns(written, [&](const bound::Expr& read) {
    const bound::Column& column = *read.as<bound::Column>();
    const auto value_at = [&](int number, const bound::ValueType& type) {
      return make_expr(bound::Column{.number = column.source * static_cast<int>(plan.condition_width()) + number},
                       type);
    };
    if (column.number > 0) return value_at(column.number, read.type);
    if (column.number < 0) {
      entry.reads_system_columns = true;
      return value_at(relation.column_count() - column.number, read.type);
    }
    bound::RowConstructor row;
    bound::ExprList fields;
    for (int number = 1; number <= relation.column_count(); ++number) {
      const catalog::Column& field = relation.column(number);
      row.names.push_back(field.name);
      fields.push_back(field.dropped ? bound::make_constant(Datum::null(), {oid::int4}) : value_at(number, field.type));
    }
    return make_expr(std::move(row), read.type, std::move(fields));
  });
  entry.condition = plan_row_function({&condition, 1}, context);
}

bool watches_update(const Trigger& trigger, const TriggerPlan& plan) {
  return trigger.columns.empty() ||
         std::ranges::find_first_of(trigger.columns, plan.updated_columns) != trigger.columns.end();
}

void add_trigger(TriggerPlan& plan, const Trigger& trigger, StatementContext& context) {
  TriggerPlan::Operation& operation = plan.operations.back();
  TriggerPlan::Entry entry{
      .trigger = &trigger, .number = plan.entry_count++, .precedes_keys = trigger.name < catalog::key_trigger_prefix};
  if (trigger.condition != nullptr) plan_condition(plan, entry, context);
  if (const catalog::Constraint* constraint = plan.relation->find_constraint(trigger.constraint)) {
    entry.deferrable = constraint->deferrable;
    entry.initially_deferred = constraint->initially_deferred;
  }
  operation.keeps_old_rows |= !trigger.old_table.empty();
  operation.keeps_new_rows |= !trigger.new_table.empty();
  if (trigger.timing == TriggerTiming::after) {
    (trigger.for_each_row ? operation.after_row : operation.after_statement).push_back(std::move(entry));
  } else {
    (trigger.for_each_row ? operation.before_row : operation.before_statement).push_back(std::move(entry));
  }
}

}  // namespace

std::shared_ptr<const TriggerPlan> plan_triggers(const Relation& relation, std::span<const TriggerEvent> events,
                                                 std::span<const int> assigned_columns, StatementContext& context,
                                                 TriggerLevels levels) {
  if (relation.triggers.empty()) return nullptr;
  auto plan = std::make_shared<TriggerPlan>();
  plan->relation = &relation;
  plan->updated_columns = with_generated_columns(relation, assigned_columns);
  for (int number = 1; number <= relation.column_count(); ++number) {
    if (relation.column(number).is_virtual) plan->virtual_columns.push_back(number);
  }
  for (const TriggerEvent event :
       {TriggerEvent::insert, TriggerEvent::update, TriggerEvent::delete_rows, TriggerEvent::truncate}) {
    if (std::ranges::count(events, event) == 0) continue;
    const std::size_t earlier = plan->entry_count;
    plan->operations.push_back({event});
    for (const Trigger& trigger : relation.triggers) {
      if (trigger.firing == catalog::Firing::disabled || !trigger.is_on(event)) continue;
      if (levels == TriggerLevels::rows && !trigger.for_each_row) continue;
      plan->operations.back().has_statement_triggers |= !trigger.for_each_row;
      if (event != TriggerEvent::update || watches_update(trigger, *plan)) add_trigger(*plan, trigger, context);
    }
    if (plan->entry_count == earlier && !plan->operations.back().has_statement_triggers) plan->operations.pop_back();
  }
  if (plan->operations.empty()) return nullptr;
  return plan;
}

}  // namespace pgwisp
