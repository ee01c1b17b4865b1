#pragma once

#include "catalog/objects/statistics.h"

namespace pgwisp {
class StatementContext;
}

/// Sums up a sample as ANALYZE reports it. For a table that is read whole, the figures are PostgreSQL's.
namespace pgwisp::ddl {

/// The values of one column or expression, for each row of a sample in the table's order.
struct SampledValues {
  bound::ValueType type;
  std::vector<Datum> values;
  bool is_computed = false;
};

/// `target` is how many common values and parts of a histogram there may be. The sample has some rows.
catalog::ColumnStatistics summarize_column(const SampledValues& column, double table_rows, int target,
                                           StatementContext& context);
/// `elements` are the object's columns and then its expressions.
catalog::JointStatistics summarize_jointly(const catalog::StatisticsObject& object,
                                           std::span<const SampledValues> elements, double table_rows, int target,
                                           StatementContext& context);

}  // namespace pgwisp::ddl
