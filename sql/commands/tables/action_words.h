#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// What messages call an action of ALTER TABLE, such as "ALTER COLUMN ... SET DEFAULT".
std::string words_of(const ast::AlterAction& action);

}  // namespace pgwisp::ddl
