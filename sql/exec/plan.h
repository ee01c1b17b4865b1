#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sql/rewrite/rewrite.h"

namespace pgwisp {

class PlanVariants;
class StatementContext;
struct PlanBody;
struct RulePlan;

struct ResultColumn {
  std::string name;
  /// A domain is given as its base type only on the wire.
  bound::ValueType type;
  Oid origin_table = oid::none;
  int origin_column = 0;
};

/// How to run a query. It is immutable, keeps alive the catalog that it was made from, and is right for
/// as long as that catalog is the current one. It names stores by id, so it holds no data.
struct Plan {
  bound::Command command = bound::Command::select;
  bool returns_rows = true;
  /// It modifies or locks rows, in a common table too.
  bool writes = false;
  std::vector<ResultColumn> columns;
  std::shared_ptr<const PlanBody> body;
  /// Set if each run is to have a plan of its own, since its values decide which partial index fits.
  bound::QueryPtr planned_for_each_run;
  /// PostgreSQL has no generic plan for it, and fails once it wants one.
  bool needs_parameters = false;
  /// Set if the values of a run decide which plan is best.
  std::shared_ptr<PlanVariants> variants;
  /// Set if it scans partitions, to plan again if one has changed by the time that a run locks it.
  bound::QueryPtr query_on_partitions;
  /// Set if rules have put these statements in its place. The body then does nothing but lock.
  std::shared_ptr<const RulePlan> by_rules;
};

std::vector<ResultColumn> result_columns(const bound::Query& query);

std::shared_ptr<const Plan> plan_query(const RewrittenQuery& rewritten, StatementContext& context);

/// The plan to run with these values: the same one, one of its variants, or one that lives in `arena`.
const Plan& plan_for_run(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena);

/// For a plan that `needs_parameters`: raises what PostgreSQL does on this run of a statement, counted from 1.
void require_custom_plan(std::int64_t run, StatementContext& context);

/// Takes the table locks that a run needs. Call it before the snapshot is taken, and plan again if the
/// catalog has changed meanwhile.
void lock_relations(const Plan& plan, StatementContext& context);

/// Locks the partitions that a run with these values may read. The run would do so itself, but only after its snapshot
/// is taken, and so miss the work of those that it waited for.
void lock_partitions(const Plan& plan, std::span<const Datum> parameters, StatementContext& context);

/// Whether it uses the relation, also by way of a view or of an inlined function.
bool uses_relation(const Plan& plan, Oid relation);

/// Whether a table has grown, shrunk or changed so much since planning that another plan may be better.
bool is_outgrown(const Plan& plan, StatementContext& context);

}  // namespace pgwisp
