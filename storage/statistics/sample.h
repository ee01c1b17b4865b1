#pragma once

#include <list>
#include <map>

#include "runtime/latch.h"
#include "storage/rows/stored_row.h"
#include "storage/statistics/distribution.h"

namespace pgwisp::storage {

/// How to read and compare one column of stored rows. `ops` and `collation` must last as long as the server.
struct SampledColumn {
  int position = 0;
  const TypeOps* ops = nullptr;
  const Collation* collation = nullptr;
  /// The value for rows too short to have that position.
  Datum missing = Datum::null();
};

/// The value of a stored row.
inline Datum value_at(const StoredValues& row, int position, Datum missing) {
  return position < static_cast<int>(StoredRow::of(row.get()).width) ? row.get()[position] : missing;
}

/// Some rows of a table, in random order, and what has been worked out from them so far. Any thread may use it.
class Sample {
 public:
  /// `types` are those of the columns when the rows were drawn. Whoever has others in mind must not read them.
  Sample(std::vector<StoredValues> rows, std::size_t table_rows, std::vector<Oid> types);

  std::span<const StoredValues> rows() const { return rows_; }
  std::span<const Oid> types() const { return types_; }
  double table_rows() const { return table_rows_; }
  bool is_whole_table() const { return static_cast<double>(rows_.size()) >= table_rows_; }

  /// Each type must have a hash function.
  Spread spread(std::span<const SampledColumn> columns) const;
  /// The type must have an order. The result lasts as long as the sample.
  const Distribution& distribution(const SampledColumn& column) const;

 private:
  struct SortedColumn {
    SampledColumn column;
    OwnedDatum missing;
    std::unique_ptr<Distribution> values;
  };

  const Distribution* find_distribution(const SampledColumn& column) const;

  std::vector<StoredValues> rows_;
  double table_rows_;
  std::vector<Oid> types_;
  mutable Latch<LatchRank::leaf> latch_;
  /// By the columns' positions.
  mutable std::map<std::vector<int>, Spread> spreads_ PGWISP_GUARDED_BY(latch_);
  mutable std::list<SortedColumn> sorted_ PGWISP_GUARDED_BY(latch_);
};

}  // namespace pgwisp::storage
