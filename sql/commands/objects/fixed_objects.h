#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Finds an object of a kind that users cannot make, such as an operator or a conversion, so it is built in. If there
/// is none, it raises the kind's error, or with `if_exists` gives a notice and nothing.
std::optional<catalog::Address> find_fixed_object(Command& command, const ast::ObjectName& name, bool if_exists);

/// As it was written, for a notice about something that is missing.
std::string written_type_name(const syntax::TypeName& name);

}  // namespace pgwisp::ddl
