#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_sort(OperatorPtr input, plan::node::Sort work);
OperatorPtr make_merge_append(std::vector<OperatorPtr> inputs, plan::node::MergeAppend work);
OperatorPtr make_bucket_order(OperatorPtr input, plan::node::BucketOrder work);
OperatorPtr make_disturb(OperatorPtr input, plan::node::Disturb work);

KeyOrders orders_of(std::span<const bound::SortKey> keys, CallContext& context);
bound::ExprList exprs_of(std::span<const bound::SortKey> keys);

}  // namespace pgwisp::exec
