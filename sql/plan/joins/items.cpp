#include "sql/plan/joins/items.h"

#include <algorithm>

#include "sql/plan/expression_facts.h"
#include "sql/plan/joins/disjunctions.h"
#include "sql/plan/joins/full_joins.h"
#include "sql/plan/joins/uniqueness.h"

namespace pgwisp::plan::joins {
namespace {

bool any_rejects_nulls(const ExprList& conjuncts, Slot first, Slot end, const Planner& planner) {
  return std::ranges::any_of(conjuncts,
                             [&](const ExprPtr& conjunct) { return rejects_nulls(*conjunct, first, end, planner); });
}

/// Goes through the items backwards, since a join's condition can simplify only the joins before it.
class Simplifier {
 public:
  Simplifier(ExprList& conjuncts, Planner& planner) : conjuncts_(conjuncts), planner_(planner) {}

  void add(const JoinGroup& group) {
    check_stack_depth();
    for (auto written = group.items.rbegin(); written != group.items.rend(); ++written) {
      check_interrupts();
      Item item{.source = &unwrapped(*written), .type = written->type, .condition = written->condition};
      factor_disjunctions(item.condition, planner_);
      if (is_inner(item)) {
        item.type = JoinType::inner;
        conjuncts_.insert(conjuncts_.end(), item.condition.begin(), item.condition.end());
        item.condition.clear();
      } else if (item.type == JoinType::left && take_test_of_absence(item)) {
        item.type = JoinType::anti;
      } else if (item.type == JoinType::semi) {
        semi_conditions_.insert(semi_conditions_.end(), item.condition.begin(), item.condition.end());
      }
      const auto* nested = std::get_if<JoinGroupPtr>(&item.source->source);
      if (item.type == JoinType::inner && nested != nullptr && !item.source->is_barrier) {
        conjuncts_.insert(conjuncts_.end(), (*nested)->conjuncts.begin(), (*nested)->conjuncts.end());
        add(**nested);
      } else {
        items_.push_back(std::move(item));
      }
    }
  }

  std::vector<Item> finish() {
    std::ranges::reverse(items_);
    return std::move(items_);
  }

 private:
  /// A left join is an inner one if its made-up rows would all be filtered out, and a semi-join if it matches once.
  bool is_inner(const Item& item) const {
    const JoinItem& source = *item.source;
    if (item.type == JoinType::left) {
      return any_rejects_nulls(conjuncts_, source.first, source.end, planner_) ||
             any_rejects_nulls(semi_conditions_, source.first, source.end, planner_);
    }
    const auto is_unsteady = [&](const ExprPtr& conjunct) { return is_volatile(*conjunct, planner_); };
    return item.type == JoinType::semi && std::ranges::none_of(item.condition, is_unsteady) &&
           matches_once(source, item.condition, planner_);
  }

  /// Removes a conjunct that holds for just the made-up rows of a left join.
  bool take_test_of_absence(const Item& item) {
    const auto test = std::ranges::find_if(conjuncts_, [&](const ExprPtr& conjunct) {
      const Slot slot = conjunct->node == bound::Node(bound::Test{}) ? register_of(*conjunct->args[0]) : -1;
      const auto needs_it = [&](const ExprPtr& part) {
        return !part->is<bound::Constant>() && rejects_nulls(*part, slot, slot + 1, planner_);
      };
      return slot >= item.source->first && slot < item.source->end && std::ranges::any_of(item.condition, needs_it);
    });
    if (test == conjuncts_.end()) return false;
    conjuncts_.erase(test);
    return true;
  }

  ExprList& conjuncts_;
  Planner& planner_;
  ExprList semi_conditions_;
  std::vector<Item> items_;
};

}  // namespace

std::vector<Item> simplified_items(const JoinGroup& group, ExprList& conjuncts, Planner& planner) {
  factor_disjunctions(conjuncts, planner);
  if (!planner.unequal_full_joins.empty()) note_reduced_full_joins(group, conjuncts, planner);
  Simplifier simplifier(conjuncts, planner);
  simplifier.add(group);
  return simplifier.finish();
}

}  // namespace pgwisp::plan::joins
