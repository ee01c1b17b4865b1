#include "sql/plan/block_path.h"

#include <algorithm>

#include "sql/plan/distance_path.h"
#include "sql/plan/disturbance.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/from_path.h"
#include "sql/plan/grouping_path.h"
#include "sql/plan/presumed/stages.h"
#include "sql/plan/window_order.h"

namespace pgwisp::plan {
namespace {

constexpr double guessed_limit = 100;

/// The registers from the first up to the second, which a concurrent update can change.
using Changeable = std::vector<std::pair<Slot, Slot>>;

bool reads(const ExprPtr& expr, const Changeable& registers) {
  return std::ranges::any_of(registers, [&](const auto& range) { return reads_any(*expr, range.first, range.second); });
}

/// What a row of FROM must satisfy, as far as that depends on those registers. An anti-join has no row to hold
/// fixed, and so stays satisfied. What is behind a barrier comes first.
void collect_recheck(const JoinGroup& group, const Changeable& registers, const Modification* merge,
                     ExprList& recheck) {
  const auto keep = [&](const ExprList& conjuncts) {
    std::ranges::copy_if(conjuncts, std::back_inserter(recheck),
                         [&](const ExprPtr& conjunct) { return reads(conjunct, registers); });
  };
  for (const JoinItem& item : group.items) {
    const auto* level = item.is_barrier || merge != nullptr ? std::get_if<JoinGroupPtr>(&item.source) : nullptr;
    if (level != nullptr) collect_recheck(**level, registers, merge, recheck);
    const auto* full_join = merge != nullptr ? std::get_if<FullJoinSource>(&item.source) : nullptr;
    if (full_join != nullptr) collect_recheck(*full_join->right, registers, merge, recheck);
  }
  keep(group.conjuncts);
  const bool needs_match = merge != nullptr && merge->has_source.empty();
  for (const JoinItem& item : group.items) {
    if (item.type == JoinType::semi || (needs_match && item.type == JoinType::left)) keep(item.condition);
  }
}

double count_or(const ExprPtr& count, double absent) {
  if (!count) return absent;
  const auto* constant = count->as<bound::Constant>();
  if (constant == nullptr) return guessed_limit;
  return constant->value.get().is_null() ? absent : std::max(0.0, static_cast<double>(constant->value.get().integer()));
}

/// Puts the stages of one block on top of each other, and follows the order that they leave the rows in.
class BlockPlanner {
 public:
  /// `pushed` are conjuncts on what the block's outputs read, and `wish` is an outer query's in the same terms.
  BlockPlanner(const Block& block, ExprList pushed, const WantedOrder& wish, Planner& planner)
      : block_(block),
        planner_(planner),
        pushed_(std::move(pushed)),
        windows_(windows_in_turn(block)),
        offset_(count_or(block.limit.offset, 0)),
        count_(count_or(block.limit.count, WantedOrder().rows)),
        wanted_{block.order_by, std::max(std::min(1.0, wish.rows), offset_ + std::min(count_, wish.rows))} {
    // An order from outside must not decide which rows a LIMIT takes.
    if (block.order_by.empty() && !block.has_limit() && !block.modification) wanted_.keys = wish.keys;
  }

  OrderedPath plan() {
    add_input();
    add_sets(block_.sets_before_windows);
    for (const SortedWindow& window : windows_) add_window(window);
    if (block_.modification) add_modification();
    // The results of one row's calls then stay together, and in their own order.
    const bool sets_come_last =
        !block_.sets.empty() && !block_.order_by.empty() && !block_.distinct && !keys_read_sets();
    if (!sets_come_last) add_sets(block_.sets);
    add_computed(block_.shared_outputs);
    if (block_.distinct) add_plain_distinct();
    add_order(sets_come_last ? -1 : block_.limit.wanted_rows);
    if (!block_.distinct_on.empty()) add_distinct(block_.distinct_on);
    if (!block_.order_by.empty()) note_flow(path_, block_.has_written_order ? Flow::ordered : Flow::sorted, planner_);
    if (sets_come_last) add_sets(block_.sets);
    if (!block_.locks.empty()) add_locks();
    add_computed(block_.volatile_outputs);
    if (block_.has_limit()) add_limit();
    path_.is_ordered = false;
    path_.presumed_rows = presumed_ ? std::clamp(count_, 1.0, presumed_->count) : 0;
    path_.presumed_cost = presumed_ ? presumed_->cost : 0;
    return {std::move(path_), std::move(order_)};
  }

