#include "catalog/objects/key_triggers.h"

#include <fmt/core.h>

#include "base/ascii.h"
#include "catalog/transaction.h"
#include "types/registry.h"

namespace pgwisp::catalog {
namespace {

ReferentialAction action_of(const KeyTriggerEntry& entry) {
  const ForeignKey& reference = entry.key->references;
  return entry.role == KeyTrigger::delete_action ? reference.on_delete : reference.on_update;
}

std::string_view action_word(ReferentialAction action) {
  switch (action) {
    case ReferentialAction::restrict: return "restrict";
    case ReferentialAction::cascade: return "cascade";
    case ReferentialAction::set_null: return "setnull";
    case ReferentialAction::set_default: return "setdefault";
    default: return "noaction";
  }
}

}  // namespace

std::string KeyTriggerEntry::name() const {
  if (is_recheck())
    return fmt::format("{}_ConstraintTrigger_{}", key->kind == ConstraintKind::primary_key ? "PK" : "Unique",
                       trigger().oid);
  return fmt::format("{}{}_{}", key_trigger_prefix, is_action() ? 'a' : 'c', trigger().oid);
}

Trigger KeyTriggerEntry::as_trigger() const {
  if (is_recheck()) {
    return {.oid = trigger().oid,
            .name = name(),
            .function = registry::functions_named("unique_key_recheck").front().oid,
            .events = static_cast<std::uint8_t>(TriggerEvent::insert) | static_cast<std::uint8_t>(TriggerEvent::update),
            .for_each_row = true,
            .firing = trigger().firing,
            .constraint = key->oid};
  }
  const TriggerEvent event = role == KeyTrigger::delete_action  ? TriggerEvent::delete_rows
                             : role == KeyTrigger::insert_check ? TriggerEvent::insert
                                                                : TriggerEvent::update;
  const std::string function = fmt::format("RI_FKey_{}_{}", is_action() ? action_word(action_of(*this)) : "check",
                                           ascii::to_lower(keyword_of(event).substr(0, 3)));
  return {.oid = trigger().oid,
          .name = name(),
          .function = registry::functions_named(function).front().oid,
          .events = static_cast<std::uint8_t>(event),
          .for_each_row = true,
          .firing = trigger().firing,
          .constraint = key->oid,
          .referenced_table = other_table()};
}

bool KeyTriggerEntry::is_deferrable() const {
  return key->deferrable && (!is_action() || action_of(*this) == ReferentialAction::no_action);
}

std::string_view keyword_of(TriggerEvent event) {
  switch (event) {
    case TriggerEvent::insert: return "INSERT";
    case TriggerEvent::delete_rows: return "DELETE";
    case TriggerEvent::update: return "UPDATE";
    default: return "TRUNCATE";
  }
}

std::string_view keyword_of(TriggerTiming timing) {
  return timing == TriggerTiming::before ? "BEFORE" : timing == TriggerTiming::after ? "AFTER" : "INSTEAD OF";
}

std::vector<KeyTriggerEntry> key_triggers_on(const Relation& table, const Transaction& catalog) {
  std::vector<KeyTriggerEntry> entries;
  for (const IncomingKey& incoming : table.referenced_by) {
    const Relation& holder = catalog.relation(incoming.table);
    const Constraint* key = holder.find_constraint(incoming.constraint);
    if (!key->enforced || !key->references.has_actions()) continue;
    entries.push_back({&holder, key, KeyTrigger::delete_action});
    entries.push_back({&holder, key, KeyTrigger::update_action});
  }
  for (const Constraint& key : table.constraints) {
    if (key.recheck.oid != oid::none) entries.push_back({&table, &key, KeyTrigger::unique_recheck});
    if (!key.enforced || !key.references.has_checks()) continue;
    entries.push_back({&table, &key, KeyTrigger::insert_check});
    entries.push_back({&table, &key, KeyTrigger::update_check});
  }
  return entries;
}

}  // namespace pgwisp::catalog
