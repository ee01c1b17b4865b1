#pragma once

#include "base/arena.h"
#include "base/byte_order.h"
#include "types/geometry/real.h"

/// The values of the geometric types. Each is stored as the bytes of its coordinates.
namespace pgwisp::geometry {

/// A value of any type but path and polygon.
template <class Shape>
Datum stored(Arena& arena, const Shape& shape) {
  return Datum::of_bytes(arena.copy({reinterpret_cast<const char*>(&shape), sizeof shape}));
}

struct Point {
  static constexpr Oid type_oid = 600;
  Real x;
  Real y;

  static Point from(Datum value) { return load<Point>(value.bytes().data()); }
};

/// `&Point::x` or `&Point::y`.
using Axis = Real Point::*;

/// Points compute as complex numbers, so a product scales and rotates.
Point add(Point left, Point right);
Point subtract(Point left, Point right);
Point multiply(Point left, Point right);
Point divide(Point left, Point right);
Point midpoint(Point one, Point other);
Real distance(Point one, Point other);
/// Within the tolerance; or exactly, if either has a NaN.
bool coincide(Point one, Point other);
/// Infinite if one is above the other.
Real slope(Point one, Point other);

struct Segment {
  static constexpr Oid type_oid = 601;
  Point start;
  Point end;

  static Segment from(Datum value) { return load<Segment>(value.bytes().data()); }

  Real length() const { return distance(start, end); }
  bool holds(Point point) const { return roughly::equal(distance(point, start) + distance(point, end), length()); }
};

/// The points where ax + by + c = 0.
struct Line {
  static constexpr Oid type_oid = 628;
  Real a;
  Real b;
  Real c;

  static Line from(Datum value) { return load<Line>(value.bytes().data()); }
  static Line through(Point point, Real slope);
  static Line along(Segment segment) { return through(segment.start, slope(segment.start, segment.end)); }
};

struct Box {
  static constexpr Oid type_oid = 603;
  Point high;
  Point low;

  static Box from(Datum value) { return load<Box>(value.bytes().data()); }
  /// From any two opposite corners.
  static Box between(Point one, Point other);

  Real least(Axis axis) const { return low.*axis; }
  Real most(Axis axis) const { return high.*axis; }
  Point center() const { return midpoint(high, low); }
  /// Exactly, unlike the two below.
  bool holds(Point point) const;
  bool contains(const Box& other) const;
  bool overlaps(const Box& other) const;
};

struct Circle {
  static constexpr Oid type_oid = 718;
  Point center;
  /// The function `circle` lets it be negative.
  Real radius;

  static Circle from(Datum value) { return load<Circle>(value.bytes().data()); }

  Real least(Axis axis) const { return center.*axis - radius; }
  Real most(Axis axis) const { return center.*axis + radius; }
};

inline constexpr std::size_t max_points = 67'108'861;

/// A view of one or more points, each joined to the next, and if `is_closed` the last to the first.
struct Chain {
  std::string_view bytes;
  bool is_closed;

  std::size_t size() const { return bytes.size() / sizeof(Point); }
  Point operator[](std::size_t index) const { return load<Point>(bytes.data() + index * sizeof(Point)); }
  std::size_t edge_count() const { return is_closed ? size() : size() - 1; }
  /// The closing edge, if there is one, comes first. Checks for interrupts.
  Segment edge(std::size_t index) const;
  Box bounds() const;
};

struct Path : Chain {
  static constexpr Oid type_oid = 602;

  static Path from(Datum value) { return {{value.bytes(), value.extra() != 0}}; }
  Datum to_datum() const { return Datum::of_bytes(bytes, is_closed ? 1 : 0); }
};

/// Its bounds are stored before its points.
struct Polygon {
  static constexpr Oid type_oid = 604;
  Datum datum;

  static Polygon from(Datum value) { return {value}; }
  Datum to_datum() const { return datum; }
  Box bounds() const { return Box::from(datum); }
  Chain outline() const { return {datum.bytes().substr(sizeof(Box)), true}; }
  Real least(Axis axis) const { return bounds().least(axis); }
  Real most(Axis axis) const { return bounds().most(axis); }
};

/// Makes a path or a polygon in an arena. Exactly `count` points must be added; too many raise 54000.
class ChainBuilder {
 public:
  ChainBuilder(Arena& arena, std::size_t count);

  void add(Point point);
  Path path(bool is_closed) const { return {{{start_ + sizeof(Box), cursor_}, is_closed}}; }
  Polygon polygon() const;

 private:
  char* start_;
  char* cursor_;
};

}  // namespace pgwisp::geometry
