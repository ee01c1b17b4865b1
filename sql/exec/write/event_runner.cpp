#include "sql/exec/write/event_runner.h"

#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/exec/triggers/after_trigger.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/exclusion.h"
#include "sql/exec/write/index_keys.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/violations.h"
#include "storage/indexes/ordered_index.h"
#include "storage/locks/lock_tag.h"
#include "storage/table.h"

namespace pgwisp {

EventRunner::EventRunner(StatementContext& context)
    : context_(context), catalog_(context.catalog()), version_(catalog_.version()) {}

void EventRunner::run(const AfterEvent& event) {
  check_interrupts(4);
  if (version_ != catalog_.version()) {
    foreign_keys_.clear();
    triggers_ = nullptr;
    trigger_arena_.reset();
    version_ = catalog_.version();
  }
  switch (event.kind) {
    case AfterEvent::Kind::check_reference:
    case AfterEvent::Kind::referenced_row_moved:
    case AfterEvent::Kind::referenced_row_changed: enforce_foreign_key(event); break;
    case AfterEvent::Kind::check_unique: check_unique(event); break;
    case AfterEvent::Kind::row_trigger:
    case AfterEvent::Kind::statement_trigger:
      if (AfterTrigger* trigger = trigger_of(event)) {
        std::optional<ActingAs> queuer;
        if (event.role != oid::none && event.role != context_.current_user()) queuer.emplace(event.role, context_);
        trigger->fire(event);
      }
      break;
    case AfterEvent::Kind::done: break;
  }
}

const catalog::Constraint* EventRunner::constraint_of(const AfterEvent& event) const {
  const auto* table = catalog_.find<catalog::Relation>(event.table);
  return table != nullptr ? table->find_constraint(event.constraint) : nullptr;
}

void EventRunner::enforce_foreign_key(const AfterEvent& event) {
  const auto [entry, is_new] = foreign_keys_.try_emplace(event.constraint);
  std::optional<ForeignKeyEnforcer>& enforcer = entry->second;
  if (is_new) open_foreign_key(event, enforcer);
  if (!enforcer) return;
  if (event.kind == AfterEvent::Kind::check_reference) {
    enforcer->check_child(event.row);
  } else {
    const bool has_moved = event.kind == AfterEvent::Kind::referenced_row_moved;
    enforcer->parent_changed({event.written_table, event.row},
                             {has_moved ? event.new_table : event.written_table, event.new_row});
  }
}

void EventRunner::open_foreign_key(const AfterEvent& event, std::optional<ForeignKeyEnforcer>& enforcer) {
  const catalog::Constraint* constraint = constraint_of(event);
  if (constraint == nullptr) return;
  const Oid parent = constraint->references.table;
  catalog_.lock_relation(event.kind == AfterEvent::Kind::check_reference ? parent : event.table,
                         storage::LockMode::row_share);
  constraint = constraint_of(event);
  if (constraint == nullptr) return;
  enforcer.emplace(context_, catalog_.relation(event.table), *constraint, catalog_.relation(parent));
}

void EventRunner::check_unique(const AfterEvent& event) {
  const catalog::Constraint* constraint = constraint_of(event);
  if (constraint == nullptr) return;
  const catalog::Relation& table = catalog_.relation(event.table);
  const OwnSnapshot snapshot(context_, storage::Snapshot::Kind::latest);
  const storage::Row row = catalog_.table_store(table.store).fetch(snapshot, event.row);
  if (!row) return;
  const IndexKeyPlan plan(catalog_.relation(constraint->index), context_);
  Arena arena;
  const auto key = IndexKeys(plan, context_, arena).of(row.span());
  if (!key) return;
  storage::Index& store = catalog_.index_store(plan.index->store);
  if (plan.exclusion != nullptr)
    return ExclusionCheck(plan, table, store, context_, arena).require_no_conflict(*key, row.id);
  if (store.ordered().find_duplicate(snapshot, *key, row.id))
    throw unique_violation(context_, table, *plan.index, *key);
}

AfterTrigger* EventRunner::trigger_of(const AfterEvent& event) {
  for (const PreparedTrigger* prepared = triggers_; prepared != nullptr; prepared = prepared->next) {
    if (prepared->trigger->oid() == event.trigger) return prepared->trigger;
  }
  const auto* relation = catalog_.find<catalog::Relation>(event.table);
  const catalog::Trigger* trigger = relation != nullptr ? relation->find_trigger(event.trigger) : nullptr;
  if (trigger == nullptr) return nullptr;
  auto* started = trigger_arena_.make<AfterTrigger>(*relation, *trigger, context_, trigger_arena_);
  triggers_ = trigger_arena_.make<PreparedTrigger>(PreparedTrigger{started, triggers_});
  return started;
}

}  // namespace pgwisp
