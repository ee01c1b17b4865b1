#include "types/geometry/shapes.h"

#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp::geometry {

Point add(Point left, Point right) { return {left.x + right.x, left.y + right.y}; }
Point subtract(Point left, Point right) { return {left.x - right.x, left.y - right.y}; }

Point multiply(Point left, Point right) {
  return {left.x * right.x - left.y * right.y, left.x * right.y + left.y * right.x};
}

Point divide(Point left, Point right) {
  const Real norm = right.x * right.x + right.y * right.y;
  return {(left.x * right.x + left.y * right.y) / norm, (left.y * right.x - left.x * right.y) / norm};
}

Point midpoint(Point one, Point other) { return {(one.x + other.x) / 2, (one.y + other.y) / 2}; }
Real distance(Point one, Point other) { return hypotenuse(one.x - other.x, one.y - other.y); }

bool coincide(Point one, Point other) {
  return (roughly::equal(one.x, other.x) && roughly::equal(one.y, other.y)) || (one.x == other.x && one.y == other.y);
}

Real slope(Point one, Point other) {
  if (roughly::equal(one.x, other.x)) return HUGE_VAL;
  return roughly::equal(one.y, other.y) ? 0 : (one.y - other.y) / (one.x - other.x);
}

Line Line::through(Point point, Real slope) {
  if (std::isinf(slope.value)) return {-1, 0, point.x};
  if (slope == 0) return {0, -1, point.y};
  return {slope, -1, (point.y - slope * point.x).with_plain_zero()};
}

Box Box::between(Point one, Point other) {
  return {{greater(one.x, other.x), greater(one.y, other.y)}, {lesser(other.x, one.x), lesser(other.y, one.y)}};
}

bool Box::holds(Point point) const {
  return low.x.value <= point.x.value && point.x.value <= high.x.value && low.y.value <= point.y.value &&
         point.y.value <= high.y.value;
}

bool Box::contains(const Box& other) const {
  return roughly::at_most(low.x, other.low.x) && roughly::at_most(other.high.x, high.x) &&
         roughly::at_most(low.y, other.low.y) && roughly::at_most(other.high.y, high.y);
}

bool Box::overlaps(const Box& other) const {
  return roughly::at_most(low.x, other.high.x) && roughly::at_most(other.low.x, high.x) &&
         roughly::at_most(low.y, other.high.y) && roughly::at_most(other.low.y, high.y);
}

Segment Chain::edge(std::size_t index) const {
  check_interrupts();
  const std::size_t end = is_closed ? index : index + 1;
  return {(*this)[(end == 0 ? size() : end) - 1], (*this)[end]};
}

Box Chain::bounds() const {
  Box box{(*this)[0], (*this)[0]};
  for (std::size_t index = 1; index < size(); ++index) {
    check_interrupts();
    const Point point = (*this)[index];
    box.high = {greater(point.x, box.high.x), greater(point.y, box.high.y)};
    box.low = {lesser(point.x, box.low.x), lesser(point.y, box.low.y)};
  }
  return box;
}

ChainBuilder::ChainBuilder(Arena& arena, std::size_t count) {
  if (count > max_points) throw SqlError(SqlState::program_limit_exceeded, "too many points requested");
  start_ = arena.allocate(sizeof(Box) + count * sizeof(Point));
  cursor_ = start_ + sizeof(Box);
}

void ChainBuilder::add(Point point) {
  check_interrupts();
  cursor_ = store(cursor_, point);
}

Polygon ChainBuilder::polygon() const {
  store(start_, path(true).bounds());
  return {Datum::of_bytes({start_, cursor_})};
}

}  // namespace pgwisp::geometry
