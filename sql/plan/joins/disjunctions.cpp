#include "sql/plan/joins/disjunctions.h"

#include <algorithm>

#include "sql/plan/expression_facts.h"

namespace pgwisp::plan::joins {
namespace {

/// The conjuncts of each alternative.
using Alternatives = std::vector<ExprList>;

bool is_or(const bound::Expr& expr) {
  const auto* logic = expr.as<bound::Logic>();
  return logic != nullptr && logic->kind == bound::Logic::disjunction;
}

void collect_alternatives(const bound::Expr& disjunction, Alternatives& alternatives) {
  check_stack_depth();
  for (const ExprPtr& operand : disjunction.args) {
    if (is_or(*operand)) {
      collect_alternatives(*operand, alternatives);
    } else {
      split_conjuncts(operand, alternatives.emplace_back());
    }
  }
}

ExprPtr combined(bound::Logic::Kind kind, ExprList operands) {
  return operands.size() == 1 ? operands[0] : bound::make_expr(bound::Logic{kind}, {oid::boolean}, std::move(operands));
}

/// Null if it always holds.
ExprPtr any_of(Alternatives alternatives) {
  ExprList operands;
  operands.reserve(alternatives.size());
  for (ExprList& parts : alternatives) {
    if (parts.empty()) return nullptr;
    operands.push_back(combined(bound::Logic::conjunction, std::move(parts)));
  }
  return combined(bound::Logic::disjunction, std::move(operands));
}

/// Removes what all the alternatives have, and returns it.
ExprList take_common_parts(Alternatives& alternatives, const Planner& planner) {
  ExprList common;
  const ExprList candidates = *std::ranges::min_element(alternatives, {}, &ExprList::size);
  for (const ExprPtr& candidate : candidates) {
    check_interrupts();
    const auto is_same = [&](const ExprPtr& part) { return bound::equal(*part, *candidate); };
    const auto has_it = [&](const ExprList& parts) { return std::ranges::any_of(parts, is_same); };
    if (!std::ranges::all_of(alternatives, has_it) || is_volatile(*candidate, planner)) continue;
    for (ExprList& parts : alternatives) std::erase_if(parts, is_same);
    common.push_back(candidate);
  }
  return common;
}

}  // namespace

void factor_disjunctions(ExprList& conjuncts, const Planner& planner) {
  for (std::size_t index = conjuncts.size(); index-- > 0;) {
    if (!is_or(*conjuncts[index])) continue;
    Alternatives alternatives;
    collect_alternatives(*conjuncts[index], alternatives);
    ExprList parts = take_common_parts(alternatives, planner);
    if (parts.empty()) continue;
    if (const ExprPtr rest = any_of(std::move(alternatives))) parts.push_back(rest);
    conjuncts.insert(conjuncts.erase(conjuncts.begin() + static_cast<int>(index)), parts.begin(), parts.end());
  }
}

ExprPtr implied_filter(const bound::Expr& conjunct, const JoinItem& item, const Planner& planner) {
  if (!is_or(conjunct)) return nullptr;
  Alternatives alternatives;
  collect_alternatives(conjunct, alternatives);
  const auto is_about_item = [&](const ExprPtr& part) {
    return reads_any(*part, item.first, item.end) && reads_only(*part, item.first, item.end) && !has_subplan(*part) &&
           !is_volatile(*part, planner);
  };
  for (ExprList& parts : alternatives) {
    check_interrupts();
    for (ExprPtr& part : parts) {
      if (!is_about_item(part)) part = implied_filter(*part, item, planner);
    }
    std::erase(parts, nullptr);
    if (parts.empty()) return nullptr;
  }
  return any_of(std::move(alternatives));
}

}  // namespace pgwisp::plan::joins
