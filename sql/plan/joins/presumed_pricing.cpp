#include "sql/plan/joins/presumed_pricing.h"

#include <algorithm>
#include <cmath>

#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/ordering.h"

namespace pgwisp::plan::joins {
namespace {

using presumed::Cost;
using presumed::operator_cost;
using presumed::row_cost;

/// Of a source that is no table, in rows of a table scan.
constexpr double most_cheap_cost = 1000;
constexpr double fewest_buckets = 1024;

Cost cost_of(const Candidate& candidate) { return {candidate.startup_cost, candidate.cost}; }

bool relabels_a_key(const Link& link) {
  return link.collation == oid::none && std::ranges::any_of(link.ends, [](const End& end) {
           return end.slot >= 0 && !end.expr->is<bound::Register>();
         });
}

Candidate scan_candidate(const Cost& cost, Order order = no_order, const End* key = nullptr) {
  return {.method = order == no_order ? Candidate::scan : Candidate::ordered_scan,
          .startup_cost = cost.startup,
          .cost = cost.total,
          .order = order,
          .key = key};
}

}  // namespace

/// One side of a join, perhaps made distinct, which leaves only one way to produce it.
struct PresumedPricing::Operand {
  explicit Operand(const Subset& subset) : input{&subset, &subset.cheapest()}, rows(subset.rows) {}

  std::span<const Candidate> candidates() const {
    return input.is_distinct ? std::span(&distinct, 1) : input.subset->candidates;
  }
  const Candidate& cheapest() const { return input.is_distinct ? distinct : *input.candidate; }
  Candidate::Input input_of(const Candidate& candidate, bool is_sorted = false) const {
    return {input.subset, input.is_distinct ? input.candidate : &candidate, input.is_distinct,
            input.is_sorted || is_sorted, is_sorted ? 0 : input.presumed_groups};
  }

  Candidate::Input input;
  double rows;
  Candidate distinct;
};

/// A pairing, with one of its sides as the outer one.
struct PresumedPricing::Join {
  const End& outer_end(const Test& test) const { return *(is_reversed ? test.right : test.left); }
  const End& inner_end(const Test& test) const { return *(is_reversed ? test.left : test.right); }
  double test_cost() const { return operator_cost * static_cast<double>(condition.size()); }
  double key_cost() const {
    return operator_cost * static_cast<double>(std::ranges::count_if(condition, &Test::is_key));
  }

