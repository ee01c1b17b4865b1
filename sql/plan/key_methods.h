#pragma once

#include "catalog/bound/query.h"

/// PostgreSQL finds equal keys by sorting or by hashing, and refuses keys for which neither works throughout.
namespace pgwisp {
class StatementContext;
}

namespace pgwisp::plan {

/// Raises 0A000 for such keys in the GROUP BY, DISTINCT, windows or set operation of this level of a query.
void require_key_methods(const bound::Query& query, StatementContext& context);
void require_recursion_method(const bound::SetOperation& operation, StatementContext& context);

}  // namespace pgwisp::plan
