#include <algorithm>

#include "sql/plan/expression_facts.h"
#include "sql/plan/joins/uniqueness.h"
#include "sql/plan/key_methods.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {

Scope::Scope(Planner& planner, const bound::Query& query, Scope* parent)
    : planner_(planner), query_(query), parent_(parent), sources_(query.sources.size()) {
  block_.from.first_own_register = planner.next_register();
  if (parent != nullptr) arguments_ = parent->arguments_;
}

Block Scope::lower_query(const bound::RowLock* lock) {
  check_stack_depth();
  lower_from(lock);
  require_key_methods(query_, planner_.context);
  if (query_.modification) lower_modification();
  if (query_.is_grouped) lower_grouping();
  lower_outputs();
  lower_limit();
  joins::remove_unused_joins(block_, planner_);
  return std::move(block_);
}

// A key that is also an output is computed once, unless a recheck may change what it reads.
ExprPtr Scope::lower_key(const ExprPtr& key) {
  auto target = std::ranges::find(query_.targets, key, &bound::Target::expr);
  if (target == query_.targets.end()) {
    target = std::ranges::find_if(query_.targets,
                                  [&](const bound::Target& other) { return bound::equal(*other.expr, *key); });
  }
  if (target == query_.targets.end()) return lower(key);
  ExprPtr& output = block_.outputs[target - query_.targets.begin()];
  const bool is_shared = is_volatile(*output, planner_) || (has_subplan(*output) && block_.locks.empty());
  if (is_shared)
    output = register_expr(block_.shared_outputs.emplace_back(Computed{planner_.new_registers(), output}).slot,
                           output->type);
  return output;
}

void Scope::lower_outputs() {
  sets_ = &block_.sets;
  for (const bound::Target& target : query_.targets) {
    // A constant counts as a group key only where it is a whole output.
    const ExprPtr key = sees_groups_ ? group_key_for(*target.expr) : nullptr;
    block_.outputs.push_back(key ? key : lower(target.expr));
  }
  for (const bound::SortKey& key : query_.order_by) block_.order_by.push_back({lower_key(key.expr), key.order});
  block_.has_written_order = !query_.order_by.empty();
  for (const ExprPtr& key : query_.distinct_on) {
    const auto sorted = std::ranges::find_if(
        query_.order_by, [&](const bound::SortKey& other) { return bound::equal(*other.expr, *key); });
    if (sorted == query_.order_by.end()) block_.order_by.push_back({lower_key(key), {}});
    block_.distinct_on.push_back(sorted == query_.order_by.end()
                                     ? block_.order_by.back().expr
                                     : block_.order_by[sorted - query_.order_by.begin()].expr);
  }
  if (query_.distinct && query_.distinct_on.empty()) {
    block_.distinct.emplace();
    for (const bound::Target& target : query_.targets) block_.distinct->push_back(lower_key(target.expr));
  }
  sets_ = nullptr;
  for (ExprPtr& output : block_.outputs) {
    if (!is_volatile(*output, planner_)) continue;
    output = register_expr(block_.volatile_outputs.emplace_back(Computed{planner_.new_registers(), output}).slot,
                           output->type);
  }
}

void Scope::lower_limit() {
  const bool saw_groups = std::exchange(sees_groups_, false);
  block_.limit.offset = lower_optional(query_.offset);
  block_.limit.count = lower_optional(query_.limit);
  sees_groups_ = saw_groups;
  if (query_.with_ties) {
    for (std::size_t key = 0; key < query_.order_by.size(); ++key)
      block_.limit.tie_keys.push_back(block_.order_by[key].expr);
  } else if (block_.limit.count && !block_.order_by.empty() && block_.distinct_on.empty() && block_.locks.empty()) {
    block_.limit.wanted_rows = planner_.new_registers();
  }
}

}  // namespace pgwisp::plan
