#include "catalog/objects/key_triggers.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/triggers/cloned_triggers.h"
#include "sql/commands/triggers/triggers.h"

namespace pgwisp::ddl {

using catalog::Trigger;

void change_trigger(Command& command, Oid relation, Oid trigger, const std::function<void(Trigger&)>& edit) {
  command.change<Relation>(relation, [&](Relation& changed) {
    const auto found = std::ranges::find(changed.triggers, trigger, &Trigger::oid);
    if (found != changed.triggers.end()) edit(*found);
    std::ranges::sort(changed.triggers, {}, &Trigger::name);
  });
}

SqlError duplicate_trigger(const Relation& relation, std::string_view name) {
  return {SqlState::duplicate_object, R"(trigger "{}" for relation "{}" already exists)", name, relation.name};
}

namespace {

void switch_key_trigger(Command& command, const catalog::KeyTriggerEntry& entry, catalog::Firing firing) {
  if (!command.is_superuser()) {
    throw SqlError(SqlState::insufficient_privilege, "permission denied: \"{}\" is a system trigger", entry.name());
  }
  change_constraint(command, entry.holder->oid, entry.key->oid, [&](Constraint& changed) {
    (entry.is_recheck() ? changed.recheck : changed.references.triggers[entry.role]).firing = firing;
  });
}

}  // namespace

void switch_triggers(Command& command, Oid table, const ast::AlterAction& action, bool only) {
  const auto firing = static_cast<catalog::Firing>(action.firing);
  const bool by_name = action.form == ast::AlterAction::switch_trigger;
  const Relation& relation = command.catalog.relation(table);
  bool is_found = !by_name || relation.find_trigger(action.name) != nullptr;
  for (const catalog::KeyTriggerEntry& entry : key_triggers_on(relation, command.catalog)) {
    if (action.form == ast::AlterAction::switch_user_triggers || (by_name && entry.name() != action.name)) continue;
    switch_key_trigger(command, entry, firing);
    is_found = true;
  }
  if (!is_found) {
    throw SqlError(SqlState::undefined_object, R"(trigger "{}" for table "{}" does not exist)", action.name,
                   relation.name);
  }
  command.change<Relation>(table, [&](Relation& changed) {
    for (Trigger& trigger : changed.triggers) {
      if (!by_name || trigger.name == action.name) trigger.firing = firing;
    }
  });
  if (only || !relation.is_partitioned()) return;
  for (const Trigger& trigger : relation.triggers) {
    if (by_name && trigger.name != action.name) continue;
    for_each_clone(command, table, trigger.oid, LockMode::share_row_exclusive,
                   [&](const Relation& partition, const Trigger& clone) {
                     change_trigger(command, partition.oid, clone.oid,
                                    [&](Trigger& changed) { changed.firing = firing; });
                   });
  }
  if (action.form != ast::AlterAction::switch_all_triggers) return;
  for (const Oid partition : descendants_of(command, relation, LockMode::share_row_exclusive)) {
    for (const catalog::KeyTriggerEntry& entry :
         key_triggers_on(command.catalog.relation(partition), command.catalog)) {
      if (entry.key->parent != oid::none) switch_key_trigger(command, entry, firing);
    }
  }
}

}  // namespace pgwisp::ddl
