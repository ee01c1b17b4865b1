#pragma once

#include <optional>

#include "sql/plan/planner.h"

/// What can be told of an expression that reads registers.
namespace pgwisp::plan {

ExprPtr register_expr(Slot slot, const bound::ValueType& type);
/// The register that the expression is, labels aside, or -1.
Slot register_of(const bound::Expr& expr);
void collect_registers(const bound::Expr& expr, SlotList& registers);
/// Whether it reads any register from `first` up to `end`.
bool reads_any(const bound::Expr& expr, Slot first, Slot end);
/// Whether it reads no register outside that range.
bool reads_only(const bound::Expr& expr, Slot first, Slot end);

bool is_volatile(const bound::Expr& expr, const Planner& planner);
bool has_subplan(const bound::Expr& expr);
/// Whether the condition cannot be true while all registers in the range are NULL.
bool rejects_nulls(const bound::Expr& condition, Slot first, Slot end, const Planner& planner);
/// Whether more of it would be constant in a plan for one run.
bool awaits_values(const ExprPtr& expr, const Planner& planner);

/// Appends the parts of an AND, leaving out those that are constantly true.
void split_conjuncts(const ExprPtr& condition, ExprList& conjuncts);
bool is_disjunction(const bound::Expr& expr);
/// Appends the parts of an OR.
void split_alternatives(const ExprPtr& condition, ExprList& alternatives);
/// The expression with the registers from `first` replaced by `values`. It must have no subplan.
ExprPtr substitute(const ExprPtr& expr, Slot first, const ExprList& values);

/// A comparison by the operands' own order, which an index, a sort or a hash table can answer.
struct OrderedComparison {
  Comparison comparison;
  ExprPtr left;
  /// An array of alternatives if `is_list`.
  ExprPtr right;
  Oid collation;
  bool is_list;

  OrderedComparison commuted() const;
};
std::optional<OrderedComparison> as_ordered_comparison(const bound::Expr& condition, const Planner& planner);

/// Moves the conjuncts that equate something of the registers in the range with something of other
/// registers into keys, with the range as the inner side.
JoinKeys extract_join_keys(ExprList& conjuncts, Slot first, Slot end, const Planner& planner);

}  // namespace pgwisp::plan
