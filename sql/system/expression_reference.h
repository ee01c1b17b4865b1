#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/bound/expression.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}

/// What a `pg_node_tree` column holds: not a tree, but where the catalog keeps one.
struct ExpressionReference {
  enum Part : char {
    column_default = 'd',
    check = 'c',
    row_filter = 'f',
    index_keys = 'k',
    index_predicate = 'p',
    domain_default = 't',
    parameter_defaults = 'a',
    query = 'q',
    statistics_expressions = 's',
    trigger_condition = 'w',
    partition_keys = 'y',
    /// No expression, so `find` has none for it.
    partition_bound = 'b',
    policy_condition = 'u',
    policy_check = 'h',
    rule_condition = 'r',
  };

  Part part;
  /// The relation, type, routine or entry of a publication.
  Oid holder = oid::none;
  /// A column's number or the OID of a part.
  Oid item = 0;

  std::string text() const;
  /// Raises 22023 if the text is no reference.
  static ExpressionReference parse(std::string_view text);
  /// The expressions as they are now; none if they are gone.
  bound::ExprList find(const catalog::Transaction& catalog) const;
};

}  // namespace pgwisp
