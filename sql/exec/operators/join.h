#pragma once

#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

OperatorPtr make_nested_loop(JoinType type, OperatorPtr outer, OperatorPtr inner);

OperatorPtr make_hash_join(OperatorPtr outer, OperatorPtr inner, plan::node::HashJoin work);

/// See `plan::node::Lookup`.
OperatorPtr make_lookup(OperatorPtr search, OperatorPtr hashed, std::int64_t most_starts, std::int64_t most_rows);

}  // namespace pgwisp::exec
