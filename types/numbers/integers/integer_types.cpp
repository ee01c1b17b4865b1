// smallint, integer and bigint: input, output, order and the casts among them.
#include <limits>

#include "base/ascii.h"
#include "types/numbers/digit_forms.h"
#include "types/numbers/integers/integer.h"
#include "types/numbers/integers/integer_text.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {
namespace {

/// For a text that has more than decimal digits after its sign. Too many digits are found before other faults.
template <std::signed_integral T>
[[gnu::cold]] T parse_digit_form(std::string_view text, TextCursor rest, bool negative) {
  const int radix = take_radix(rest);
  const std::string digits = take_digits_in(radix, rest);
  constexpr std::uint64_t limit = std::uint64_t{std::numeric_limits<T>::max()} + 1;
  std::uint64_t magnitude = 0;
  for (const char digit : digits) {
    if (magnitude > limit / radix) raise_text_out_of_range(integer_type_name<T>, text);
    magnitude = magnitude * radix + ascii::hex_value(digit);
  }
  if (digits.empty() || !rest.at_end()) raise_invalid_text(integer_type_name<T>, text);
  if (magnitude > (negative ? limit : limit - 1)) raise_text_out_of_range(integer_type_name<T>, text);
  return static_cast<T>(negative ? 0 - magnitude : magnitude);
}

}  // namespace

template <std::signed_integral T>
T parse_integer(std::string_view text) {
  std::string_view digits = ascii::trim(text);
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  if (digits.empty()) raise_invalid_text(integer_type_name<T>, text);

  constexpr std::uint64_t limit = std::uint64_t{std::numeric_limits<T>::max()} + 1;
  std::uint64_t magnitude = 0;
  for (const char digit : digits) {
    if (!ascii::is_digit(digit)) return parse_digit_form<T>(text, TextCursor(digits), negative);
    if (magnitude > limit / 10) raise_text_out_of_range(integer_type_name<T>, text);
    magnitude = magnitude * 10 + (digit - '0');
  }
  if (magnitude > (negative ? limit : limit - 1)) raise_text_out_of_range(integer_type_name<T>, text);
  return static_cast<T>(negative ? 0 - magnitude : magnitude);
}

template std::int16_t parse_integer(std::string_view);
template std::int32_t parse_integer(std::string_view);
template std::int64_t parse_integer(std::string_view);

namespace {

void output(Buffer& out, Datum value, const Io&) {
  out.commit(write_int64(out.reserve(int64_text_room), value.integer()));
}

template <class T>
constexpr TypeOps ops = ordered_as_integer({
    .representation = SqlValue<T>::type,
    .wire_form = WireForm::integer,
    .input = [](std::string_view text, const Io&) { return Datum::of_integer(parse_integer<T>(text)); },
    .output = output,
    .receive = receive_integer<T>,
    .send = send_integer<T>,
});

template <class T>
constexpr Type describe(std::string_view name, Oid array) {
  return {.oid = SqlValue<T>::type,
          .name = name,
          .sql_name = integer_type_name<T>,
          .category = TypeCategory::numeric,
          .length = sizeof(T),
          .array = array,
          .ops = &ops<T>};
}

constexpr Type types[] = {describe<std::int16_t>("int2", oid::int2_array),
                          describe<std::int32_t>("int4", oid::int4_array),
                          describe<std::int64_t>("int8", oid::int8_array)};

/// What joins a narrower type to a wider one. Each is named by its size in bytes.
template <class Narrow, FixedName NarrowSize, class Wide, FixedName WideSize>
constexpr auto across_widths() {
  constexpr Oid narrow_type = SqlValue<Narrow>::type;
  constexpr Oid wide_type = SqlValue<Wide>::type;
  using define_detail::joined;
  return builtins(comparisons<joined<"int", NarrowSize, WideSize>, narrow_type, wide_type, compare_integers>(),
                  comparisons<joined<"int", WideSize, NarrowSize>, wide_type, narrow_type, compare_integers>(),
                  function<narrow<Wide, Narrow>>(joined_name<"int", WideSize>).as_cast(CastContext::implicit),
                  function<narrow<Narrow, Wide>>(joined_name<"int", NarrowSize>).as_cast(CastContext::assignment));
}

constexpr auto functions = builtins(
    ordering<"int2", oid::int2, compare_integers>("btint2cmp"),
    ordering<"int4", oid::int4, compare_integers>("btint4cmp"),
    ordering<"int8", oid::int8, compare_integers>("btint8cmp"), across_widths<std::int16_t, "2", std::int32_t, "4">(),
    across_widths<std::int16_t, "2", std::int64_t, "8">(), across_widths<std::int32_t, "4", std::int64_t, "8">());

constexpr BuiltinClass classes[] = {
    {1979, oid::btree_method, "int2_ops", oid::int2, 1976, "integer_ops"},
    {10019, oid::hash_method, "int2_ops", oid::int2, 1977, "integer_ops"},
    {10103, oid::brin_method, "int2_bloom_ops", oid::int2, 4572, "integer_bloom_ops", false},
    {10102, oid::brin_method, "int2_minmax_multi_ops", oid::int2, 4602, "integer_minmax_multi_ops", false},
    {10101, oid::brin_method, "int2_minmax_ops", oid::int2, 4054, "integer_minmax_ops"},
    {1978, oid::btree_method, "int4_ops", oid::int4, 1976, "integer_ops"},
    {10020, oid::hash_method, "int4_ops", oid::int4, 1977, "integer_ops"},
    {10106, oid::brin_method, "int4_bloom_ops", oid::int4, 4572, "integer_bloom_ops", false},
    {10105, oid::brin_method, "int4_minmax_multi_ops", oid::int4, 4602, "integer_minmax_multi_ops", false},
    {10104, oid::brin_method, "int4_minmax_ops", oid::int4, 4054, "integer_minmax_ops"},
    {3124, oid::btree_method, "int8_ops", oid::int8, 1976, "integer_ops"},
    {10021, oid::hash_method, "int8_ops", oid::int8, 1977, "integer_ops"},
    {10100, oid::brin_method, "int8_bloom_ops", oid::int8, 4572, "integer_bloom_ops", false},
    {10099, oid::brin_method, "int8_minmax_multi_ops", oid::int8, 4602, "integer_minmax_multi_ops", false},
    {10098, oid::brin_method, "int8_minmax_ops", oid::int8, 4054, "integer_minmax_ops"},
};

}  // namespace

extern constinit const Module integer_types_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
