#include "types/geometry/define_shapes.h"

namespace pgwisp::geometry {
namespace {

Point make_point(Real x, Real y) { return {x, y}; }
bool differ(Point one, Point other) { return !coincide(one, other); }

template <auto Test, Axis Along>
bool compare_along(Point left, Point right) {
  return Test(left.*Along, right.*Along);
}

constexpr auto is_below = compare_along<roughly::less, &Point::y>;
constexpr auto is_above = compare_along<roughly::more, &Point::y>;
constexpr auto are_level = compare_along<roughly::equal, &Point::y>;
constexpr auto are_plumb = compare_along<roughly::equal, &Point::x>;

constexpr auto point_functions = builtins(
    shape_function<make_point>("point"), shape_function<add>("point_add").as_operator("+"),
    shape_function<subtract>("point_sub").as_operator("-"), shape_function<multiply>("point_mul").as_operator("*"),
    shape_function<divide>("point_div").as_operator("/"), function<distance>("point_distance").as_operator("<->"),
    function<slope>("slope"), function<coincide>("point_eq").as_operator("~="),
    function<differ>("point_ne").as_operator("<>"),
    function<compare_along<roughly::less, &Point::x>>("point_left").as_operator("<<"),
    function<compare_along<roughly::more, &Point::x>>("point_right").as_operator(">>"),
    function<is_below>("point_below").as_operator("<<| <^"), function<is_above>("point_above").as_operator("|>> >^"),
    function<are_level>("point_horiz").as_operator("?-"), function<are_level>("ishorizontal"),
    function<are_plumb>("point_vert").as_operator("?|"), function<are_plumb>("isvertical"));

Real width(Box box) { return box.high.x - box.low.x; }
Real height(Box box) { return box.high.y - box.low.y; }
Real area(Box box) { return width(box) * height(box); }
Point center(Box box) { return box.center(); }
Segment diagonal(Box box) { return {box.high, box.low}; }
Box box_at(Point point) { return {point, point}; }
Real distance_of_centers(Box one, Box other) { return distance(one.center(), other.center()); }

bool are_same(Box one, Box other) { return coincide(one.high, other.high) && coincide(one.low, other.low); }
bool overlap(Box one, Box other) { return one.overlaps(other); }
bool contains(Box outer, Box inner) { return outer.contains(inner); }
bool holds(Box box, Point point) { return box.holds(point); }
bool is_below_or_touches(Box lower, Box upper) { return roughly::at_most(lower.high.y, upper.low.y); }

template <auto Pick>
Point corner(Point one, Point other) {
  return {Pick(one.x, other.x), Pick(one.y, other.y)};
}

Box enclosing(Box one, Box other) {
  return {corner<greater>(one.high, other.high), corner<lesser>(one.low, other.low)};
}

std::optional<Box> common_part(Box one, Box other) {
  if (!one.overlaps(other)) return std::nullopt;
  return Box{corner<lesser>(one.high, other.high), corner<greater>(one.low, other.low)};
}

template <auto Move>
Box shifted(Box box, Point by) {
  return {Move(box.high, by), Move(box.low, by)};
}

template <auto Turn>
Box turned(Box box, Point by) {
  return Box::between(Turn(box.high, by), Turn(box.low, by));
}

constexpr auto box_functions = builtins(
    shape_function<Box::between>("box"), shape_function<box_at>("box").as_cast(CastContext::assignment),
    function<width>("width"), function<height>("height"), function<area>("area"), shape_function<center>("center"),
    shape_function<center>("box_center").as_operator("@@"),
    shape_function<center>("point").as_cast(CastContext::explicit_only), shape_function<diagonal>("diagonal"),
    shape_function<diagonal>("lseg").as_cast(CastContext::explicit_only),
    function<distance_of_centers>("box_distance").as_operator("<->"), function<are_same>("box_same").as_operator("~="),
    function<overlap>("box_overlap").as_operator("&& ?#"), function<contains>("box_contain").as_operator("@>"),
    swapped<contains>("box_contained").as_operator("<@"), function<holds>("box_contain_pt").as_operator("@>"),
    swapped<holds>("on_pb").as_operator("<@"), function<is_below_or_touches>("box_below_eq").as_operator("<^"),
    swapped<is_below_or_touches>("box_above_eq").as_operator(">^"), positions<"box_", Box>(),
    size_comparisons<"box_", Box, area>(),
    function<compare_sizes<Box, area, roughly::equal>>("box_eq").as_operator("="),
    shape_function<enclosing>("bound_box"), shape_function<common_part>("box_intersect").as_operator("#"),
    shape_function<shifted<add>>("box_add").as_operator("+"),
    shape_function<shifted<subtract>>("box_sub").as_operator("-"),
    shape_function<turned<multiply>>("box_mul").as_operator("*"),
    shape_function<turned<divide>>("box_div").as_operator("/"));

}  // namespace

extern constinit const Module point_module{.functions = point_functions};
extern constinit const Module box_module{.functions = box_functions};

}  // namespace pgwisp::geometry