 private:
  bool keys_read_sets() const {
    SlotList read;
    for (const bound::SortKey& key : block_.order_by) collect_registers(*key.expr, read);
    for (const Computed& key : block_.shared_outputs) collect_registers(*key.expr, read);
    const auto is_read = [&](const SetItem& item) { return std::ranges::count(read, item.columns.first) > 0; };
    return std::ranges::any_of(block_.sets, [&](const auto& level) { return std::ranges::any_of(level, is_read); });
  }

  /// Whether the windows let the first rows out, in the order that is wanted, before they have read all.
  bool do_windows_stream() const {
    const SortKeys& first = windows_.front().keys;
    const auto streams = [&](const SortedWindow& sorted) {
      const bound::Window& window = sorted.stage->window;
      const bool has_short_frame =
          !window.order_by.empty() && window.end.kind != bound::FrameBound::unbounded_following;
      return common_keys(sorted.keys, first) == sorted.keys.size() && (has_short_frame || !window.partition_by.empty());
    };
    return std::ranges::all_of(windows_, streams) && (wanted_.keys.empty() || common_keys(wanted_.keys, first) > 0);
  }

  OrderedPath input_path() const {
    if (std::optional<Path> held = distance_index_path(block_, pushed_, planner_)) return {std::move(*held)};
    const bool is_distinct = block_.distinct || !block_.distinct_on.empty();
    WantedOrder wanted = wanted_;
    if (!windows_.empty())
      wanted = {windows_.front().keys, do_windows_stream() && !is_distinct ? wanted_.rows : WantedOrder().rows};
    if (block_.modification) wanted = {};
    if (block_.grouping) return grouping_path(block_, pushed_, wanted, planner_);
    if (!is_distinct || !windows_.empty() || wanted.keys.empty())
      return from_path(block_.from, pushed_, wanted, planner_);
    if (block_.distinct)
      return from_path(block_.from, pushed_, GroupingStage{*block_.distinct, wanted, GroupingStage::groups}, planner_);
    if (wanted.rows == WantedOrder().rows || !has_facts(planner_))
      return from_path(block_.from, pushed_, WantedOrder{wanted.keys}, planner_);
    return from_path(block_.from, pushed_, GroupingStage{block_.distinct_on, wanted, GroupingStage::rows}, planner_);
  }

  void add_input() {
    OrderedPath input = input_path();
    if (input.path.presumed_rows > 0 || (block_.distinct && !block_.grouping))
      presumed_ = presumed::rows_of(block_.from, pushed_, input.path, planner_);
    path_ = std::move(input.path);
    order_ = std::move(input.order);
  }

  DisturbanceSite next_site() { return {block_.from.first_own_register, disturbed_stages_++}; }

  /// Call before a stage whose result or effect depends on the order of its rows.
  void show_order() {
    if (disturb_rows(path_, next_site(), planner_)) order_.clear();
  }

  /// Call before sorting by the keys. Ties that a sort by the same keys has disturbed stay as they are.
  void show_ties(std::span<const bound::SortKey> keys, std::size_t presorted) {
    if (!disturbs_rows(planner_)) return;
    if (presorted > 0 && presorted == tied_keys_ && flow_of(path_.root, planner_) == Flow::sorted) return;
    const NodePtr before = path_.root;
    disturb_ties(path_, keys.first(presorted), next_site(), planner_);
    if (path_.root != before) order_.resize(presorted);
  }

  void add_sets(const SetLevels& levels) {
    if (levels.empty()) return;
    show_order();
    path_ = with_sets(path_, levels);
    presumed_.reset();
  }

