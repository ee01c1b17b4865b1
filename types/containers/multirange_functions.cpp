#include "runtime/interrupts.h"
#include "types/containers/multirange.h"
#include "types/containers/range_algebra.h"
#include "types/define_comparisons.h"

namespace pgwisp {
namespace {

using Element = DatumOf<oid::anyelement>;
using PackedRange = DatumOf<oid::anyrange>;
using PackedMultirange = DatumOf<oid::anymultirange>;

/// A parameter that is a range, seen as a multirange.
struct OneRange : Multirange {
  static constexpr Oid type_oid = oid::anyrange;
  static OneRange from(Datum value) { return {of_range(value)}; }
};

template <RangeBound Range::* End>
Element bound_value(const Multirange& ranges) {
  return {(ranges.hull().*End).value};
}

template <RangeBound Range::* End>
bool is_inclusive(const Multirange& ranges) {
  return (ranges.hull().*End).inclusive;
}

template <RangeBound Range::* End>
bool is_infinite(const Multirange& ranges) {
  return !ranges.empty() && (ranges.hull().*End).is_infinite();
}

bool is_empty(const Multirange& ranges) { return ranges.empty(); }

PackedRange hull(Arena& arena, const Multirange& ranges) { return {ranges.hull().pack(arena)}; }

PackedMultirange of_range(Arena& arena, const Range& range) {
  return {Multirange::pack(arena, range, {&range, range.empty ? 0U : 1U})};
}

/// The first of the ranges that does not end before `start`; empty if there is none.
Range first_reaching(const Multirange& ranges, const RangeBound& start) {
  check_interrupts();
  std::size_t low = 0;
  for (std::size_t high = ranges.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (const Range range = ranges[middle]; range.compare(range.upper, start) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < ranges.size() ? ranges[low] : ranges.model();
}

bool contains_element(const Multirange& ranges, Element element) {
  return range_algebra::contains_value(first_reaching(ranges, {element.datum, true}), element.datum);
}

bool element_contained(Element element, const Multirange& ranges) { return contains_element(ranges, element); }

bool contained(const Multirange& part, const Multirange& whole) {
  for (std::size_t index = 0; index < part.size(); ++index) {
    const Range range = part[index];
    if (!range_algebra::contained(range, first_reaching(whole, range.lower))) return false;
  }
  return true;
}

bool contains(const Multirange& whole, const Multirange& part) { return contained(part, whole); }

bool overlaps(const Multirange& left, const Multirange& right) {
  const Multirange& fewer = left.size() <= right.size() ? left : right;
  const Multirange& more = left.size() <= right.size() ? right : left;
  for (std::size_t index = 0; index < fewer.size(); ++index) {
    const Range range = fewer[index];
    if (range_algebra::overlaps(range, first_reaching(more, range.lower))) return true;
  }
  return false;
}

template <auto Test>
bool of_hulls(const Multirange& left, const Multirange& right) {
  return Test(left.hull(), right.hull());
}

PackedMultirange unite(Arena& arena, const Multirange& left, const Multirange& right) {
  std::vector<Range> ranges;
  ranges.reserve(left.size() + right.size());
  left.append_to(ranges);
  right.append_to(ranges);
  return {Multirange::pack_union(arena, left.model(), std::move(ranges))};
}

PackedMultirange intersect(Arena& arena, const Multirange& left, const Multirange& right) {
  std::vector<Range> common;
  for (std::size_t in_left = 0, in_right = 0; in_left < left.size() && in_right < right.size();) {
    check_interrupts();
    const Range one = left[in_left];
    const Range other = right[in_right];
    if (const Range both = range_algebra::intersect(one, other); !both.empty) common.push_back(both);
    ++(range_algebra::ends_no_later(one, other) ? in_left : in_right);
  }
  return {Multirange::pack(arena, left.model(), common)};
}

PackedMultirange subtract(Arena& arena, const Multirange& left, const Multirange& right) {
  std::vector<Range> kept;
  std::size_t next_cut = 0;
  for (std::size_t index = 0; index < left.size(); ++index) {
    Range rest = left[index];
    for (; next_cut < right.size(); ++next_cut) {
      check_interrupts();
      const Range cut = right[next_cut];
      if (range_algebra::before(cut, rest)) continue;
      if (range_algebra::before(rest, cut)) break;
      if (!range_algebra::starts_no_earlier(rest, cut)) kept.push_back(rest.between(rest.lower, cut.lower.flipped()));
      // A cut that reaches further may take from the next range too.
      if (range_algebra::ends_no_later(rest, cut)) {
        rest = rest.emptied();
        break;
      }
      rest = rest.between(cut.upper.flipped(), rest.upper);
    }
    kept.push_back(rest);
  }
  return {Multirange::pack_union(arena, left.model(), std::move(kept))};
}

struct Members {
  Multirange ranges;
  std::size_t position = 0;

  std::optional<PackedRange> next(Arena&) {
    if (position == ranges.size()) return std::nullopt;
    return PackedRange{ranges.packed(position++)};
  }
};

Members unnest(const Multirange& ranges) { return {ranges}; }

template <class Input>
class Union {
 public:
  void add(const Input& input) {
    model_ = input.model();
    for (std::size_t index = 0; index < input.size(); ++index) {
      check_interrupts();
      members_.add(input.packed(index));
    }
  }

  PackedMultirange result(CallFrame& frame) const {
    if (!model_) return {Datum::null()};
    char* const bytes = frame.arena().allocate(members_.packed_size());
    members_.write(bytes);
    std::vector<Range> ranges;
    ranges.reserve(members_.size());
    for (const Datum member : PackedValues(bytes)) {
      check_interrupts();
      ranges.push_back(Range::from(member));
    }
    return {Multirange::pack_union(frame.arena(), *model_, std::move(ranges))};
  }

 private:
  std::optional<Range> model_;
  PackedBuilder members_;
};

struct Intersection {
  OwnedDatum common;

  void add(CallFrame& frame, PackedMultirange input) {
    if (!common.get().is_null())
      input = intersect(frame.arena(), Multirange::from(common.get()), Multirange::from(input.datum));
    common.assign(input.datum);
  }
  PackedMultirange result() const { return {common.get()}; }
};

template <auto Test, class Left, class Right>
bool test_of(const Left& left, const Right& right) {
  return Test(left, right);
}

/// An operator on two multiranges, and on a multirange with a range on either side.
template <FixedName Verb, auto Test>
constexpr auto operators(std::string_view symbol) {
  return std::array{
      function<Test>(joined_name<"multirange_", Verb, "_multirange">).as_operator(symbol),
      function<test_of<Test, Multirange, OneRange>>(joined_name<"multirange_", Verb, "_range">).as_operator(symbol),
      function<test_of<Test, OneRange, Multirange>>(joined_name<"range_", Verb, "_multirange">).as_operator(symbol)};
}

constexpr auto functions = builtins(
    function<bound_value<&Range::lower>>("lower"), function<bound_value<&Range::upper>>("upper"),
    function<is_inclusive<&Range::lower>>("lower_inc"), function<is_inclusive<&Range::upper>>("upper_inc"),
    function<is_infinite<&Range::lower>>("lower_inf"), function<is_infinite<&Range::upper>>("upper_inf"),
    function<is_empty>("isempty"), function<hull>("range_merge"), function<of_range>("multirange"),
    set_function<unnest>("unnest"), function<contains_element>("multirange_contains_elem").as_operator("@>"),
    function<element_contained>("elem_contained_by_multirange").as_operator("<@"),
    operators<"contains", contains>("@>"), operators<"contained_by", contained>("<@"),
    operators<"overlaps", overlaps>("&&"), operators<"before", of_hulls<range_algebra::before>>("<<"),
    operators<"after", of_hulls<range_algebra::after>>(">>"),
    operators<"overleft", of_hulls<range_algebra::ends_no_later>>("&<"),
    operators<"overright", of_hulls<range_algebra::starts_no_earlier>>("&>"),
    operators<"adjacent", of_hulls<range_algebra::adjacent>>("-|-"),
    function<unite>("multirange_union").as_operator("+"), function<intersect>("multirange_intersect").as_operator("*"),
    function<subtract>("multirange_minus").as_operator("-"), function<intersect>("multirange_intersect_agg_transfn"),
    aggregate<Union<OneRange>>("range_agg"), aggregate<Union<Multirange>>("range_agg"),
    aggregate<Intersection>("range_intersect_agg"));

}  // namespace

extern constinit const Module multirange_function_module{.functions = functions};

}  // namespace pgwisp
