#pragma once

#include "sql/commands/command.h"

/// Generated columns, stored and virtual.
namespace pgwisp::ddl {

bound::ExprPtr bind_generation(Command& command, const syntax::Expr& expr, const Relation& table, const Column& column);
/// Raises 0A000 if the column is virtual and its type is a domain or a user's.
void require_type_for_virtual(const Command& command, const Column& column);
/// Raises 0A000 if one of the columns is virtual. `what` is a plural, such as "indexes".
void refuse_virtual_columns(const Relation& table, const std::vector<int>& columns, std::string_view what);
/// The 0A000 for an ALTER TABLE action that the virtual column does not take. `where` may be empty.
SqlError refusal_for_virtual(const Relation& table, const Column& column, std::string_view action,
                             std::string_view where = {});
/// Raises the error unless a child's column is virtual just if its parent's is.
void require_same_generation_kind(SqlState state, const Column& of_parent, bool is_virtual);
/// Raises 42611 unless a new child may define an inherited column in this way. `written` is null for one that LIKE
/// gave.
void require_generation_fits(const Column& inherited, const Column& own, const ast::ColumnDefinition* written);
/// SET EXPRESSION on one table, whose rows are computed and validated anew. Foreign keys are left to the caller.
void set_generation(Command& command, Oid table, const ast::AlterAction& action);

}  // namespace pgwisp::ddl
