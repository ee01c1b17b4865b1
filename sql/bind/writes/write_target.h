#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
class Transaction;
}

namespace pgwisp::rewrite {

/// The relation that a statement writes to, in terms of the table under any views. Its expressions read
/// that table as source 0. A view with an INSTEAD OF trigger for the command counts as a table.
class WriteTarget {
 public:
  /// Locks what is under a view. Raises an error unless the command can write to the relation.
  WriteTarget(const catalog::Relation& named, bound::Command command, catalog::Transaction& catalog);

  const catalog::Relation& named() const { return named_; }
  const catalog::Relation& table() const { return *table_; }
  bool is_view() const { return !views_.empty(); }

  /// The table's column for one of the named relation's; raises 0A000 if the view computes it.
  int table_column(int number) const;
  /// What a column of the named view shows.
  const bound::ExprPtr& view_column(int number) const { return views_[0].columns[number - 1]; }
  /// The default that the outermost view with one has for a column of the table, or null.
  bound::ExprPtr view_default(int table_column) const;

  /// Outermost first.
  std::vector<Oid> views() const;
  /// What the rows that the views show satisfy.
  bound::ExprList conditions() const;
  /// What WITH CHECK OPTION demands, innermost view first.
  std::vector<bound::Modification::ViewCheck> checks() const;

 private:
  struct View {
    const catalog::Relation* relation = nullptr;
    bound::ExprList columns;
    bound::ExprPtr condition;
  };

  const catalog::Relation& named_;
  const catalog::Relation* table_;
  bound::Command command_;
  /// Outermost first.
  std::vector<View> views_;
};

/// For INSERT, UPDATE or DELETE.
catalog::TriggerEvent trigger_event_of(bound::Command command);

/// Why a view with this query cannot be written to, as a sentence; empty if it can.
std::string_view why_not_updatable(const bound::Query& query, const catalog::Transaction& catalog);

}  // namespace pgwisp::rewrite
