#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {

constinit const KindCommands commands_for_parameter_acl{.describe = usual::describe};

}  // namespace pgwisp::ddl
