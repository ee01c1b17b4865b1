#include "sql/plan/join_path.h"

#include <algorithm>
#include <map>

#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/ordering.h"
#include "sql/plan/source_path.h"

namespace pgwisp::plan {
namespace {

/// Each order is built greedily from one first item; this many first items are tried.
constexpr std::size_t tried_first_items = 8;
/// Planning a subquery once for each way of joining it multiplies with nesting, so that ends at this depth.
constexpr int deepest_alternatives = 6;
/// What a row costs more when it is one of a few that an outer row leads to, and so is in no cache.
constexpr double scattered_row_cost = 4;

using ItemList = std::vector<int>;

struct Conjunct {
  ExprPtr expr;
  /// The items that it reads.
  ItemList items;
};

struct Item {
  const JoinItem* source = nullptr;
  JoinType type = JoinType::inner;
  /// Tested while the item is read.
  ExprList local;
  /// The rest of an outer, semi- or anti-join's condition.
  ExprList condition;
  /// The conjuncts that read it and cannot be tested while it is read alone.
  std::vector<const Conjunct*> conjuncts;
  /// The items that must be joined before it.
  ItemList prerequisites;
  /// It reads other items by itself, and so must be started again for each of their rows.
  bool is_lateral = false;
  /// By the further conjuncts that are tested while it is read.
  std::map<ExprList, Path> paths;
};

/// How to join one more item, and what that gives.
struct Step {
  enum Method : std::uint8_t { nested_loop, hash_item, hash_earlier };

  int item = -1;
  Method method = hash_item;
  JoinType type = JoinType::inner;
  ExprList condition;
  /// Tested after the join, which may have made up NULLs.
  ExprList filters;
  double rows = 0;
  double added_cost = 0;
};

class JoinOrderer {
 public:
  JoinOrderer(const JoinGroup& group, const ExprList& more_conjuncts, Planner& planner)
      : group_(group), planner_(planner), items_(group.items.size()) {
    ExprList conjuncts = group.conjuncts;
    conjuncts.insert(conjuncts.end(), more_conjuncts.begin(), more_conjuncts.end());
    for (std::size_t index = 0; index < items_.size(); ++index) {
      items_[index] = {.source = &group.items[index], .type = group.items[index].type};
      if (group.items[index].first < group.items[index].end)
        by_register_[group.items[index].first] = static_cast<int>(index);
    }
    reduce_outer_joins(conjuncts);
    for (UnequalFullJoin& join : planner.unequal_full_joins) join.is_reduced |= is_reduced(join, conjuncts);
    for (int index = 0; index < std::ssize(items_); ++index) place_condition(index);
    conjuncts_.reserve(conjuncts.size());
    for (const ExprPtr& conjunct : conjuncts) place_conjunct(conjunct);
  }

  Path best_path(const WantedOrder& wanted) {
    std::optional<Path> best;
    for (const int first : first_items()) {
      Path path = join_all(first, first_path(first), false);
      if (!best || path.cost < best->cost) best = std::move(path);
    }
    best->is_ordered = false;
    if (std::optional<Path> ordered = ordered_path(wanted)) {
      if (cost_of_first(wanted.rows, *ordered) <= best->cost + ordering_cost(best->rows, wanted, planner_))
        best = ordered;
    }
    const Path path = filtered(*best, last_filters_, planner_);
    return gates_.empty() ? path : streamed(path, make_node(node::Gate{gates_}, {path.root}), path.rows);
  }

 private:
  ItemList items_reading(const SlotList& registers) const {
    ItemList found;
    for (const Slot slot : registers) {
      auto after = by_register_.upper_bound(slot);
      if (after != by_register_.begin() && slot < items_[(--after)->second].source->end) found.push_back(after->second);
    }
    eval::sort_and_merge(found);
    return found;
  }

  ItemList items_read_by(const bound::Expr& expr) const {
    SlotList registers;
    collect_registers(expr, registers);
    return items_reading(registers);
  }

  /// A left join whose made-up rows would all be filtered out is an inner join.
  void reduce_outer_joins(ExprList& conjuncts) {
    for (std::size_t index = items_.size(); index-- > 0;) {
      const JoinItem& source = *items_[index].source;
      const auto rejects = [&](const ExprPtr& conjunct) {
        return rejects_nulls(*conjunct, source.first, source.end, planner_);
      };
      if (source.type != JoinType::left || std::ranges::none_of(conjuncts, rejects)) continue;
      items_[index].type = JoinType::inner;
      conjuncts.insert(conjuncts.end(), source.condition.begin(), source.condition.end());
    }
  }

  /// Whether this group holds the full join, and filters out the rows that it makes up for either side.
  bool is_reduced(const UnequalFullJoin& join, const ExprList& conjuncts) const {
    const auto rejects = [&](const ExprPtr& conjunct) {
      return rejects_nulls(*conjunct, join.first, join.right_first, planner_) ||
             rejects_nulls(*conjunct, join.right_first, join.end, planner_);
    };
    return std::ranges::any_of(group_.items, [&](const JoinItem& item) {
      return item.first <= join.first && join.end <= item.end &&
             (std::ranges::any_of(conjuncts, rejects) || std::ranges::any_of(item.condition, rejects));
    });
  }

