#include <array>

#include "types/containers/index_search.h"
#include "types/containers/multirange.h"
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

/// Added to the strategy of an operator whose right side is a multirange.
constexpr int of_multirange = 32;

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

void multirange_box(Datum value, KeyType type, BoxExtent* box) {
  *box = extent_of(Multirange::from(value).hull(), type);
}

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
  if (strategy > of_multirange) {
    *reach = reach_for(strategy - of_multirange, Multirange::from(operand).hull(), type);
  } else if (strategy != contains_element) {
    *reach = reach_for(strategy, Range::from(operand), type);
  } else {
    const double place = coordinate_of(operand, type);
    *reach = {place, place};
  }
}

constexpr double one_side = 1.0 / 3;
constexpr SearchOperator positional_operators[] = {{"<<", before, one_side}, {"&<", ends_no_later, one_side},
                                                   {"&&", overlaps},         {"&>", starts_no_earlier, one_side},
                                                   {">>", after, one_side},  {"-|-", adjacent},
                                                   {"@>", contains},         {"<@", is_contained}};

/// Each takes a range or a multirange on its right, but `=` takes only the key's own kind.
constexpr auto operators_with(int equality) {
  std::array<SearchOperator, 2 + 2 * std::size(positional_operators)> all{
      {{"@>", contains_element, SearchOperator::few, oid::anyelement}, {"=", equality}}};
  std::size_t size = 2;
  for (const SearchOperator& each : positional_operators) {
    all[size++] = {each.symbol, each.strategy, each.share, oid::anyrange};
    all[size++] = {each.symbol, each.strategy + of_multirange, each.share, oid::anymultirange};
  }
  return all;
}

constexpr auto range_operators = operators_with(equals);
constexpr auto multirange_operators = operators_with(equals + of_multirange);
constexpr BoxSupport range_support{1, range_box, range_reach};
constexpr BoxSupport multirange_support{1, multirange_box, range_reach};

}  // namespace

constinit const SearchSupport range_index_search{.operators = range_operators, .boxes = &range_support};
constinit const SearchSupport multirange_index_search{.operators = multirange_operators, .boxes = &multirange_support};

}  // namespace pgwisp
