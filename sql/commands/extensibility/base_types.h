#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

Oid make_shell_type(Command& command, const syntax::QualifiedName& name);

}  // namespace pgwisp::ddl
