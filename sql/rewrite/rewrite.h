#pragma once

#include <memory>

#include "catalog/bound/query.h"

namespace pgwisp {

class SqlError;
class StatementContext;

/// What the planner takes.
struct RewrittenQuery {
  /// Each view that it reads has its expansion, and it writes to no view but one with an INSTEAD OF trigger.
  bound::QueryPtr query;
  /// The first privilege that is lacking, if any. As in PostgreSQL, that is an error only once the query is planned.
  std::shared_ptr<const SqlError> refusal;
};

/// Looks into views as they are now, and locks what it finds there. The result holds for this catalog and this user;
/// it shares all that has no view in it with `query`, which the catalog may keep.
RewrittenQuery rewrite_query(const bound::QueryPtr& query, StatementContext& context);

}  // namespace pgwisp
