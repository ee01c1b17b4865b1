#pragma once

#include "types/geometry/shapes.h"

/// Where lines, segments and boxes meet, and where they come nearest.
namespace pgwisp::geometry {

/// The slope of the lines at right angles to it.
Real normal_slope(Segment segment);

/// Nothing if they are parallel, or end before they meet.
std::optional<Point> crossing(Line one, Line other);
std::optional<Point> crossing(Segment segment, Line line);
std::optional<Point> crossing(Segment one, Segment other);
/// A box includes its inside.
bool meets(Box box, Segment segment);
bool meets(Box box, Line line);

/// A point of one shape, and how far it is from another. The distance is NaN if there is no such point.
struct Nearest {
  Point point;
  Real distance;
};

Nearest nearest(Line on, Point to);
Nearest nearest(Segment on, Point to);
Nearest nearest(Segment on, Line to);
Nearest nearest(Segment on, Segment to);
Nearest nearest(Box on, Point to);
Nearest nearest(Box on, Segment to);

}  // namespace pgwisp::geometry
