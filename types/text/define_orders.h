#pragma once

#include "types/define_comparisons.h"

/// The functions beside the comparison operators that PostgreSQL gives an ordered type.
namespace pgwisp {
namespace define_detail {

template <Oid Left, Oid Right, CompareFunction Compare>
std::int32_t three_way(CallFrame& frame, DatumOf<Left> left, DatumOf<Right> right) {
  const int order = Compare(left.datum, right.datum, frame.collation());
  return static_cast<int>(order > 0) - static_cast<int>(order < 0);
}

template <Oid Type, CompareFunction Compare, Comparison Which>
DatumOf<Type> first_if(CallFrame& frame, DatumOf<Type> left, DatumOf<Type> right) {
  return satisfies(Which, Compare(left.datum, right.datum, frame.collation())) ? left : right;
}

}  // namespace define_detail

/// A function like `bttextcmp`.
template <Oid Left, Oid Right, CompareFunction Compare>
constexpr Builtin order_function(std::string_view name) {
  return function<define_detail::three_way<Left, Right, Compare>>(name);
}

/// `min`, `max`, and the functions `Prefix` + "larger" and "smaller".
template <FixedName Prefix, Oid Type, CompareFunction Compare>
constexpr auto extremes() {
  using define_detail::first_if;
  return builtins(min_and_max<Type, Compare>(),
                  function<first_if<Type, Compare, Comparison::greater>>(joined_name<Prefix, "larger">),
                  function<first_if<Type, Compare, Comparison::less>>(joined_name<Prefix, "smaller">));
}

/// As `extremes`, but of equal values the first one wins.
template <FixedName Prefix, Oid Type, CompareFunction Compare>
constexpr auto first_extremes() {
  using define_detail::Extreme;
  using define_detail::first_if;
  return builtins(
      aggregate<Extreme<Type, Compare, Comparison::less>>("min").known_as(Intrinsic::minimum).combining(),
      aggregate<Extreme<Type, Compare, Comparison::greater>>("max").known_as(Intrinsic::maximum).combining(),
      function<first_if<Type, Compare, Comparison::greater_equal>>(joined_name<Prefix, "larger">),
      function<first_if<Type, Compare, Comparison::less_equal>>(joined_name<Prefix, "smaller">));
}

/// An operator that compares in an order other than the type's own, and so can use none of its indexes.
template <Oid Type, CompareFunction Compare, Comparison Which>
constexpr Builtin other_comparison(std::string_view name, std::string_view symbol) {
  return define_detail::comparison<Type, Type, Compare, Which>(name, symbol)
      .with(&Builtin::comparison, Comparison::none)
      .with(&Builtin::other_comparison, Which);
}

}  // namespace pgwisp
