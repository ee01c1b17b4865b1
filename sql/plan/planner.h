#pragma once

#include <set>

#include <map>
#include "runtime/interrupts.h"
#include "sql/context/settings/plan_methods.h"
#include "sql/plan/facts/knowledge.h"
#include "sql/plan/logical.h"
#include "sql/plan/lower/inlined_calls.h"
#include "sql/plan/query_plan.h"

namespace pgwisp::plan {

/// What a plan for one run, which knows its parameters and may call users' functions, could do better.
enum class UseOfValues : std::uint8_t { none, may_find_index, finds_arbiter };

/// A full join with no equality between its sides, which PostgreSQL runs only as a left or an inner one.
struct UnequalFullJoin {
  Slot first;
  Slot right_first;
  Slot end;
  bool is_planned = false;
  bool is_reduced = false;
};

/// Where the order of some rows stands under `pgwisp.row_order`.
enum class Flow : std::uint8_t {
  /// SQL leaves it open, and it is yet to be disturbed.
  open,
  /// The same, but a part of it has been disturbed, which a reversal would undo.
  mixed,
  disturbed,
  /// That of a function's rows, a list of values or a recursion's rounds, which stays.
  listed,
  /// That of an ORDER BY, which stays too. Its ties have been disturbed.
  ordered,
  /// That of a sort which nobody asked for. Its ties have been disturbed.
  sorted,
};

/// What the parts of the planner share while they plan one statement.
struct Planner {
  explicit Planner(StatementContext& context) : context(context) {}

  Slot new_registers(std::size_t count = 1);
  Slot next_register() const { return static_cast<Slot>(distinct_values.size()); }
  ExprPtr new_register(const bound::ValueType& type);
  Columns new_columns(std::vector<bound::ValueType> types);
  TableRegisters new_table(catalog::StoreSet stores);
  /// Locks the relation, and notes that every run must.
  const catalog::Relation& open_relation(Oid relation, RelationUse use);
  /// The same for those of its descendants that are in reach. Partitions are left for each run to lock, so the planner
  /// must not rely on their stores being there.
  catalog::StoreSet open_stores(const catalog::Relation& relation, catalog::Reach reach, RelationUse use);

  /// Notes that the expression's registers are read.
  void note_reads(const bound::Expr& expr);
  /// The registers below `first` that were read since `reads` had `mark` entries.
  SlotList reads_since(std::size_t mark, Slot first) const;

  /// Hands over all that has been gathered.
  QueryPlan finish(NodePtr root, ExprList outputs);

  StatementContext& context;
  PlanMethods enabled;
  /// By register: a guess of how many different values it takes, or 0. See `plan::distinct_values`.
  std::vector<double> distinct_values;
  Knowledge knowledge;
  SlotList reads;
  /// Counts the calls of volatile functions so far.
  int volatile_calls = 0;
  bool writes = false;
  /// One run will serve many statements.
  bool outlasts_statements = false;
  /// What would be constants, but that they call a user's function: no plan keeps the result of one.
  std::set<ExprPtr> deferred_constants;
  /// The calls among them that a run makes as it begins, when PostgreSQL would while planning.
  ExprList early_calls;
  /// A deferred constant may rule out what is being lowered, so that must neither fail nor be called early.
  bool is_guarded = false;
  /// Set for a plan that will be run once.
  std::optional<std::span<const Datum>> parameters;
  UseOfValues use_of_values = UseOfValues::none;
  /// ON CONFLICT finds no index unless the parameters are known.
  bool needs_parameters = false;
  std::vector<UnequalFullJoin> unequal_full_joins;
  /// How many sources deep the one that is being planned is.
  int depth = 0;
  /// How often a subquery or a join has been planned once more, to see what an order would cost.
  int order_attempts = 0;
  bool reads_system_tables = false;
  /// Where a node's kind does not tell.
  std::map<NodePtr, Flow> flows;
  InlinedCalls inlined;
  std::vector<std::shared_ptr<Subplan>> subplans;
  /// Common tables that modify data, and so run whether or not they are read.
  std::vector<SharedQueryPtr> writing_tables;
  std::vector<UsedRelation> relations;
  /// By the first register of a table's use and the OID of one of its descendants, those of that one by itself.
  std::map<std::pair<Slot, Oid>, TableRegisters> members;
  std::vector<NamedSource> sources;
};

}  // namespace pgwisp::plan
