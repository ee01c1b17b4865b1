#include "sql/plan/facts/column_test.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/facts/table_facts.h"
#include "storage/statistics/sampler.h"
#include "storage/transaction.h"
#include "types/containers/array.h"

namespace pgwisp::plan {
namespace {

/// Where the sample has fewer rows than this, an index knows better.
constexpr std::size_t fewest_rows_trusted = 12;
constexpr std::size_t most_elements_measured = 8;

double ratio(std::size_t part, std::size_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

ColumnMeasure::ColumnMeasure(const ColumnTest& test, const catalog::Relation& relation, bool has_own_rows,
                             StatementContext& context)
    : test_(test), column_(sampled_column(relation, test.column, test.collation, context)) {
  if (!has_own_rows) return;
  for (const Oid oid : relation.indexes) {
    const catalog::Relation& index = context.catalog().relation(oid);
    if (index.store == storage::no_store || !index.index.valid || index.index.predicate ||
        index.index.keys.front().column != test.column ||
        !storage::count_in_index(context.transaction().database(), index.store, column_, {}, {}))
      continue;
    index_ = index.store;
    return;
  }
}

double ColumnMeasure::share_between(const storage::Sample& sample, storage::ValueBound lower, storage::ValueBound upper,
                                    StatementContext& context) const {
  const storage::Distribution& values = sample.distribution(column_);
  const std::size_t found = values.rows_between(lower, upper);
  if (found >= fewest_rows_trusted || sample.is_whole_table()) return ratio(found, values.size());
  if (const auto count = storage::count_in_index(context.transaction().database(), index_, column_, lower, upper))
    return *count / sample.table_rows();
  if (found >= storage::fewest_telling_rows) return ratio(found, values.size());
  const double rare = std::max(0.5, static_cast<double>(found)) / static_cast<double>(values.size());
  if (test_.kind == ColumnTest::range || column_.ops->hash == nullptr) return rare;
  return std::min(rare, 1 / std::max(1.0, sample.spread({&column_, 1}).distinct));
}

double ColumnMeasure::share_equal_to(const storage::Sample& sample, Datum value, StatementContext& context) const {
  return value.is_null() ? 0 : share_between(sample, {value}, {value}, context);
}

double ColumnMeasure::share_among(const storage::Sample& sample, Datum array, StatementContext& context) const {
  if (array.is_null()) return 0;
  const Array elements(array);
  if (test_.is_even && column_.ops->hash != nullptr)
    return static_cast<double>(elements.size()) / std::max(1.0, sample.spread({&column_, 1}).distinct);
  const std::size_t measured = std::min<std::size_t>(elements.size(), most_elements_measured);
  double total = 0;
  for (std::size_t index = 0; index < measured; ++index)
    total += share_equal_to(sample, elements[index * elements.size() / measured], context);
  return measured == 0 ? 0 : total * ratio(elements.size(), measured);
}

double ColumnMeasure::share(const storage::Sample& sample, std::span<const Datum, 2> values,
                            StatementContext& context) const {
  if (sample.rows().empty()) return 1;
  double share = 0;
  if (test_.kind == ColumnTest::equality) {
    share = share_equal_to(sample, values[0], context);
  } else if (test_.kind == ColumnTest::list) {
    share = share_among(sample, values[0], context);
  } else if ((!test_.operands[0] || !values[0].is_null()) && (!test_.operands[1] || !values[1].is_null())) {
    share = share_between(sample, {values[0], test_.inclusive[0]}, {values[1], test_.inclusive[1]}, context);
  }
  if (test_.is_negated) {
    const storage::Distribution& all = sample.distribution(column_);
    share = std::max(ratio(all.known_rows(), all.size()) - share, 0.5 / static_cast<double>(all.size()));
  }
  return std::clamp(share, 0.5 / sample.table_rows(), 1.0);
}

}  // namespace pgwisp::plan
