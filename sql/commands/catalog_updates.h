#pragma once

#include "catalog/bound/query.h"

/// The writes to system tables that pgwisp takes, because test tools send them: UPDATE of the flags in pg_database,
/// in place of ALTER DATABASE, and of `pg_constraint.convalidated`, to have a constraint validated again.
namespace pgwisp {

class StatementContext;
class TableWriter;

/// Whether some of the system table's columns can be updated.
bool takes_catalog_updates(Oid table);
/// Whether the query is an UPDATE that sets only those.
bool is_catalog_update(const bound::Query& query);

/// Takes the rows of such an update. It lives in `arena`.
TableWriter& start_catalog_writer(Oid table, StatementContext& context, Arena& arena);

}  // namespace pgwisp
