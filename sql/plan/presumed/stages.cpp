#include "sql/plan/presumed/stages.h"

#include <algorithm>
#include <cmath>

#include "catalog/objects/relation.h"
#include "catalog/operator_classes.h"
#include "sql/context/statement_context.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/presumed/tables.h"

namespace pgwisp::plan::presumed {
namespace {

constexpr double most_rows_of_sorted_union = 2;

const TableRegisters* lone_small_table(const JoinGroup& from, const Planner& planner) {
  const auto* table = from.items.size() == 1 ? std::get_if<TableRegisters>(&from.items[0].source) : nullptr;
  return table != nullptr && is_small(*table, planner) ? table : nullptr;
}

ExprList all_conjuncts(const JoinGroup& from, const ExprList& more) {
  ExprList conjuncts = from.conjuncts;
  conjuncts.insert(conjuncts.end(), more.begin(), more.end());
  return conjuncts;
}

/// The table that has the register, or null.
const TableRegisters* table_holding(Slot slot, const JoinGroup& group) {
  check_stack_depth();
  for (const JoinItem& item : group.items) {
    if (slot < item.first || slot >= item.end) continue;
    const auto* nested = std::get_if<JoinGroupPtr>(&item.source);
    return nested != nullptr ? table_holding(slot, **nested) : std::get_if<TableRegisters>(&item.source);
  }
  return nullptr;
}

/// Several columns of one table are taken to go together.
double values_in_table(const TableRegisters& registers, std::span<const Slot> columns, double kept_rows,
                       const Planner& planner) {
  const Table table(registers, {}, planner);
  double product = 1;
  double most = 1;
  for (const Slot slot : columns) {
    const double values = table.distinct_values(slot < registers.row_id() ? slot - registers.first + 1 : 0);
    product *= values;
    most = std::max(most, values);
  }
  const double values = std::min(product, std::max(most, table.all_rows() / 10));
  const double dropped = std::max(0.0, 1 - kept_rows / table.all_rows());
  return whole_rows(values * (1 - std::pow(dropped, table.all_rows() / values)));
}

double count_groups(const ExprList& keys, const JoinGroup& from, double rows, const Planner& planner) {
  double groups = 1;
  SlotList read;
  for (const ExprPtr& key : keys) {
    if (key->type.oid == oid::boolean) {
      groups = std::min(rows, 2 * groups);
    } else {
      collect_registers(*key, read);
    }
  }
  eval::sort_and_merge(read);
  for (auto next = read.begin(); next != read.end();) {
    const TableRegisters* table = table_holding(*next, from);
    const auto end = table != nullptr ? std::lower_bound(next, read.end(), table->end()) : next + 1;
    const double kept_rows = from.items.size() == 1 ? rows : WantedOrder().rows;
    groups *= table != nullptr ? values_in_table(*table, {next, end}, kept_rows, planner) : usual_distinct_values;
    groups = std::min(groups, rows);
    next = end;
  }
  return groups;
}

/// Whether the key is a column that the others determine, since they have its table's primary key.
bool is_needless(const Computed& key, const Grouping& grouping, const JoinGroup& from) {
  const TableRegisters* table = grouping.keys.size() > 1 ? table_holding(register_of(*key.expr), from) : nullptr;
  const catalog::Constraint* primary = table != nullptr ? table->relation->primary_key() : nullptr;
  if (primary == nullptr || primary->deferrable) return false;
  return std::ranges::all_of(primary->columns, [&](int column) {
    const auto is_column = [&](const Computed& other) { return register_of(*other.expr) == table->column(column); };
    return !is_column(key) && std::ranges::any_of(grouping.keys, is_column);
  });
}

/// The keys, of which those that ORDER BY begins with come first.
SortKeys in_turn(ExprList keys, std::span<const bound::SortKey> order_by) {
  SortKeys order;
  for (const bound::SortKey& sorted : order_by) {
    check_interrupts();
    if (std::erase_if(keys, [&](const ExprPtr& key) { return bound::equal(*key, *sorted.expr); }) == 0) break;
    order.push_back(sorted);
  }
  for (ExprPtr& key : keys) order.push_back({std::move(key), {}});
  return order;
}

bool can_sort(const ExprList& keys, const Planner& planner) {
  return planner.enabled.sort && std::ranges::all_of(keys, [&](const ExprPtr& key) {
           return catalog::is_sortable(planner.context.catalog(), key->type.oid);
         });
}

double cost_of_sorting(double rows) { return sorted(Cost{}, rows).total; }

struct Groups {
  ExprList keys;
  double count = 1;
  /// What hashing costs more than finding the groups in sorted rows.
  double hashing_cost = 0;
  /// For each key, what it is computed from.
  const ExprList& written;
};

/// Whether the block's LIMIT has it read the groups from an index, in their order.
bool streams_from_index(const Block& block, const Groups& groups, double hashing, const Planner& planner) {
  const auto* limit = block.limit.count && !block.limit.offset ? block.limit.count->as<bound::Constant>() : nullptr;
  const TableRegisters* table = limit != nullptr ? lone_small_table(block.from, planner) : nullptr;
  if (table == nullptr || limit->value.get().is_null() || !block.order_by.empty()) return false;
  const std::optional<Scan> scan =
      Table(*table, block.from.conjuncts, planner).ordered_scan(in_turn(groups.written, {}));
  return scan && scan->cost.of_share(static_cast<double>(limit->value.get().integer()) / groups.count) < hashing;
}

void arrange(const Block& block, const Groups& groups, Rows& rows, OrderedPath& result, const Planner& planner) {
  SortKeys order = in_turn(groups.keys, block.order_by);
  const bool is_sorted_later = !block.order_by.empty() && common_keys(order, block.order_by) == block.order_by.size();
  const double finding = rows.cost + rows.count * operator_cost * static_cast<double>(order.size());
  const double sorting = finding + cost_of_sorting(rows.count);
  const double hashing = finding + groups.hashing_cost + (is_sorted_later ? cost_of_sorting(groups.count) : 0);
  const bool sorts = sorting < hashing * tolerance || streams_from_index(block, groups, hashing, planner);
  rows = {groups.count, std::min(sorting, hashing) + groups.count * row_cost};
  if (block.windows.empty() && keeps_together(block.order_by, groups.keys)) return;
  if (sorts && can_sort(groups.keys, planner)) {
    result.path = plan::sorted(result.path, {order}, 0, planner);
    result.order = std::move(order);
  } else {
    result = {in_bucket_order(result.path, exprs_of(order), groups.count, planner), {}};
  }
}

}  // namespace

std::optional<Rows> rows_of(const JoinGroup& from, const ExprList& conjuncts, const Path& path,
                            const Planner& planner) {
  if (path.presumed_rows > 0) return Rows{path.presumed_rows, path.presumed_cost};
  if (const TableRegisters* table = lone_small_table(from, planner)) {
    const Scan scan = Table(*table, all_conjuncts(from, conjuncts), planner).cheapest_scan();
    return Rows{scan.rows, scan.cost.total};
  }
  const auto* ready = from.items.size() == 1 ? std::get_if<Path>(&from.items[0].source) : nullptr;
  if (ready == nullptr || !std::holds_alternative<node::Values>(ready->root->work)) return std::nullopt;
  return Rows{ready->rows, ready->rows * row_cost};
}

bool prefers_sort(const JoinGroup& from, const ExprList& conjuncts, const WantedOrder& wanted, const Path& path,
                  const Planner& planner) {
  const auto* scan = std::get_if<node::IndexScan>(&path.root->work);
  if (scan == nullptr || scan->search.allows_any_order || !planner.enabled.seqscan || !planner.enabled.sort)
    return false;
  const catalog::IndexDefinition& index = scan->search.index->index;
  const bool has_ties = !index.unique || scan->search.equalities.size() + wanted.keys.size() < index.keys.size() ||
                        std::ranges::any_of(
                            wanted.keys,
                            [&](const bound::SortKey& key) {
                              const Slot column = register_of(*key.expr) - scan->table.first;
                              return path.rows > 1 && column >= 0 && column < scan->table.column_count &&
                                     !scan->table.relation->columns[column].not_null;
                            });
  const TableRegisters* registers = has_ties ? lone_small_table(from, planner) : nullptr;
  if (registers == nullptr) return false;
  const Table table(*registers, all_conjuncts(from, conjuncts), planner);
  const std::optional<Scan> ordered = table.ordered_scan(wanted.keys);
  if (!ordered) return wanted.rows == WantedOrder().rows;
  const double share = wanted.rows / table.rows();
  return sorted(table.cheapest_scan().cost, table.rows(), wanted.rows).of_share(share) < ordered->cost.of_share(share);
}

void arrange_groups(const Block& block, Rows& rows, OrderedPath& groups, const Planner& planner) {
  const Grouping& grouping = *block.grouping;
  ExprList written;
  Groups found{.written = written};
  for (const Computed& key : grouping.keys) {
    check_interrupts();
    if (is_needless(key, grouping, block.from)) continue;
    written.push_back(key.expr);
    found.keys.push_back(register_expr(key.slot, key.expr->type));
  }
  found.count = count_groups(written, block.from, rows.count, planner);
  const auto needs_sort = [](const GroupCall& call) { return call.distinct || !call.order.empty(); };
  if (std::ranges::any_of(grouping.aggregates, needs_sort)) found.hashing_cost = cost_of_disabled;
  arrange(block, found, rows, groups, planner);
}

void arrange_distinct_rows(const Block& block, Rows& rows, OrderedPath& distinct, const Planner& planner) {
  const double count = count_groups(*block.distinct, block.from, rows.count, planner);
  arrange(block, {*block.distinct, count, count * row_cost, *block.distinct}, rows, distinct, planner);
}

Path arranged_union(const Path& distinct, const Columns& columns, double rows, const Planner& planner) {
  ExprList keys = columns.exprs();
  if (rows > most_rows_of_sorted_union || !can_sort(keys, planner))
    return in_bucket_order(distinct, std::move(keys), rows, planner);
  Path path = plan::sorted(distinct, {in_turn(std::move(keys), {})}, 0, planner);
  path.is_ordered = false;
  return path;
}

}  // namespace pgwisp::plan::presumed
