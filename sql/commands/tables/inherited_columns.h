#pragma once

#include <map>

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// What a new table takes from its parents, in the steps that the table is made in.
class Inheritance {
 public:
  Inheritance(Command& command, const ast::CreateTable& statement) : command_(command), statement_(statement) {}

  /// Locks the parents, and puts their columns before the table's own, merging those of one name. Adds their checks.
  void merge(Relation& table);
  /// Gives the inherited defaults to the columns that have got none of their own.
  void add_defaults(Relation& table) const;
  void link(Oid table) const;

 private:
  struct Default {
    /// Over the new table's row.
    bound::ExprPtr value;
    bool is_disputed = false;
  };

  const Relation& open_parent(const syntax::RelationName& name, const Relation& table) const;
  void inherit_column(Relation& table, const Column& column) const;
  void inherit_expressions(Relation& table, const Relation& parent);
  void merge_own_column(Relation& table, Column own, int place) const;
  void merge_definitions(Column& merged, const Column& other, std::string_view subject) const;
  /// Null unless the statement itself defines the column.
  const ast::ColumnDefinition* definition_of(std::string_view column) const;
  bool is_given(std::string_view column, ast::Constraint::Form form) const;

  Command& command_;
  const ast::CreateTable& statement_;
  std::vector<Oid> parents_;
  /// By the new table's column number.
  std::map<int, Default> defaults_;
};

}  // namespace pgwisp::ddl
