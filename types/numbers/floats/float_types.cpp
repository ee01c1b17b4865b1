// real and double precision: their descriptors, casts and operators.
#include <limits>

#include "types/call_context.h"
#include "types/hash.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/integers/integer.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {
namespace {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
void output(Buffer& out, Datum value, const Io& io) {
  const int extra_digits = io.context.formats().extra_float_digits;
  out.commit(write_float(out.reserve(float_text_room), static_cast<T>(value.real()), extra_digits));
}

template <class T>
void send(Buffer& out, Datum value, const Io&) {
  out.append_big_endian(std::bit_cast<BitsOf<T>>(static_cast<T>(value.real())));
}

int compare_floats(Datum left, Datum right, const Collation*) { return compare_doubles(left.real(), right.real()); }

std::uint64_t order_prefix(Datum value, const Collation*) {
  if (std::isnan(value.real())) return std::numeric_limits<std::uint64_t>::max();
  // Adding zero turns -0 into +0.
  const auto bits = std::bit_cast<std::uint64_t>(value.real() + 0.0);
  return bits >> 63 != 0 ? ~bits : bits | std::uint64_t{1} << 63;
}

std::uint64_t hash(Datum value, const Collation*) { return hash_word(order_prefix(value, nullptr)); }

template <class T>
constexpr TypeOps ops{
    .representation = SqlValue<T>::type,
    .wire_form = WireForm::ascii,
    .input = [](std::string_view text, const Io&) { return Datum::of_double(parse_float<T>(text)); },
    .output = output<T>,
    .receive = [](ByteReader& in, const Io&) { return Datum::of_double(std::bit_cast<T>(in.read<BitsOf<T>>())); },
    .send = send<T>,
    .compare = compare_floats,
    .hash = hash,
    .order_prefix = order_prefix,
    .prefix_decides = true,
};

constexpr Type types[] = {{.oid = oid::float4,
                           .name = "float4",
                           .sql_name = "real",
                           .category = TypeCategory::numeric,
                           .length = 4,
                           .array = oid::float4_array,
                           .ops = &ops<float>},
                          {.oid = oid::float8,
                           .name = "float8",
                           .sql_name = "double precision",
                           .category = TypeCategory::numeric,
                           .preferred = true,
                           .length = 8,
                           .array = oid::float8_array,
                           .ops = &ops<double>}};

template <class To, class From>
To convert(From value) {
  return static_cast<To>(value);
}

float to_real(double value) { return check_float(static_cast<float>(value), std::isinf(value), value == 0); }

template <class Integer, class T>
Integer to_integer(T value) {
  const double rounded = std::rint(static_cast<double>(value));
  constexpr auto lowest = static_cast<double>(std::numeric_limits<Integer>::min());
  if (!(rounded >= lowest && rounded < -lowest)) raise_out_of_range(integer_type_name<Integer>);
  return static_cast<Integer>(rounded);
}

template <class T>
T negate(T value) {
  return -value;
}

template <class T>
T absolute(T value) {
  return std::abs(value);
}

template <class T>
bool in_range(T value, T base, double offset, bool preceding, bool less) {
  if (!(offset >= 0)) raise_invalid_frame_offset();
  const bool has_nan = std::isnan(value) || std::isnan(base);
  const double bound = has_nan ? base : preceding ? base - offset : base + offset;
  // Infinitely far from an infinity, in the other direction: every number is within the frame.
  if (std::isnan(bound) && !has_nan) return true;
  return satisfies(less ? Comparison::less_equal : Comparison::greater_equal, compare_doubles(value, bound));
}

template <FixedName Prefix, class Left, class Right>
constexpr auto four_operations() {
  return builtins(function<&add_floats<Left, Right>>(joined_name<Prefix, "pl">).as_operator("+"),
                  function<&subtract_floats<Left, Right>>(joined_name<Prefix, "mi">).as_operator("-"),
                  function<&multiply_floats<Left, Right>>(joined_name<Prefix, "mul">).as_operator("*"),
                  function<&divide_floats<Left, Right>>(joined_name<Prefix, "div">).as_operator("/"));
}

template <class T, class Integer>
constexpr auto integer_casts(std::string_view float_name, std::string_view integer_name) {
  return builtins(function<convert<T, Integer>>(float_name).as_cast(CastContext::implicit),
                  function<to_integer<Integer, T>>(integer_name).as_cast(CastContext::assignment));
}

template <FixedName Name, class T>
constexpr auto operations_of_width() {
  constexpr std::string_view name = joined_name<Name>;
  return builtins(ordering<Name, SqlValue<T>::type, compare_floats>(joined_name<"bt", Name, "cmp">),
                  four_operations<Name, T, T>(), function<negate<T>>(joined_name<Name, "um">).as_operator("-"),
                  function<convert<T, T>>(joined_name<Name, "up">).as_operator("+"),
                  function<absolute<T>>(joined_name<Name, "abs">).as_operator("@"), function<absolute<T>>("abs"),
                  function<in_range<T>>("in_range"), integer_casts<T, std::int16_t>(name, "int2"),
                  integer_casts<T, std::int32_t>(name, "int4"), integer_casts<T, std::int64_t>(name, "int8"));
}

constexpr auto functions =
    builtins(operations_of_width<"float4", float>(), operations_of_width<"float8", double>(),
             comparisons<"float48", oid::float4, oid::float8, compare_floats>(),
             comparisons<"float84", oid::float8, oid::float4, compare_floats>(),
             four_operations<"float48", float, double>(), four_operations<"float84", double, float>(),
             function<convert<double, float>>("float8").as_cast(CastContext::implicit),
             function<to_real>("float4").as_cast(CastContext::assignment));

constexpr BuiltinClass classes[] = {
    {10012, oid::btree_method, "float4_ops", oid::float4, 1970, "float_ops"},
    {10013, oid::hash_method, "float4_ops", oid::float4, 1971, "float_ops"},
    {10117, oid::brin_method, "float4_bloom_ops", oid::float4, 4582, "float_bloom_ops", false},
    {10116, oid::brin_method, "float4_minmax_multi_ops", oid::float4, 4608, "float_minmax_multi_ops", false},
    {10115, oid::brin_method, "float4_minmax_ops", oid::float4, 4070, "float_minmax_ops"},
    {3123, oid::btree_method, "float8_ops", oid::float8, 1970, "float_ops"},
    {10014, oid::hash_method, "float8_ops", oid::float8, 1971, "float_ops"},
    {10120, oid::brin_method, "float8_bloom_ops", oid::float8, 4582, "float_bloom_ops", false},
    {10119, oid::brin_method, "float8_minmax_multi_ops", oid::float8, 4608, "float_minmax_multi_ops", false},
    {10118, oid::brin_method, "float8_minmax_ops", oid::float8, 4070, "float_minmax_ops"},
};

}  // namespace

extern constinit const Module float_types_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
