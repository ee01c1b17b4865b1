#pragma once

#include "types/define_comparisons.h"
#include "types/geometry/shapes.h"

/// What the files that define geometric functions share.
namespace pgwisp::geometry {
namespace shape_detail {

template <class Shape>
DatumOf<Shape::type_oid> result_of(Arena& arena, const Shape& shape) {
  return {stored(arena, shape)};
}

template <class Shape>
DatumOf<Shape::type_oid> result_of(Arena& arena, const std::optional<Shape>& shape) {
  return {shape ? stored(arena, *shape) : Datum::null()};
}

template <auto Function, class Signature = decltype(Function)>
struct Storing;
template <auto Function, class Result, class... Values>
struct Storing<Function, Result (*)(Values...)> {
  using Stored = decltype(result_of(std::declval<Arena&>(), std::declval<Result>()));
  static Stored call(Arena& arena, Values... values) { return result_of(arena, Function(values...)); }
};

template <auto Function, class Signature = decltype(Function)>
struct Swapping;
template <auto Function, class Result, class Left, class Right>
struct Swapping<Function, Result (*)(Left, Right)> {
  static Result call(Right right, Left left) { return Function(left, right); }
};

template <class Shape, auto Less, Axis Along>
bool is_before(Shape left, Shape right) {
  return Less(left.most(Along), right.least(Along));
}

template <class Shape, auto Less, Axis Along>
bool is_after(Shape left, Shape right) {
  return Less(right.most(Along), left.least(Along));
}

template <class Shape, auto AtMost, Axis Along>
bool ends_no_later(Shape left, Shape right) {
  return AtMost(left.most(Along), right.most(Along));
}

template <class Shape, auto AtMost, Axis Along>
bool starts_no_earlier(Shape left, Shape right) {
  return AtMost(right.least(Along), left.least(Along));
}

}  // namespace shape_detail

/// For a function that returns a shape of fixed size, or an optional one.
template <auto Function>
constexpr Builtin shape_function(std::string_view name) {
  return function<&shape_detail::Storing<Function>::call>(name);
}

/// The function with its two parameters the other way round.
template <auto Function>
constexpr Builtin swapped(std::string_view name) {
  return function<&shape_detail::Swapping<Function>::call>(name);
}

/// The eight operators that say on which side of a shape another lies.
template <FixedName Prefix, class Shape, auto Less = roughly::less, auto AtMost = roughly::at_most>
constexpr auto positions() {
  namespace side = shape_detail;
  return builtins(
      function<side::is_before<Shape, Less, &Point::x>>(joined_name<Prefix, "left">).as_operator("<<"),
      function<side::is_after<Shape, Less, &Point::x>>(joined_name<Prefix, "right">).as_operator(">>"),
      function<side::is_before<Shape, Less, &Point::y>>(joined_name<Prefix, "below">).as_operator("<<|"),
      function<side::is_after<Shape, Less, &Point::y>>(joined_name<Prefix, "above">).as_operator("|>>"),
      function<side::ends_no_later<Shape, AtMost, &Point::x>>(joined_name<Prefix, "overleft">).as_operator("&<"),
      function<side::starts_no_earlier<Shape, AtMost, &Point::x>>(joined_name<Prefix, "overright">).as_operator("&>"),
      function<side::ends_no_later<Shape, AtMost, &Point::y>>(joined_name<Prefix, "overbelow">).as_operator("&<|"),
      function<side::starts_no_earlier<Shape, AtMost, &Point::y>>(joined_name<Prefix, "overabove">).as_operator("|&>"));
}

template <class Shape, auto Size, auto Test>
bool compare_sizes(Shape left, Shape right) {
  return Test(Size(left), Size(right));
}

/// `<`, `<=`, `>` and `>=` by a length or an area. They are no B-tree order, since they have a tolerance.
template <FixedName Prefix, class Shape, auto Size>
constexpr auto size_comparisons() {
  return builtins(function<compare_sizes<Shape, Size, roughly::less>>(joined_name<Prefix, "lt">).as_operator("<"),
                  function<compare_sizes<Shape, Size, roughly::at_most>>(joined_name<Prefix, "le">).as_operator("<="),
                  function<compare_sizes<Shape, Size, roughly::more>>(joined_name<Prefix, "gt">).as_operator(">"),
                  function<compare_sizes<Shape, Size, roughly::at_least>>(joined_name<Prefix, "ge">).as_operator(">="));
}

}  // namespace pgwisp::geometry
