#pragma once

#include "sql/commands/command.h"

/// Columns, for CREATE TABLE and ADD COLUMN alike.
namespace pgwisp::ddl {

bool is_system_column(const Relation& relation, std::string_view name);

bool is_serial(const ast::ColumnDefinition& definition);
/// As `pg_attribute.attstorage`: the column's own, or else its type's.
char storage_of(const Command& command, const Column& column);

/// The type with the collation, if one was written. SETOF is refused.
bound::ValueType bind_column_type(Command& command, const ast::ColumnDefinition& definition);
/// Raises 42P16 for a type that no stored column may have, or that contains the relation's own row type.
void require_storable(Command& command, const Relation& relation, const Column& column);

/// The column's name, type and nullability. What needs the table comes from `complete_column`.
Column describe_column(Command& command, const Relation& table, const ast::ColumnDefinition& definition);
/// Raises an error if the name is taken, the type is not storable or there is no room.
void append_column(Command& command, Relation& relation, Column column);
/// Adds the default, the generation expression, or the sequence of a serial or identity column. `table` is a copy
/// of a description that the catalog has with this column.
void complete_column(Command& command, Relation& table, int number, const ast::ColumnDefinition& definition);

/// A null expression, or a plain NULL, removes the default.
void set_default(Command& command, Column& column, bound::ExprPtr value);
bound::ExprPtr bind_default(Command& command, const syntax::Expr& expr, const Column& column);
/// Makes the column's sequence, with options as in CREATE SEQUENCE. `model` is a sequence to copy instead.
void add_identity(Command& command, Relation& table, int number, bool always, syntax::List<syntax::Option> options,
                  const Relation* model = nullptr);
/// The call of nextval, converted to the column's type.
bound::ExprPtr next_value_of(Command& command, Oid sequence, const Column& column);

char storage_code(const Command& command, const Column& column, std::string_view written);
char compression_code(const Command& command, const Column& column, std::string_view method);
/// Whether values of the type vary in length, so that PostgreSQL would compress them or store them apart.
bool is_toastable(const Command& command, Oid type);

}  // namespace pgwisp::ddl
