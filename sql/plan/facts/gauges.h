#pragma once

#include <array>
#include <optional>

#include "sql/eval/code.h"
#include "sql/plan/facts/column_test.h"
#include "sql/plan/nodes/table_registers.h"

namespace pgwisp::plan {

/// Measures the conditions whose shares differ so much from run to run that another plan may be better. Runs with the
/// same reading can share a plan. It is immutable once it is finished, and holds nothing of one database.
class Gauges {
 public:
  static constexpr std::size_t limit = 8;
  /// For each gauge, the class of its number of rows. Each class has four times as many as the one before.
  using Reading = std::array<std::uint8_t, limit>;

  /// `assumed_rows` is what the plan was made for.
  void add(const ColumnTest& test, const catalog::Relation& relation, double assumed_rows, StatementContext& context);
  /// For a condition that has to be tried on the sample.
  void add(bound::ExprPtr condition, const TableRegisters& table, double assumed_rows);
  void finish(StatementContext& context);

  bool empty() const { return size() == 0; }
  bool has_trials() const { return !trials_.empty(); }
  Reading assumed() const;
  /// None if a value cannot be computed.
  std::optional<Reading> read(std::span<const Datum> parameters, StatementContext& context, Arena& arena) const;

 private:
  struct ColumnGauge {
    const catalog::Relation* relation;
    ColumnMeasure measure;
    double assumed_rows;
  };
  struct TrialGauge {
    bound::ExprPtr condition;
    TableRegisters table;
    double assumed_rows;
  };

  std::size_t size() const { return columns_.size() + trials_.size(); }

  std::vector<ColumnGauge> columns_;
  std::vector<TrialGauge> trials_;
  /// Two for each of `columns_`.
  bound::ExprList operands_;
  eval::Code code_;
  eval::Program values_;
};

}  // namespace pgwisp::plan
