#pragma once

#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

OperatorPtr make_nested_loop(JoinType type, OperatorPtr outer, OperatorPtr inner, bound::ExprList conjuncts);

OperatorPtr make_hash_join(JoinType type, OperatorPtr outer, OperatorPtr inner, JoinKeys keys,
                           bound::ExprList conjuncts);

}  // namespace pgwisp::exec
