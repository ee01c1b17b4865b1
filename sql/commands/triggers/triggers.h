#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Changes one trigger of a relation.
void change_trigger(Command& command, Oid relation, Oid trigger, const std::function<void(catalog::Trigger&)>& edit);
/// ALTER TABLE ... ENABLE or DISABLE TRIGGER, which also reaches the triggers that stand for foreign keys.
/// Unless `only`, the partitions' copies follow.
void switch_triggers(Command& command, Oid table, const ast::AlterAction& action, bool only);

/// The 42710 error.
SqlError duplicate_trigger(const Relation& relation, std::string_view name);

}  // namespace pgwisp::ddl
