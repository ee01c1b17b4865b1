#pragma once

#include "sql/commands/command.h"
#include "sql/commands/tables/not_null.h"

namespace pgwisp::ddl {

/// A table or materialized view with its options and an empty store, but no columns. Null if IF NOT EXISTS applies.
std::shared_ptr<Relation> make_table(Command& command, const ast::NewTable& statement, RelationKind kind);

/// What a LIKE clause copies into a new table, in the three steps that the table is made in.
class LikeClause {
 public:
  LikeClause(Command& command, const ast::Like& written, const Relation& table);

  void copy_columns(Relation& table) const;
  void copy_defaults(Relation& table);
  void copy_constraints(Oid table) const;
  void list_not_nulls(std::vector<NotNull>& list) const;

 private:
  bool includes(ast::Like::Part part) const { return (including_ & part) != 0; }
  void copy_check(Oid table, Constraint check) const;
  void copy_index(Oid table, const Relation& index) const;

  Command& command_;
  const Relation& source_;
  std::uint32_t including_;
  /// By the source's column number, the new table's.
  std::vector<int> numbers_;
};

}  // namespace pgwisp::ddl
