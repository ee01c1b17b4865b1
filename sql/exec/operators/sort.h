#pragma once

#include "catalog/bound/query.h"
#include "sql/eval/key_order.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// With a `wanted_rows` register (see `LimitClause`), only that many rows are kept while sorting.
OperatorPtr make_sort(OperatorPtr input, std::vector<bound::SortKey> keys, Slot wanted_rows = -1);

KeyOrders orders_of(std::span<const bound::SortKey> keys, CallContext& context);
bound::ExprList exprs_of(std::span<const bound::SortKey> keys);

}  // namespace pgwisp::exec
