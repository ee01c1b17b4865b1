#pragma once

#include <string>
#include <vector>

#include "catalog/bound/expression.h"

namespace pgwisp::catalog {

/// As `pg_trigger.tgenabled`: under which `session_replication_role` a trigger fires.
enum class Firing : char { origin = 'O', disabled = 'D', replica = 'R', always = 'A' };

/// The values of these two are their bits in `pg_trigger.tgtype`.
enum class TriggerTiming : std::uint8_t { after = 0, before = 2, instead_of = 64 };
enum class TriggerEvent : std::uint8_t { insert = 4, delete_rows = 8, update = 16, truncate = 32 };

/// Of a table or a view.
struct Trigger {
  Oid oid = oid::none;
  std::string name;
  Oid function = oid::none;
  std::vector<std::string> arguments;
  TriggerTiming timing = TriggerTiming::after;
  /// A set of `TriggerEvent`s.
  std::uint8_t events = 0;
  bool for_each_row = false;
  /// Those of DEPENDS ON EXTENSION.
  std::vector<Oid> needed_extensions;
  /// Those of UPDATE OF.
  std::vector<int> columns;
  /// WHEN, or null. It reads OLD as source 0 and NEW as source 1.
  bound::ExprPtr condition;
  /// The names of its transition tables, or empty.
  std::string old_table;
  std::string new_table;
  Firing firing = Firing::origin;
  /// Of a constraint trigger: its constraint, which says whether it is deferred, and the table after FROM.
  Oid constraint = oid::none;
  Oid referenced_table = oid::none;
  /// On a partition: the trigger of its parent that this is a copy of.
  Oid parent = oid::none;
  std::string comment;

  bool is_on(TriggerEvent event) const { return (events & static_cast<std::uint8_t>(event)) != 0; }
};

/// One of the four triggers by which PostgreSQL enforces a foreign key, or the one for a deferrable unique key. Here
/// it only names a part of that work, so that clients can see it and switch it off.
struct KeyTrigger {
  /// But for the last, places in `ForeignKey::triggers`. The actions are on the referenced table, the checks on the
  /// referencing one.
  enum Role : std::uint8_t { delete_action, update_action, insert_check, update_check, unique_recheck };

  Oid oid = oid::none;
  Firing firing = Firing::origin;
};

}  // namespace pgwisp::catalog
