#include <functional>
#include <numeric>

#include "types/define_comparisons.h"
#include "types/numbers/integers/integer.h"

namespace pgwisp {
namespace {

using std::int16_t;
using std::int32_t;
using std::int64_t;

template <class Left, class Right>
using Wider = std::conditional_t<(sizeof(Left) > sizeof(Right)), Left, Right>;

template <class Left, class Right, class Result = Wider<Left, Right>>
Result add(Left left, Right right) {
  Result result;
  if (__builtin_add_overflow(left, right, &result)) raise_out_of_range(integer_type_name<Result>);
  return result;
}

template <class Left, class Right, class Result = Wider<Left, Right>>
Result subtract(Left left, Right right) {
  Result result;
  if (__builtin_sub_overflow(left, right, &result)) raise_out_of_range(integer_type_name<Result>);
  return result;
}

template <class Left, class Right, class Result = Wider<Left, Right>>
Result multiply(Left left, Right right) {
  Result result;
  if (__builtin_mul_overflow(left, right, &result)) raise_out_of_range(integer_type_name<Result>);
  return result;
}

template <class T>
T negate(T value) {
  return subtract<T, T>(0, value);
}

// A divisor of -1 is set apart because the processor traps on the most negative dividend.
template <class Left, class Right, class Result = Wider<Left, Right>>
Result divide(Left left, Right right) {
  if (right == 0) raise_division_by_zero();
  return right == -1 ? negate<Result>(left) : static_cast<Result>(left / right);
}

template <class T>
T modulo(T left, T right) {
  if (right == 0) raise_division_by_zero();
  return static_cast<T>(right == -1 ? 0 : left % right);
}

template <class T>
T identity(T value) {
  return value;
}

template <class T>
T absolute(T value) {
  return value < 0 ? negate(value) : value;
}

template <class T, int Step>
T step(T value) {
  return add<T, T>(value, Step);
}

template <class T, class Operation>
T bitwise(T left, T right) {
  return static_cast<T>(Operation()(left, right));
}

template <class T>
T complement(T value) {
  return static_cast<T>(~value);
}

// The count wraps at the register's width, as it does in PostgreSQL on x86-64 and Arm.
template <class T>
constexpr int32_t shift_mask = sizeof(T) == 8 ? 63 : 31;

template <class T>
T shift_left(T value, int32_t count) {
  return static_cast<T>(static_cast<std::uint64_t>(value) << (count & shift_mask<T>));
}

template <class T>
T shift_right(T value, int32_t count) {
  return static_cast<T>(int64_t{value} >> (count & shift_mask<T>));
}

std::uint64_t magnitude(int64_t value) { return value < 0 ? 0 - static_cast<std::uint64_t>(value) : value; }

template <class T>
T greatest_common_divisor(T left, T right) {
  return narrow<T>(static_cast<__int128>(std::gcd(magnitude(left), magnitude(right))));
}

template <class T>
T least_common_multiple(T left, T right) {
  if (left == 0 || right == 0) return 0;
  const std::uint64_t factor = magnitude(left) / std::gcd(magnitude(left), magnitude(right));
  return narrow<T>(static_cast<__int128>(factor) * magnitude(right));
}

template <class T, class Offset>
bool in_range(T value, T base, Offset offset, bool preceding, bool less) {
  if (offset < 0) raise_invalid_frame_offset();
  const __int128 bound = preceding ? static_cast<__int128>(base) - offset : static_cast<__int128>(base) + offset;
  return less ? value <= bound : value >= bound;
}

template <class T, class Operation>
struct BitFold {
  std::optional<T> so_far;

  void add(T value) { so_far = so_far ? bitwise<T, Operation>(*so_far, value) : value; }
  std::optional<T> result() const { return so_far; }
};

template <FixedName Prefix, class Left, class Right>
constexpr auto four_operations() {
  return builtins(
      function<add<Left, Right>>(joined_name<Prefix, "pl">).as_operator("+").known_as(Intrinsic::add),
      function<subtract<Left, Right>>(joined_name<Prefix, "mi">).as_operator("-").known_as(Intrinsic::subtract),
      function<multiply<Left, Right>>(joined_name<Prefix, "mul">).as_operator("*").known_as(Intrinsic::multiply),
      function<divide<Left, Right>>(joined_name<Prefix, "div">).as_operator("/").known_as(Intrinsic::divide));
}

template <FixedName Prefix, class T>
constexpr auto operations_of_width() {
  return builtins(four_operations<Prefix, T, T>(),
                  function<modulo<T>>(joined_name<Prefix, "mod">).as_operator("%").known_as(Intrinsic::modulo),
                  function<negate<T>>(joined_name<Prefix, "um">).as_operator("-"),
                  function<identity<T>>(joined_name<Prefix, "up">).as_operator("+"),
                  function<absolute<T>>(joined_name<Prefix, "abs">).as_operator("@"),
                  function<bitwise<T, std::bit_and<>>>(joined_name<Prefix, "and">).as_operator("&"),
                  function<bitwise<T, std::bit_or<>>>(joined_name<Prefix, "or">).as_operator("|"),
                  function<bitwise<T, std::bit_xor<>>>(joined_name<Prefix, "xor">).as_operator("#"),
                  function<complement<T>>(joined_name<Prefix, "not">).as_operator("~"),
                  function<shift_left<T>>(joined_name<Prefix, "shl">).as_operator("<<"),
                  function<shift_right<T>>(joined_name<Prefix, "shr">).as_operator(">>"), function<absolute<T>>("abs"),
                  function<modulo<T>>("mod"), function<in_range<T, int64_t>>("in_range"),
                  aggregate<BitFold<T, std::bit_and<>>>("bit_and").combining(),
                  aggregate<BitFold<T, std::bit_or<>>>("bit_or").combining(),
                  aggregate<BitFold<T, std::bit_xor<>>>("bit_xor").combining());
}

constexpr auto functions =
    builtins(operations_of_width<"int2", int16_t>(), operations_of_width<"int4", int32_t>(),
             operations_of_width<"int8", int64_t>(), four_operations<"int24", int16_t, int32_t>(),
             four_operations<"int42", int32_t, int16_t>(), four_operations<"int28", int16_t, int64_t>(),
             four_operations<"int82", int64_t, int16_t>(), four_operations<"int48", int32_t, int64_t>(),
             four_operations<"int84", int64_t, int32_t>(), function<step<int32_t, 1>>("int4inc"),
             function<step<int64_t, 1>>("int8inc"), function<step<int64_t, -1>>("int8dec"),
             function<greatest_common_divisor<int32_t>>("gcd"), function<greatest_common_divisor<int64_t>>("gcd"),
             function<least_common_multiple<int32_t>>("lcm"), function<least_common_multiple<int64_t>>("lcm"),
             function<in_range<int16_t, int16_t>>("in_range"), function<in_range<int16_t, int32_t>>("in_range"),
             function<in_range<int32_t, int16_t>>("in_range"), function<in_range<int32_t, int32_t>>("in_range"));

}  // namespace

extern constinit const Module integer_arithmetic_module{.functions = functions};

}  // namespace pgwisp
