// The functions of lines and segments, among themselves and with points and boxes.
#include "base/sql_error.h"
#include "types/geometry/define_shapes.h"
#include "types/geometry/proximity.h"

namespace pgwisp::geometry {
namespace {

template <class One, class Other>
std::optional<Point> intersection(One one, Other other) {
  return crossing(one, other);
}

template <class One, class Other>
bool intersect(One one, Other other) {
  return crossing(one, other).has_value();
}

template <class Shape>
bool meets_box(Shape shape, Box box) {
  return meets(box, shape);
}

template <class On, class To>
Real gap(On on, To to) {
  return nearest(on, to).distance;
}

/// The nearest point of a segment that meets the box might be out of range, and is not needed.
template <>
Real gap(Box on, Segment to) {
  return meets(on, to) ? 0 : nearest(on, to).distance;
}

template <class To, class On>
std::optional<Point> closest(To to, On on) {
  const Nearest found = nearest(on, to);
  return found.distance.is_nan() ? std::nullopt : std::optional(found.point);
}

template <class On, class To>
constexpr auto distances(std::string_view name, std::string_view swapped_name) {
  return builtins(function<gap<On, To>>(name).as_operator("<->"),
                  swapped<gap<On, To>>(swapped_name).as_operator("<->"));
}

Line make_line(Point one, Point other) {
  if (coincide(one, other))
    throw SqlError(SqlState::invalid_parameter_value, "invalid line specification: must be two distinct points");
  return Line::along({one, other});
}

bool is_horizontal_line(Line line) { return roughly::zero(line.a); }
bool is_vertical_line(Line line) { return roughly::zero(line.b); }
bool are_parallel_lines(Line one, Line other) { return !crossing(one, other); }
bool is_on_line(Point point, Line line) { return roughly::zero(line.a * point.x + line.b * point.y + line.c); }

bool are_perpendicular_lines(Line one, Line other) {
  if (is_horizontal_line(one)) return is_vertical_line(other);
  if (is_horizontal_line(other)) return is_vertical_line(one);
  return !is_vertical_line(one) && !is_vertical_line(other) && roughly::equal(one.a * other.a / (one.b * other.b), -1);
}

/// Whether one equation is a multiple of the other.
bool are_same_lines(Line one, Line other) {
  const auto has_nan = [](const Line& line) { return line.a.is_nan() || line.b.is_nan() || line.c.is_nan(); };
  if (has_nan(one) || has_nan(other)) return one.a == other.a && one.b == other.b && one.c == other.c;
  const Real factor = is_horizontal_line(other) ? one.b / other.b : one.a / other.a;
  return roughly::equal(one.a, factor * other.a) && roughly::equal(one.b, factor * other.b) &&
         roughly::equal(one.c, factor * other.c);
}

Real distance_of_lines(Line one, Line other) {
  if (crossing(one, other)) return 0;
  const auto counts = [](Real term) { return roughly::unequal(term, 0); };
  const Real factor = counts(one.a) && counts(other.a)   ? one.a / other.a
                      : counts(one.b) && counts(other.b) ? one.b / other.b
                                                         : 1;
  return (one.c - factor * other.c).magnitude() / hypotenuse(one.a, one.b);
}

constexpr auto line_functions = builtins(
    shape_function<make_line>("line"), function<is_horizontal_line>("line_horizontal").as_operator("?-"),
    function<is_horizontal_line>("ishorizontal"), function<is_vertical_line>("line_vertical").as_operator("?|"),
    function<is_vertical_line>("isvertical"), function<are_parallel_lines>("line_parallel").as_operator("?||"),
    function<are_parallel_lines>("isparallel"), function<are_perpendicular_lines>("line_perp").as_operator("?-|"),
    function<are_perpendicular_lines>("isperp"), function<are_same_lines>("line_eq").as_operator("="),
    function<distance_of_lines>("line_distance").as_operator("<->"),
    function<intersect<Line, Line>>("line_intersect").as_operator("?#"),
    shape_function<intersection<Line, Line>>("line_interpt").as_operator("#"),
    function<is_on_line>("on_pl").as_operator("<@"), function<meets_box<Line>>("inter_lb").as_operator("?#"),
    distances<Line, Point>("dist_lp", "dist_pl"), shape_function<closest<Point, Line>>("close_pl").as_operator("##"));

Segment make_segment(Point start, Point end) { return {start, end}; }
Real length(Segment segment) { return segment.length(); }
Point middle(Segment segment) { return midpoint(segment.start, segment.end); }
Real slope_of(Segment segment) { return slope(segment.start, segment.end); }

bool is_horizontal(Segment segment) { return roughly::equal(segment.start.y, segment.end.y); }
bool is_vertical(Segment segment) { return roughly::equal(segment.start.x, segment.end.x); }
bool are_parallel(Segment one, Segment other) { return roughly::equal(slope_of(one), slope_of(other)); }
bool are_perpendicular(Segment one, Segment other) { return roughly::equal(slope_of(one), normal_slope(other)); }
bool are_same(Segment one, Segment other) { return coincide(one.start, other.start) && coincide(one.end, other.end); }
bool differ(Segment one, Segment other) { return !are_same(one, other); }

bool is_on_segment(Point point, Segment segment) { return segment.holds(point); }
bool lies_on_line(Segment segment, Line line) {
  return is_on_line(segment.start, line) && is_on_line(segment.end, line);
}
bool lies_in_box(Segment segment, Box box) { return box.holds(segment.start) && box.holds(segment.end); }

/// No one point of a parallel segment is the closest.
std::optional<Point> closest_to_segment(Segment to, Segment on) {
  return slope_of(to).value == slope_of(on).value ? std::nullopt : closest(to, on);
}

std::optional<Point> closest_to_line(Line to, Segment on) {
  const Real line_slope = is_horizontal_line(to) ? 0 : is_vertical_line(to) ? HUGE_VAL : to.a / -to.b;
  return line_slope.value == slope_of(on).value ? std::nullopt : closest(to, on);
}

constexpr auto segment_functions =
    builtins(shape_function<make_segment>("lseg"), function<length>("lseg_length").as_operator("@-@"),
             function<length>("length"), shape_function<middle>("lseg_center").as_operator("@@"),
             shape_function<middle>("point").as_cast(CastContext::explicit_only),
             function<is_horizontal>("lseg_horizontal").as_operator("?-"), function<is_horizontal>("ishorizontal"),
             function<is_vertical>("lseg_vertical").as_operator("?|"), function<is_vertical>("isvertical"),
             function<are_parallel>("lseg_parallel").as_operator("?||"), function<are_parallel>("isparallel"),
             function<are_perpendicular>("lseg_perp").as_operator("?-|"), function<are_perpendicular>("isperp"),
             function<are_same>("lseg_eq").as_operator("="), function<differ>("lseg_ne").as_operator("<>"),
             size_comparisons<"lseg_", Segment, length>(), function<is_on_segment>("on_ps").as_operator("<@"),
             function<lies_on_line>("on_sl").as_operator("<@"), function<lies_in_box>("on_sb").as_operator("<@"),
             function<intersect<Segment, Segment>>("lseg_intersect").as_operator("?#"),
             function<intersect<Segment, Line>>("inter_sl").as_operator("?#"),
             function<meets_box<Segment>>("inter_sb").as_operator("?#"),
             shape_function<intersection<Segment, Segment>>("lseg_interpt").as_operator("#"),
             function<gap<Segment, Segment>>("lseg_distance").as_operator("<->"),
             distances<Segment, Point>("dist_sp", "dist_ps"), distances<Segment, Line>("dist_sl", "dist_ls"),
             distances<Box, Point>("dist_bp", "dist_pb"), distances<Box, Segment>("dist_bs", "dist_sb"),
             shape_function<closest<Point, Segment>>("close_ps").as_operator("##"),
             shape_function<closest<Point, Box>>("close_pb").as_operator("##"),
             shape_function<closest<Segment, Box>>("close_sb").as_operator("##"),
             shape_function<closest_to_segment>("close_lseg").as_operator("##"),
             shape_function<closest_to_line>("close_ls").as_operator("##"));

}  // namespace

extern constinit const Module line_module{.functions = line_functions};
extern constinit const Module segment_module{.functions = segment_functions};

}  // namespace pgwisp::geometry
