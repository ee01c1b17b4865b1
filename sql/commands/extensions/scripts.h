#pragma once

#include "sql/commands/command.h"
#include "sql/commands/extensions/packages.h"

namespace pgwisp::ddl {

/// Takes an extension, which already has the version and the requirements of `control`, there from an earlier version,
/// or with an empty `from` installs it. Raises 42501 unless the user may.
void run_extension_script(Command& command, Oid extension, const ExtensionPackage& package,
                          const ExtensionControl& control, const std::string& from);

}  // namespace pgwisp::ddl
