#pragma once

#include "types/define.h"

/// The comparison operators, `min` and `max` of a type, all from its `TypeOps::compare`.
namespace pgwisp {

using CompareFunction = int (*)(Datum left, Datum right, const Collation* collation);

/// A string that can be a template argument, so that names can be put together at compile time.
template <std::size_t Size>
struct FixedName {
  std::array<char, Size> letters{};

  constexpr FixedName() = default;
  constexpr FixedName(const char (&text)[Size + 1]) {
    for (std::size_t index = 0; index < Size; ++index) letters[index] = text[index];
  }
  constexpr std::string_view view() const { return {letters.data(), Size}; }
};
template <std::size_t Size>
FixedName(const char (&)[Size]) -> FixedName<Size - 1>;

namespace define_detail {

template <FixedName... Parts>
inline constexpr auto joined = [] {
  FixedName<(Parts.letters.size() + ...)> name;
  std::size_t size = 0;
  for (const std::string_view part : {Parts.view()...}) {
    for (const char letter : part) name.letters[size++] = letter;
  }
  return name;
}();

}  // namespace define_detail

template <FixedName... Parts>
inline constexpr std::string_view joined_name = define_detail::joined<Parts...>.view();

/// Whether a three-way result satisfies the comparison.
constexpr bool satisfies(Comparison comparison, int order) {
  switch (comparison) {
    case Comparison::less: return order < 0;
    case Comparison::less_equal: return order <= 0;
    case Comparison::equal: return order == 0;
    case Comparison::greater_equal: return order >= 0;
    case Comparison::greater: return order > 0;
    default: return order != 0;
  }
}

/// The order, hash and prefix of every type that is held as one signed integer.
inline int compare_integers(Datum left, Datum right, const Collation*) {
  return static_cast<int>(left.integer() > right.integer()) - static_cast<int>(left.integer() < right.integer());
}
std::uint64_t hash_integer(Datum value, const Collation* collation);
std::uint64_t integer_prefix(Datum value, const Collation* collation);

namespace define_detail {

template <CompareFunction Compare, Comparison Which>
Datum call_comparison(CallFrame& frame) {
  if (frame[0].is_null() || frame[1].is_null()) return Datum::null();
  return Datum::of_bool(satisfies(Which, Compare(frame[0], frame[1], frame.collation())));
}

template <Oid Left, Oid Right, CompareFunction Compare, Comparison Which>
constexpr Builtin comparison(std::string_view name, std::string_view symbol) {
  return {.name = name,
          .result = oid::boolean,
          .parameters = oids_of<DatumOf<Left>, DatumOf<Right>>,
          .comparison = Which,
          .operator_name = symbol,
          .call = call_comparison<Compare, Which>};
}

template <Oid Type, CompareFunction Compare, Comparison Replaces>
struct Extreme {
  OwnedDatum best;

  void add(CallFrame& frame, DatumOf<Type> value) {
    const Datum so_far = best.get();
    if (so_far.is_null() || satisfies(Replaces, Compare(value.datum, so_far, frame.collation())))
      best.assign(value.datum);
  }
  DatumOf<Type> result() const { return {best.get()}; }
};

}  // namespace define_detail

/// The six operators, as the functions `Prefix` + "eq" + `Suffix` and so on. The planner takes them for
/// the order of an index only if both types have the same `TypeOps::compare`, which must be `Compare`.
template <FixedName Prefix, Oid Left, Oid Right, CompareFunction Compare, FixedName Suffix = "">
constexpr std::array<Builtin, 6> comparisons(Volatility volatility = Volatility::immutable) {
  using define_detail::comparison;
  std::array all{
      comparison<Left, Right, Compare, Comparison::equal>(joined_name<Prefix, "eq", Suffix>, "="),
      comparison<Left, Right, Compare, Comparison::not_equal>(joined_name<Prefix, "ne", Suffix>, "<>"),
      comparison<Left, Right, Compare, Comparison::less>(joined_name<Prefix, "lt", Suffix>, "<"),
      comparison<Left, Right, Compare, Comparison::less_equal>(joined_name<Prefix, "le", Suffix>, "<="),
      comparison<Left, Right, Compare, Comparison::greater>(joined_name<Prefix, "gt", Suffix>, ">"),
      comparison<Left, Right, Compare, Comparison::greater_equal>(joined_name<Prefix, "ge", Suffix>, ">="),
  };
  for (Builtin& builtin : all) builtin.volatility = volatility;
  return all;
}

/// Of equal values, the last one wins.
template <Oid Type, CompareFunction Compare>
constexpr std::array<Builtin, 2> min_and_max() {
  return {aggregate<define_detail::Extreme<Type, Compare, Comparison::less_equal>>("min")
              .known_as(Intrinsic::minimum)
              .combining(),
          aggregate<define_detail::Extreme<Type, Compare, Comparison::greater_equal>>("max")
              .known_as(Intrinsic::maximum)
              .combining()};
}

}  // namespace pgwisp
