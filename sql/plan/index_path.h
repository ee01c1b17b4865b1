#pragma once

#include "sql/plan/join_path.h"
#include "sql/plan/key_tests.h"

namespace pgwisp::plan {

/// The scans of a table's B-trees for some conjuncts, which must outlive it.
class IndexPaths {
 public:
  IndexPaths(const TableRegisters& table, const ExprList& conjuncts, Planner& planner);

  /// The cheapest that the conjuncts narrow. `wanted_rows` decides only the order of a small table's rows.
  std::optional<Path> narrowed(double wanted_rows = WantedOrder().rows) const;
  /// The same, but it may give more rows than they allow: of those that the index does not answer, it tests only the
  /// ones that `cannot_fail`.
  std::optional<Path> candidates() const;
  /// The one that gives the wanted rows soonest, perhaps with an incremental sort. `skips_nulls` leaves out the rows
  /// whose first key is NULL.
  std::optional<Path> ordered(const WantedOrder& wanted, bool skips_nulls = false) const;
  /// Whether the conjuncts leave each of the keys one value, so that any path is in their order.
  bool fixes(std::span<const bound::SortKey> keys) const;

 private:
  class Match;

  bool may_serve(const catalog::Relation& index, std::span<const bound::SortKey> order) const;
  bool fixes(const bound::Expr& value) const;
  /// Calls `visit` with the `Match` of each index that has all the rows and may be of use.
  template <class Visit>
  void for_each_match(std::span<const bound::SortKey> order, const Visit& visit) const;
  std::optional<Match> cheapest_match() const;

  const TableRegisters& table_;
  const ExprList& conjuncts_;
  Planner& planner_;
  std::vector<KeyTest> tests_;
};

/// Whether the condition only compares registers, constants and parameters, and so may be tested out of turn.
bool cannot_fail(const bound::Expr& condition, const Planner& planner);

}  // namespace pgwisp::plan