  void place_condition(int index) {
    Item& item = items_[index];
    item.prerequisites = items_reading(item.source->lateral);
    std::erase(item.prerequisites, index);
    item.is_lateral = !item.prerequisites.empty();
    if (item.type == JoinType::inner) return;
    for (const ExprPtr& conjunct : item.source->condition) {
      ItemList others = items_read_by(*conjunct);
      std::erase(others, index);
      (others.empty() && !is_volatile(*conjunct, planner_) ? item.local : item.condition).push_back(conjunct);
      item.prerequisites.insert(item.prerequisites.end(), others.begin(), others.end());
    }
  }

  void place_conjunct(const ExprPtr& expr) {
    ItemList read = items_read_by(*expr);
    if (read.empty()) {
      (is_volatile(*expr, planner_) ? last_filters_ : gates_).push_back(expr);
    } else if (read.size() == 1 && items_[read[0]].type == JoinType::inner) {
      items_[read[0]].local.push_back(expr);
    } else {
      const Conjunct& conjunct = conjuncts_.emplace_back(Conjunct{expr, std::move(read)});
      for (const int item : conjunct.items) items_[item].conjuncts.push_back(&conjunct);
    }
  }

  const Path& path_of(Item& item, const ExprList& more) {
    const auto [entry, is_new] = item.paths.try_emplace(more);
    if (is_new) {
      ExprList conjuncts = item.local;
      conjuncts.insert(conjuncts.end(), more.begin(), more.end());
      ++planner_.depth;
      entry->second = source_path(*item.source, group_, conjuncts, {}, planner_);
      --planner_.depth;
    }
    return entry->second;
  }

  /// The keys of a semi-join that can instead be made distinct on them, and then come first.
  std::optional<JoinKeys> distinct_keys(const Item& item) const {
    if (item.type != JoinType::semi || item.is_lateral || item.condition.empty()) return std::nullopt;
    ExprList rest = item.condition;
    JoinKeys keys = extract_join_keys(rest, item.source->first, item.source->end, planner_);
    return rest.empty() ? std::optional(std::move(keys)) : std::nullopt;
  }

  Path first_path(int index) {
    const Path& path = path_of(items_[index], {});
    if (items_[index].type == JoinType::inner) return path;
    return streamed(path, make_node(node::Distinct{distinct_keys(items_[index])->inner}, {path.root}), path.rows,
                    path.rows * cost::hash_insert);
  }

  ItemList first_items() {
    ItemList candidates;
    for (int index = 0; index < std::ssize(items_); ++index) {
      const Item& item = items_[index];
      if ((item.type == JoinType::inner && !item.is_lateral) || distinct_keys(item)) candidates.push_back(index);
    }
    if (candidates.size() > tried_first_items) {
      std::ranges::stable_sort(candidates, {}, [&](int index) { return path_of(items_[index], {}).rows; });
      candidates.resize(std::max<std::size_t>(1, std::min(tried_first_items, 512 / items_.size())));
    }
    return candidates;
  }

  std::optional<Path> ordered_path(const WantedOrder& wanted) {
    ItemList read;
    for (const bound::SortKey& key : wanted.keys) std::ranges::copy(items_read_by(*key.expr), std::back_inserter(read));
    eval::sort_and_merge(read);
    if (read.size() != 1) return std::nullopt;
    const Item& item = items_[read[0]];
    if (item.type != JoinType::inner || item.is_lateral) return std::nullopt;
    const std::optional<Path> first = ordered_source_path(*item.source, group_, item.local, wanted, planner_);
    if (!first) return std::nullopt;
    return join_all(read[0], *first, true, std::min(1.0, wanted.rows / first->rows));
  }

  /// `share` is the part of the first item's rows that will be read.
  Path join_all(int first, Path path, bool keeps_order, double share = 1) {
    joined_.assign(items_.size(), false);
    joined_[first] = true;
    first_conjuncts_.clear();
    if (items_[first].type == JoinType::semi) {
      for (const ExprPtr& conjunct : items_[first].condition)
        first_conjuncts_.push_back({conjunct, items_read_by(*conjunct)});
    }
    for (std::size_t count = 1; count < items_.size(); ++count) {
      std::optional<Step> best;
      for (int index = 0; index < std::ssize(items_); ++index) {
        check_interrupts();
        if (joined_[index] || !are_joined(items_[index].prerequisites, -1)) continue;
        Step step = plan_step(index, path.rows * share, keeps_order);
        if (!best || rank(step) < rank(*best)) best = std::move(step);
      }
      joined_[best->item] = true;
      path = take_step(path, std::move(*best), share);
    }
    return path;
  }

  /// Cross products come last, and of the others the step that leaves least to do.
  std::pair<bool, double> rank(const Step& step) const {
    const bool is_product = step.type == JoinType::inner && step.condition.empty() && !items_[step.item].is_lateral;
    return {is_product, step.added_cost + step.rows * cost::hash_insert};
  }

  bool are_joined(const ItemList& items, int next) const {
    return std::ranges::all_of(items, [&](int item) { return item == next || joined_[item]; });
  }

