// The operator classes of the geometric types. An index knows a shape by its bounds.
#include "types/builtin.h"
#include "types/geometry/shapes.h"
#include "types/index_support.h"

namespace pgwisp::geometry {
namespace {

/// What must hold between the key's extent and the operand's along one axis.
enum Relation : std::uint8_t { any, before, ends_no_later, starts_no_earlier, after, meets, covers };

struct Search {
  Relation across;
  Relation up;
  Oid operand;

  constexpr int strategy() const { return static_cast<int>(operand << 8 | unsigned{across} << 4 | up); }
  static Search of(int strategy) {
    return {static_cast<Relation>(strategy >> 4 & 0xf), static_cast<Relation>(strategy & 0xf),
            static_cast<Oid>(strategy >> 8)};
  }
};

/// Along one axis. The ends may be anything: infinite, NaN, or for a negative radius in the wrong order.
BoxExtent extent_of(Oid type, Datum value, Axis axis) {
  if (type == Point::type_oid) return {(Point::from(value).*axis).value, (Point::from(value).*axis).value};
  if (type == Circle::type_oid) {
    const auto [center, radius] = Circle::from(value);
    return {(center.*axis).value - radius.value, (center.*axis).value + radius.value};
  }
  const Box box = type == Box::type_oid ? Box::from(value) : Polygon::from(value).bounds();
  return {box.least(axis).value, box.most(axis).value};
}

/// More than the tolerance and rounding can move the ends. Nothing if they cannot be relied on.
std::optional<double> slack_of(BoxExtent extent) {
  if (!std::isfinite(extent.low) || !std::isfinite(extent.high) || extent.low > extent.high) return std::nullopt;
  return 2 * roughly::tolerance + 1e-14 * std::max(std::abs(extent.low), std::abs(extent.high));
}

/// A NaN along one axis can change what an operator makes of the other.
bool is_ordinary(Oid type, Datum value) {
  return slack_of(extent_of(type, value, &Point::x)) && slack_of(extent_of(type, value, &Point::y));
}

void shape_box(Datum value, KeyType type, BoxExtent* box) {
  const bool is_bounded = is_ordinary(type.ops->representation, value);
  for (const Axis axis : {&Point::x, &Point::y}) {
    const BoxExtent extent = extent_of(type.ops->representation, value, axis);
    const double slack = slack_of(extent).value_or(0);
    *box++ = is_bounded ? BoxExtent{extent.low - slack, extent.high + slack} : BoxExtent{-HUGE_VAL, HUGE_VAL};
  }
}

BoxReach reach_for(Relation relation, BoxExtent operand) {
  const double slack = slack_of(operand).value_or(0);
  switch (relation) {
    case before: return {.down_to = operand.low + slack};
    case ends_no_later: return {.down_to = operand.high + slack};
    case starts_no_earlier: return {.up_to = operand.low - slack};
    case after: return {.up_to = operand.high - slack};
    case meets: return {operand.high + slack, operand.low - slack};
    case covers: return {operand.low + slack, operand.high - slack};
    default: return {};
  }
}

void shape_reach(int strategy, Datum operand, KeyType type, BoxReach* reach) {
  const Search search = Search::of(strategy);
  const Oid operand_type = search.operand != oid::none ? search.operand : type.ops->representation;
  if (!is_ordinary(operand_type, operand)) return;
  reach[0] = reach_for(search.across, extent_of(operand_type, operand, &Point::x));
  reach[1] = reach_for(search.up, extent_of(operand_type, operand, &Point::y));
}

constexpr SearchOperator sideways(std::string_view symbol, Relation across, Relation up) {
  return {symbol, Search{across, up, oid::none}.strategy(), 0.1};
}

constexpr SearchOperator nearby(std::string_view symbol, Relation both, Oid operand = oid::none) {
  return {symbol, Search{both, both, operand}.strategy(), SearchOperator::few, operand};
}

constexpr SearchOperator region_operators[] = {sideways("<<", before, any),
                                               sideways("&<", ends_no_later, any),
                                               sideways("&>", starts_no_earlier, any),
                                               sideways(">>", after, any),
                                               sideways("<<|", any, before),
                                               sideways("&<|", any, ends_no_later),
                                               sideways("|&>", any, starts_no_earlier),
                                               sideways("|>>", any, after),
                                               nearby("&&", meets),
                                               nearby("<@", meets),
                                               nearby("@>", covers),
                                               nearby("~=", covers)};
/// SP-GiST lacks the last two.
constexpr SearchOperator point_operators[] = {sideways("<<", before, any),
                                              sideways(">>", after, any),
                                              sideways("<<|", any, before),
                                              sideways("<^", any, before),
                                              sideways("|>>", any, after),
                                              sideways(">^", any, after),
                                              nearby("~=", covers),
                                              nearby("<@", meets, Box::type_oid),
                                              nearby("<@", meets, Polygon::type_oid),
                                              nearby("<@", meets, Circle::type_oid)};

constexpr BoxSupport support{2, shape_box, shape_reach};
constexpr SearchSupport region_search{.operators = region_operators, .boxes = &support};
constexpr SearchSupport point_search{.operators = point_operators, .boxes = &support};
constexpr SearchSupport partitioned_point_search{
    .operators = std::span(point_operators).first(std::size(point_operators) - 2), .boxes = &support};

constexpr BuiltinClass keeping_boxes(BuiltinClass operator_class) {
  operator_class.stored_type = Box::type_oid;
  return operator_class;
}

constexpr BuiltinClass classes[] = {
    BuiltinClass{10060, oid::gist_method, "box_ops", Box::type_oid, 2593}.searched_by(region_search),
    keeping_boxes({10061, oid::gist_method, "point_ops", Point::type_oid, 1029}).searched_by(point_search),
    keeping_boxes({10062, oid::gist_method, "poly_ops", Polygon::type_oid, 2594}).searched_by(region_search),
    keeping_boxes({10063, oid::gist_method, "circle_ops", Circle::type_oid, 2595}).searched_by(region_search),
    BuiltinClass{10083, oid::spgist_method, "box_ops", Box::type_oid, 5000}.searched_by(region_search),
    BuiltinClass{10084, oid::spgist_method, "quad_point_ops", Point::type_oid, 4015}.searched_by(
        partitioned_point_search),
    BuiltinClass{10085, oid::spgist_method, "kd_point_ops", Point::type_oid, 4016, "", false}.searched_by(
        partitioned_point_search),
    keeping_boxes({10087, oid::spgist_method, "poly_ops", Polygon::type_oid, 5008}).searched_by(region_search),
    {10163, oid::brin_method, "box_inclusion_ops", Box::type_oid, 4104},
};

}  // namespace

extern constinit const Module shape_classes_module{.classes = classes};

}  // namespace pgwisp::geometry
