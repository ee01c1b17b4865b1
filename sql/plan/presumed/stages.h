#pragma once

#include "sql/plan/ordering.h"

/// Whether PostgreSQL would sort or hash in the stages above FROM, when the tables are small. See `tables.h`.
namespace pgwisp::plan::presumed {

struct Rows {
  double count = 1;
  double cost = 0;
};

/// What it expects of a FROM, for which `path` has been chosen; nothing unless that is small.
std::optional<Rows> rows_of(const JoinGroup& from, const ExprList& conjuncts, const Path& path, const Planner& planner);

/// Whether `path`, which is in the wanted order, has ties and reads an index of one small table, which it would sort.
bool prefers_sort(const JoinGroup& from, const ExprList& conjuncts, const WantedOrder& wanted, const Path& path,
                  const Planner& planner);

/// These two put a block's groups, or its distinct rows, in its order, and make `rows` what it expects of them.
void arrange_groups(const Block& block, Rows& rows, OrderedPath& groups, const Planner& planner);
void arrange_distinct_rows(const Block& block, Rows& rows, OrderedPath& distinct, const Planner& planner);
/// The same for a UNION of so many rows in all.
Path arranged_union(const Path& distinct, const Columns& columns, double rows, const Planner& planner);

}  // namespace pgwisp::plan::presumed
