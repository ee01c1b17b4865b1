#include "types/containers/range_algebra.h"

#include "base/sql_error.h"

namespace pgwisp::range_algebra {
namespace {

bool neither_empty(const Range& left, const Range& right) { return !left.empty && !right.empty; }

}  // namespace

int order(const Range& left, const Range& right) {
  if (!neither_empty(left, right)) return static_cast<int>(right.empty) - static_cast<int>(left.empty);
  const int by_start = left.compare(left.lower, right.lower);
  return by_start != 0 ? by_start : left.compare(left.upper, right.upper);
}

bool contains_value(const Range& range, Datum value) {
  const RangeBound point{value, true};
  return !range.empty && range.compare(range.lower, point) <= 0 && range.compare(point, range.upper) <= 0;
}

bool before(const Range& left, const Range& right) {
  return neither_empty(left, right) && left.compare(left.upper, right.lower) < 0;
}

bool after(const Range& later, const Range& earlier) { return before(earlier, later); }

bool ends_no_later(const Range& left, const Range& right) {
  return neither_empty(left, right) && left.compare(left.upper, right.upper) <= 0;
}

bool starts_no_earlier(const Range& left, const Range& right) {
  return neither_empty(left, right) && left.compare(left.lower, right.lower) >= 0;
}

bool contained(const Range& part, const Range& whole) {
  return part.empty || (starts_no_earlier(part, whole) && ends_no_later(part, whole));
}

bool contains(const Range& whole, const Range& part) { return contained(part, whole); }

bool overlaps(const Range& left, const Range& right) {
  return neither_empty(left, right) && !before(left, right) && !after(left, right);
}

bool meets(const Range& first, const Range& second) {
  return before(first, second) && first.between(first.upper.flipped(), second.lower.flipped()).empty;
}

bool adjacent(const Range& one, const Range& other) { return meets(one, other) || meets(other, one); }

Range merge(const Range& left, const Range& right) {
  if (!neither_empty(left, right)) return left.empty ? right : left;
  return left.between((starts_no_earlier(left, right) ? right : left).lower,
                      (ends_no_later(left, right) ? right : left).upper);
}

Range unite(const Range& left, const Range& right) {
  if (neither_empty(left, right) && !overlaps(left, right) && !adjacent(left, right)) {
    throw SqlError(SqlState::data_exception, "result of range union would not be contiguous");
  }
  return merge(left, right);
}

Range intersect(const Range& left, const Range& right) {
  if (!overlaps(left, right)) return left.emptied();
  return left.between((starts_no_earlier(left, right) ? left : right).lower,
                      (ends_no_later(left, right) ? left : right).upper);
}

Range subtract(const Range& left, const Range& right) {
  if (!overlaps(left, right)) return left;
  const bool keeps_start = !starts_no_earlier(left, right);
  const bool keeps_end = !ends_no_later(left, right);
  if (keeps_start && keeps_end) {
    throw SqlError(SqlState::data_exception, "result of range difference would not be contiguous");
  }
  if (keeps_start) return left.between(left.lower, right.lower.flipped());
  return keeps_end ? left.between(right.upper.flipped(), left.upper) : left.emptied();
}

}  // namespace pgwisp::range_algebra
