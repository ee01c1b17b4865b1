#include "sql/plan/block_path.h"

#include <algorithm>

#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/index_path.h"
#include "sql/plan/join_path.h"

namespace pgwisp::plan {
namespace {

constexpr double rows_of_a_set_call = 10;
constexpr double guessed_limit = 100;

/// The registers from the first up to the second, which a concurrent update can change.
using Changeable = std::vector<std::pair<Slot, Slot>>;

bool reads(const ExprPtr& expr, const Changeable& registers) {
  return std::ranges::any_of(registers, [&](const auto& range) { return reads_any(*expr, range.first, range.second); });
}

/// What a row of FROM must satisfy, as far as that depends on those registers. An anti-join has no row to hold
/// fixed, and so stays satisfied. What is behind a barrier comes first.
void collect_recheck(const JoinGroup& group, const Changeable& registers, bool is_merge, ExprList& recheck) {
  const auto keep = [&](const ExprList& conjuncts) {
    std::ranges::copy_if(conjuncts, std::back_inserter(recheck),
                         [&](const ExprPtr& conjunct) { return reads(conjunct, registers); });
  };
  for (const JoinItem& item : group.items) {
    const auto* level = item.is_barrier ? std::get_if<JoinGroupPtr>(&item.source) : nullptr;
    if (level != nullptr) collect_recheck(**level, registers, is_merge, recheck);
  }
  keep(group.conjuncts);
  for (const JoinItem& item : group.items) {
    if (item.type == JoinType::semi || (is_merge && item.type == JoinType::left)) keep(item.condition);
  }
}

double constant_or(const ExprPtr& count, double guess) {
  const auto* constant = count->as<bound::Constant>();
  return constant == nullptr || constant->value.get().is_null() ? guess
                                                                : static_cast<double>(constant->value.get().integer());
}

/// Puts the stages of one block on top of each other.
class BlockPlanner {
 public:
  /// `pushed` are conjuncts on what the block's outputs read.
  BlockPlanner(const Block& block, ExprList pushed, Planner& planner)
      : block_(block), planner_(planner), pushed_(std::move(pushed)) {}

  Path plan() {
    if (block_.grouping) {
      add_grouping();
    } else {
      const bool order_survives = block_.windows.empty() && block_.sets.empty() && !block_.modification;
      path_ = join_path(block_.from, pushed_,
                        order_survives ? WantedOrder{block_.order_by, wanted_rows()} : WantedOrder{}, planner_);
    }
    add_sets(block_.sets_before_windows);
    for (const WindowStage& stage : block_.windows) {
      path_ = blocked(path_, make_node(node::Window{stage.window, stage.calls}, {path_.root}), path_.rows,
                      sort_cost(path_.rows));
    }
    if (block_.modification) add_modification();
    const bool sets_come_last = !block_.distinct_on.empty() && !keys_read_sets();
    if (!sets_come_last) add_sets(block_.sets);
    add_computed(block_.shared_outputs);
    if (block_.distinct) add_distinct(*block_.distinct);
    if (!block_.order_by.empty() && !path_.is_ordered) {
      path_ = blocked(path_, make_node(node::Sort{block_.order_by, block_.limit.wanted_rows}, {path_.root}), path_.rows,
                      sort_cost(path_.rows));
    }
    if (!block_.distinct_on.empty()) add_distinct(block_.distinct_on);
    if (sets_come_last) add_sets(block_.sets);
    if (!block_.locks.empty()) add_locks();
    add_computed(block_.volatile_outputs);
    if (block_.has_limit()) add_limit();
    path_.is_ordered = false;
    return path_;
  }

 private:
  double wanted_rows() const {
    if (!block_.limit.count) return WantedOrder().rows;
    return std::max(1.0, constant_or(block_.limit.count, guessed_limit) +
                             (block_.limit.offset ? constant_or(block_.limit.offset, guessed_limit) : 0));
  }

  bool keys_read_sets() const {
    SlotList read;
    for (const bound::SortKey& key : block_.order_by) collect_registers(*key.expr, read);
    for (const Computed& key : block_.shared_outputs) collect_registers(*key.expr, read);
    const auto is_read = [&](const SetItem& item) { return std::ranges::count(read, item.columns.first) > 0; };
    return std::ranges::any_of(block_.sets, [&](const auto& level) { return std::ranges::any_of(level, is_read); });
  }

