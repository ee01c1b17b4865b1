#pragma once

#include "types/builtin.h"
#include "types/containers/record.h"

namespace pgwisp {

/// One end of a range. A NULL value means that there is no bound.
struct RangeBound {
  Datum value = Datum::null();
  bool inclusive = false;
  bool is_lower = false;

  bool is_infinite() const { return value.is_null(); }
  /// The end of the neighbouring range that meets this one.
  RangeBound flipped() const { return {value, !inclusive, !is_lower}; }
};

/// A range value, unpacked. It knows how its subtype is ordered, and its bounds borrow from the value.
struct Range {
  static constexpr Oid type_oid = oid::anyrange;

  /// The range type and its subtype.
  Oid type = oid::none;
  FieldType subtype{};
  bool empty = true;
  RangeBound lower{.is_lower = true};
  RangeBound upper;

  static Range from(Datum value);
  /// The empty range of a range type.
  static Range none_of(CallContext& context, const Type& range_type);
  Datum pack(Arena& arena) const;

  /// A range of the same type, in canonical form. Raises 22000 if the bounds are the wrong way round.
  Range between(RangeBound new_lower, RangeBound new_upper) const;
  Range emptied() const { return {type, subtype}; }
  /// Whether the type is one whose ranges are all kept as `[lower,upper)`.
  bool is_discrete() const { return type == oid::int4range || type == oid::int8range || type == oid::daterange; }

  int compare_values(Datum left, Datum right) const;
  /// Orders bounds by where they cut the line of values.
  int compare(const RangeBound& left, const RangeBound& right) const;
};

/// The constructor of any range type, for CREATE TYPE ... AS RANGE to build on: `(lower, upper [, bounds])`.
/// It takes the range type from the call's result type.
Datum construct_range(CallFrame& frame);

}  // namespace pgwisp
