#include "sql/plan/source_path.h"

#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/plan/barriers.h"
#include "sql/plan/block_path.h"
#include "sql/plan/children_path.h"
#include "sql/plan/computed_tables.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/index_path.h"
#include "sql/plan/index_union_path.h"
#include "sql/plan/ordering.h"
#include "sql/plan/pruned_path.h"
#include "sql/plan/search_scan_path.h"
#include "sql/plan/set_operation_path.h"
#include "types/text/collation.h"

namespace pgwisp::plan {
namespace {

/// Finds the rows of a source that has no index for the conjuncts. Inside a correlated subquery, an
/// equality with the outer query is looked up in a hash table that lasts from one outer row to the next.
template <class Scan>
Path searched(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts, Planner& planner, Scan scan) {
  ExprList local;
  ExprList correlated;
  for (const ExprPtr& conjunct : conjuncts) {
    const bool is_local = reads_only(*conjunct, item.first, item.end) && !is_volatile(*conjunct, planner);
    (is_local ? local : correlated).push_back(conjunct);
  }
  JoinKeys keys = extract_join_keys(correlated, item.first, item.end, planner);
  const auto reads_outer_query = [&](const ExprPtr& key) { return reads_any(*key, 0, group.first_own_register); };
  if (!item.lateral.empty() || std::ranges::none_of(keys.outer, reads_outer_query)) return scan(conjuncts);

  const Path all = scan(local);
  const double rows = std::max(1.0, all.rows * selectivity(conjuncts, planner) / selectivity(local, planner));
  return blocked(
      all, make_node(node::HashJoin{JoinType::inner, std::move(keys), std::move(correlated)}, {single_row(), all.root}),
      rows, 0);
}

struct ColumnEquality {
  int column = 0;
  ExprPtr value;
};

/// The column of the table that the conjunct equates with something from outside it, or none.
ColumnEquality column_equality(const ExprPtr& conjunct, const JoinItem& item, Planner& planner) {
  const auto& table = std::get<TableRegisters>(item.source);
  std::optional<OrderedComparison> equality = as_ordered_comparison(*conjunct, planner);
  if (!equality || equality->comparison != Comparison::equal || equality->is_list) return {};
  // System tables look names up by their bytes.
  if (equality->collation != oid::none && !is_deterministic(planner.context.collation(equality->collation))) return {};
  if (!table.holds(register_of(*equality->left))) equality = equality->commuted();
  const int column = register_of(*equality->left) - table.first + 1;
  if (column < 1 || column > table.column_count || reads_any(*equality->right, item.first, item.end)) return {};
  return {column, equality->right};
}

/// An equality that fixes a kind, such as `typtype`, for the whole run. It spares computing the rows of other kinds.
ColumnEquality fixed_kind(const JoinItem& item, const ExprList& conjuncts, Planner& planner) {
  for (const ExprPtr& conjunct : conjuncts) {
    ColumnEquality found = column_equality(conjunct, item, planner);
    if (found.column != 0 && found.value->type.oid == oid::internal_char &&
        reads_only(*conjunct, item.first, item.end) && !is_volatile(*conjunct, planner))
      return found;
  }
  return {};
}

Path computed_table_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts, Planner& planner) {
  const auto& table = std::get<TableRegisters>(item.source);
  const double rows = estimate_rows(table.stores, planner.context);
  planner.reads_system_tables = true;
  for (const ExprPtr& conjunct : conjuncts) {
    const ColumnEquality key = column_equality(conjunct, item, planner);
    if (key.column == 0 || !is_computed_key(*table.relation, key.column)) continue;
    const double found = std::max(1.0, rows * selectivity({&conjunct, 1}, planner));
    Path path = filtered(costed(make_node(node::ComputedScan{table, key.column, key.value, true}), rows, 0), conjuncts,
                         planner);
    return costed(path.root, path.rows, cost::index_search + found * cost::computed_row);
  }
  return searched(item, group, conjuncts, planner, [&](const ExprList& tested) {
    const ColumnEquality kind = fixed_kind(item, tested, planner);
    return filtered(
        costed(make_node(node::ComputedScan{table, kind.column, kind.value}), rows, rows * cost::computed_row), tested,
        planner);
  });
}

/// What a conjunct says that the row's ctid is, or null.
ExprPtr wanted_position(const TableRegisters& table, const ExprList& conjuncts, Planner& planner) {
  const Slot ctid = table.column(bound::column_number::ctid);
  for (const ExprPtr& conjunct : conjuncts) {
    if (!reads_any(*conjunct, ctid, ctid + 1) || is_volatile(*conjunct, planner)) continue;
    std::optional<OrderedComparison> equality = as_ordered_comparison(*conjunct, planner);
    if (!equality || equality->comparison != Comparison::equal || equality->is_list) continue;
    if (register_of(*equality->left) != ctid) equality = equality->commuted();
    if (register_of(*equality->left) == ctid && !reads_any(*equality->right, table.first, table.end()))
      return equality->right;
  }
  return nullptr;
}

Path stored_table_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts,
                       const IndexPaths& indexes, double wanted_rows, Planner& planner) {
  const auto& table = std::get<TableRegisters>(item.source);
  if (const ExprPtr position = wanted_position(table, conjuncts, planner))
    return costed(make_node(node::PositionScan{table, position, conjuncts}), 1, cost::index_search);
  if (std::optional<Path> apart = children_path(table, conjuncts, {}, planner)) return *apart;
  const double rows = estimate_rows(table.stores, planner.context);
  const double scan_cost = rows + (planner.enabled.seqscan ? 0 : cost_of_disabled);
  const std::optional<Path> narrowed = search_scan_path(table, conjuncts, planner, indexes.narrowed(wanted_rows));
  if (!narrowed || narrowed->cost > 2 * cost::index_search) {
    const std::optional<Path> united = index_union_path(table, conjuncts, planner);
    if (united && (!narrowed || united->cost < narrowed->cost)) return *united;
  }
  // What GIN and GiST search for costs a scan more to test than the row costs to read.
  const bool spares_tests =
      narrowed && std::holds_alternative<node::SearchScan>(narrowed->root->work) && has_facts(planner);
  if (narrowed && narrowed->cost < scan_cost + (spares_tests ? rows : 0) + cost::index_search) return *narrowed;
  return searched(item, group, conjuncts, planner, [&](const ExprList& tested) {
    return costed(make_node(node::TableScan{table, tested}), std::max(1.0, rows * selectivity(tested, planner)),
                  scan_cost, scan_cost - rows);
  });
}

