#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Raises 42501 unless the user has CREATEROLE, and is a superuser if the role is one. With
/// `changes::role_grant_options` it must administer the role too. `verb` is for the message.
void require_right_to_manage(const Command& command, const catalog::Role& role, std::string_view verb = "alter");
/// The part of that which needs no role.
void require_right_to_create_roles(const Command& command, std::string_view verb);
void require_right_to_create_databases(const Command& command);

void rename_role(Command& command, const catalog::Role& role, std::string_view to);

/// The value of CONNECTION LIMIT.
int connection_limit(const syntax::Option& option);

}  // namespace pgwisp::ddl
