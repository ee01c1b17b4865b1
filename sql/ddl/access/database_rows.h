#pragma once

#include "catalog/bound/query.h"

/// The one write to a system table that pgwisp takes: UPDATE of the flags in pg_database, which test tools
/// send in place of ALTER DATABASE.
namespace pgwisp {

class StatementContext;
class TableWriter;

inline constexpr Oid database_table = 1262;

/// Whether the query is an UPDATE of pg_database that sets only datistemplate, datallowconn and datconnlimit.
bool updates_database_flags(const bound::Query& query);

/// Takes the rows of such an update. It lives in `arena`.
TableWriter& start_database_writer(StatementContext& context, Arena& arena);

}  // namespace pgwisp