  void add_grouping() {
    const Grouping& grouping = *block_.grouping;
    ExprList having = block_.having;
    having.insert(having.end(), pushed_.begin(), pushed_.end());
    const ExprList before_grouping = take_conjuncts_on_keys(having);
    std::optional<Path> few_rows = extreme_rows_path();
    // With neither keys nor aggregates, the one group is the same whatever the rows are.
    if (grouping.keys.empty() && grouping.aggregates.empty()) few_rows = Path{single_row()};
    path_ = few_rows ? *few_rows : join_path(block_.from, before_grouping, {}, planner_);
    add_sets(block_.sets_before_grouping);

    ExprList keys(grouping.keys.size());
    std::ranges::transform(grouping.keys, keys.begin(), &Computed::expr);
    const double groups = estimate_groups(keys, path_.rows, planner_) * static_cast<double>(grouping.sets.size());
    path_ = blocked(path_, make_node(node::Aggregate{grouping}, {path_.root}), groups, path_.rows * cost::hash_search);
    path_ = filtered(path_, std::move(having), planner_);
  }

  /// Removes the conjuncts that decide on a group by its keys alone, and returns them as tests of its rows.
  ExprList take_conjuncts_on_keys(ExprList& having) const {
    const Grouping& grouping = *block_.grouping;
    ExprList taken;
    if (grouping.keys.empty() || grouping.sets.size() > 1 || grouping.sets[0].size() < grouping.keys.size() ||
        !block_.sets_before_grouping.empty())
      return taken;
    std::erase_if(having, [&](ExprPtr conjunct) {
      if (has_subplan(*conjunct)) return false;
      SlotList read;
      collect_registers(*conjunct, read);
      for (const Slot slot : read) {
        const auto key = std::ranges::find(grouping.keys, slot, &Computed::slot);
        if (key != grouping.keys.end()) {
          conjunct = substitute(conjunct, slot, {key->expr});
        } else if (slot >= block_.from.first_own_register) {
          return false;
        }
      }
      if (is_volatile(*conjunct, planner_)) return false;
      taken.push_back(conjunct);
      return true;
    });
    return taken;
  }

  /// If all aggregates are `min` and `max` of indexed values: just the rows at the ends of those indexes.
  std::optional<Path> extreme_rows_path() const {
    const Grouping& grouping = *block_.grouping;
    if (!grouping.keys.empty() || grouping.aggregates.empty() || block_.from.items.size() != 1) return std::nullopt;
    const auto* table = std::get_if<TableRegisters>(&block_.from.items[0].source);
    const auto is_unsafe = [&](const ExprPtr& conjunct) { return is_volatile(*conjunct, planner_); };
    if (table == nullptr || std::ranges::any_of(block_.from.conjuncts, is_unsafe)) return std::nullopt;
    std::vector<NodePtr> ends;
    for (const GroupCall& call : grouping.aggregates) {
      const Intrinsic which = eval::describe_function(call.function, planner_.context).intrinsic;
      if ((which != Intrinsic::minimum && which != Intrinsic::maximum) || call.filter ||
          call.arguments[0]->type.collation != call.collation)
        return std::nullopt;
      const bound::SortKey key{call.arguments[0], {.descending = which == Intrinsic::maximum}};
      const std::optional<Path> ordered = index_path(*table, block_.from.conjuncts, {&key, 1}, planner_, true);
      const std::optional<Path> narrowed = index_path(*table, block_.from.conjuncts, {}, planner_);
      if (!ordered || (narrowed && narrowed->cost < ordered->cost)) return std::nullopt;
      ends.push_back(
          make_node(node::Limit{{.count = bound::make_constant(Datum::of_integer(1), {oid::int8})}}, {ordered->root}));
    }
    const auto count = static_cast<double>(ends.size());
    return costed(make_node(node::Append{}, std::move(ends)), count, count * cost::index_search);
  }

  void add_sets(const SetLevels& levels) {
    for (const std::vector<SetItem>& level : levels) {
      const double rows = path_.rows * rows_of_a_set_call;
      path_ = streamed(path_,
                       make_node(node::NestedLoop{JoinType::inner}, {path_.root, make_node(node::FunctionScan{level})}),
                       rows, rows);
    }
  }

  void add_modification() {
    Modification modification = *block_.modification;
    collect_recheck(block_.from, {{modification.target.first, modification.target.end()}},
                    modification.command == bound::Command::merge, modification.recheck);
    path_ = streamed(path_, make_node(node::Modify{std::move(modification)}, {path_.root}), path_.rows);
  }

  void add_locks() {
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
    collect_recheck(block_.from, registers, false, recheck);
    recheck.insert(recheck.end(), pushed_.begin(), pushed_.end());
    path_ =
        streamed(path_, make_node(node::LockRows{block_.locks, std::move(matches), std::move(recheck)}, {path_.root}),
                 path_.rows);
  }

  void add_computed(const std::vector<Computed>& values) {
    if (!values.empty()) path_ = streamed(path_, make_node(node::Project{values, true}, {path_.root}), path_.rows);
  }

