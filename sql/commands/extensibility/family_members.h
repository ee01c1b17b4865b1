#pragma once

#include "catalog/objects/operator_class.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Adds the operators and functions among the items. `made` is the class that they come with, if any.
void add_family_members(Command& command, const catalog::OperatorFamily& family, const catalog::OperatorClass* made,
                        syntax::List<ast::FamilyItem> items);
void drop_family_members(Command& command, const catalog::OperatorFamily& family, syntax::List<ast::FamilyItem> items);

}  // namespace pgwisp::ddl
