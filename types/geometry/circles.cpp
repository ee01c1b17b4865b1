#include <numbers>

#include "base/sql_error.h"
#include "types/geometry/define_shapes.h"
#include "types/geometry/outlines.h"

namespace pgwisp::geometry {
namespace {

Circle make_circle(Point center, Real radius) { return {center, radius}; }
Point center(Circle circle) { return circle.center; }
Real radius(Circle circle) { return circle.radius; }
Real diameter(Circle circle) { return circle.radius * 2; }
Real area(Circle circle) { return circle.radius * circle.radius * std::numbers::pi; }

Circle circle_around(Box box) { return {box.center(), distance(box.center(), box.high)}; }

Box box_inside(Circle circle) {
  const Real half_side = circle.radius / std::numbers::sqrt2;
  return {add(circle.center, {half_side, half_side}), subtract(circle.center, {half_side, half_side})};
}

/// The corners run clockwise from the leftmost.
Polygon polygon_inside(Arena& arena, std::int32_t corners, Circle circle) {
  if (roughly::zero(circle.radius))
    throw SqlError(SqlState::feature_not_supported, "cannot convert circle with radius zero to polygon");
  if (corners < 2) throw SqlError(SqlState::invalid_parameter_value, "must request at least 2 points");
  ChainBuilder builder(arena, corners);
  const double step = 2 * std::numbers::pi / corners;
  for (std::int32_t index = 0; index < corners; ++index) {
    const double angle = step * index;
    builder.add({circle.center.x - circle.radius * std::cos(angle), circle.center.y + circle.radius * std::sin(angle)});
  }
  return builder.polygon();
}

Polygon dodecagon_inside(Arena& arena, Circle circle) { return polygon_inside(arena, 12, circle); }

bool are_same(Circle one, Circle other) {
  return (one.radius == other.radius || roughly::equal(one.radius, other.radius)) && coincide(one.center, other.center);
}

bool overlap(Circle one, Circle other) {
  return roughly::at_most(distance(one.center, other.center), one.radius + other.radius);
}

bool contains(Circle outer, Circle inner) {
  return roughly::at_most(distance(outer.center, inner.center), outer.radius - inner.radius);
}

bool holds(Circle circle, Point point) { return distance(circle.center, point).value <= circle.radius.value; }

Real beyond(Real length, Real reach) { return greater(0, length - reach); }
Real gap_to_point(Circle circle, Point point) { return beyond(distance(point, circle.center), circle.radius); }

Real gap_to_circle(Circle one, Circle other) {
  return beyond(distance(one.center, other.center), one.radius + other.radius);
}

Real gap_to_polygon(Circle circle, Polygon polygon) {
  return beyond(distance_to_polygon(circle.center, polygon), circle.radius);
}

template <auto Move>
Circle shifted(Circle circle, Point by) {
  return {Move(circle.center, by), circle.radius};
}

Circle multiplied(Circle circle, Point by) {
  return {multiply(circle.center, by), circle.radius * hypotenuse(by.x, by.y)};
}

Circle divided(Circle circle, Point by) { return {divide(circle.center, by), circle.radius / hypotenuse(by.x, by.y)}; }

constexpr auto functions = builtins(
    shape_function<make_circle>("circle"), shape_function<center>("circle_center").as_operator("@@"),
    shape_function<center>("center"), shape_function<center>("point").as_cast(CastContext::explicit_only),
    function<radius>("radius"), function<diameter>("diameter"), function<area>("area"),
    shape_function<circle_around>("circle").as_cast(CastContext::explicit_only),
    shape_function<box_inside>("box").as_cast(CastContext::explicit_only), function<polygon_inside>("polygon"),
    function<dodecagon_inside>("polygon").as_cast(CastContext::explicit_only),
    function<are_same>("circle_same").as_operator("~="), function<overlap>("circle_overlap").as_operator("&&"),
    function<contains>("circle_contain").as_operator("@>"), swapped<contains>("circle_contained").as_operator("<@"),
    function<holds>("circle_contain_pt").as_operator("@>"), swapped<holds>("pt_contained_circle").as_operator("<@"),
    function<gap_to_circle>("circle_distance").as_operator("<->"),
    function<gap_to_point>("dist_cpoint").as_operator("<->"), swapped<gap_to_point>("dist_pc").as_operator("<->"),
    function<gap_to_polygon>("dist_cpoly").as_operator("<->"), swapped<gap_to_polygon>("dist_polyc").as_operator("<->"),
    positions<"circle_", Circle>(), size_comparisons<"circle_", Circle, area>(),
    function<compare_sizes<Circle, area, roughly::equal>>("circle_eq").as_operator("="),
    function<compare_sizes<Circle, area, roughly::unequal>>("circle_ne").as_operator("<>"),
    shape_function<shifted<add>>("circle_add_pt").as_operator("+"),
    shape_function<shifted<subtract>>("circle_sub_pt").as_operator("-"),
    shape_function<multiplied>("circle_mul_pt").as_operator("*"),
    shape_function<divided>("circle_div_pt").as_operator("/"));

}  // namespace

extern constinit const Module circle_module{.functions = functions};

}  // namespace pgwisp::geometry