/// With `wanted` keys, it is in their order or nothing.
std::optional<Path> table_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts,
                               const WantedOrder& wanted, Planner& planner) {
  const auto& table = std::get<TableRegisters>(item.source);
  if (is_computed(*table.relation))
    return wanted.keys.empty() ? std::optional(computed_table_path(item, group, conjuncts, planner)) : std::nullopt;
  const IndexPaths indexes(table, conjuncts, planner);
  if (!indexes.fixes(wanted.keys)) {
    std::optional<Path> merged = children_path(table, conjuncts, wanted, planner);
    return merged ? merged : indexes.ordered(wanted);
  }
  Path path = stored_table_path(item, group, conjuncts, indexes, wanted.rows, planner);
  path.is_ordered = !wanted.keys.empty();
  return path;
}

Path full_join_path(const FullJoinSource& join, Slot end, Planner& planner) {
  for (UnequalFullJoin& unequal : planner.unequal_full_joins)
    unequal.is_planned = unequal.is_planned || (unequal.right_first == join.right_first && unequal.end == end);
  const Path left = join_path(*join.left, {}, {}, planner);
  const Path right = join_path(*join.right, {}, {}, planner);
  const double rows = std::max({left.rows, right.rows, left.rows * right.rows * selectivity(join.conjuncts, planner)});
  ExprList conjuncts = join.conjuncts;
  JoinKeys keys = extract_join_keys(conjuncts, join.right_first, end, planner);
  return costed(
      make_node(node::HashJoin{JoinType::full, std::move(keys), std::move(conjuncts)}, {left.root, right.root}), rows,
      left.cost + right.cost + right.rows * cost::hash_insert + left.rows * cost::hash_search);
}

/// With `wanted` keys, it may be out of order or nothing.
std::optional<Path> path_within(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts,
                                const WantedOrder& wanted, Planner& planner) {
  if (const auto* table = std::get_if<TableRegisters>(&item.source); table != nullptr && table->pruning != nullptr) {
    return pruned_path(item, conjuncts, planner,
                       [&](const JoinItem& pruned) { return table_path(pruned, group, conjuncts, wanted, planner); });
  }
  if (std::holds_alternative<TableRegisters>(item.source)) return table_path(item, group, conjuncts, wanted, planner);
  const bool has_no_order =
      std::holds_alternative<Path>(item.source) || std::holds_alternative<FullJoinSource>(item.source);
  if (!wanted.keys.empty() && (has_no_order || !may_try_order(planner))) return std::nullopt;
  if (const auto* nested = std::get_if<JoinGroupPtr>(&item.source))
    return join_path(**nested, conjuncts, wanted, planner);
  if (const auto* subquery = std::get_if<BlockSource>(&item.source))
    return block_path(*subquery->block, subquery->columns, conjuncts, planner, wanted);
  if (const auto* operation = std::get_if<SetOperationSource>(&item.source))
    return set_operation_path(*operation, conjuncts, wanted, planner);
  if (const auto* join = std::get_if<FullJoinSource>(&item.source))
    return filtered(full_join_path(*join, item.end, planner), conjuncts, planner);
  return filtered(std::get<Path>(item.source), conjuncts, planner);
}

std::optional<Path> path_through_barrier(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts,
                                         const WantedOrder& wanted, Planner& planner) {
  check_stack_depth();
  check_interrupts();
  if (!item.is_barrier) return path_within(item, group, conjuncts, wanted, planner);
  ExprList passed;
  ExprList kept;
  for (const ExprPtr& conjunct : conjuncts)
    (may_pass_barrier(*conjunct, item, planner) ? passed : kept).push_back(conjunct);
  const std::optional<Path> path = path_within(item, group, passed, before_filter(wanted, kept, planner), planner);
  return path ? std::optional(filtered(*path, std::move(kept), planner)) : std::nullopt;
}

}  // namespace

Path source_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts, const WantedOrder& wanted,
                 Planner& planner) {
  if (wanted.keys.empty()) return *path_through_barrier(item, group, conjuncts, wanted, planner);
  if (std::optional<Path> ordered = ordered_source_path(item, group, conjuncts, wanted, planner)) return *ordered;
  return source_path(item, group, conjuncts, {}, planner);
}

std::optional<Path> ordered_source_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts,
                                        const WantedOrder& wanted, Planner& planner) {
  // A sort inside a barrier may compute its keys on rows that are yet to be hidden.
  const auto is_safe = [&](const bound::SortKey& key) {
    return !item.is_barrier || may_pass_barrier(*key.expr, item, planner);
  };
  if (!std::ranges::all_of(wanted.keys, is_safe)) return std::nullopt;
  std::optional<Path> path = path_through_barrier(item, group, conjuncts, wanted, planner);
  return path && path->is_ordered ? path : std::nullopt;
}

}  // namespace pgwisp::plan
