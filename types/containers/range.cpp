#include "types/containers/range.h"

#include <limits>

#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/call_frame.h"
#include "types/containers/shared_ops.h"
#include "types/text/collation.h"

namespace pgwisp {
namespace {

/// What comes before a range's two packed bounds.
struct RangeHeader {
  Oid type;
  FieldType subtype;
  bool empty;
  bool lower_inclusive;
  bool upper_inclusive;
  bool padding;
};

constexpr std::int64_t last_date = 2'145'031'948;

/// Gives a bound of a discrete range the wanted inclusiveness, by moving it to the next value.
void canonicalise(RangeBound& bound, Oid range_type) {
  if (bound.is_infinite() || bound.inclusive == bound.is_lower) return;
  const std::int64_t value = bound.value.integer();
  using Int4 = std::numeric_limits<std::int32_t>;
  if (range_type == oid::daterange) {
    if (value == Int4::min() || value == Int4::max()) return;  // the infinities
    if (value == last_date) throw SqlError(SqlState::datetime_field_overflow, "date out of range");
  } else if (value == (range_type == oid::int4range ? Int4::max() : std::numeric_limits<std::int64_t>::max())) {
    throw SqlError(SqlState::numeric_value_out_of_range, "{} out of range",
                   range_type == oid::int4range ? "integer" : "bigint");
  }
  bound = {Datum::of_integer(value + 1), bound.is_lower, bound.is_lower};
}

/// Where a bound lies beside its value: just below it, on it, or just above it.
int side_of(const RangeBound& bound) {
  if (bound.inclusive) return 0;
  return bound.is_lower ? 1 : -1;
}

int infinity_of(const RangeBound& bound) {
  if (!bound.is_infinite()) return 0;
  return bound.is_lower ? -1 : 1;
}

}  // namespace

Range Range::from(Datum value) {
  const auto header = load<RangeHeader>(value.bytes().data());
  const PackedValues bounds(value.bytes().data() + sizeof header);
  return {header.type,
          header.subtype,
          header.empty,
          {bounds[0], header.lower_inclusive, true},
          {bounds[1], header.upper_inclusive, false}};
}

Range Range::none_of(CallContext& context, const Type& range_type) {
  const Type& subtype = context.type(range_type.element);
  const Oid collation = range_type.bound_collation;
  return {range_type.oid,
          {subtype.oid, static_cast<std::uint16_t>(subtype.ops->representation),
           Collation::number_of(collation == oid::none ? nullptr : context.collation(collation))}};
}

Datum Range::pack(Arena& arena) const {
  const std::array bounds{lower.value, upper.value};
  const std::size_t size = sizeof(RangeHeader) + PackedValues::size_for(bounds);
  check_value_size(size);
  char* const bytes = arena.allocate(size);
  PackedValues::write(store(bytes, RangeHeader{type, subtype, empty, lower.inclusive, upper.inclusive, false}), bounds);
  return Datum::of_bytes({bytes, size});
}

Range Range::between(RangeBound new_lower, RangeBound new_upper) const {
  Range range{type, subtype, false, new_lower, new_upper};
  range.lower.inclusive &= !new_lower.is_infinite();
  range.upper.inclusive &= !new_upper.is_infinite();
  if (!new_lower.is_infinite() && !new_upper.is_infinite() && compare_values(new_lower.value, new_upper.value) > 0) {
    throw SqlError(SqlState::data_exception, "range lower bound must be less than or equal to range upper bound");
  }
  if (is_discrete() && compare(range.lower, range.upper) <= 0) {
    canonicalise(range.lower, type);
    canonicalise(range.upper, type);
  }
  return compare(range.lower, range.upper) > 0 ? emptied() : range;
}

int Range::compare_values(Datum left, Datum right) const {
  return compare_members(subtype.representation, left, right, Collation::numbered(subtype.collation));
}

int Range::compare(const RangeBound& left, const RangeBound& right) const {
  if (left.is_infinite() || right.is_infinite()) return infinity_of(left) - infinity_of(right);
  const int order = compare_values(left.value, right.value);
  return order != 0 ? order : side_of(left) - side_of(right);
}

Datum construct_range(CallFrame& frame) {
  if (frame.arity() > 2 && frame[2].is_null()) {
    throw SqlError(SqlState::data_exception, "range constructor flags argument must not be null");
  }
  const std::string_view ends = frame.arity() > 2 ? frame[2].bytes() : "[)";
  if (ends != "[)" && ends != "[]" && ends != "(]" && ends != "()") {
    throw SqlError(SqlState::syntax_error, "invalid range bound flags").hint("Use \"[]\", \"[)\", \"(]\" or \"()\".");
  }
  return Range::none_of(frame.context(), frame.result_type())
      .between({frame[0], ends[0] == '[', true}, {frame[1], ends[1] == ']', false})
      .pack(frame.arena());
}

}  // namespace pgwisp
