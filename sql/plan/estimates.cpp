#include "sql/plan/estimates.h"

#include <algorithm>
#include <cmath>

#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/facts/estimator.h"
#include "storage/database.h"
#include "storage/table.h"
#include "storage/transaction.h"
#include "types/containers/array.h"

namespace pgwisp::plan {
namespace {

/// Any plan is quick for a table that has no more, so finding out about it would only slow planning down.

/// 0 if nothing is known.
double distinct_values_of(const bound::Expr& expr, const Planner& planner) {
  const Slot slot = register_of(expr);
  return slot < 0 ? 0 : planner.distinct_values[slot];
}

double equality_share(const OrderedComparison& equality, const Planner& planner) {
  const double known =
      std::max(distinct_values_of(*equality.left, planner), distinct_values_of(*equality.right, planner));
  double length = equality.is_list ? guess::list_length : 1;
  if (const auto* list = equality.right->as<bound::Constant>();
      equality.is_list && list != nullptr && !list->value.get().is_null()) {
    length = static_cast<double>(Array(list->value.get()).size());
  }
  return std::clamp(length / (known > 0 ? known : guess::distinct_values), 1e-12, 1.0);
}

double share_of(const bound::Expr& condition, const Planner& planner) {
  check_stack_depth();
  if (const auto* logic = condition.as<bound::Logic>()) {
    if (logic->kind == bound::Logic::conjunction) return selectivity(condition.args, planner);
    double none = 1;
    for (const ExprPtr& operand : condition.args) none *= 1 - share_of(*operand, planner);
    return std::max(1e-12, logic->kind == bound::Logic::negation ? none : 1 - none);
  }
  if (const auto* test = condition.as<bound::Test>(); test != nullptr && test->kind == bound::Test::null)
    return test->negated ? 1 - guess::null_share : guess::null_share;
  if (const std::optional<OrderedComparison> comparison = as_ordered_comparison(condition, planner)) {
    return comparison->comparison == Comparison::equal ? equality_share(*comparison, planner) : guess::one_bound;
  }
  const auto* call = condition.as<bound::Call>();
  const bool is_search = call != nullptr && call->operator_oid != oid::none &&
                         eval::describe_function(call->function, planner.context).comparison == Comparison::none &&
                         planner.context.base_type(condition.args[0]->type.oid).category != TypeCategory::string;
  return is_search ? guess::search : guess::anything;
}

/// The register that the conjunct sets a bound to, or -1.
Slot bounded_register(const bound::Expr& conjunct, const Planner& planner) {
  const std::optional<OrderedComparison> comparison = as_ordered_comparison(conjunct, planner);
  return comparison && comparison->comparison != Comparison::equal ? register_of(*comparison->left) : -1;
}

}  // namespace

double estimate_rows(const catalog::StoreSet& stores, StatementContext& context) {
  const catalog::Relation& relation = stores.relation();
  if (relation.virtual_table != nullptr)
    return std::max(fewest_estimated_rows, static_cast<double>(relation.virtual_table->estimated_rows()));
  if (stores.members().empty() || relation.kind == catalog::RelationKind::sequence) return 1;
  std::size_t rows = 0;
  const storage::Database& database = context.transaction().database();
  for (const catalog::StoreSet::Member& member : stores.members()) {
    const storage::StoreId store = member.relation->store;
    rows += relation.is_partitioned() ? database.estimated_rows(store)
                                      : context.catalog().table_store(store).estimated_rows();
  }
  return std::max(fewest_estimated_rows, static_cast<double>(rows));
}

void estimate_columns(const TableRegisters& table, Planner& planner) {
  const catalog::Relation& relation = *table.relation;
  const double rows = estimate_rows(table.stores, planner.context);
  if (relation.virtual_table == nullptr && relation.kind != catalog::RelationKind::sequence) {
    planner.knowledge.tables.push_back(table);
    if (rows > most_rows_without_facts) planner.knowledge.has_large_table = true;
  }
  for (int number = 1; number <= table.column_count; ++number) {
    double& distinct = planner.distinct_values[table.column(number)];
    distinct = relation.column(number).type.oid == oid::boolean
                   ? 2
                   : std::min(rows / 4, std::max(guess::distinct_values, std::sqrt(rows)));
    if (relation.virtual_table != nullptr && relation.virtual_table->is_key(number)) distinct = rows;
  }
  for (const Oid oid : relation.indexes) {
    const catalog::IndexDefinition& index = planner.context.catalog().relation(oid).index;
    if (index.unique && !index.predicate && index.keys.size() == 1 && index.keys[0].column > 0)
      planner.distinct_values[table.column(index.keys[0].column)] = rows;
  }
}

void estimate_outputs(const Block& block, const Columns& columns, Planner& planner) {
  const auto note = [&](Slot slot, const ExprPtr& value) {
    planner.distinct_values[slot] = distinct_values_of(*value, planner);
    if (has_facts(planner) && register_of(*value) != slot) planner.knowledge.origins.push_back({slot, value});
  };
  if (block.grouping) {
    for (const Computed& key : block.grouping->keys) note(key.slot, key.expr);
  }
  for (const Computed& output : block.shared_outputs) note(output.slot, output.expr);
  for (std::size_t column = 0; column < columns.size(); ++column)
    note(columns.first + static_cast<Slot>(column), block.outputs[column]);
}

double distinct_values(const ExprPtr& value, const Planner& planner) {
  return has_facts(planner) ? Estimator::of(planner).spread(value).distinct : distinct_values_of(*value, planner);
}

double selectivity(std::span<const ExprPtr> conjuncts, const Planner& planner) {
  if (conjuncts.empty()) return 1;
  if (has_facts(planner)) return Estimator::of(planner).selectivity(conjuncts);
  double share = 1;
  SlotList bounded;
  for (const ExprPtr& conjunct : conjuncts) {
    const Slot slot = bounded_register(*conjunct, planner);
    const bool closes_range = slot >= 0 && std::erase(bounded, slot) > 0;
    if (slot >= 0 && !closes_range) bounded.push_back(slot);
    share =
        std::max(1e-30, share * (closes_range ? guess::two_bounds / guess::one_bound : share_of(*conjunct, planner)));
  }
  return share;
}

double estimate_groups(const ExprList& keys, double rows, const Planner& planner) {
  if (has_facts(planner) && !keys.empty() && rows > 1) {
    // Of so many equally likely combinations, this is how many the rows are likely to have.
    const double possible = Estimator::of(planner).combinations(keys);
    return std::max(1.0, std::min(rows, rows >= possible ? possible : possible * -std::expm1(-rows / possible)));
  }
  double groups = 1;
  for (const ExprPtr& key : keys) {
    const double known = distinct_values_of(*key, planner);
    groups = std::min(rows, groups * (known > 0 ? known : guess::distinct_values));
  }
  return groups;
}

double sort_cost(double rows) { return rows * (cost::hash_insert + std::log2(rows + 1)); }

NodePtr single_row() { return make_node(node::Values{}); }

Path costed(NodePtr root, double rows, double cost, double startup_cost, bool is_ordered) {
  constexpr double most = 1e100;
  root->estimated_rows = rows = std::clamp(rows, 1.0, most);
  root->estimated_cost = cost = std::min(cost, most);
  root->estimated_startup_cost = startup_cost = std::min(startup_cost, cost);
  return {std::move(root), rows, cost, startup_cost, is_ordered};
}

Path streamed(const Path& input, NodePtr root, double rows, double added_cost) {
  return costed(std::move(root), rows, input.cost + added_cost, input.startup_cost, input.is_ordered);
}

Path blocked(const Path& input, NodePtr root, double rows, double added_cost) {
  return costed(std::move(root), rows, input.cost + added_cost, input.cost + added_cost);
}

Path filtered(const Path& input, ExprList conjuncts, const Planner& planner) {
  if (conjuncts.empty()) return input;
  const double rows = input.rows * selectivity(conjuncts, planner);
  return streamed(input, make_node(node::Filter{std::move(conjuncts)}, {input.root}), rows);
}

}  // namespace pgwisp::plan
