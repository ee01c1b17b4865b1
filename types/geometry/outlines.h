#pragma once

#include "types/geometry/shapes.h"

/// Tests and distances that walk the edges of paths and polygons. Those of two chains try every pair of edges.
namespace pgwisp::geometry {

/// Whether a closed chain winds around the point or passes through it.
bool encloses(const Chain& outline, Point point);
/// Whether no part of the segment is outside a closed chain.
bool encloses(const Chain& outline, Segment segment);
bool edges_cross(const Chain& one, const Chain& other);
/// Nothing if either has no edge.
std::optional<Real> distance_of_edges(const Chain& one, const Chain& other);
/// 0 for a point inside.
Real distance_to_polygon(Point point, Polygon polygon);

}  // namespace pgwisp::geometry
