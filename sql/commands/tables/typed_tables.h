#pragma once

#include "sql/commands/command.h"

/// Tables whose columns are those of a composite type.
namespace pgwisp::ddl {

/// Gives a new table the type's columns.
void copy_type_columns(Command& command, Relation& table, const syntax::TypeName& type);
/// Takes NOT NULL from what was written of a typed table's column; raises 42703 if the type has no such column.
void apply_column_options(Relation& table, const ast::ColumnDefinition& options);
/// ALTER TABLE ... OF, or with no type NOT OF.
void set_of_type(Command& command, Oid table, const syntax::TypeName* type);
/// The tables that follow a composite type, locked. Raises 2BP01 if there are any, unless `cascade`.
std::vector<Oid> typed_tables_of(Command& command, const Relation& relation, bool cascade);
/// Raises 42809 for a typed table. The action is, for instance, "add column to".
void refuse_if_typed(const Relation& table, std::string_view action);

}  // namespace pgwisp::ddl
