#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_sort(OperatorPtr input, std::vector<bound::SortKey> keys, Slot wanted_rows = -1);

KeyOrders orders_of(std::span<const bound::SortKey> keys, CallContext& context);
bound::ExprList exprs_of(std::span<const bound::SortKey> keys);

}  // namespace pgwisp::exec