  void add_distinct(const ExprList& keys) {
    path_ = streamed(path_, make_node(node::Distinct{keys}, {path_.root}), estimate_groups(keys, path_.rows, planner_),
                     path_.rows * cost::hash_search);
  }

  void add_limit() {
    const double share = std::min(1.0, wanted_rows() / path_.rows);
    path_ = costed(make_node(node::Limit{block_.limit}, {path_.root}), path_.rows * share,
                   path_.startup_cost + share * (path_.cost - path_.startup_cost), path_.startup_cost);
  }

  const Block& block_;
  Planner& planner_;
  ExprList pushed_;
  Path path_;
};

/// The union that is all there is to a side of another union, if its own sides can be taken as the outer one's.
const SetOperationSource* mergeable_union(const Block& side, const SetOperationSource& outer) {
  if (!side.is_simple() || side.from.items.size() != 1 || !side.from.conjuncts.empty()) return nullptr;
  const auto* inner = std::get_if<SetOperationSource>(&side.from.items[0].source);
  if (inner == nullptr || inner->kind != bound::SetOperation::set_union || (outer.all && !inner->all) ||
      inner->columns.types != outer.columns.types)
    return nullptr;
  Slot next = inner->columns.first;
  const auto is_next = [&](const ExprPtr& output) {
    return output->is<bound::Register>() && register_of(*output) == next++;
  };
  return std::ranges::all_of(side.outputs, is_next) ? inner : nullptr;
}

void collect_branches(const SetOperationSource& source, const SetOperationSource& outer,
                      std::vector<const Block*>& branches) {
  check_stack_depth();
  for (const Block* side : {source.left.get(), source.right.get()}) {
    if (const SetOperationSource* inner = mergeable_union(*side, outer)) {
      collect_branches(*inner, outer, branches);
    } else {
      branches.push_back(side);
    }
  }
}

/// A chain of unions is one list, or else each row would pass through every link.
Path union_path(const SetOperationSource& source, const ExprList& conjuncts, Planner& planner) {
  ExprList pushed;
  ExprList kept;
  for (const ExprPtr& conjunct : conjuncts) (is_volatile(*conjunct, planner) ? kept : pushed).push_back(conjunct);
  std::vector<const Block*> branches;
  collect_branches(source, source, branches);
  std::vector<NodePtr> roots;
  roots.reserve(branches.size());
  double rows = 0;
  double total = 0;
  for (const Block* branch : branches) {
    const Path path = block_path(*branch, source.columns, pushed, planner);
    roots.push_back(path.root);
    rows += path.rows;
    total += path.cost;
  }
  Path path = costed(make_node(node::Append{}, std::move(roots)), rows, total);
  if (!source.all)
    path =
        streamed(path, make_node(node::Distinct{source.columns.exprs()}, {path.root}), rows, rows * cost::hash_insert);
  return filtered(path, std::move(kept), planner);
}

}  // namespace

Path block_path(const Block& block, Planner& planner) { return BlockPlanner(block, {}, planner).plan(); }

Path block_path(const Block& block, const Columns& columns, const ExprList& conjuncts, Planner& planner) {
  ExprList pushed;
  ExprList kept;
  for (const ExprPtr& conjunct : conjuncts) {
    if (block.keeps_rows_apart() && !has_subplan(*conjunct) && !is_volatile(*conjunct, planner)) {
      pushed.push_back(substitute(conjunct, columns.first, block.outputs));
    } else {
      kept.push_back(conjunct);
    }
  }
  const Path path = BlockPlanner(block, std::move(pushed), planner).plan();
  std::vector<Computed> outputs(columns.size());
  for (std::size_t column = 0; column < outputs.size(); ++column)
    outputs[column] = {columns.first + static_cast<Slot>(column), block.outputs[column]};
  return filtered(streamed(path, make_node(node::Project{std::move(outputs)}, {path.root}), path.rows), std::move(kept),
                  planner);
}

Path set_operation_path(const SetOperationSource& source, const ExprList& conjuncts, Planner& planner) {
  if (source.kind == bound::SetOperation::set_union) return union_path(source, conjuncts, planner);
  const Path left = block_path(*source.left, source.columns, {}, planner);
  const Path right = block_path(*source.right, source.columns, {}, planner);
  const double total = left.cost + right.cost + (left.rows + right.rows) * cost::hash_insert;
  const Path path =
      costed(make_node(node::SetDifference{source.columns, source.kind == bound::SetOperation::intersect, source.all},
                       {left.root, right.root}),
             left.rows, total, total);
  return filtered(path, conjuncts, planner);
}

}  // namespace pgwisp::plan
