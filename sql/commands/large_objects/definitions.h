#pragma once

#include "catalog/large_objects.h"
#include "sql/commands/command.h"

/// Who owns large objects, and who may use them.
namespace pgwisp::ddl::large_objects {

/// Whether `lo_compat_privileges` lets everybody do everything.
bool are_open_to_all(StatementContext& context);
/// Raises 42501.
void require_owner(StatementContext& context, const catalog::LargeObject& object);

/// Changes the one that a statement names, or raises 42704.
void change(Command& command, const ast::ObjectName& name, const std::function<void(Object&)>& edit);
void comment(Command& command, const ast::Comment& statement);
void change_owner(Command& command, const ast::SetOwner& statement);

/// Those of a database that the role owns, or that have it in their ACL.
std::vector<catalog::LargeObject> those_of(const Command& command, Oid database, Oid role);
/// The parts of DROP OWNED and REASSIGN OWNED. The first calls `revoke` for those of other owners.
void drop_owned(Command& command, Oid role, const std::function<void(Object&)>& revoke);
void reassign_owned(Command& command, Oid role, Oid heir);

}  // namespace pgwisp::ddl::large_objects
