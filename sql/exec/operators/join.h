#pragma once

#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// A left join keeps the outer rows that have no match, a right join the inner ones. A semi-join gives an
/// outer row once if it has a match, and an anti-join if it has none.
enum class JoinType : std::uint8_t { inner, left, right, full, semi, anti };

/// Starts the inner input again for each outer row, whose registers it may read. Not for right or full joins.
OperatorPtr make_nested_loop(JoinType type, OperatorPtr outer, OperatorPtr inner, bound::ExprList conjuncts);

struct JoinKeys {
  bound::ExprList outer;
  bound::ExprList inner;
  /// The type and collation by which each pair is compared.
  std::vector<bound::ValueType> types;
};

/// Keeps the inner rows by their keys, of which there may be none, and looks each outer row up.
OperatorPtr make_hash_join(JoinType type, OperatorPtr outer, OperatorPtr inner, JoinKeys keys,
                           bound::ExprList conjuncts);

}  // namespace pgwisp::exec
