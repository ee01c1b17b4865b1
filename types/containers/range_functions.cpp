#include "base/sql_error.h"
#include "types/containers/range.h"
#include "types/define.h"

namespace pgwisp {
namespace {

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

bool contains_element(const Range& range, Element element) {
  const RangeBound point{element.datum, true};
  return !range.empty && range.compare(range.lower, point) <= 0 && range.compare(point, range.upper) <= 0;
}

bool element_contained(Element element, const Range& range) { return contains_element(range, element); }

bool neither_empty(const Range& left, const Range& right) { return !left.empty && !right.empty; }

bool before(const Range& left, const Range& right) {
  return neither_empty(left, right) && left.compare(left.upper, right.lower) < 0;
}

bool after(const Range& later, const Range& earlier) { return before(earlier, later); }

bool ends_no_later(const Range& left, const Range& right) {
  return neither_empty(left, right) && left.compare(left.upper, right.upper) <= 0;
}

bool starts_no_earlier(const Range& left, const Range& right) {
  return neither_empty(left, right) && left.compare(left.lower, right.lower) >= 0;
}

bool contained(const Range& part, const Range& whole) {
  return part.empty || (starts_no_earlier(part, whole) && ends_no_later(part, whole));
}

bool contains(const Range& whole, const Range& part) { return contained(part, whole); }

bool overlaps(const Range& left, const Range& right) {
  return neither_empty(left, right) && !before(left, right) && !after(left, right);
}

/// Whether no value lies between the end of the first range and the start of the second.
bool meets(const Range& first, const Range& second) {
  return before(first, second) && first.between(first.upper.flipped(), second.lower.flipped()).empty;
}

bool adjacent(const Range& one, const Range& other) { return meets(one, other) || meets(other, one); }

Range merge(const Range& left, const Range& right) {
  if (!neither_empty(left, right)) return left.empty ? right : left;
  return left.between((starts_no_earlier(left, right) ? right : left).lower,
                      (ends_no_later(left, right) ? right : left).upper);
}

Range unite(const Range& left, const Range& right) {
  if (neither_empty(left, right) && !overlaps(left, right) && !adjacent(left, right)) {
    throw SqlError(SqlState::data_exception, "result of range union would not be contiguous");
  }
  return merge(left, right);
}

Range intersect(const Range& left, const Range& right) {
  if (!overlaps(left, right)) return left.emptied();
  return left.between((starts_no_earlier(left, right) ? left : right).lower,
                      (ends_no_later(left, right) ? left : right).upper);
}

Range subtract(const Range& left, const Range& right) {
  if (!overlaps(left, right)) return left;
  const bool keeps_start = !starts_no_earlier(left, right);
  const bool keeps_end = !ends_no_later(left, right);
  if (keeps_start && keeps_end) {
    throw SqlError(SqlState::data_exception, "result of range difference would not be contiguous");
  }
  if (keeps_start) return left.between(left.lower, right.lower.flipped());
  return keeps_end ? left.between(right.upper.flipped(), left.upper) : left.emptied();
}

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
    aggregate<Intersection>("range_intersect_agg"));

}  // namespace

extern constinit const Module range_function_module{.functions = functions};

}  // namespace pgwisp
