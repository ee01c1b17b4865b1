#pragma once

#include "sql/commands/command.h"

/// The objects that belong to an extension.
namespace pgwisp::ddl {

/// Raises the error that making the members of a built-in extension in the schema would, if one has a namesake there.
void require_room_for_members(const Command& command, std::string_view extension, Oid schema);
/// Raises 55000 if a script is running, and the object is not its extension's.
void require_replaceable_in_script(const Command& command, const Object& object);
/// Records the privileges that members have gained from a script, which pg_dump then leaves out.
void note_initial_acls(Command& command, Oid extension);
void move_extension(Command& command, const Object& object, const ast::SetSchema& statement);

}  // namespace pgwisp::ddl
