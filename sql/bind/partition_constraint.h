#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp {

class StatementContext;

/// The conditions that a partition's own bound puts on a row of its parent, in the form that PostgreSQL gives them.
/// There are none for a default partition with no siblings. They are for showing: rows are checked by routing them.
bound::ExprList partition_conditions(const catalog::Relation& partition, StatementContext& context);

/// The one condition, or the AND of several.
bound::ExprPtr conjunction_of(bound::ExprList conditions);

}  // namespace pgwisp