  Subset& joined;
  const std::vector<Test>& condition;
  JoinType type;
  const Operand& outer;
  const Operand& inner;
  bool is_reversed;
  /// The first of its keys, if it has any.
  const Test* key = nullptr;
  /// Of rows with equal keys.
  double pairs = 0;
  /// Whether an outer row needs only its first match. If so, how many have one, and what share of the candidates for
  /// one is tried.
  bool stops_early = false;
  double matched_rows = 0;
  double tried_share = 1;
};

bool PresumedPricing::suits(Graph& graph) {
  bool has_table = false;
  for (int index = 0; index < graph.size(); ++index) {
    const TableRegisters* table = graph.item(index).table();
    if (table != nullptr && !(is_small(*table, graph.planner()) && table->stores.is_lone())) return false;
    has_table = has_table || table != nullptr;
  }
  for (int index = 0; index < graph.size(); ++index) {
    if (graph.item(index).table() != nullptr) continue;
    const Path& path = graph.path_of(index);
    if (path.presumed_rows == 0 && path.cost > most_cheap_cost) return false;
    has_table = has_table || path.presumed_rows > 0;
  }
  return has_table;
}

PresumedPricing::PresumedPricing(Graph& graph, const WantedOrder& wanted)
    : graph_(graph),
      wanted_(wanted),
      weighs_startup_(!std::isinf(wanted.rows)),
      tables_(graph.size()),
      rows_(graph.size()) {
  for (int index = 0; index < graph.size(); ++index) {
    const Item& item = graph.item(index);
    if (item.table() != nullptr) {
      rows_[index] = tables_[index].emplace(*item.table(), item.local, graph.planner()).rows();
    } else {
      const Path& path = graph.path_of(index);
      rows_[index] = presumed::whole_rows(path.presumed_rows > 0 ? path.presumed_rows : path.rows);
      has_only_tables_ = has_only_tables_ && path.presumed_rows > 0;
    }
  }
  // A merge join's order is the wanted one only if neither a collation nor a cast can tell them apart.
  if (wanted.keys.size() == 1 && wanted.keys[0].order == bound::SortOrder() &&
      wanted.keys[0].expr->is<bound::Register>() && wanted.keys[0].expr->type.collation == oid::none &&
      std::ranges::none_of(graph.links(), relabels_a_key)) {
    const Slot slot = register_of(*wanted.keys[0].expr);
    goal_ = order_of({.expr = wanted.keys[0].expr, .item = graph.item_of(slot), .slot = slot});
  }
}

// The registers of a class are named by its first. That holds even before they are joined, as only one is there then.
Order PresumedPricing::order_of(const End& end) const {
  if (end.slot < 0 || end.item < 0) return wanted_order;
  for (const int place : graph_.item(end.item).links) {
    const Link& link = graph_.links()[place];
    if (find_in_class(link, end, link.collation) != nullptr) return link.ends[0].slot;
  }
  return end.slot;
}

bool PresumedPricing::is_useful(Order order, const Subset& subset) const {
  if (order == goal_) return true;
  return order != no_order && std::ranges::any_of(graph_.links(), [&](const Link& link) {
           return !subset.items.includes(link.items) && std::ranges::any_of(link.ends, [&](const End& end) {
             return end.slot == order || (end.slot >= 0 && order_of(end) == order);
           });
         });
}

void PresumedPricing::offer_scans(Subset& item) {
  item.rows = rows_[item.item];
  const std::optional<presumed::Table>& table = tables_[item.item];
  if (!table) {
    const Path& path = graph_.path_of(item.item);
    return item.candidates.push_back(scan_candidate({0, std::max(path.presumed_cost, item.rows * row_cost)}));
  }
  item.offer(scan_candidate(table->cheapest_scan().cost), weighs_startup_);
  if (weighs_startup_) item.offer(scan_candidate(table->cheapest_scan(0).cost), true);
  if (graph_.item_to_order(wanted_.keys) == item.item) {
    if (const auto scan = table->ordered_scan(wanted_.keys))
      item.offer(scan_candidate(scan->cost, goal_), weighs_startup_);
  }
  for (const int place : graph_.item(item.item).links) {
    for (const End& end : graph_.links()[place].ends) {
      if (end.item != item.item || end.column == 0) continue;
      const bound::SortKey key{end.expr, {}};
      if (const auto scan = table->ordered_scan({&key, 1}))
        item.offer(scan_candidate(scan->cost, order_of(end), &end), weighs_startup_);
    }
  }
}

PresumedPricing::Operand PresumedPricing::made_distinct(const Subset& side, const std::vector<Test>& condition) const {
  double groups = 1;
  for (const Test& test : condition) {
    const std::optional<presumed::Table>& table = tables_[test.right->item];
    groups = std::min(side.rows, groups * (table ? table->groups(test.right->column) : distinct_values(*test.right)));
  }
  const Cost input = cost_of(side.cheapest());
  const double comparing = side.rows * operator_cost * static_cast<double>(condition.size());
  const Cost hashing{input.total + comparing, input.total + comparing + groups * row_cost};
  Cost sorting = presumed::sorted(input, side.rows);
  sorting.total += comparing;
  Operand operand(side);
  operand.rows = groups;
  operand.input.is_distinct = true;
  operand.input.is_sorted = sorting.total <= hashing.total;
  operand.distinct = scan_candidate(operand.input.is_sorted ? sorting : hashing);
  return operand;
}

void PresumedPricing::offer_joins(Subset& joined, const Subset& left, const Subset& right, const Pairing& pairing) {
  if (joined.rows == 0) joined.rows = rows_of(left, right, pairing);
  const Operand first(left);
  const Operand second(right);
  if (right.head >= 0 && graph_.item(right.head).is_lateral) {
    const Join join{joined, pairing.condition, pairing.type, first, second, false};
    for (const Candidate& outer : left.candidates) {
      offer(join, {Candidate::loop, first.input_of(outer), second.input, false, 0, 0, outer.order},
            {outer.startup_cost, outer.cost + left.rows * second.cheapest().cost}, true);
    }
    return;
  }
  offer_methods(joined, pairing, pairing.type, first, second, false);
  if (pairing.type == JoinType::inner || pairing.type == JoinType::left) {
    offer_methods(joined, pairing, pairing.type == JoinType::left ? JoinType::right : JoinType::inner, second, first,
                  true);
  } else if (graph_.item(right.head).can_be_distinct && !pairing.condition.empty()) {
    Operand distinct = made_distinct(right, pairing.condition);
    offer_methods(joined, pairing, JoinType::inner, first, distinct, false);
    // Its order shows only when it leads.
    distinct.input.presumed_groups = distinct.input.is_sorted ? 0 : distinct.rows;
    offer_methods(joined, pairing, JoinType::inner, distinct, first, true);
  }
}

void PresumedPricing::offer_methods(Subset& joined, const Pairing& pairing, JoinType type, const Operand& outer,
                                    const Operand& inner, bool is_reversed) {
  Join join{joined, pairing.condition, type, outer, inner, is_reversed};
  double share = 1;
  double key_share = 1;
  for (const Test& test : pairing.condition) {
    if (test.is_key() && join.key == nullptr) join.key = &test;
    const double own = plain_share(test);
    share *= own;
    key_share *= test.is_key() ? own : 1;
  }
  join.pairs = presumed::whole_rows(outer.rows * inner.rows * key_share);
  const int item = inner.input.subset->item;
  join.stops_early = type == JoinType::semi || type == JoinType::anti || inner.input.is_distinct ||
                     (item >= 0 && !pairing.condition.empty() && graph_.has_one_match(item, pairing.condition));
  if (join.stops_early) {
    const bool is_about_existence = pairing.type == JoinType::semi || pairing.type == JoinType::anti;
    const Subset& right = *(is_reversed ? outer : inner).input.subset;
    const double matched = is_about_existence ? semi_share(pairing.condition, right, false) : share;
    join.matched_rows = std::rint(outer.rows * matched);
    join.tried_share = 2 / (1 + std::max(1.0, share * inner.input.subset->rows / std::max(matched, 1e-100)));
  }

  const bool may_merge = join.key != nullptr && has_only_tables_;
  if (may_merge) offer_merges(join, outer.cheapest());
  for (const Candidate& candidate : outer.candidates()) {
    if (type != JoinType::right) offer_loops(join, candidate);
    if (may_merge && &candidate != &outer.cheapest() && candidate.order == order_of(join.outer_end(*join.key)))
      offer_merges(join, candidate);
  }
  if (join.key == nullptr) return;
  offer_hash(join, *std::ranges::min_element(outer.candidates(), {}, &Candidate::startup_cost));
  offer_hash(join, outer.cheapest());
}

void PresumedPricing::offer_loops(const Join& join, const Candidate& outer) {
  const double turns = join.outer.rows;
  const auto offer_loop = [&](Candidate::Method method, const Cost& first, const Cost& again, double rows,
                              bool is_search) {
    Cost cost{outer.startup_cost + first.startup, outer.cost + first.startup + (turns - 1) * again.startup};
    double tried = turns * rows;
    const double unmatched = turns - join.matched_rows;
    if (!join.stops_early) {
      cost.total += first.run() + (turns - 1) * again.run();
    } else if (is_search) {
      tried = join.matched_rows * rows * join.tried_share;
      cost.total += (std::max(1.0, join.matched_rows) * join.tried_share + unmatched / rows) * again.run();
    } else {
      tried = (join.matched_rows * join.tried_share + unmatched) * rows;
      cost.total += first.run() + (tried / rows - (unmatched >= 1 ? 1 : join.tried_share)) * again.run();
    }
    cost.total += tried * (row_cost + (is_search ? 0 : join.test_cost()));
    offer(join, {method, join.outer.input_of(outer), join.inner.input, join.is_reversed, 0, 0, outer.order}, cost,
          graph_.planner().enabled.nestloop);
  };
  // A hash table gives the rows of a loop over all the inner ones, in the same order.
  const int item = join.inner.input.is_distinct ? -1 : join.inner.input.subset->item;
  const bool runs_once = item >= 0 && join.outer.input.subset->is_single_row && join.condition.empty();
  const Candidate::Method whole = runs_once ? Candidate::loop : Candidate::hash;
  const Cost inner = cost_of(join.inner.cheapest());
  offer_loop(whole, inner, inner, join.inner.rows, false);
  for (const Test& test : join.condition) {
    if (!test.is_key() || item < 0 || !tables_[item]) continue;
    // Pages are taken to stay cached for as many turns as the item that gives the value has rows.
    double repeats = 0;
    for (const End& end : test.link->ends) {
      if (end.item >= 0 && join.outer.input.subset->items.has(end.item)) repeats = std::max(repeats, rows_[end.item]);
    }
    if (repeats == 0 || join.outer.input.is_distinct) repeats = turns;
    for (const presumed::Scan::Method method : {presumed::Scan::index, presumed::Scan::bitmap}) {
      if (const auto scan = tables_[item]->search(method, join.inner_end(test).column, repeats))
        offer_loop(Candidate::loop, scan->cost, scan->cost, scan->rows, true);
    }
  }
  const double reading = join.inner.rows * operator_cost;
  offer_loop(whole, {inner.startup, inner.total + 2 * reading}, {0, reading}, join.inner.rows, false);
}

void PresumedPricing::offer_merges(const Join& join, const Candidate& outer) {
  const bool has_one_key = std::ranges::count_if(join.condition, &Test::is_key) == 1;
  const auto is_ready = [&](const Candidate& input, const End& key) {
    return has_one_key && key.slot >= 0 && input.order == order_of(key);
  };
  const End& outer_key = join.outer_end(*join.key);
  const bool sorts_outer = !is_ready(outer, outer_key);
  if (sorts_outer && &outer != &join.outer.cheapest()) return;
  const Cost first = sorts_outer ? presumed::sorted(cost_of(outer), join.outer.rows) : cost_of(outer);
  // The inner rows of a key are read again for each further outer row that has it.
  const bool rereads = !join.outer.input.is_distinct && !(join.stops_early && join.key_cost() == join.test_cost());
  const double read = rereads ? std::max(join.inner.rows, join.pairs) : join.inner.rows;
  for (const Candidate& inner : join.inner.candidates()) {
    const bool sorts_inner = !is_ready(inner, join.inner_end(*join.key));
    if (sorts_inner && &inner != &join.inner.cheapest()) continue;
    const Cost second = sorts_inner ? presumed::sorted(cost_of(inner), join.inner.rows) : cost_of(inner);
    const double startup = first.startup + second.startup;
    const double total =
        startup + first.run() + std::min(second.run() * read / join.inner.rows, second.run() + read * operator_cost) +
        join.key_cost() * (join.outer.rows + read) + join.pairs * (row_cost + join.test_cost() - join.key_cost());
    Candidate merge{Candidate::merge, join.outer.input_of(outer, sorts_outer), join.inner.input_of(inner, sorts_inner),
                    join.is_reversed};
    if (join.type == JoinType::right) {
      // Rows without a match come in their place, as they do when their side leads.
      std::swap(merge.outer, merge.inner);
      merge.is_reversed = false;
    } else if (outer_key.expr->is<bound::Register>()) {
      merge.order = order_of(outer_key);
    }
    offer(join, merge, {startup, total}, graph_.planner().enabled.mergejoin);
  }
}

void PresumedPricing::offer_hash(const Join& join, const Candidate& outer) {
  const double rows = join.inner.rows;
  const double building = join.inner.cheapest().cost + rows * (join.key_cost() + row_cost);
  const double buckets = std::max(fewest_buckets, std::exp2(std::ceil(std::log2(rows))));
  double share = 1;
  for (const Test& test : join.condition)
    share = std::min(share, test.is_key() ? bucket_share(join.inner_end(test)) : 1);
  share = join.inner.input.is_distinct ? 1 / buckets : std::max(share, 1 / buckets);
  double comparisons = join.outer.rows * presumed::whole_rows(rows * share) / 2;
  double found = join.pairs;
  if (join.stops_early) {
    const double unmatched = join.outer.rows - join.matched_rows;
    comparisons = join.matched_rows * presumed::whole_rows(rows * share * join.tried_share) / 2 + unmatched / 20;
    found = join.type == JoinType::anti ? unmatched : join.matched_rows;
  }
  const double probing =
      join.key_cost() * (join.outer.rows + comparisons) + found * (row_cost + join.test_cost() - join.key_cost());
  offer(join, {Candidate::bucket_hash, join.outer.input_of(outer), join.inner.input, join.is_reversed},
        {outer.startup_cost + building, outer.cost + building + probing}, graph_.planner().enabled.hashjoin);
}

void PresumedPricing::offer(const Join& join, Candidate candidate, const Cost& cost, bool is_enabled) {
  const double penalty = is_enabled ? 0 : cost_of_disabled;
  candidate.startup_cost = cost.startup + penalty;
  candidate.cost = cost.total + penalty;
  if (!is_useful(candidate.order, join.joined)) candidate.order = no_order;
  join.joined.offer(candidate, weighs_startup_);
}

Candidate PresumedPricing::choose(const Subset& all) {
  // With the costs of the rows that are wanted. Each one's `outer` is what it stands for.
  Subset finished;
  for (const Candidate& candidate : all.candidates) {
    const bool needs_sort = !wanted_.keys.empty() && candidate.order != goal_;
    if (needs_sort && &candidate != &all.cheapest()) continue;
    const Cost cost = needs_sort ? presumed::sorted(cost_of(candidate), all.rows, wanted_.rows) : cost_of(candidate);
    finished.offer(
        {.outer = {&all, &candidate}, .startup_cost = cost.startup, .cost = cost.of_share(wanted_.rows / all.rows)},
        false);
  }
  Candidate chosen = *finished.cheapest().outer.candidate;
  chosen.order = !wanted_.keys.empty() && chosen.order == goal_ ? wanted_order : no_order;
  return chosen;
}

Path PresumedPricing::path_of(NodePtr root, const Subset& joined, const Candidate& join, const Path& outer,
                              const Path& inner) {
  const double rows = std::min(joined.rows, std::max(outer.rows, inner.rows));
  return costed(std::move(root), rows, outer.cost + inner.cost + rows,
                outer.startup_cost + (join.method == Candidate::loop ? 0 : inner.cost));
}

}  // namespace pgwisp::plan::joins