  /// How many of the keys the rows are sorted by, as far as a sort should make use of that.
  std::size_t presorted_keys(std::span<const bound::SortKey> keys) const {
    const std::size_t common = common_keys(order_, keys);
    return common < keys.size() && !has_facts(planner_) ? 0 : common;
  }

  void add_window(const SortedWindow& window) {
    const std::size_t presorted = presorted_keys(window.keys);
    // The window's own sort is not stable.
    const bool is_presorted = presorted > 0 || window.keys.empty() || disturbs_rows(planner_);
    if (window.keys.empty()) {
      show_order();
    } else {
      show_ties(window.keys, presorted);
    }
    if (presorted < window.keys.size()) {
      if (is_presorted) path_ = sorted(path_, {window.keys}, presorted, planner_);
      order_ = window.keys;
      note_flow(path_, Flow::sorted, planner_);
    }
    tied_keys_ = window.keys.size();
    NodePtr root = make_node(node::Window{window.stage->window, window.stage->calls, is_presorted}, {path_.root});
    const double added_cost =
        path_.rows * cost::hash_search + (is_presorted ? 0 : ordering_cost(path_.rows, {}, planner_));
    path_ = is_presorted && !window.keys.empty() ? streamed(path_, std::move(root), path_.rows, added_cost)
                                                 : blocked(path_, std::move(root), path_.rows, added_cost);
  }

  void add_order(Slot bound) {
    const std::size_t presorted = presorted_keys(block_.order_by);
    if (!block_.order_by.empty()) show_ties(block_.order_by, presorted);
    if (presorted < block_.order_by.size()) {
      path_ =
          sorted(path_, {block_.order_by, bound >= 0 ? wanted_.rows : WantedOrder().rows}, presorted, planner_, bound);
      order_ = block_.order_by;
    } else if (auto* sort = std::get_if<node::Sort>(&path_.root->work); sort != nullptr && sort->presorted_keys > 0) {
      sort->wanted_rows = bound;
    }
  }

  void add_modification() {
    show_order();
    Modification modification = *block_.modification;
    collect_recheck(block_.from, {{modification.target.first, modification.target.end()}},
                    modification.command == bound::Command::merge ? &modification : nullptr, modification.recheck);
    path_ = streamed(path_, make_node(node::Modify{std::move(modification)}, {path_.root}), path_.rows);
    order_.clear();
  }

  void add_locks() {
    show_order();
    Changeable registers;
    registers.reserve(block_.locks.size() + block_.from.items.size());
    for (const LockedTable& locked : block_.locks) registers.emplace_back(locked.table.first, locked.table.end());
    std::vector<OptionalMatch> matches;
    for (const JoinItem& item : block_.from.items) {
      const auto can_change = [&](const ExprPtr& conjunct) { return reads(conjunct, registers); };
      if (item.type != JoinType::left || std::ranges::none_of(item.condition, can_change)) continue;
      matches.push_back({item.condition, item.first, item.end});
      registers.emplace_back(item.first, item.end);
    }
    ExprList recheck;
    collect_recheck(block_.from, registers, nullptr, recheck);
    recheck.insert(recheck.end(), pushed_.begin(), pushed_.end());
    path_ =
        streamed(path_, make_node(node::LockRows{block_.locks, std::move(matches), std::move(recheck)}, {path_.root}),
                 path_.rows);
    // A row that has changed meanwhile may be out of place.
    order_.clear();
  }

  void add_computed(const std::vector<Computed>& values) {
    if (values.empty()) return;
    show_order();
    path_ = streamed(path_, make_node(node::Project{values, true}, {path_.root}), path_.rows);
  }

  void add_distinct(const ExprList& keys) {
    const bool is_sorted = keeps_together(order_, keys);
    path_ = streamed(path_, make_node(node::Distinct{keys, is_sorted}, {path_.root}),
                     estimate_groups(keys, path_.rows, planner_), path_.rows * (is_sorted ? 1 : cost::hash_search));
  }

  void add_plain_distinct() {
    add_distinct(*block_.distinct);
    if (!presumed_ || block_.distinct->empty() || keeps_together(order_, *block_.distinct)) return;
    OrderedPath rows{path_, order_};
    presumed::arrange_distinct_rows(block_, *presumed_, rows, planner_);
    path_ = std::move(rows.path);
    order_ = std::move(rows.order);
  }

