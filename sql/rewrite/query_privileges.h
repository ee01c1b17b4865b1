#pragma once

#include "catalog/bound/query.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}

/// Raises 42501 unless the current user may read, lock and write all that the query does, by privileges on whole
/// relations or on columns. What a view reads is checked against its owner, unless it is `security_invoker`.
/// No view may lead back to itself.
void require_query_privileges(const bound::Query& query, const catalog::Transaction& catalog);

}  // namespace pgwisp
