#include "types/containers/multirange.h"

#include <algorithm>

#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/call_frame.h"
#include "types/containers/array.h"
#include "types/containers/range_algebra.h"

namespace pgwisp {
namespace {

/// What comes before a multirange's packed ranges.
struct MultirangeHeader {
  Oid range_type;
  FieldType subtype;
};

PackedValues ranges_of(Datum multirange) { return PackedValues(multirange.bytes().data() + sizeof(MultirangeHeader)); }

void add_members(const Array& array, std::vector<Range>& ranges) {
  if (array.rank() > 1) {
    throw SqlError(SqlState::cardinality_violation, "multiranges cannot be constructed from multidimensional arrays");
  }
  if (array.has_nulls())
    throw SqlError(SqlState::null_value_not_allowed, "multirange values cannot contain null members");
  ranges.reserve(array.size());
  for (const Datum range : array) {
    check_interrupts();
    ranges.push_back(Range::from(range));
  }
}

}  // namespace

Multirange Multirange::from(Datum value) { return {value, ranges_of(value).size(), false}; }

Multirange Multirange::of_range(Datum range) { return {range, Range::from(range).empty ? 0U : 1U, true}; }

Datum Multirange::pack(Arena& arena, const Range& model, std::span<const Range> ranges) {
  const std::span<Datum> members = arena.make_array<Datum>(ranges.size());
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    check_interrupts();
    members[index] = ranges[index].pack(arena);
  }
  const std::size_t size = sizeof(MultirangeHeader) + PackedValues::size_for(members);
  check_value_size(size);
  char* const bytes = arena.allocate(size);
  PackedValues::write(store(bytes, MultirangeHeader{model.type, model.subtype}), members);
  return Datum::of_bytes({bytes, size});
}

Datum Multirange::pack_union(Arena& arena, const Range& model, std::vector<Range> ranges) {
  std::erase_if(ranges, [](const Range& range) { return range.empty; });
  const auto is_lower = [](const Range& left, const Range& right) {
    check_interrupts();
    return range_algebra::order(left, right) < 0;
  };
  if (!std::ranges::is_sorted(ranges, is_lower)) std::ranges::stable_sort(ranges, is_lower);
  std::size_t kept = 0;
  for (const Range& range : ranges) {
    check_interrupts();
    if (kept > 0 &&
        (!range_algebra::before(ranges[kept - 1], range) || range_algebra::meets(ranges[kept - 1], range))) {
      ranges[kept - 1] = range_algebra::merge(ranges[kept - 1], range);
    } else {
      ranges[kept++] = range;
    }
  }
  return pack(arena, model, std::span(ranges).first(kept));
}

Datum Multirange::packed(std::size_t index) const { return is_range_ ? value_ : ranges_of(value_)[index]; }

void Multirange::append_to(std::vector<Range>& ranges) const {
  for (std::size_t index = 0; index < size_; ++index) {
    check_interrupts();
    ranges.push_back((*this)[index]);
  }
}

Range Multirange::hull() const {
  if (empty()) return model();
  Range whole = (*this)[0];
  if (size_ > 1) whole.upper = (*this)[size_ - 1].upper;
  return whole;
}

Range Multirange::model() const {
  if (is_range_) return Range::from(value_).emptied();
  const auto header = load<MultirangeHeader>(value_.bytes().data());
  return {header.range_type, header.subtype};
}

Datum construct_multirange(CallFrame& frame) {
  std::vector<Range> ranges;
  if (frame.arity() > 0) {
    if (frame[0].is_null()) return Datum::null();
    if (frame.argument_type(0).is_array()) {
      add_members(Array(frame[0]), ranges);
    } else {
      ranges.push_back(Range::from(frame[0]));
    }
  }
  CallContext& context = frame.context();
  return Multirange::pack_union(frame.arena(), Range::none_of(context, context.type(frame.result_type().element)),
                                std::move(ranges));
}

}  // namespace pgwisp
