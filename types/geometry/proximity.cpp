#include "types/geometry/proximity.h"

#include <algorithm>
#include <array>
#include <span>

namespace pgwisp::geometry {
namespace {

std::array<Segment, 4> sides_of(const Box& box) {
  const Point upper_left{box.low.x, box.high.y};
  const Point lower_right{box.high.x, box.low.y};
  return {{{box.low, upper_left}, {box.high, upper_left}, {box.low, lower_right}, {box.high, lower_right}}};
}

/// Of equally near ones, the first stays.
void keep_nearer(Nearest& best, const Nearest& other) {
  if (other.distance < best.distance) best = other;
}

template <class Shape>
Nearest nearest_on_sides(const Box& box, const Shape& to) {
  const std::array<Segment, 4> sides = sides_of(box);
  Nearest best = nearest(sides[0], to);
  for (const Segment& side : std::span(sides).subspan(1)) keep_nearer(best, nearest(side, to));
  return best;
}

}  // namespace

Real normal_slope(Segment segment) {
  const auto [start, end] = segment;
  if (roughly::equal(start.x, end.x)) return 0;
  return roughly::equal(start.y, end.y) ? HUGE_VAL : (start.x - end.x) / (end.y - start.y);
}

std::optional<Point> crossing(Line one, Line other) {
  if (roughly::zero(one.b)) std::swap(one, other);
  if (roughly::zero(one.b) || roughly::equal(other.a, one.a * (other.b / one.b))) return std::nullopt;
  const Real x = (one.b * other.c - other.b * one.c) / (one.a * other.b - other.a * one.b);
  const Real y = -(one.a * x + one.c) / one.b;
  return Point{x.with_plain_zero(), y.with_plain_zero()};
}

std::optional<Point> crossing(Segment segment, Line line) {
  const std::optional<Point> point = crossing(Line::along(segment), line);
  if (!point || !segment.holds(*point)) return std::nullopt;
  // An end is given as it is, free of rounding.
  if (coincide(segment.start, *point)) return segment.start;
  return coincide(segment.end, *point) ? segment.end : point;
}

std::optional<Point> crossing(Segment one, Segment other) {
  const std::optional<Point> point = crossing(one, Line::along(other));
  return point && other.holds(*point) ? point : std::nullopt;
}

bool meets(Box box, Segment segment) {
  if (!Box::between(segment.start, segment.end).overlaps(box)) return false;
  return box.holds(segment.start) || box.holds(segment.end) ||
         std::ranges::any_of(sides_of(box), [&](Segment side) { return crossing(side, segment).has_value(); });
}

bool meets(Box box, Line line) {
  return std::ranges::any_of(sides_of(box), [&](Segment side) { return crossing(side, line).has_value(); });
}

Nearest nearest(Line on, Point to) {
  const Real normal = roughly::zero(on.a) ? HUGE_VAL : roughly::zero(on.b) ? 0 : on.b / on.a;
  const std::optional<Point> foot = crossing(Line::through(to, normal), on);
  return foot ? Nearest{*foot, distance(*foot, to)} : Nearest{to, std::nan("")};
}

Nearest nearest(Segment on, Point to) {
  const Point point = nearest(on, Line::through(to, normal_slope(on))).point;
  return {point, distance(point, to)};
}

Nearest nearest(Segment on, Line to) {
  if (const std::optional<Point> point = crossing(on, to)) return {*point, 0};
  const Real from_start = nearest(to, on.start).distance;
  const Real from_end = nearest(to, on.end).distance;
  return from_start.value < from_end.value ? Nearest{on.start, from_start} : Nearest{on.end, from_end};
}

Nearest nearest(Segment on, Segment to) {
  if (const std::optional<Point> point = crossing(on, to)) return {*point, 0};
  Nearest best = nearest(on, to.start);
  keep_nearer(best, nearest(on, to.end));
  for (const Point end : {on.start, on.end}) keep_nearer(best, {end, nearest(to, end).distance});
  return best;
}

Nearest nearest(Box on, Point to) { return on.holds(to) ? Nearest{to, 0} : nearest_on_sides(on, to); }

Nearest nearest(Box on, Segment to) {
  return meets(on, to) ? Nearest{nearest(to, on.center()).point, 0} : nearest_on_sides(on, to);
}

}  // namespace pgwisp::geometry
