#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "sql/plan/facts/column_test.h"
#include "sql/plan/facts/table_facts.h"
#include "sql/plan/planner.h"

namespace pgwisp::plan {

class Gauges;

/// Works out the estimates of one statement from its tables' samples and indexes, and remembers them.
class Estimator {
 public:
  static Estimator& of(const Planner& planner);
  explicit Estimator(const Planner& planner) : planner_(planner), context_(planner.context) {}

  double selectivity(std::span<const ExprPtr> conjuncts);
  /// `distinct` is 0 if nothing is known.
  storage::Spread spread(const ExprPtr& value);
  /// How many combinations the keys have in the tables that they come from.
  double combinations(const ExprList& keys);

  /// Null unless a plan of this cost could be much bettered for some runs.
  std::shared_ptr<const Gauges> gauges(double cost);
  /// Whether the plan may rest on the values in the table.
  bool has_relied_on(const catalog::Relation& relation) const;

 private:
  struct Column {
    TableFacts* table = nullptr;
    int number = 0;
  };
  /// What is known of one conjunct.
  struct Term {
    ExprPtr expr;
    double share = 0;
    /// Set if it reads nothing but this table's columns.
    TableFacts* table = nullptr;
    bool can_be_tried = false;
    std::optional<ColumnTest> test;
    /// `share` is for the operands' values, not a guess.
    bool is_measured = false;
    /// Of an equality, those of its sides that are columns.
    std::array<Column, 2> equated;
    /// What it sets a bound to, if the bound's value is unknown; or -1.
    Slot bounded = -1;
  };
  using Terms = std::vector<const Term*>;
  /// A condition whose share depends on the run.
  struct Variable {
    TableFacts* table;
    std::optional<ColumnTest> test;
    /// Unless it is a test.
    ExprPtr condition;
    double assumed_share;
    double greatest_share;
  };

  // sources.cpp: where values come from.
  TableFacts* table_holding(Slot slot);
  TableFacts* only_table_of(const bound::Expr& expr);
  const ExprPtr& origin_of(const ExprPtr& value) const;
  Column column_of(const ExprPtr& value);
  storage::Spread compute_spread(const ExprPtr& value);
  std::span<const Datum> parameters() const;
  bool take_trial();

  // terms.cpp: single conditions.
  const Term& term(const ExprPtr& condition);
  void describe(Term& term);
  void describe_comparison(Term& term, const bound::Expr& call, Comparison comparison, Oid collation);
  std::optional<ColumnTest> column_test(const bound::Expr& call, Comparison comparison, Oid collation,
                                        TableFacts& table);
  void measure(Term& term);
  std::optional<double> measure(const ColumnTest& test, TableFacts& table, double guess, double greatest_share);
  double equality_share(const ExprPtr& left, const ExprPtr& right);
  double common_values_share(Column left, Column right);
  double tried_share(const Term& term, double guess);
  double logic_share(const bound::Expr& condition);

  // conjunctions.cpp: several together.
  double compute_selectivity(std::span<const ExprPtr> conjuncts);
  double table_share(TableFacts& table, const Terms& terms);
  double separate_share(TableFacts& table, const Terms& terms);
  double key_correction(TableFacts& table, std::vector<int> columns);
  double join_share(const Terms& terms);

  const Planner& planner_;
  StatementContext& context_;
  /// By their first registers.
  std::map<Slot, TableFacts> tables_;
  std::unordered_map<const bound::Expr*, Term> terms_;
  std::map<ExprPtr, storage::Spread> spreads_;
  std::map<ExprList, double> conjunctions_;
  std::vector<Variable> variables_;
  int trials_ = 0;
};

/// What is assumed where nothing can be found out.
namespace guess {
inline constexpr double distinct_values = 200;
inline constexpr double list_length = 10;
inline constexpr double one_bound = 1.0 / 3;
inline constexpr double two_bounds = 0.005;
inline constexpr double null_share = 0.02;
/// Of an operator that is no comparison, such as LIKE or `@>`.
inline constexpr double search = 0.01;
inline constexpr double anything = 0.5;
}  // namespace guess

}  // namespace pgwisp::plan
