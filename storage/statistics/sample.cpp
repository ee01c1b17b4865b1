#include "storage/statistics/sample.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "types/hash.h"

namespace pgwisp::storage {
namespace {

/// A wide table has more sets of columns than are worth keeping.
constexpr std::size_t most_kept_spreads = 4096;

}  // namespace

Sample::Sample(std::vector<StoredValues> rows, std::size_t table_rows, std::vector<Oid> types)
    : rows_(std::move(rows)),
      table_rows_(static_cast<double>(std::max(table_rows, rows_.size()))),
      types_(std::move(types)) {}

Spread Sample::spread(std::span<const SampledColumn> columns) const {
  std::vector<int> positions(columns.size());
  std::ranges::transform(columns, positions.begin(), &SampledColumn::position);
  {
    const Hold hold(latch_);
    if (const auto found = spreads_.find(positions); found != spreads_.end()) return found->second;
  }
  std::vector<std::uint64_t> hashes;
  hashes.reserve(rows_.size());
  for (const StoredValues& row : rows_) {
    check_interrupts();
    std::uint64_t hash = 0;
    const auto add = [&](const SampledColumn& column) {
      const Datum value = value_at(row, column.position, column.missing);
      if (!value.is_null()) hash = hash_combine(hash, column.ops->hash(value, column.collation));
      return !value.is_null();
    };
    if (std::ranges::all_of(columns, add)) hashes.push_back(hash);
  }
  const Spread spread = Spread::of(std::move(hashes), rows_.size(), table_rows_);
  const Hold hold(latch_);
  if (spreads_.size() < most_kept_spreads) spreads_.emplace(std::move(positions), spread);
  return spread;
}

const Distribution* Sample::find_distribution(const SampledColumn& column) const {
  const Hold hold(latch_);
  for (const SortedColumn& sorted : sorted_) {
    const SampledColumn& kept = sorted.column;
    if (kept.position == column.position && kept.ops == column.ops && kept.collation == column.collation &&
        sorted.missing.get().identical(column.missing))
      return sorted.values.get();
  }
  return nullptr;
}

const Distribution& Sample::distribution(const SampledColumn& column) const {
  if (const Distribution* found = find_distribution(column)) return *found;
  // The values may borrow from `missing`, which a list never moves.
  std::list<SortedColumn> added(1);
  SortedColumn& sorted = added.front();
  sorted.column = {column.position, column.ops, column.collation};
  sorted.missing.assign(column.missing);
  std::vector<Datum> values(rows_.size());
  std::ranges::transform(rows_, values.begin(),
                         [&](const StoredValues& row) { return value_at(row, column.position, sorted.missing.get()); });
  sorted.values = std::make_unique<Distribution>(std::move(values), *column.ops, column.collation);
  const Hold hold(latch_);
  sorted_.splice(sorted_.end(), added);
  return *sorted.values;
}

}  // namespace pgwisp::storage
