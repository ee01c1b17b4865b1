#pragma once

#include "catalog/objects/partition.h"
#include "sql/deparse/deparse.h"

namespace pgwisp::deparse {

/// Its column or expression alone.
std::string partition_key(StatementContext& context, const catalog::Relation& table, const catalog::PartitionKey& key,
                          Style style = {});
/// What follows PARTITION BY.
std::string partitioning(StatementContext& context, const catalog::Relation& table);

/// Such as "(1, MAXVALUE)".
std::string range_limits(StatementContext& context, const catalog::Partitioning& level,
                         const catalog::RangeLimits& limits);
/// FOR VALUES, or DEFAULT.
std::string partition_bound(StatementContext& context, const catalog::Relation& partition);
/// With the conditions of its ancestors; empty if there are none.
std::string partition_constraint(StatementContext& context, const catalog::Relation& partition);

}  // namespace pgwisp::deparse
