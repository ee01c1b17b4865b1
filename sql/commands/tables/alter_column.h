#pragma once

#include "sql/commands/command.h"

/// The actions of ALTER TABLE on the columns of one relation, which is locked. See family_columns.h for descendants.
namespace pgwisp::ddl {

/// Adds a column of a new name, and leaves its keys and checks to the caller.
void add_column(Command& command, Oid relation, const ast::ColumnDefinition& definition);
/// Adds the parent's last column to a child that lacks it.
void add_inherited_column(Command& command, Oid child, const Relation& parent);
/// Any other action on one column, but for dropping it, SET NOT NULL and a change of its type.
void alter_column(Command& command, Oid relation, const ast::AlterAction& action);
/// All of a statement's changes of type together, since each USING reads the row as it was when the statement
/// began, which `original` describes. Foreign keys are left to the caller. Returns whether every value is stored
/// and compared as it was.
bool change_column_types(Command& command, const Relation& original,
                         const std::vector<const ast::AlterAction*>& actions);

}  // namespace pgwisp::ddl
