// The earthdistance extension: distances on a spherical Earth, between points of longitude and latitude in miles, or
// between cubes in metres.
#include <algorithm>
#include <numbers>

#include "types/define.h"
#include "types/extension.h"
#include "types/geometry/shapes.h"

namespace pgwisp {
namespace {

double miles_between(geometry::Point one, geometry::Point other) {
  constexpr double earth_radius = 3958.747716;
  constexpr double full_turn = 2 * std::numbers::pi;
  const auto angle = [](geometry::Real degrees) { return degrees.value / 360 * full_turn; };
  const double east = std::abs(angle(one.x) - angle(other.x));
  const double across = std::sin((east > std::numbers::pi ? full_turn - east : east) / 2);
  const double up = std::sin(std::abs(angle(one.y) - angle(other.y)) / 2);
  const double haversine = up * up + std::cos(angle(one.y)) * std::cos(angle(other.y)) * across * across;
  return 2 * earth_radius * std::asin(std::min(std::sqrt(haversine), 1.0));
}

/// A place is a point in space, with the Earth's centre at the origin. All this is SQL because users may replace
/// `earth()`, to measure in another unit. The bodies are bound as they are made, so they need no search path later.
constexpr std::string_view script = R"(
CREATE FUNCTION earth() RETURNS float8 IMMUTABLE PARALLEL SAFE RETURN 6378168::float8;

CREATE DOMAIN earth AS cube
  CONSTRAINT not_point CHECK (cube_is_point(VALUE))
  CONSTRAINT not_3d CHECK (cube_dim(VALUE) <= 3)
  CONSTRAINT on_surface CHECK (abs(cube_distance(VALUE, '(0)') / earth() - 1::float8) < '1e-6');

CREATE FUNCTION sec_to_gc(float8) RETURNS float8 IMMUTABLE STRICT PARALLEL SAFE
  RETURN 2 * earth() * asin(least(greatest($1, 0) / (2 * earth()), 1));

CREATE FUNCTION gc_to_sec(float8) RETURNS float8 IMMUTABLE STRICT PARALLEL SAFE
  RETURN 2 * earth() * sin(least(greatest($1, 0) / (2 * earth()), pi() / 2));

CREATE FUNCTION ll_to_earth(float8, float8) RETURNS earth IMMUTABLE STRICT PARALLEL SAFE
  RETURN cube(ARRAY[earth() * cos(radians($1)) * cos(radians($2)), earth() * cos(radians($1)) * sin(radians($2)),
                    earth() * sin(radians($1))])::earth;

CREATE FUNCTION latitude(earth) RETURNS float8 IMMUTABLE STRICT PARALLEL SAFE
  RETURN degrees(asin(least(greatest(cube_ll_coord($1, 3) / earth(), -1), 1)));

CREATE FUNCTION longitude(earth) RETURNS float8 IMMUTABLE STRICT PARALLEL SAFE
  RETURN degrees(atan2(cube_ll_coord($1, 2), cube_ll_coord($1, 1)));

CREATE FUNCTION earth_distance(earth, earth) RETURNS float8 IMMUTABLE STRICT PARALLEL SAFE
  RETURN sec_to_gc(cube_distance($1, $2));

CREATE FUNCTION earth_box(earth, float8) RETURNS cube IMMUTABLE STRICT PARALLEL SAFE
  RETURN cube_enlarge($1, gc_to_sec($2), 3);
)";

constexpr auto functions = builtins(function<miles_between>("geo_distance").as_operator("<@>").commuted_by("<@>"));
constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.1"};
constexpr LaterVersion later_versions[] = {{"1.2", since(16)}};
constexpr std::string_view required[] = {"cube"};

}  // namespace

extern constinit const ExtensionDescriptor earthdistance_extension{
    .name = "earthdistance",
    .comment = "calculate great-circle distances on the surface of the Earth",
    .versions = versions,
    .modules = modules,
    .required_extensions = required,
    .script = script,
    .later_versions = later_versions};

}  // namespace pgwisp
