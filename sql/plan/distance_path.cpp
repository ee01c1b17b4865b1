#include "sql/plan/distance_path.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/objects/operator_class.h"
#include "catalog/objects/relation.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/implication.h"
#include "sql/plan/index_path.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/ordering.h"
#include "types/distance_support.h"
#include "types/index_support.h"
#include "types/registry.h"

namespace pgwisp::plan {
namespace {

/// What the block sorts the rows of its FROM by, if that is one key in the usual direction; or null.
ExprPtr lone_sort_key(const Block& block) {
  if (block.order_by.size() != 1 || block.grouping || block.distinct || !block.windows.empty()) return nullptr;
  const bound::SortKey& key = block.order_by.front();
  if (key.order.descending || key.order.nulls_first) return nullptr;
  const auto shared = std::ranges::find(block.shared_outputs, register_of(*key.expr), &Computed::slot);
  return shared != block.shared_outputs.end() ? shared->expr : key.expr;
}

/// Whether it is the class's operator, between the key and something from outside the table.
bool is_distance_from(const bound::Expr& key, const catalog::OperatorClass& key_class, const bound::Expr& distance,
                      const TableRegisters& table) {
  const auto* call = distance.as<bound::Call>();
  const registry::Operator* used = call != nullptr ? registry::find_operator(call->operator_oid) : nullptr;
  const DistanceSupport* support = key_class.search->distances;
  if (used == nullptr || support == nullptr || used->symbol != support->symbol || used->left != key_class.type)
    return false;
  const auto is_key_beside = [&](const ExprPtr& side, const ExprPtr& operand) {
    return bound::equal(bound::unlabelled(*side), bound::unlabelled(key)) &&
           !reads_any(*operand, table.first, table.end());
  };
  return is_key_beside(distance.args[0], distance.args[1]) || is_key_beside(distance.args[1], distance.args[0]);
}

Path held_rows_path(const TableRegisters& table, catalog::StoreSet index, const ExprPtr& key, ExprList conjuncts,
                    Planner& planner) {
  const double rows = estimate_rows(table.stores, planner.context);
  const double kept = std::max(1.0, rows * selectivity(conjuncts, planner));
  const ExprPtr unused = bound::make_constant(Datum::of_bool(true), {oid::boolean});
  conjuncts.insert(conjuncts.begin(), bound::make_expr(bound::Test{bound::Test::null, true}, {oid::boolean}, {key}));
  node::SearchScan scan{table, std::move(index), {}, std::move(conjuncts)};
  scan.conditions.push_back({.operand = {register_of(*planner.new_register(unused->type)), unused}});
  return costed(make_node(std::move(scan)), kept, cost::index_search + rows * cost::index_row);
}

}  // namespace

std::optional<Path> distance_index_path(const Block& block, const ExprList& pushed, Planner& planner) {
  if (planner.enabled.seqscan || !planner.enabled.indexscan || block.from.items.size() != 1) return std::nullopt;
  const JoinItem& item = block.from.items.front();
  const auto* table = std::get_if<TableRegisters>(&item.source);
  const ExprPtr distance = lone_sort_key(block);
  if (table == nullptr || item.is_barrier || distance == nullptr || is_volatile(*distance, planner))
    return std::nullopt;
  ExprList conjuncts = block.from.conjuncts;
  conjuncts.insert(conjuncts.end(), pushed.begin(), pushed.end());
  const catalog::Transaction& catalog = planner.context.catalog();
  for (const Oid oid : table->stores.searchable_indexes(catalog)) {
    const catalog::Relation& index = catalog.relation(oid);
    const catalog::IndexKey& indexed = index.index.keys.front();
    if (indexed.searched_class == oid::none) continue;
    const ExprPtr key = lower_for_table(indexed.expr, *table, planner);
    if (!is_distance_from(*key, catalog.get<catalog::OperatorClass>(indexed.searched_class), *distance, *table))
      continue;
    if (index.index.predicate && !implies(conjuncts, lower_for_table(index.index.predicate, *table, planner), planner))
      continue;
    std::optional<catalog::StoreSet> stores = table->stores.stored_index(index, catalog);
    // Another index may serve the conditions.
    if (stores && join_path(block.from, pushed, {}, planner).cost >= cost_of_disabled)
      return held_rows_path(*table, std::move(*stores), key, std::move(conjuncts), planner);
  }
  return std::nullopt;
}

}  // namespace pgwisp::plan
