#include "types/geometry/outlines.h"

#include "runtime/interrupts.h"
#include "types/geometry/proximity.h"

namespace pgwisp::geometry {
namespace {

/// How an edge crosses the positive x axis: 2 upwards and -2 downwards, or half of that if it only starts or ends
/// there. Nothing if it passes through the origin.
std::optional<int> winding_of(Point from, Point to) {
  const bool starts_on_axis = roughly::zero(from.y);
  if (roughly::zero(to.y)) {
    if (roughly::zero(to.x)) return std::nullopt;
    const bool ends_right = roughly::more(to.x, 0);
    if (!starts_on_axis) return !ends_right ? 0 : roughly::less(from.y, 0) ? 1 : -1;
    const bool keeps_side = ends_right ? roughly::more(from.x, 0) : roughly::less(from.x, 0);
    return keeps_side ? std::optional(0) : std::nullopt;
  }
  const int direction = roughly::more(to.y, 0) ? 1 : -1;
  const auto points_that_way = [&](Real number) { return roughly::more(number.value * direction, 0); };
  if (starts_on_axis) return roughly::less(from.x, 0) ? 0 : direction;
  if (points_that_way(from.y)) return 0;
  if (roughly::at_least(to.x, 0) && roughly::more(from.x, 0)) return 2 * direction;
  if (roughly::less(to.x, 0) && roughly::at_most(from.x, 0)) return 0;
  const Real turn = (to.x - from.x) * to.y - (to.y - from.y) * to.x;
  if (roughly::zero(turn)) return std::nullopt;
  return points_that_way(turn) ? 0 : 2 * direction;
}

/// Of a segment that starts on an edge: the end of the edge where it leaves, if it runs along the edge that far.
std::optional<Point> parting_corner(Segment segment, Segment edge) {
  const bool starts_at_start = coincide(segment.start, edge.start);
  if (!starts_at_start && segment.holds(edge.start)) return edge.start;
  if ((starts_at_start || !coincide(segment.start, edge.end)) && segment.holds(edge.end)) return edge.end;
  return std::nullopt;
}

/// Cuts the segment where the edges from `first_edge` on meet it. A piece that none cuts is wherever its middle is.
bool encloses_piece(const Chain& outline, Segment piece, std::size_t first_edge) {
  check_stack_depth();
  bool is_cut = false;
  for (std::size_t index = first_edge; index < outline.edge_count(); ++index) {
    const Segment edge = outline.edge(index);
    const bool touches_start = edge.holds(piece.start);
    const bool touches_end = edge.holds(piece.end);
    if (touches_start && touches_end) return true;
    if (touches_start || touches_end) {
      const Segment outward = touches_start ? piece : Segment{piece.end, piece.start};
      const std::optional<Point> corner = parting_corner(outward, edge);
      if (corner && !encloses_piece(outline, {outward.end, *corner}, index + 1)) return false;
    } else if (const std::optional<Point> cut = crossing(piece, edge)) {
      is_cut = true;
      if (!encloses_piece(outline, {piece.start, *cut}, index + 1) ||
          !encloses_piece(outline, {piece.end, *cut}, index + 1))
        return false;
    }
  }
  return is_cut || encloses(outline, midpoint(piece.start, piece.end));
}

}  // namespace

bool encloses(const Chain& outline, Point point) {
  std::int64_t total = 0;
  Point from = subtract(outline[0], point);
  for (std::size_t index = 1; index <= outline.size(); ++index) {
    check_interrupts();
    const Point to = subtract(outline[index == outline.size() ? 0 : index], point);
    const std::optional<int> winding = winding_of(std::exchange(from, to), to);
    if (!winding) return true;
    total += *winding;
  }
  return total != 0;
}

bool encloses(const Chain& outline, Segment segment) { return encloses_piece(outline, segment, 0); }

bool edges_cross(const Chain& one, const Chain& other) {
  for (std::size_t outer = 0; outer < one.edge_count(); ++outer) {
    const Segment edge = one.edge(outer);
    for (std::size_t inner = 0; inner < other.edge_count(); ++inner) {
      if (crossing(edge, other.edge(inner))) return true;
    }
  }
  return false;
}

std::optional<Real> distance_of_edges(const Chain& one, const Chain& other) {
  std::optional<Real> least;
  for (std::size_t outer = 0; outer < one.edge_count(); ++outer) {
    const Segment edge = one.edge(outer);
    for (std::size_t inner = 0; inner < other.edge_count(); ++inner) {
      const Real gap = nearest(edge, other.edge(inner)).distance;
      least = lesser(gap, least.value_or(gap));
    }
  }
  return least;
}

Real distance_to_polygon(Point point, Polygon polygon) {
  const Chain outline = polygon.outline();
  if (encloses(outline, point)) return 0;
  Real least = nearest(Segment{outline[0], outline[outline.size() - 1]}, point).distance;
  for (std::size_t index = 1; index < outline.edge_count(); ++index)
    least = lesser(nearest(outline.edge(index), point).distance, least);
  return least;
}

}  // namespace pgwisp::geometry
