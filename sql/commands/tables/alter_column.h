#pragma once

#include "sql/commands/command.h"

/// The actions of ALTER TABLE on columns. The relation is locked.
namespace pgwisp::ddl {

/// Leaves the column's keys and checks to the caller. False if IF NOT EXISTS applies.
bool add_column(Command& command, Oid relation, const ast::AlterAction& action);
void drop_column(Command& command, Oid relation, const ast::AlterAction& action);
/// Any other action on one column, but for a change of its type.
void alter_column(Command& command, Oid relation, const ast::AlterAction& action);
/// All of a statement's changes of type together, since each USING reads the row as it was when the statement
/// began, which `original` describes.
void change_column_types(Command& command, const Relation& original,
                         const std::vector<const ast::AlterAction*>& actions);

}  // namespace pgwisp::ddl
