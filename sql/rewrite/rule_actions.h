#pragma once

#include "sql/rewrite/rewriter.h"

namespace pgwisp::rewrite {

/// One rule, applied to one write. All that it is given must outlive it.
class RuleFiring {
 public:
  RuleFiring(const catalog::Rule& rule, const catalog::Relation& relation, const Write& write, Rewriter& rewriter);

  /// For a rule with a condition: what a row of the write satisfies unless the rule takes it.
  bound::ExprPtr leaves_row_alone() const;

  /// An action of the rule, done for the rows of the write: it gets the write's FROM and WHERE, its values for NEW, and
  /// its RETURNING.
  Write merged(const bound::Query& action) const;

 private:
  bound::ExprPtr row_value(const bound::Query& write, int row, int number, const bound::ValueType& type) const;
  bound::ExprPtr condition_over(const bound::Query& write) const;
  bool scans_target(const bound::Query& action) const;
  void join(bound::Query& host, const bound::Query& write, bool scans) const;
  void return_rows(bound::Query& action, const bound::Query& write, bool has_its_sources) const;

  const catalog::Relation& relation_;
  const Write& write_;
  Rewriter& rewriter_;
  /// The rule's, with its subqueries rewritten; or null.
  bound::ExprPtr condition_;
};

}  // namespace pgwisp::rewrite
