#pragma once

#include <array>

#include "catalog/bound/expression.h"
#include "storage/statistics/sample.h"

namespace pgwisp {
class StatementContext;
}
namespace pgwisp::catalog {
struct Relation;
}

namespace pgwisp::plan {

/// A comparison of a column with values that no row decides. Its share can be looked up rather than tried, which is
/// quick enough to be done for each run.
struct ColumnTest {
  enum Kind : std::uint8_t { equality, list, range };

  Kind kind = equality;
  int column = 0;
  Oid collation = oid::none;
  /// `<>` or NOT IN.
  bool is_negated = false;
  /// The value or the array; or the lower and the upper end, of which one may be null. They have the column's order.
  std::array<bound::ExprPtr, 2> operands;
  std::array<bool, 2> inclusive{true, true};
  /// No value is common, so only the length of a list matters.
  bool is_even = false;
};

/// Tells the share of a table's rows that pass a test. It holds nothing of one database.
class ColumnMeasure {
 public:
  /// `has_own_rows`: the sample will be of the relation's own store, so that its indexes can be asked too.
  ColumnMeasure(const ColumnTest& test, const catalog::Relation& relation, bool has_own_rows,
                StatementContext& context);

  /// `values` are those of the test's operands, with NULL for an absent one.
  double share(const storage::Sample& sample, std::span<const Datum, 2> values, StatementContext& context) const;

 private:
  double share_between(const storage::Sample& sample, storage::ValueBound lower, storage::ValueBound upper,
                       StatementContext& context) const;
  double share_equal_to(const storage::Sample& sample, Datum value, StatementContext& context) const;
  double share_among(const storage::Sample& sample, Datum array, StatementContext& context) const;

  ColumnTest test_;
  storage::SampledColumn column_;
  /// One that begins with the column and has all rows.
  storage::StoreId index_ = storage::no_store;
};

}  // namespace pgwisp::plan
