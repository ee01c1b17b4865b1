#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// The actions of one ALTER TABLE on columns, carried from a relation that is locked to its descendants.
class FamilyColumns {
 public:
  /// Make it before the statement changes anything. With `only`, what the children must share is refused.
  FamilyColumns(Command& command, Oid relation, bool only) : command_(command), oid_(relation), only_(only) {}

  /// Leaves the column's keys and checks to the caller. False if IF NOT EXISTS applies.
  bool add(const ast::AlterAction& action);
  void drop(const ast::AlterAction& action);
  /// Any other action on one column, but for a change of its type.
  void alter(const ast::AlterAction& action, LockMode mode);
  /// Notes how the tables are, since USING reads their rows as they were when the statement began.
  void prepare_types();
  void change_types(const std::vector<const ast::AlterAction*>& actions);

 private:
  const Relation& relation() const { return command_.catalog.relation(oid_); }
  void add_to_children(const Relation& parent);
  void change_generation(const ast::AlterAction& action);
  void collect_dropped(const Relation& table, std::string_view name, std::vector<catalog::Address>& dropped);
  void require_retypable(const Relation& table, std::string_view name, int parents) const;

  Command& command_;
  Oid oid_;
  bool only_;
  /// The relation and then its descendants.
  std::vector<const Relation*> originals_;
};

}  // namespace pgwisp::ddl
