#pragma once

#include "catalog/bound/query.h"
#include "catalog/kinds/dependencies.h"

namespace pgwisp::catalog {

/// Gathers what one object and its parts need. It skips `oid::none`, and built-in objects that cannot be dropped.
class DependencyCollector {
 public:
  explicit DependencyCollector(Address dependent);

  /// What is added from now on is needed by this address.
  void begin(Address dependent) { dependent_ = dependent; }

  void add(Address referenced, DependencyKind kind = DependencyKind::normal);
  /// The type and its collation.
  void add_type(const bound::ValueType& type);
  void add_columns(Oid table, const std::vector<int>& columns, DependencyKind kind);
  /// The whole relation, unless one of its columns has been added.
  void add_unless_by_column(Oid relation, DependencyKind kind);
  /// It may be null. The columns that it reads are those of `table`, and are depended on as `kind`.
  void add_expr(const bound::ExprPtr& root, Oid table = oid::none, DependencyKind kind = DependencyKind::normal);
  /// One node, without its operands.
  void add_node(const bound::Expr& expr);
  void add_query(const bound::Query& root);

  /// Sorted, and with no repeats.
  std::vector<Dependency> finish() &&;

 private:
  void add_call(Oid function, Oid operator_oid);
  void add_column_reference(const bound::Column& column);

  Address dependent_;
  /// The query that is being walked, after those around it.
  std::vector<const bound::Query*> queries_;
  std::vector<Dependency> found_;
};

}  // namespace pgwisp::catalog
