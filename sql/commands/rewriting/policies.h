#pragma once

#include "catalog/kinds/dependencies.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Changes one policy of a table.
void change_policy(Command& command, Oid table, Oid policy, const std::function<void(catalog::Policy&)>& edit);

/// ALTER TABLE ... ENABLE, DISABLE, FORCE or NO FORCE ROW LEVEL SECURITY.
void switch_row_security(Command& command, Oid table, ast::AlterAction::Form form);

/// The object's policies that name the role.
std::vector<catalog::Address> policies_naming(const Object& object, Oid role);
/// Takes the role out of the object's policies, and drops those that were for it alone.
void remove_from_policies(Command& command, const Object& object, Oid role);

/// The 42710 and 42704 errors.
SqlError duplicate_policy(const Relation& table, std::string_view name);
SqlError missing_policy(const Relation& table, std::string_view name);

}  // namespace pgwisp::ddl
