#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/facts/estimator.h"
#include "sql/plan/facts/gauges.h"
#include "sql/plan/facts/trial.h"

namespace pgwisp::plan {
namespace {

/// These two let a statement of any length be planned in good time.
constexpr int most_trials = 64;
constexpr int most_nodes_examined = 200;
/// In the units of a path's cost: a plan that never costs more is not worth another.
constexpr double least_cost_for_variants = 2000;
/// Under this, trying a condition on the sample for each run would be too large a part of the run.
constexpr double least_cost_for_trials = 20 * Trial::most_rows;

bool is_one_end_of(const ColumnTest& end, const ColumnTest& range) {
  const auto is_within = [&](int side) { return !end.operands[side] || end.operands[side] == range.operands[side]; };
  return end.kind == ColumnTest::range && range.kind == ColumnTest::range && end.operands != range.operands &&
         is_within(0) && is_within(1);
}

}  // namespace

Estimator& Estimator::of(const Planner& planner) {
  std::shared_ptr<Estimator>& estimator = planner.knowledge.estimator;
  if (estimator == nullptr) estimator = std::make_shared<Estimator>(planner);
  return *estimator;
}

/// Null for an empty table too, which has nothing to tell.
TableFacts* Estimator::table_holding(Slot slot) {
  const std::vector<TableRegisters>& all = planner_.knowledge.tables;
  const auto after = std::ranges::upper_bound(all, slot, {}, &TableRegisters::first);
  if (after == all.begin()) return nullptr;
  const TableRegisters& table = *std::prev(after);
  if (slot >= table.first + table.column_count) return nullptr;
  TableFacts& facts = tables_.try_emplace(table.first, table, context_).first->second;
  return facts.rows() > 0 ? &facts : nullptr;
}

TableFacts* Estimator::only_table_of(const bound::Expr& expr) {
  SlotList read;
  int nodes = 0;
  const bool is_too_long = bound::contains(expr, [&](const bound::Expr& part) {
    if (const auto* held = part.as<bound::Register>()) read.push_back(held->index);
    return ++nodes > most_nodes_examined;
  });
  TableFacts* table = is_too_long || read.empty() ? nullptr : table_holding(read.front());
  const auto is_column = [&](Slot slot) { return table->column_in(slot) != 0; };
  return table != nullptr && std::ranges::all_of(read, is_column) ? table : nullptr;
}

const ExprPtr& Estimator::origin_of(const ExprPtr& value) const {
  const Slot slot = register_of(*value);
  const auto found = std::ranges::find(planner_.knowledge.origins, slot, &Computed::slot);
  check_stack_depth();
  return found == planner_.knowledge.origins.end() ? value : origin_of(found->expr);
}

Estimator::Column Estimator::column_of(const ExprPtr& value) {
  const Slot slot = register_of(*origin_of(value));
  TableFacts* table = table_holding(slot);
  return table == nullptr ? Column{} : Column{table, table->column_in(slot)};
}

std::span<const Datum> Estimator::parameters() const {
  return planner_.knowledge.likely ? planner_.knowledge.likely->parameters : std::span<const Datum>();
}

bool Estimator::take_trial() { return trials_++ < most_trials; }

storage::Spread Estimator::spread(const ExprPtr& value) {
  if (const auto found = spreads_.find(value); found != spreads_.end()) return found->second;
  return spreads_.emplace(value, compute_spread(origin_of(value))).first->second;
}

storage::Spread Estimator::compute_spread(const ExprPtr& value) {
  check_stack_depth();
  if (const Slot slot = register_of(*value); slot >= 0) {
    const Column column = column_of(value);
    const auto known = column.table != nullptr ? column.table->spread({&column.number, 1}) : std::nullopt;
    return known.value_or(storage::Spread{.distinct = planner_.distinct_values[slot]});
  }
  TableFacts* table = only_table_of(*value);
  if (table != nullptr && !awaits_values(value, planner_) && is_harmless(*value, context_) && take_trial()) {
    if (auto tried = Trial(table->registers(), table->sample(), {}, context_).spread(value)) {
      tried->distinct = std::max(1.0, tried->distinct);
      return *tried;
    }
  }
  // A function has no more values than its operands have.
  storage::Spread widest;
  for (const ExprPtr& operand : value->args) widest.distinct = std::max(widest.distinct, spread(operand).distinct);
  if (value->is<bound::Subplan>()) return {};
  if (value->type.oid == oid::boolean) widest.distinct = 2;
  return widest;
}

double Estimator::combinations(const ExprList& keys) {
  struct Group {
    std::vector<int> columns;
    double product = 1;
  };
  std::map<Slot, Group> by_table;
  double product = 1;
  for (const ExprPtr& key : keys) {
    const storage::Spread own = spread(key);
    double values = own.distinct > 0 ? own.distinct + (own.null_share > 0 ? 1 : 0) : guess::distinct_values;
    if (key->is<bound::Constant>() || key->is<bound::Parameter>()) values = 1;
    const Column column = column_of(key);
    TableFacts* table = column.table != nullptr ? column.table : only_table_of(*origin_of(key));
    double& total = table != nullptr ? by_table[table->registers().first].product : product;
    if (column.table != nullptr) {
      std::vector<int>& columns = by_table[table->registers().first].columns;
      if (std::ranges::count(columns, column.number) > 0) continue;
      columns.push_back(column.number);
    }
    total = std::min(total * values, 1e100);
  }
  for (auto& [first, group] : by_table) {
    TableFacts& table = tables_.at(first);
    const double together = group.product / key_correction(table, std::move(group.columns));
    product = std::min(product * std::clamp(together, 1.0, table.rows()), 1e100);
  }
  return product;
}

std::shared_ptr<const Gauges> Estimator::gauges(double cost) {
  std::erase_if(variables_, [&](const Variable& variable) {
    return variable.table->is_pinned ||
           (!variable.test && (cost < least_cost_for_trials || !variable.table->registers().stores.is_lone()));
  });
  double greatest_cost = cost;
  for (const Variable& variable : variables_)
    greatest_cost = std::min(1e100, greatest_cost * std::max(1.0, variable.greatest_share / variable.assumed_share));
  const std::vector<TableRegisters>& all = planner_.knowledge.tables;
  const bool has_choice = all.size() > 1 || !all.front().relation->indexes.empty() || !all.front().stores.is_lone();
  if (variables_.empty() || greatest_cost < least_cost_for_variants || !has_choice) return nullptr;

  auto gauges = std::make_shared<Gauges>();
  for (const Variable& variable : variables_) {
    check_interrupts();
    const TableFacts& table = *variable.table;
    if (!variable.test) {
      gauges->add(variable.condition, table.registers(), variable.assumed_share * table.rows());
      continue;
    }
    const auto is_wider = [&](const Variable& other) {
      return other.test && is_one_end_of(*variable.test, *other.test);
    };
    if (std::ranges::any_of(variables_, is_wider)) continue;
    // Of several stores, the largest tells the runs apart for all.
    const catalog::StoreSet::Member& member = table.largest_member();
    ColumnTest test = *variable.test;
    if (member.places != nullptr) test.column = member.places[test.column - 1] + 1;
    gauges->add(test, *member.relation, variable.assumed_share * table.rows(), context_);
  }
  gauges->finish(context_);
  return gauges;
}

bool Estimator::has_relied_on(const catalog::Relation& relation) const {
  return std::ranges::any_of(tables_, [&](const auto& entry) {
    return &entry.second.relation() == &relation && entry.second.is_sampled() && !entry.second.is_pinned;
  });
}

}  // namespace pgwisp::plan
