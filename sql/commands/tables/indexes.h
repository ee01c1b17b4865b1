#pragma once

#include "sql/commands/command.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {

/// An index that is about to be made.
struct NewIndex {
  /// Generated if it is empty.
  std::string name;
  catalog::IndexDefinition definition;
  /// For its own columns and its generated name; the keys, then the included columns.
  std::vector<std::string> column_names;
  /// It comes with a primary key, unique or exclusion constraint of its name.
  bool is_constraint = false;
  syntax::List<syntax::Option> options;
  /// An index whose options are copied.
  const Relation* model = nullptr;
  /// The table's partitions get no part of it, which leaves it invalid until they have.
  bool only = false;
};

/// The same index for a table whose column `numbers[n]` stands for column n.
NewIndex copy_of_index(const Relation& index, const std::vector<int>& numbers);

/// The statement's table and name are not looked at.
NewIndex bind_index(Command& command, const ast::CreateIndex& statement, const Relation& table);
/// Appends a key that is a plain column.
void add_key_column(Command& command, NewIndex& index, const Relation& table, int column);
/// Makes the index and its constraint, and fills it unless it is invalid; for a partitioned table, its parts. The name
/// that it is given must have been claimed.
Oid create_index(Command& command, Oid table, NewIndex index);
/// Takes a table's lock for a statement with CONCURRENTLY: queries and writes go on while it waits.
void lock_concurrently(Command& command, Oid table, LockMode mode);
/// The constraint that an index stands for.
Constraint key_constraint(Command& command, const Relation& index);

/// Gives the index's own columns the types of its keys and included columns.
void retype_index_columns(Relation& index, const Relation& table);
/// Makes an index that has no store of its own valid, with the entries for the table's rows.
void fill_index(Command& command, const Relation& table, Relation& index, Uniqueness uniqueness = Uniqueness::checked);

}  // namespace pgwisp::ddl
