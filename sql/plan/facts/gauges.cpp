#include "sql/plan/facts/gauges.h"

#include <bit>

#include "sql/eval/compiler.h"
#include "sql/eval/run.h"
#include "sql/plan/facts/table_facts.h"
#include "sql/plan/facts/trial.h"

namespace pgwisp::plan {
namespace {

constexpr double rows_of_lowest_class = 64;

std::uint8_t class_of(double rows) {
  return (std::bit_width(static_cast<std::uint64_t>(rows / rows_of_lowest_class)) + 1) / 2;
}

}  // namespace

void Gauges::add(const ColumnTest& test, const catalog::Relation& relation, double assumed_rows,
                 StatementContext& context) {
  if (size() == limit) return;
  columns_.push_back({&relation, ColumnMeasure(test, relation, true, context), assumed_rows});
  for (const bound::ExprPtr& operand : test.operands)
    operands_.push_back(operand ? operand : bound::make_constant(Datum::null(), {oid::int4}));
}

void Gauges::add(bound::ExprPtr condition, const TableRegisters& table, double assumed_rows) {
  if (size() < limit) trials_.push_back({std::move(condition), table, assumed_rows});
}

void Gauges::finish(StatementContext& context) {
  if (operands_.empty()) return;
  values_ = eval::ExpressionCompiler(code_, context, 0, eval::Steadiness::all_functions)
                .compile_list(operands_, eval::lasting_scratch);
}

Gauges::Reading Gauges::assumed() const {
  Reading reading{};
  std::size_t next = 0;
  for (const ColumnGauge& gauge : columns_) reading[next++] = class_of(gauge.assumed_rows);
  for (const TrialGauge& gauge : trials_) reading[next++] = class_of(gauge.assumed_rows);
  return reading;
}

std::optional<Gauges::Reading> Gauges::read(std::span<const Datum> parameters, StatementContext& context,
                                            Arena& arena) const try {
  Reading reading{};
  std::size_t next = 0;
  eval::Run run(code_, parameters, context, arena);
  const Datum* values = &run.evaluate(values_);
  const catalog::Relation* sampled = nullptr;
  std::shared_ptr<const storage::Sample> sample;
  for (const ColumnGauge& gauge : columns_) {
    if (std::exchange(sampled, gauge.relation) != gauge.relation) sample = sample_of(*gauge.relation, context);
    const std::span<const Datum, 2> operands(values + 2 * next, 2);
    reading[next++] = class_of(gauge.measure.share(*sample, operands, context) * sample->table_rows());
  }
  for (const TrialGauge& gauge : trials_) {
    sample = sample_of(*gauge.table.relation, context);
    const auto outcome = Trial(gauge.table, *sample, parameters, context).count({&gauge.condition, 1});
    if (!outcome) return std::nullopt;
    reading[next++] = class_of(outcome->share() * sample->table_rows());
  }
  return reading;
} catch (const SqlError& error) {
  rethrow_if_interruption(error);
  return std::nullopt;
}

}  // namespace pgwisp::plan
