#pragma once

#include "base/buffer.h"
#include "base/byte_reader.h"
#include "types/define_comparisons.h"

/// Parts of `TypeOps` and of the registry that the fixed-width types share.
namespace pgwisp {

template <std::integral T>
Datum receive_integer(ByteReader& in, const Io&) {
  return Datum::of_integer(static_cast<std::int64_t>(in.read<T>()));
}

template <std::integral T>
void send_integer(Buffer& out, Datum value, const Io&) {
  out.append_big_endian(static_cast<T>(value.integer()));
}

/// Completes the operations of a type that is held as one signed integer.
constexpr TypeOps ordered_as_integer(TypeOps ops) {
  ops.compare = compare_integers;
  ops.hash = hash_integer;
  ops.order_prefix = integer_prefix;
  ops.prefix_decides = true;
  return ops;
}

template <class T>
constexpr int three_way(const T& left, const T& right) {
  return static_cast<int>(left > right) - static_cast<int>(left < right);
}

namespace scalar_detail {

template <Oid Type, CompareFunction Compare, int Sign>
DatumOf<Type> pick(DatumOf<Type> left, DatumOf<Type> right) {
  return Compare(left.datum, right.datum, nullptr) * Sign > 0 ? left : right;
}

template <Oid Type, CompareFunction Compare>
std::int32_t order(DatumOf<Type> left, DatumOf<Type> right) {
  return Compare(left.datum, right.datum, nullptr);
}

}  // namespace scalar_detail

/// All that follows from a type's order: the six operators, `min`, `max`, `Prefix` + "larger" and
/// "smaller", and the three-way function `order_name`.
template <FixedName Prefix, Oid Type, CompareFunction Compare>
constexpr auto ordering(std::string_view order_name) {
  return builtins(comparisons<Prefix, Type, Type, Compare>(), min_and_max<Type, Compare>(),
                  function<scalar_detail::pick<Type, Compare, 1>>(joined_name<Prefix, "larger">),
                  function<scalar_detail::pick<Type, Compare, -1>>(joined_name<Prefix, "smaller">),
                  function<scalar_detail::order<Type, Compare>>(order_name));
}

}  // namespace pgwisp
