#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Changes one of a relation's `rules`.
void change_rule(Command& command, Oid relation, Oid rule, const std::function<void(catalog::Rule&)>& edit);

/// The OID of the relation's rule of that name, a view's own included; or none.
Oid rule_named(const Relation& relation, std::string_view name);

/// ALTER TABLE ... ENABLE or DISABLE RULE.
void switch_rule(Command& command, Oid table, const ast::AlterAction& action);

/// The 42710 and 42704 errors.
SqlError duplicate_rule(const Relation& relation, std::string_view name);
SqlError missing_rule(std::string_view relation, std::string_view name);

}  // namespace pgwisp::ddl
