#pragma once

#include <set>

#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
class Transaction;
}

/// What a role needs for one source of a query, on the whole relation or on columns. The checks raise 42501.
namespace pgwisp::rewrite {

/// The columns of a source that the query and those nested in it read.
std::set<int> columns_read(const bound::Query& query, int source);

/// Whether it is a MERGE with a DO NOTHING, which counts as reading the target.
bool has_idle_action(const bound::Modification& write);
/// For all that the query reads, locks and writes of the source, if that is a relation.
void require_source_privileges(const bound::Query& query, int source, bool locks_rows, Oid role,
                               const catalog::Transaction& catalog);

/// For a write that has just been moved from a view to the relation under it. If the statement `reads` the view,
/// all the columns that the view uses count as read.
void require_privileges_under(const catalog::Relation& view, const bound::Query& write, bool reads,
                              const catalog::Transaction& catalog);

}  // namespace pgwisp::rewrite
