#include "sql/plan/window_order.h"

#include <algorithm>
#include <map>

#include "sql/plan/expression_facts.h"

namespace pgwisp::plan {
namespace {

/// Numbers expressions as they are first seen.
class KeyNumbers {
 public:
  std::ptrdiff_t of(const ExprPtr& key) {
    check_interrupts();
    const std::ptrdiff_t number =
        std::ranges::find_if(seen_, [&](const ExprPtr& other) { return bound::equal(*other, *key); }) - seen_.begin();
    if (number == std::ssize(seen_)) seen_.push_back(key);
    return number;
  }

 private:
  ExprList seen_;
};

}  // namespace

std::vector<SortedWindow> windows_in_turn(const Block& block) {
  std::vector<SortedWindow> windows;
  for (const WindowStage& stage : block.windows) {
    SortKeys& keys = windows.emplace_back(SortedWindow{&stage, {}}).keys;
    for (const ExprPtr& key : stage.window.partition_by) keys.push_back({key, {}});
    keys.insert(keys.end(), stage.window.order_by.begin(), stage.window.order_by.end());
  }
  if (windows.size() < 2) return windows;

  KeyNumbers numbers;
  for (const bound::SortKey& key : block.order_by) numbers.of(key.expr);
  if (block.grouping) {
    for (const Computed& key : block.grouping->keys) numbers.of(register_expr(key.slot, key.expr->type));
  }
  std::map<const WindowStage*, std::vector<std::ptrdiff_t>> ranks;
  for (const SortedWindow& window : windows) {
    for (const bound::SortKey& key : window.stage->window.order_by) numbers.of(key.expr);
    std::vector<std::ptrdiff_t>& rank = ranks[window.stage];
    for (const bound::SortKey& key : window.keys)
      rank.insert(rank.end(), {numbers.of(key.expr), key.order.descending ? 1 : 0, key.order.nulls_first ? 1 : 0});
  }
  std::ranges::stable_sort(windows, [&](const SortedWindow& left, const SortedWindow& right) {
    return ranks[left.stage] > ranks[right.stage];
  });
  return windows;
}

}  // namespace pgwisp::plan
