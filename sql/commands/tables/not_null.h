#pragma once

#include "sql/commands/command.h"

/// NOT NULL as a constraint with a name, which it is where `changes::named_not_null` applies. A column has at most
/// one, and children inherit it by its column, under any name.
namespace pgwisp::ddl {

/// One that is asked for.
struct NotNull {
  std::string_view column;
  /// Generated if it is empty.
  std::string_view name;
  bool no_inherit = false;
  bool not_valid = false;
  std::string_view comment;
};

/// Appends what the definition of a column asks for, outright or by being serial, an identity or the primary key.
void list_not_null(const Relation& table, const ast::ColumnDefinition& column, std::vector<NotNull>& list);
/// The same for a constraint of the table.
void list_not_null(const Relation& table, const ast::Constraint& written, std::vector<NotNull>& list);
/// Gives a new table those that are listed, those of its primary key and those of its parents.
void create_not_nulls(Command& command, Oid table, std::vector<NotNull> list,
                      const std::vector<const ast::Constraint*>& constraints);

/// ADD NOT NULL, on the table and its descendants. One that is there already is merged with it.
void add_not_null(Command& command, Oid table, const NotNull& wanted, bool only);
/// SET NOT NULL, which validates one that is there already.
void set_named_not_null(Command& command, Oid table, int column, bool only);
/// Before a primary key is made: raises an error if the column's constraint, or with `only` that of a child, will not
/// do.
void require_not_null_for_key(Command& command, const Relation& table, int column, bool only);
/// Raises 55000 if the constraint is NOT VALID.
void require_validated(const Relation& table, const Constraint& constraint);
/// ALTER CONSTRAINT ... INHERIT and NO INHERIT.
void change_inheritability(Command& command, const Relation& table, const Constraint& constraint, bool no_inherit);
/// Raises 42P16 if the primary key or the replica identity has the column. It serves all versions.
void require_nullable_in_keys(const Command& command, const Relation& table, int column);

}  // namespace pgwisp::ddl
