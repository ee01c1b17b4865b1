#include "sql/exec/write/relation_write_plan.h"

#include <algorithm>

#include "catalog/objects/foreign_data.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/write/relation_writer.h"
#include "sql/exec/write/replica_identity.h"

namespace pgwisp {
namespace {

using catalog::TriggerEvent;

void require_identity_for_events(const RelationWritePlan& plan, const catalog::Relation& table,
                                 StatementContext& context) {
  const auto has = [&](TriggerEvent event) { return std::ranges::count(plan.events, event) > 0; };
  require_replica_identity(context.catalog(), table, has(TriggerEvent::update), has(TriggerEvent::delete_rows));
}

RelationWritePlan::Member plan_member(const RelationWritePlan& plan, const catalog::Relation& table,
                                      StatementContext& context) {
  const catalog::Relation& relation = plan.stores.relation();
  const bool is_own = &table == &relation;
  require_local(context.catalog(), table);
  if (is_own || table.is_partition) require_identity_for_events(plan, table, context);
  RelationWritePlan::Member planned{&table, catalog::column_places(relation, table)};
  std::vector<int> assigned = plan.assigned_columns;
  if (!planned.places.empty()) {
    for (int& column : assigned) column = planned.places[column - 1] + 1;
  }
  const bool updates = std::ranges::count(plan.events, TriggerEvent::update) > 0;
  if (table.store != storage::no_store) {
    planned.writes = plan_writes(table, context);
    if (updates) planned.update_lock = update_lock_mode(*planned.writes, assigned);
  }
  if (table.partitioning != nullptr) planned.key.emplace(table, relation, context);
  if (is_own || table.partitioning == nullptr) planned.bounds = {table, table, context};
  if (is_own) {
    planned.triggers = plan_triggers(table, plan.events, assigned, context);
  } else if (table.partitioning == nullptr) {
    // A row that an update sends elsewhere is deleted here and inserted there.
    static constexpr TriggerEvent with_moves[] = {TriggerEvent::insert, TriggerEvent::update,
                                                  TriggerEvent::delete_rows};
    const auto events = updates && table.is_partition ? std::span(with_moves) : std::span(plan.events);
    planned.triggers = plan_triggers(table, events, assigned, context, TriggerLevels::rows);
  }
  return planned;
}

}  // namespace

std::shared_ptr<const RelationWritePlan::Member> RelationWritePlan::descendant(Oid table,
                                                                               StatementContext& context) const {
  catalog::Transaction& catalog = context.catalog();
  const bool may_be_temporary = stores.relation().is_temporary() || !stores.relation().is_partitioned();
  const std::uint64_t version = may_be_temporary ? catalog.version() : catalog.lasting_version();
  {
    const Hold hold(latch_);
    const auto known = descendants_.find(table);
    if (known != descendants_.end() && known->second->version == version) return known->second;
  }
  auto made = std::make_shared<Member>(plan_member(*this, catalog.relation(table), context));
  made->catalog = catalog.share();
  made->version = version;
  // The one that it replaces is freed once the latch is released.
  std::shared_ptr<const Member> replaced = made;
  const Hold hold(latch_);
  descendants_[table].swap(replaced);
  return made;
}

std::shared_ptr<const RelationWritePlan> plan_relation_writes(catalog::StoreSet stores,
                                                              std::span<const TriggerEvent> events,
                                                              std::span<const int> assigned_columns,
                                                              StatementContext& context) {
  auto plan = std::make_shared<RelationWritePlan>();
  plan->stores = std::move(stores);
  plan->events.assign(events.begin(), events.end());
  plan->assigned_columns.assign(assigned_columns.begin(), assigned_columns.end());
  plan->own = plan_member(*plan, plan->stores.relation(), context);
  // Partitions are checked as each run chooses them.
  if (!plan->stores.is_lone() && !plan->stores.relation().is_partitioned()) {
    for (const auto& member : plan->stores.members()) require_identity_for_events(*plan, *member.relation, context);
  }
  return plan;
}

}  // namespace pgwisp
