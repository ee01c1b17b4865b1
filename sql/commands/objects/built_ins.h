#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Changes the `acl` or the `comment` of any object, built in or not. The edit must touch nothing else.
void amend(Command& command, const Object& object, const std::function<void(Object&)>& edit);

}  // namespace pgwisp::ddl
