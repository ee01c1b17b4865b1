#pragma once

#include "sql/commands/command.h"

/// Each partition has a copy of each row trigger of its parent.
namespace pgwisp::ddl {

/// Stores a trigger, and its copies in the partitions. `constraint` is that of a constraint trigger, or null.
void store_trigger(Command& command, Oid table, catalog::Trigger trigger, const Constraint* constraint,
                   bool or_replace);

/// For a table that has just become a partition, and for one that is about to stop being one.
void clone_triggers(Command& command, Oid parent, Oid partition);
void drop_cloned_triggers(Command& command, Oid partition);

/// Locks the table's partitions, and visits the trigger's copies at every depth.
void for_each_clone(Command& command, Oid table, Oid trigger, LockMode mode,
                    const std::function<void(const Relation&, const catalog::Trigger&)>& visit);

/// Raises 0A000 if the table has a row trigger with transition tables, and so cannot become, for instance, "a
/// partition".
void refuse_row_transitions(const Relation& table, std::string_view role);

}  // namespace pgwisp::ddl
