#include "storage/statistics/distribution.h"

#include <algorithm>

#include "runtime/interrupts.h"

namespace pgwisp::storage {

// This is the estimator that Haas and Stokes call Duj1.
double estimate_distinct(std::size_t sampled, std::size_t seen, std::size_t singles, double population) {
  if (sampled == 0) return 0;
  const auto size = static_cast<double>(sampled);
  const double unseen_share = std::max(0.0, 1 - size / std::max(1.0, population));
  return static_cast<double>(seen) / (1 - unseen_share * static_cast<double>(singles) / size);
}

Spread Spread::of(std::vector<std::uint64_t> hashes, std::size_t sampled, double table_rows) {
  if (sampled == 0) return {};
  std::ranges::sort(hashes);
  std::size_t seen = 0;
  std::size_t singles = 0;
  std::size_t longest = 0;
  for (std::size_t first = 0, end = 0; first < hashes.size(); first = end) {
    while (end < hashes.size() && hashes[end] == hashes[first]) ++end;
    ++seen;
    singles += end - first == 1 ? 1 : 0;
    longest = std::max(longest, end - first);
  }
  const double known_share = static_cast<double>(hashes.size()) / static_cast<double>(sampled);
  return {estimate_distinct(hashes.size(), seen, singles, table_rows * known_share), 1 - known_share,
          longest < fewest_telling_rows ? 0 : static_cast<double>(longest) / static_cast<double>(sampled)};
}

Distribution::Distribution(std::vector<Datum> values, const TypeOps& ops, const Collation* collation)
    : ops_(ops), collation_(collation), size_(values.size()) {
  std::erase_if(values, [](Datum value) { return value.is_null(); });
  std::ranges::stable_sort(values, [&](Datum left, Datum right) {
    check_interrupts();
    return ops.compare(left, right, collation) < 0;
  });
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (groups_.empty() || ops.compare(groups_.back().value, values[index], collation) != 0)
      groups_.push_back({values[index], 0, index});
    ++groups_.back().rows;
  }
}

std::size_t Distribution::place_of(Datum value) const {
  const auto is_smaller = [&](const Group& group) { return ops_.compare(group.value, value, collation_) < 0; };
  return std::ranges::partition_point(groups_, is_smaller) - groups_.begin();
}

std::size_t Distribution::rows_equal_to(Datum value) const {
  const std::size_t place = place_of(value);
  return place < groups_.size() && ops_.compare(groups_[place].value, value, collation_) == 0 ? groups_[place].rows : 0;
}

std::size_t Distribution::rows_below(Datum value, bool or_equal) const {
  const std::size_t place = place_of(value);
  if (place == groups_.size()) return known_rows();
  const Group& group = groups_[place];
  return group.rows_before + (or_equal && ops_.compare(group.value, value, collation_) == 0 ? group.rows : 0);
}

std::size_t Distribution::rows_between(ValueBound lower, ValueBound upper) const {
  const std::size_t first = lower.value.is_null() ? 0 : rows_below(lower.value, !lower.inclusive);
  const std::size_t end = upper.value.is_null() ? known_rows() : rows_below(upper.value, upper.inclusive);
  return end - std::min(first, end);
}

}  // namespace pgwisp::storage
