#pragma once

#include <optional>

#include "sql/plan/facts/knowledge.h"
#include "sql/plan/nodes/node.h"

namespace pgwisp::storage {
enum class LockMode : std::uint8_t;
}

namespace pgwisp::plan {

class Gauges;

enum class RelationUse : std::uint8_t { read, lock_rows, write };

storage::LockMode lock_mode_for(RelationUse use);

struct UsedRelation {
  const catalog::Relation* relation;
  RelationUse use;
  /// What the planner took its size to be.
  double rows;
  /// Its `Table::changes` then, if the plan rests on its values too.
  std::optional<std::int64_t> changes = {};
};

/// What EXPLAIN calls a source, and the registers that begin with its first. A table has its own names for those.
struct NamedSource {
  Slot first = 0;
  std::string alias;
  std::vector<std::string> columns;
};

/// All that the planner has decided of a query, or of expressions outside one, which have no `root`.
struct QueryPlan {
  NodePtr root;
  bound::ExprList outputs;
  /// What `bound::Subplan` names.
  std::vector<std::shared_ptr<Subplan>> subplans;
  /// Common tables that modify data, and so run whether or not they are read.
  std::vector<SharedQueryPtr> writing_tables;
  /// The calls of users' functions on constants, which a run makes as it begins.
  bound::ExprList early_calls;
  std::vector<UsedRelation> relations;
  /// All but the subqueries, and the tables that have no alias.
  std::vector<NamedSource> sources;
  int register_count = 0;
  eval::Steadiness steadiness = eval::Steadiness::all_functions;
  /// It modifies or locks rows, in a common table too.
  bool writes = false;
  /// ON CONFLICT finds no index unless the parameters are known.
  bool needs_parameters = false;
  /// Each run should have a plan of its own, since its values decide which partial index fits.
  bool awaits_values = false;
  /// Set if some runs would do better with a plan that is made for values like theirs.
  std::shared_ptr<const Gauges> gauges;
};

/// With `parameters`, the plan is for one run: it takes those, and what users' functions give, as constants.
QueryPlan choose_plan(const bound::Query& query, StatementContext& context,
                      std::optional<std::span<const Datum>> parameters = {}, std::optional<LikelyValues> likely = {});

}  // namespace pgwisp::plan