  void add_limit() {
    show_order();
    const double rows = std::min(count_, path_.rows);
    path_ = costed(make_node(node::Limit{block_.limit}, {path_.root}), rows, cost_of_first(offset_ + rows, path_),
                   cost_of_first(offset_, path_));
  }

  const Block& block_;
  Planner& planner_;
  ExprList pushed_;
  std::vector<SortedWindow> windows_;
  double offset_;
  double count_;
  WantedOrder wanted_;

  Path path_;
  SortKeys order_;
  /// What PostgreSQL expects of the rows so far, if they are few and that has been worked out.
  std::optional<presumed::Rows> presumed_;
  int disturbed_stages_ = 0;
  /// The number of the last window's keys.
  std::size_t tied_keys_ = 0;
};

/// Whether the output is the same in all the rows that a window or DISTINCT ON looks at together.
bool divides_rows(const bound::Expr& output, const Block& block) {
  const auto is_among = [&](const ExprList& keys) {
    return std::ranges::any_of(keys, [&](const ExprPtr& key) { return bound::equal(*key, output); });
  };
  return output.is<bound::Constant>() || ((block.distinct_on.empty() || is_among(block.distinct_on)) &&
                                          std::ranges::all_of(block.windows, [&](const WindowStage& stage) {
                                            return is_among(stage.window.partition_by);
                                          }));
}

/// Whether a conjunct on a block's columns may instead be tested on the rows or groups that they are made from.
bool may_push(const bound::Expr& conjunct, const Block& block, const Columns& columns, const Planner& planner) {
  if (has_subplan(conjunct) || is_volatile(conjunct, planner)) return false;
  if (block.keeps_rows_apart()) return true;
  if (block.has_limit() || !block.sets.empty() || !block.sets_before_windows.empty() || !block.shared_outputs.empty() ||
      !block.volatile_outputs.empty() || block.modification)
    return false;
  SlotList read;
  collect_registers(conjunct, read);
  return std::ranges::all_of(read, [&](Slot slot) {
    const Slot column = slot - columns.first;
    return column < 0 || column >= std::ssize(columns.types) || divides_rows(*block.outputs[column], block);
  });
}

}  // namespace

Path block_path(const Block& block, Planner& planner, double wanted_rows) {
  return BlockPlanner(block, {}, {.rows = wanted_rows}, planner).plan().path;
}

Path block_path(const Block& block, const Columns& columns, const ExprList& conjuncts, Planner& planner,
                const WantedOrder& wanted) {
  ExprList pushed;
  ExprList kept;
  for (const ExprPtr& conjunct : conjuncts) {
    if (may_push(*conjunct, block, columns, planner)) {
      pushed.push_back(substitute(conjunct, columns.first, block.outputs));
    } else {
      kept.push_back(conjunct);
    }
  }
  SortKeys wish;
  for (const bound::SortKey& key : wanted.keys) {
    if (has_subplan(*key.expr)) break;
    wish.push_back({substitute(key.expr, columns.first, block.outputs), key.order});
  }
  const auto [inner, order] =
      BlockPlanner(block, std::move(pushed), before_filter({wish, wanted.rows}, kept, planner), planner).plan();
  std::vector<Computed> outputs(columns.size());
  for (std::size_t column = 0; column < outputs.size(); ++column)
    outputs[column] = {columns.first + static_cast<Slot>(column), block.outputs[column]};
  Path path = filtered(streamed(inner, make_node(node::Project{std::move(outputs)}, {inner.root}), inner.rows),
                       std::move(kept), planner);
  const std::size_t presorted = common_keys(order, wish);
  if (presorted > 0 && presorted < wanted.keys.size()) path = sorted(path, wanted, presorted, planner);
  path.is_ordered = presorted > 0;
  path.presumed_rows = inner.presumed_rows;
  path.presumed_cost = inner.presumed_cost;
  return path;
}

}  // namespace pgwisp::plan
