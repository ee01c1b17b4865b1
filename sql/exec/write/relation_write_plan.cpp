#include "sql/exec/write/relation_write_plan.h"

#include <algorithm>

#include "base/sql_error.h"
#include "sql/exec/write/relation_writer.h"

namespace pgwisp {
namespace {

using catalog::TriggerEvent;

bool keeps_rows(const TriggerPlan* triggers) {
  return triggers != nullptr && std::ranges::any_of(triggers->operations, [](const TriggerPlan::Operation& operation) {
           return operation.keeps_old_rows || operation.keeps_new_rows;
         });
}

RelationWritePlan::Member plan_member(const RelationWritePlan& plan, const catalog::StoreSet::Member& member,
                                      std::span<const TriggerEvent> events, std::span<const int> assigned,
                                      StatementContext& context) {
  const catalog::Relation& table = *member.relation;
  std::vector<int> own_columns;
  if (member.places != nullptr) {
    for (const int column : assigned) own_columns.push_back(member.places[column - 1] + 1);
    assigned = own_columns;
  }
  RelationWritePlan::Member planned{plan_writes(table, context), plan.triggers};
  const bool updates = std::ranges::count(events, TriggerEvent::update) > 0;
  if (updates) planned.update_lock = update_lock_mode(*planned.writes, assigned);
  if (&table == &plan.stores.relation()) return planned;

  // A row that an update sends elsewhere is deleted here and inserted there.
  static constexpr TriggerEvent with_moves[] = {TriggerEvent::insert, TriggerEvent::update, TriggerEvent::delete_rows};
  if (updates && plan.routing != nullptr) events = with_moves;
  planned.triggers = plan_triggers(table, events, assigned, context);
  if (keeps_rows(plan.triggers.get()) || keeps_rows(planned.triggers.get()))
    throw not_supported("transition tables for a write to several tables");
  return planned;
}

}  // namespace

std::shared_ptr<const RelationWritePlan> plan_relation_writes(catalog::StoreSet stores,
                                                              std::span<const TriggerEvent> events,
                                                              std::span<const int> assigned_columns,
                                                              StatementContext& context) {
  auto plan = std::make_shared<RelationWritePlan>();
  plan->stores = std::move(stores);
  const catalog::Relation& relation = plan->stores.relation();
  plan->triggers = plan_triggers(relation, events, assigned_columns, context);
  if (relation.routing != nullptr) plan->routing = plan_row_function({&relation.routing, 1}, context);
  for (const catalog::StoreSet::Member& member : plan->stores.members()) {
    if (plan->routing != nullptr) plan->routes.emplace(member.relation->oid, plan->members.size());
    plan->members.push_back(plan_member(*plan, member, events, assigned_columns, context));
  }
  return plan;
}

}  // namespace pgwisp
