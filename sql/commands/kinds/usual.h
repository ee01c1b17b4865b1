#pragma once

#include "sql/commands/kinds/kind_commands.h"

/// What most kinds put in their `KindCommands`, and the steps of it, for those that do more.
namespace pgwisp::ddl::usual {

/// Such as "collation s.c".
std::string describe(const Command& command, const catalog::Address& address);
/// Such as "trigger g on table t".
std::string describe_part(const Command& command, const catalog::Address& address);
Target find(const Lookup& lookup);
void comment(Command& command, const Target& target, const ast::Comment& statement);
/// For the kinds whose built-ins share their OIDs with other objects, and so cannot be amended.
void comment_unless_built_in(Command& command, const Target& target, const ast::Comment& statement);
void rename(Command& command, const Target& target, const ast::Rename& statement);
void move(Command& command, const Object& object, const ast::SetSchema& statement);
void change_owner(Command& command, const Object& object, Oid owner);

/// The name of the part at the address, in its holder.
std::string_view part_name(const Object& holder, const catalog::Address& address);
/// Raises 42501 unless the user may create in the object's schema, if it has one.
void require_right_to_rename(const Command& command, const Object& object);
/// The schema that SET SCHEMA names, if the user may move something there out of `from`.
Oid destination(Command& command, Oid from, const ast::SetSchema& statement);
/// Gives an object a schema and a name, which have been claimed.
void set_name(Command& command, const Object& object, Oid schema, std::string_view name);
/// For the kinds that only superusers may own.
void require_superuser_owner(const Command& command, const Object& object, Oid owner);
void require_right_to_give_away(const Command& command, const Object& object, Oid owner);

}  // namespace pgwisp::ddl::usual
