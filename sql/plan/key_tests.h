#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// What a conjunct says of some value of a table's rows, in a form that a B-tree on that value could answer.
struct KeyTest {
  enum Kind : std::uint8_t { equal, in_list, is_true, is_false, is_null, is_not_null, lower_bound, upper_bound };

  /// Whether all the rows that pass have one value.
  bool fixes_value() const { return kind <= is_null && kind != in_list; }

  Kind kind = equal;
  /// It lives as long as the conjunct.
  const bound::Expr* key = nullptr;
  /// The collation that compares; none if that is bytewise.
  Oid collation = oid::none;
  /// Something from outside the table.
  IndexSearch::Bound operand;
  /// Not all the rows that pass satisfy the conjunct, which must then be tested too.
  bool is_lossy = false;
  /// Of a row comparison: the args that follow those for its first field, and whether it accepts equal rows.
  std::span<const ExprPtr> further_fields;
  bool accepts_equal_row = false;

  /// The conjunct's place in its list.
  std::size_t conjunct = 0;
  /// A condition that about as many rows satisfy.
  ExprPtr estimated_as;
};

std::vector<KeyTest> key_tests(const TableRegisters& table, const ExprList& conjuncts, const Planner& planner);

}  // namespace pgwisp::plan
