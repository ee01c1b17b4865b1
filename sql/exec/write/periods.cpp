#include "sql/exec/write/periods.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "types/containers/multirange.h"
#include "types/containers/range_algebra.h"

namespace pgwisp {

void KeyPeriod::add(Datum value) {
  const Multirange added = is_multirange_ ? Multirange::from(value) : Multirange::of_range(value);
  for (std::size_t place = 0; place < added.size(); ++place) {
    check_interrupts();
    Range range = added[place];
    const auto is_apart = [](const Range& left, const Range& right) {
      return range_algebra::before(left, right) && !range_algebra::adjacent(left, right);
    };
    const auto first = std::ranges::partition_point(ranges_, [&](const Range& own) { return is_apart(own, range); });
    auto last = first;
    for (; last != ranges_.end() && !is_apart(range, *last); ++last) {
      if (range.compare(last->lower, range.lower) < 0) range.lower = last->lower;
      if (range.compare(last->upper, range.upper) > 0) range.upper = last->upper;
    }
    ranges_.insert(ranges_.erase(first, last), range);
  }
}

KeyPeriod KeyPeriod::common_part(const KeyPeriod& other) const {
  KeyPeriod common(is_multirange_);
  auto left = ranges_.begin();
  auto right = other.ranges_.begin();
  while (left != ranges_.end() && right != other.ranges_.end()) {
    check_interrupts();
    const bool left_ends_first = left->compare(left->upper, right->upper) < 0;
    if (range_algebra::overlaps(*left, *right)) {
      Range& part = common.ranges_.emplace_back(left_ends_first ? *left : *right);
      part.lower = left->compare(left->lower, right->lower) > 0 ? left->lower : right->lower;
    }
    ++(left_ends_first ? left : right);
  }
  return common;
}

bool KeyPeriod::contains(const KeyPeriod& other) const {
  return std::ranges::all_of(other.ranges_, [&](const Range& part) {
    const auto found =
        std::ranges::partition_point(ranges_, [&](const Range& own) { return range_algebra::before(own, part); });
    return found != ranges_.end() && range_algebra::contains(*found, part);
  });
}

}  // namespace pgwisp