  Step plan_step(int index, double outer_rows, bool keeps_order) {
    Item& item = items_[index];
    Step step{.item = index, .type = item.type, .condition = item.condition};
    ExprList& ready = item.type == JoinType::inner ? step.condition : step.filters;
    for (const Conjunct* conjunct : item.conjuncts) {
      if (are_joined(conjunct->items, index)) ready.push_back(conjunct->expr);
    }
    for (const Conjunct& conjunct : first_conjuncts_) {
      if (std::ranges::count(conjunct.items, index) > 0 && are_joined(conjunct.items, index))
        ready.push_back(conjunct.expr);
    }
    if (item.is_lateral) {
      const Path& inner = path_of(item, step.condition);
      step.method = Step::nested_loop;
      step.rows = joined_rows(item.type, outer_rows, inner.rows);
      step.added_cost = outer_rows * inner.cost;
      return step;
    }
    const Path& whole = path_of(item, {});
    const double matches = whole.rows * selectivity(step.condition, planner_);
    step.rows = joined_rows(item.type, outer_rows, matches);
    choose_hash_side(step, outer_rows, whole, keeps_order);
    const bool may_search =
        planner_.depth < deepest_alternatives || std::holds_alternative<TableRegisters>(item.source->source);
    if (!step.condition.empty() && may_search) {
      // A loop is chosen only where an index makes each turn cheap, so a wrong estimate is never quadratic.
      const Path& search = path_of(item, step.condition);
      const double turn = search.cost + search.rows * scattered_row_cost;
      if (turn < whole.cost / 2 && outer_rows * turn < step.added_cost) {
        step.method = Step::nested_loop;
        step.added_cost = outer_rows * turn;
      }
    }
    return step;
  }

  static double joined_rows(JoinType type, double outer_rows, double matches) {
    if (type == JoinType::anti) return std::max(1.0, outer_rows / 2);
    if (type == JoinType::semi) return std::max(1.0, outer_rows * std::min(1.0, matches));
    return std::max(1.0, outer_rows * (type == JoinType::left ? std::max(1.0, matches) : matches));
  }

  void choose_hash_side(Step& step, double outer_rows, const Path& whole, bool keeps_order) const {
    const JoinItem& source = *items_[step.item].source;
    ExprList rest = step.condition;
    const bool has_keys = !extract_join_keys(rest, source.first, source.end, planner_).inner.empty();
    // With no keys every pair is tried, and each try restores a row of the item: the narrower it is the better.
    const double tried =
        has_keys ? step.rows : outer_rows * whole.rows * (source.end - source.first) / TableRegisters::extra_count;
    const bool swaps = has_keys && !keeps_order && outer_rows < whole.rows &&
                       (step.type == JoinType::inner || step.type == JoinType::left);
    step.method = swaps ? Step::hash_earlier : Step::hash_item;
    step.added_cost = whole.cost + (swaps ? outer_rows : whole.rows) * cost::hash_insert +
                      (swaps ? whole.rows : outer_rows) * cost::hash_search + tried * cost::restored_row;
  }

  Path take_step(const Path& outer, Step step, double share) {
    Item& item = items_[step.item];
    const Path& inner = path_of(item, step.method == Step::nested_loop ? step.condition : ExprList());
    double startup_cost = outer.startup_cost;
    NodePtr root;
    if (step.method == Step::nested_loop) {
      root = make_node(node::NestedLoop{step.type}, {outer.root, inner.root});
    } else {
      JoinKeys keys = extract_join_keys(step.condition, item.source->first, item.source->end, planner_);
      startup_cost += inner.cost + inner.rows * cost::hash_insert;
      if (step.method == Step::hash_earlier) {
        std::swap(keys.outer, keys.inner);
        root = make_node(node::HashJoin{step.type == JoinType::left ? JoinType::right : step.type, std::move(keys),
                                        std::move(step.condition)},
                         {inner.root, outer.root});
      } else {
        root =
            make_node(node::HashJoin{step.type, std::move(keys), std::move(step.condition)}, {outer.root, inner.root});
      }
    }
    const double total =
        std::max(startup_cost, outer.cost + step.added_cost / (step.method == Step::nested_loop ? share : 1));
    return filtered(costed(root, step.rows / share, total, startup_cost, outer.is_ordered), std::move(step.filters),
                    planner_);
  }

  const JoinGroup& group_;
  Planner& planner_;
  std::vector<Item> items_;
  /// From an item's first register to the item.
  std::map<Slot, int> by_register_;
  std::vector<Conjunct> conjuncts_;
  /// Conjuncts that read no item: those tested once, and the volatile ones.
  ExprList gates_;
  ExprList last_filters_;

  std::vector<bool> joined_;
  /// The condition of a semi-join that has come first.
  std::vector<Conjunct> first_conjuncts_;
};

}  // namespace

Path join_path(const JoinGroup& group, const ExprList& more_conjuncts, const WantedOrder& wanted, Planner& planner) {
  return JoinOrderer(group, more_conjuncts, planner).best_path(wanted);
}

}  // namespace pgwisp::plan
