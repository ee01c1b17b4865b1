#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp::catalog {

class Transaction;

/// A `KeyTrigger` with what it belongs to.
struct KeyTriggerEntry {
  /// The table that has the key, which for a foreign key is the referencing one.
  const Relation* holder;
  const Constraint* key;
  KeyTrigger::Role role;

  const KeyTrigger& trigger() const { return is_recheck() ? key->recheck : key->references.triggers[role]; }
  bool is_recheck() const { return role == KeyTrigger::unique_recheck; }
  bool is_action() const { return role == KeyTrigger::delete_action || role == KeyTrigger::update_action; }
  /// The table that it is on, and the key's other table.
  Oid table() const { return is_action() ? key->references.table : holder->oid; }
  Oid other_table() const { return is_action() ? holder->oid : key->references.table; }
  std::string name() const;
  /// As `pg_trigger` shows it.
  Trigger as_trigger() const;
  bool is_deferrable() const;
};

/// What their names begin with, which decides where they fire among a table's own triggers.
inline constexpr std::string_view key_trigger_prefix = "RI_ConstraintTrigger_";

/// In the order in which a definition lists them.
inline constexpr TriggerEvent trigger_events[] = {TriggerEvent::insert, TriggerEvent::delete_rows, TriggerEvent::update,
                                                  TriggerEvent::truncate};
std::string_view keyword_of(TriggerEvent event);
std::string_view keyword_of(TriggerTiming timing);

std::vector<KeyTriggerEntry> key_triggers_on(const Relation& table, const Transaction& catalog);

}  // namespace pgwisp::catalog
