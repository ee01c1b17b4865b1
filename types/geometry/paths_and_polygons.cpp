#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/geometry/define_shapes.h"
#include "types/geometry/outlines.h"
#include "types/geometry/proximity.h"

namespace pgwisp::geometry {
namespace {

std::int32_t point_count(Path path) { return static_cast<std::int32_t>(path.size()); }
bool is_closed(Path path) { return path.is_closed; }
bool is_open(Path path) { return !path.is_closed; }
Path closed(Path path) { return {{path.bytes, true}}; }
Path opened(Path path) { return {{path.bytes, false}}; }

template <Comparison Which>
bool compare_counts(Path left, Path right) {
  return satisfies(Which, point_count(left) - point_count(right));
}

Real length(Path path) {
  Real total = 0;
  for (std::size_t index = 0; index < path.edge_count(); ++index) total = total + path.edge(index).length();
  return total;
}

std::optional<Real> area(Path path) {
  if (!path.is_closed) return std::nullopt;
  Real doubled = 0;
  for (std::size_t index = 1; index <= path.size(); ++index) {
    const auto [start, end] = path.edge(index % path.size());
    doubled = doubled + start.x * end.y - start.y * end.x;
  }
  return doubled.magnitude() / 2;
}

bool paths_cross(Path one, Path other) { return one.bounds().overlaps(other.bounds()) && edges_cross(one, other); }
std::optional<Real> distance_of_paths(Path one, Path other) { return distance_of_edges(one, other); }

Real distance_to_path(Point point, Path path) {
  std::optional<Real> least;
  for (std::size_t index = 0; index < path.edge_count(); ++index) {
    const Real gap = nearest(path.edge(index), point).distance;
    least = lesser(gap, least.value_or(gap));
  }
  return least.value_or(0);
}

/// A closed path includes its inside.
bool is_on_path(Point point, Path path) {
  if (path.is_closed) return encloses(path, point);
  for (std::size_t index = 0; index < path.edge_count(); ++index) {
    if (path.edge(index).holds(point)) return true;
  }
  return false;
}

void add_points(ChainBuilder& builder, const Chain& chain) {
  for (std::size_t index = 0; index < chain.size(); ++index) builder.add(chain[index]);
}

std::optional<Path> joined(Arena& arena, Path first, Path second) {
  if (first.is_closed || second.is_closed) return std::nullopt;
  ChainBuilder builder(arena, first.size() + second.size());
  add_points(builder, first);
  add_points(builder, second);
  return builder.path(false);
}

template <auto Move>
Path moved(Arena& arena, Path path, Point by) {
  ChainBuilder builder(arena, path.size());
  for (std::size_t index = 0; index < path.size(); ++index) builder.add(Move(path[index], by));
  return builder.path(path.is_closed);
}

constexpr auto path_functions = builtins(
    function<point_count>("path_npoints").as_operator("#"), function<point_count>("npoints"),
    function<is_closed>("isclosed"), function<is_open>("isopen"), function<closed>("pclose"), function<opened>("popen"),
    function<compare_counts<Comparison::equal>>("path_n_eq").as_operator("="),
    function<compare_counts<Comparison::less>>("path_n_lt").as_operator("<"),
    function<compare_counts<Comparison::less_equal>>("path_n_le").as_operator("<="),
    function<compare_counts<Comparison::greater>>("path_n_gt").as_operator(">"),
    function<compare_counts<Comparison::greater_equal>>("path_n_ge").as_operator(">="),
    function<length>("path_length").as_operator("@-@"), function<length>("length"), function<area>("area"),
    function<paths_cross>("path_inter").as_operator("?#"),
    function<distance_of_paths>("path_distance").as_operator("<->"),
    function<distance_to_path>("dist_ppath").as_operator("<->"),
    swapped<distance_to_path>("dist_pathp").as_operator("<->"), function<is_on_path>("on_ppath").as_operator("<@"),
    swapped<is_on_path>("path_contain_pt").as_operator("@>"), function<joined>("path_add").as_operator("+"),
    function<moved<add>>("path_add_pt").as_operator("+"), function<moved<subtract>>("path_sub_pt").as_operator("-"),
    function<moved<multiply>>("path_mul_pt").as_operator("*"), function<moved<divide>>("path_div_pt").as_operator("/"));

Polygon polygon_of_path(Arena& arena, Path path) {
  if (!path.is_closed) throw SqlError(SqlState::invalid_parameter_value, "open path cannot be converted to polygon");
  ChainBuilder builder(arena, path.size());
  add_points(builder, path);
  return builder.polygon();
}

Polygon polygon_of_box(Arena& arena, Box box) {
  ChainBuilder builder(arena, 4);
  for (const Point corner : {box.low, Point{box.low.x, box.high.y}, box.high, Point{box.high.x, box.low.y}})
    builder.add(corner);
  return builder.polygon();
}

Path outline_of(Polygon polygon) { return {polygon.outline()}; }
Box bounds_of(Polygon polygon) { return polygon.bounds(); }
std::int32_t corner_count(Polygon polygon) { return point_count(outline_of(polygon)); }

/// Around the mean of the corners, at their mean distance from it.
Circle circle_of(Polygon polygon) {
  const Chain corners = polygon.outline();
  const auto mean = [&](auto measure) {
    Real total = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) total = total + measure(corners.edge(index).end);
    return total / static_cast<double>(corners.size());
  };
  const Point center{mean([](Point corner) { return corner.x; }), mean([](Point corner) { return corner.y; })};
  return {center, mean([&](Point corner) { return distance(corner, center); })};
}

Point center_of(Polygon polygon) { return circle_of(polygon).center; }

/// Whether they have the same corners, from any start and in either direction.
bool are_same(Polygon one, Polygon other) {
  const Chain left = one.outline();
  const Chain right = other.outline();
  const std::size_t count = left.size();
  if (right.size() != count) return false;
  const auto matches = [&](std::size_t start, std::size_t step) {
    for (std::size_t index = 0; index < count; ++index) {
      check_interrupts();
      if (!coincide(left[index], right[(start + index * step) % count])) return false;
    }
    return true;
  };
  for (std::size_t start = 0; start < count; ++start) {
    if (matches(start, 1) || matches(start, count - 1)) return true;
  }
  return false;
}

bool holds(Polygon polygon, Point point) { return encloses(polygon.outline(), point); }

bool overlap(Polygon one, Polygon other) {
  return one.bounds().overlaps(other.bounds()) && (edges_cross(one.outline(), other.outline()) ||
                                                   holds(other, one.outline()[0]) || holds(one, other.outline()[0]));
}

bool contains(Polygon outer, Polygon inner) {
  if (!outer.bounds().contains(inner.bounds())) return false;
  const Chain edges = inner.outline();
  for (std::size_t index = 0; index < edges.edge_count(); ++index) {
    if (!encloses(outer.outline(), edges.edge(index))) return false;
  }
  return true;
}

std::optional<Real> distance_of_polygons(Polygon one, Polygon other) {
  return overlap(one, other) ? Real(0) : distance_of_edges(one.outline(), other.outline());
}

bool is_exactly_less(Real left, Real right) { return left.value < right.value; }
bool is_exactly_at_most(Real left, Real right) { return left.value <= right.value; }

constexpr auto polygon_functions = builtins(
    function<polygon_of_path>("polygon").as_cast(CastContext::assignment),
    function<polygon_of_box>("polygon").as_cast(CastContext::assignment),
    function<outline_of>("path").as_cast(CastContext::assignment),
    shape_function<bounds_of>("box").as_cast(CastContext::explicit_only),
    shape_function<circle_of>("circle").as_cast(CastContext::explicit_only),
    shape_function<center_of>("point").as_cast(CastContext::explicit_only),
    shape_function<center_of>("poly_center").as_operator("@@"), function<corner_count>("poly_npoints").as_operator("#"),
    function<corner_count>("npoints"), function<are_same>("poly_same").as_operator("~="),
    function<holds>("poly_contain_pt").as_operator("@>"), swapped<holds>("pt_contained_poly").as_operator("<@"),
    function<overlap>("poly_overlap").as_operator("&&"), function<contains>("poly_contain").as_operator("@>"),
    swapped<contains>("poly_contained").as_operator("<@"),
    function<distance_of_polygons>("poly_distance").as_operator("<->"),
    function<distance_to_polygon>("dist_ppoly").as_operator("<->"),
    swapped<distance_to_polygon>("dist_polyp").as_operator("<->"),
    positions<"poly_", Polygon, is_exactly_less, is_exactly_at_most>());

}  // namespace

extern constinit const Module path_module{.functions = path_functions};
extern constinit const Module polygon_module{.functions = polygon_functions};

}  // namespace pgwisp::geometry
