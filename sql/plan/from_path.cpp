#include "sql/plan/from_path.h"

#include <algorithm>

#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/presumed/stages.h"

namespace pgwisp::plan {
namespace {

/// The first keys of an order, as far as they can be computed from one item's rows.
struct LeadingKeys {
  std::size_t count = 0;
  const JoinItem* item = nullptr;
};

LeadingKeys leading_keys(const JoinGroup& from, std::span<const bound::SortKey> keys, bool spans_items,
                         const Planner& planner) {
  LeadingKeys leading;
  const auto is_at_hand = [&](Slot slot) {
    if (slot < from.first_own_register) return true;
    const auto item =
        std::ranges::find_if(from.items, [&](const JoinItem& one) { return slot >= one.first && slot < one.end; });
    if (item == from.items.end()) return false;
    if (leading.item == nullptr) leading.item = &*item;
    return spans_items || leading.item == &*item;
  };
  bool reads_item = false;
  for (const bound::SortKey& key : keys) {
    check_interrupts();
    SlotList read;
    collect_registers(*key.expr, read);
    if (has_subplan(*key.expr) || is_volatile(*key.expr, planner) || !std::ranges::all_of(read, is_at_hand)) break;
    ++leading.count;
    reads_item = leading.item != nullptr;
  }
  return reads_item ? leading : LeadingKeys{};
}

}  // namespace

OrderedPath from_path(const JoinGroup& from, const ExprList& conjuncts, const WantedOrder& wanted, Planner& planner) {
  if (wanted.keys.empty()) return {join_path(from, conjuncts, wanted, planner)};
  const bool is_small = !has_facts(planner);
  const LeadingKeys leading = leading_keys(from, wanted.keys, is_small, planner);
  WantedOrder asked{wanted.keys.first(leading.count), wanted.rows};
  if (leading.count < wanted.keys.size()) {
    if (leading.count == 0 || is_small) return {join_path(from, conjuncts, {}, planner)};
    // The last run of rows that agree in those keys must be read to its end.
    if (const auto* table = std::get_if<TableRegisters>(&leading.item->source)) {
      const double rows = estimate_rows(table->stores, planner.context);
      asked.rows += rows / estimate_groups(exprs_of(asked.keys), rows, planner);
    }
  }
  const Path path = join_path(from, conjuncts, asked, planner);
  if (!path.is_ordered) return {path};
  if (presumed::prefers_sort(from, conjuncts, asked, path, planner)) return {join_path(from, conjuncts, {}, planner)};
  return {path, {asked.keys.begin(), asked.keys.end()}};
}

OrderedPath from_path(const JoinGroup& from, const ExprList& conjuncts, const GroupingStage& stage, Planner& planner) {
  const Path plain = join_path(from, conjuncts, {}, planner);
  const WantedOrder& wanted = stage.streams_in;
  if (wanted.keys.empty() || !has_facts(planner)) return {plain};
  const double groups = estimate_groups(stage.keys, plain.rows, planner);
  const double needed_rows = plain.rows * std::min(1.0, wanted.rows / groups);
  if ((stage.sorts == GroupingStage::nothing && groups <= wanted.rows) || !may_try_order(planner)) return {plain};

  OrderedPath ordered = from_path(from, conjuncts, {wanted.keys, needed_rows}, planner);
  if (ordered.order.empty()) return {plain};
  const Path whole = ordered.order.size() < wanted.keys.size()
                         ? sorted(ordered.path, wanted, ordered.order.size(), planner)
                         : ordered.path;
  double unordered_cost = plain.cost;
  if (stage.sorts == GroupingStage::rows) {
    unordered_cost += ordering_cost(plain.rows, {}, planner);
  } else {
    unordered_cost += plain.rows * cost::hash_search + groups * cost::hash_insert;
    if (stage.sorts == GroupingStage::groups) unordered_cost += ordering_cost(groups, wanted, planner);
  }
  if (cost_of_first(needed_rows, whole) + needed_rows >= unordered_cost) return {plain};
  return ordered;
}

}  // namespace pgwisp::plan
