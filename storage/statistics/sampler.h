#pragma once

#include <memory>
#include <optional>

#include "storage/stamp.h"
#include "storage/statistics/sample.h"

namespace pgwisp::storage {

class Database;
class Table;

/// Where a table keeps its sample. Its forks share the slot until they have changed too much, so one sample serves
/// them all, whichever takes it.
class SampleSlot {
 public:
  SampleSlot(std::int64_t changes, std::size_t rows) : changes_(changes), rows_(static_cast<std::int64_t>(rows)) {}

  /// Whether a table whose `Table::changes` is this has changed in no more than a fifth of its rows.
  bool serves(std::int64_t changes) const {
    return (changes < changes_ ? changes_ - changes : changes - changes_) * 5 <= rows_;
  }
  std::shared_ptr<const Sample> sample() const;
  void fill(std::shared_ptr<const Sample> sample);

 private:
  const std::int64_t changes_;
  const std::int64_t rows_;
  mutable Latch<LatchRank::leaf> latch_;
  std::shared_ptr<const Sample> sample_ PGWISP_GUARDED_BY(latch_);
};

/// Finds out about the rows of one table. It needs no lock, and takes a table that is gone for an empty one.
/// The same rows always give the same sample.
class Sampler {
 public:
  Sampler(const Database& database, StoreId table) : database_(database), table_(table) {}

  /// How many rows to draw from a table. Growing with the root of its size, that finds as many repeats in any.
  static std::size_t sample_size(std::size_t table_rows);

  /// Null if there is none that is fresh.
  std::shared_ptr<const Sample> kept_sample() const;
  /// Draws a sample, and keeps it. If it `replaces` a fresh one, forks go on with that.
  std::shared_ptr<const Sample> take_sample(std::vector<Oid> types, bool replaces) const;
  /// Appends each row with this chance, in the table's order. With no `visibility`, the work of running transactions
  /// counts as done.
  void draw(double chance, std::vector<StoredValues>& rows, const Visibility* visibility = nullptr) const;

 private:
  const Database& database_;
  StoreId table_;
};

void shuffle(std::vector<StoredValues>& rows);

/// About how many versions have a value in the range, by an index whose first key is the column; none if the index
/// does not keep them in that order. It needs no lock.
std::optional<double> count_in_index(const Database& database, StoreId index, const SampledColumn& column,
                                     ValueBound lower, ValueBound upper);

}  // namespace pgwisp::storage
