#include "types/containers/range_algebra.h"
#include "types/define.h"
#include "types/numbers/decimal/numeric.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

using namespace range_algebra;

using Element = DatumOf<oid::anyelement>;
using PackedRange = DatumOf<oid::anyrange>;

template <RangeBound Range::* End>
Element bound_value(const Range& range) {
  return {(range.*End).value};
}

template <RangeBound Range::* End>
bool is_inclusive(const Range& range) {
  return (range.*End).inclusive;
}

template <RangeBound Range::* End>
bool is_infinite(const Range& range) {
  return !range.empty && (range.*End).is_infinite();
}

bool is_empty(const Range& range) { return range.empty; }

bool element_contained(Element element, const Range& range) { return contains_value(range, element.datum); }
bool contains_element(const Range& range, Element element) { return contains_value(range, element.datum); }

template <auto Combine>
PackedRange combine(Arena& arena, const Range& left, const Range& right) {
  return {Combine(left, right).pack(arena)};
}

struct Intersection {
  OwnedDatum common;

  void add(CallFrame& frame, const Range& range) {
    common.assign((common.get().is_null() ? range : intersect(Range::from(common.get()), range)).pack(frame.arena()));
  }
  PackedRange result() const { return {common.get()}; }
};

template <Oid Type>
double difference(DatumOf<Type> left, DatumOf<Type> right) {
  const double units = static_cast<double>(left.datum.integer()) - static_cast<double>(right.datum.integer());
  return Type == oid::timestamp || Type == oid::timestamptz ? units / microseconds_per_second : units;
}

double numeric_difference(Arena& arena, Numeric left, Numeric right) {
  return numeric::to_double(numeric::subtract(arena, left, right));
}

/// No range of a discrete type is ever in another form.
template <Oid Type>
DatumOf<Type> canonical(DatumOf<Type> range) {
  return range;
}

constexpr auto functions = builtins(
    function<bound_value<&Range::lower>>("lower"), function<bound_value<&Range::upper>>("upper"),
    function<is_inclusive<&Range::lower>>("lower_inc"), function<is_inclusive<&Range::upper>>("upper_inc"),
    function<is_infinite<&Range::lower>>("lower_inf"), function<is_infinite<&Range::upper>>("upper_inf"),
    function<is_empty>("isempty"), function<contains_element>("range_contains_elem").as_operator("@>"),
    function<element_contained>("elem_contained_by_range").as_operator("<@"),
    function<contains>("range_contains").as_operator("@>"), function<contained>("range_contained_by").as_operator("<@"),
    function<before>("range_before").as_operator("<<"), function<after>("range_after").as_operator(">>"),
    function<ends_no_later>("range_overleft").as_operator("&<"),
    function<starts_no_earlier>("range_overright").as_operator("&>"),
    function<overlaps>("range_overlaps").as_operator("&&"), function<adjacent>("range_adjacent").as_operator("-|-"),
    function<combine<unite>>("range_union").as_operator("+"),
    function<combine<intersect>>("range_intersect").as_operator("*"),
    function<combine<subtract>>("range_minus").as_operator("-"), function<combine<merge>>("range_merge"),
    aggregate<Intersection>("range_intersect_agg"), function<combine<intersect>>("range_intersect_agg_transfn"),
    function<difference<oid::int4>>("int4range_subdiff"), function<difference<oid::int8>>("int8range_subdiff"),
    function<difference<oid::date>>("daterange_subdiff"), function<difference<oid::timestamp>>("tsrange_subdiff"),
    function<difference<oid::timestamptz>>("tstzrange_subdiff"), function<numeric_difference>("numrange_subdiff"),
    function<canonical<oid::int4range>>("int4range_canonical"),
    function<canonical<oid::int8range>>("int8range_canonical"),
    function<canonical<oid::daterange>>("daterange_canonical"));

}  // namespace

extern constinit const Module range_function_module{.functions = functions};

}  // namespace pgwisp
