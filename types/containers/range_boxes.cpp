#include "types/containers/index_search.h"
#include "types/containers/range.h"
#include "types/scalar_search.h"

namespace pgwisp {
namespace {

enum RangeStrategy : int {
  before = 1,
  ends_no_later,
  overlaps,
  starts_no_earlier,
  after,
  adjacent,
  contains,
  is_contained,
  contains_element = 16,
  equals = 18,
};

constexpr double infinity = std::numeric_limits<double>::infinity();

double place_of(const RangeBound& bound, KeyType type) {
  if (bound.is_infinite()) return bound.is_lower ? -infinity : infinity;
  return coordinate_of(bound.value, type);
}

/// An empty range is a point at minus infinity, where few searches meet it, and those that need it can ask for it.
BoxExtent extent_of(const Range& range, KeyType type) {
  if (range.empty) return {-infinity, -infinity};
  return {place_of(range.lower, type), place_of(range.upper, type)};
}

void range_box(Datum value, KeyType type, BoxExtent* box) { *box = extent_of(Range::from(value), type); }

BoxReach reach_for(int strategy, const Range& operand, KeyType type) {
  const auto [low, high] = extent_of(operand, type);
  if (operand.empty) {
    if (strategy == contains) return {};
    return strategy == is_contained || strategy == equals ? BoxReach{.down_to = low} : BoxReach{-infinity, infinity};
  }
  switch (strategy) {
    case before: return {.down_to = low};
    case ends_no_later: return {.down_to = high};
    case starts_no_earlier: return {.up_to = low};
    case after: return {.up_to = high};
    case contains:
    case equals: return {low, high};
    default: return {high, low, strategy == is_contained};
  }
}

void range_reach(int strategy, Datum operand, KeyType type, BoxReach* reach) {
  if (strategy != contains_element) {
    *reach = reach_for(strategy, Range::from(operand), type);
    return;
  }
  const double place = coordinate_of(operand, type);
  *reach = {place, place};
}

constexpr double one_side = 1.0 / 3;
constexpr SearchOperator operators[] = {{"<<", before, one_side},
                                        {"&<", ends_no_later, one_side},
                                        {"&&", overlaps},
                                        {"&>", starts_no_earlier, one_side},
                                        {">>", after, one_side},
                                        {"-|-", adjacent},
                                        {"@>", contains},
                                        {"<@", is_contained},
                                        {"@>", contains_element, SearchOperator::few, oid::anyelement},
                                        {"=", equals}};
constexpr BoxSupport support{1, range_box, range_reach};

}  // namespace

constinit const SearchSupport range_index_search{.operators = operators, .boxes = &support};

}  // namespace pgwisp
