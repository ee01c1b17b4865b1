#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "sql/plan/planner.h"

/// What PostgreSQL presumes of a table that was never analysed, and what it expects reading one to cost, in its own
/// units. Its plan for such a table follows from these, and with that the order of rows that SQL leaves open.
namespace pgwisp::plan::presumed {

/// The defaults of its settings.
inline constexpr double row_cost = 0.01;
inline constexpr double operator_cost = 0.0025;
/// It takes costs that differ by less than this factor for the same.
inline constexpr double tolerance = 1.01;
inline constexpr double usual_distinct_values = 200;

struct Cost {
  double startup = 0;
  double total = 0;

  double run() const { return total - startup; }
  double of_share(double share) const { return startup + std::min(1.0, share) * run(); }
};

/// As it rounds its estimates.
double whole_rows(double rows);
/// Of sorting rows, of which only the first `wanted` need be kept.
Cost sorted(const Cost& input, double rows, double wanted = std::numeric_limits<double>::infinity());

struct Scan {
  /// A bitmap scan finds rows through an index, and gives them in the table's order.
  enum Method : std::uint8_t { sequential, bitmap, index };

  Method method = sequential;
  const catalog::Relation* through = nullptr;
  Cost cost;
  double rows = 1;
};

/// A stored table under some conjuncts.
class Table {
 public:
  Table(const TableRegisters& table, const ExprList& conjuncts, const Planner& planner);

  double all_rows() const { return all_rows_; }
  /// Those for which the conjuncts hold.
  double rows() const { return rows_; }
  /// The share of rows for which a condition holds.
  double share_of(const bound::Expr& condition) const;

  /// Of a column, by its number; or of anything else, as 0.
  double distinct_values(int column) const;
  /// Whether that is no more than the usual guess.
  bool guesses_distinct_values(int column) const;
  /// How many groups its rows make by that column.
  double groups(int column) const;

  /// The one that gives the first `wanted_rows` soonest.
  Scan cheapest_scan(double wanted_rows = std::numeric_limits<double>::infinity()) const;
  /// The cheapest index scan that is in the keys' order, forwards or backwards, if there is any.
  std::optional<Scan> ordered_scan(std::span<const bound::SortKey> keys) const;
  /// The cheapest index or bitmap scan for one turn of `turns`, in each of which the column has one value.
  std::optional<Scan> search(Scan::Method method, int column, double turns) const;

 private:
  /// What one conjunct says of a column, if an index could use that.
  struct Restriction {
    enum Kind : std::uint8_t { other, equality, list, range };
    Kind kind = other;
    int column = 0;
    double share = 1;
    /// How many values it looks for.
    double searches = 1;
    double cost = 0;
  };
  struct IndexUse;

  int column_of(const bound::Expr& expr) const;
  Restriction restriction_of(const bound::Expr& condition) const;
  IndexUse use_of(const catalog::Relation& index, int searched_column) const;
  Scan scan_through(const catalog::Relation& index, const IndexUse& use, Scan::Method method, double turns) const;
  bool gives_order(const catalog::Relation& index, std::span<const bound::SortKey> keys) const;
  bool is_fixed(int column) const;
  bool is_unique(int column) const;

  const TableRegisters& table_;
  const Planner& planner_;
  std::vector<const catalog::Relation*> indexes_;
  std::vector<Restriction> restrictions_;
  double all_rows_;
  double rows_;
  /// Of testing all the conjuncts on one row.
  double test_cost_ = 0;
};

}  // namespace pgwisp::plan::presumed
