// The numeric type: its binary form, modifier, casts and operators.
#include <limits>

#include "base/sql_error.h"
#include "types/define_modifiers.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/integers/integer.h"
#include "types/numbers/integers/integer_text.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {
namespace {

/// numeric(precision, scale), packed as clients expect it in a type modifier.
struct Modifier {
  static constexpr int bias = 4;
  static constexpr int limit = 1000;
  int precision;
  int scale;

  static Modifier unpack(std::int32_t typmod) {
    return {(typmod - bias) >> 16, (((typmod - bias) & 0x7ff) ^ 1024) - 1024};
  }
  std::int32_t pack() const { return (precision << 16 | (scale & 0x7ff)) + bias; }
};

std::int32_t parse_modifier(std::span<const std::int32_t> numbers, CallContext&) {
  if (numbers.empty() || numbers.size() > 2)
    throw SqlError(SqlState::invalid_parameter_value, "invalid NUMERIC type modifier");
  const Modifier modifier{numbers[0], numbers.size() == 2 ? numbers[1] : 0};
  if (modifier.precision < 1 || modifier.precision > Modifier::limit) {
    throw SqlError(SqlState::invalid_parameter_value, "NUMERIC precision {} must be between 1 and {}",
                   modifier.precision, Modifier::limit);
  }
  if (modifier.scale < -Modifier::limit || modifier.scale > Modifier::limit) {
    throw SqlError(SqlState::invalid_parameter_value, "NUMERIC scale {} must be between {} and {}", modifier.scale,
                   -Modifier::limit, Modifier::limit);
  }
  return modifier.pack();
}

std::string format_modifier(std::int32_t typmod) {
  if (typmod < Modifier::bias) return {};
  const Modifier modifier = Modifier::unpack(typmod);
  return fmt::format("({},{})", modifier.precision, modifier.scale);
}

/// The power of ten of the first digit of a finite, nonzero value.
int magnitude(Numeric value) {
  if (!value.is_small()) return BigDecimal(value).magnitude();
  return count_digits(std::abs(value.coefficient())) - 1 - value.scale();
}

// The binary form is a header, then groups of four decimal digits that are aligned on the point.
enum class WireSign : std::uint16_t {
  positive = 0,
  negative = 0x4000,
  nan = 0xc000,
  infinity = 0xd000,
  negative_infinity = 0xf000
};
constexpr int group_base = 10'000;

void send_header(Buffer& out, std::size_t groups, int weight, WireSign sign, int scale) {
  char* cursor = out.reserve(8);
  for (const int field : {static_cast<int>(groups), weight, static_cast<int>(sign), scale})
    cursor = store_big_endian(cursor, static_cast<std::uint16_t>(field));
  out.commit(cursor);
}

/// Sends a nonzero value's digits, the first of which is not zero.
void send_digits(Buffer& out, std::string_view digits, Numeric value) {
  const int power = static_cast<int>(digits.size()) - 1 - value.scale();
  digits = digits.substr(0, digits.find_last_not_of('0') + 1);
  const int padding = 3 - (power & 3);
  const std::size_t groups = (padding + digits.size() + 3) / 4;
  send_header(out, groups, power >> 2, value.sign() < 0 ? WireSign::negative : WireSign::positive, value.scale());
  char* cursor = out.reserve(groups * 2);
  for (std::ptrdiff_t start = -padding; start < std::ssize(digits); start += 4) {
    int group = 0;
    for (std::ptrdiff_t index = start; index < start + 4; ++index)
      group = group * 10 + (index >= 0 && index < std::ssize(digits) ? digits[index] - '0' : 0);
    cursor = store_big_endian(cursor, static_cast<std::uint16_t>(group));
  }
  out.commit(cursor);
}

void send(Buffer& out, Datum datum, const Io&) {
  const Numeric value = Numeric::from(datum);
  // PostgreSQL sends this scale with an infinity, as a side effect of how it stores one.
  constexpr int infinity_scale = 32;
  if (value.is_nan()) return send_header(out, 0, 0, WireSign::nan, 0);
  if (value.is_infinite())
    return send_header(out, 0, 0, value.sign() < 0 ? WireSign::negative_infinity : WireSign::infinity, infinity_scale);
  if (value.is_zero()) return send_header(out, 0, 0, WireSign::positive, value.scale());
  if (!value.is_small()) return send_digits(out, BigDecimal(value).absolute().coefficient.get_str(), value);
  char digits[int64_text_room];
  send_digits(out, {digits, write_int64(digits, std::abs(value.coefficient()))}, value);
}

[[noreturn]] void raise_invalid_binary(std::string_view part) {
  throw SqlError(SqlState::invalid_binary_representation, "invalid {} in external \"numeric\" value", part);
}

int receive_group(ByteReader& in) {
  const auto group = in.read<std::uint16_t>();
  if (group >= group_base) raise_invalid_binary("digit");
  return group;
}

Numeric receive_magnitude(ByteReader& in, Arena& arena, int groups, int weight, int scale) {
  const int sent_scale = (groups - 1 - weight) * 4;
  if (groups <= 4 && std::abs(scale - sent_scale) <= max_word_power) {
    std::int64_t digits = 0;
    for (int index = 0; index < groups; ++index) digits = digits * group_base + receive_group(in);
    // The usual cases divide by constants, which is several times quicker.
    switch (sent_scale - scale) {
      case 0: return Numeric::small(digits, scale);
      case 1: return Numeric::small(digits / 10, scale);
      case 2: return Numeric::small(digits / 100, scale);
      case 3: return Numeric::small(digits / 1000, scale);
      default: break;
    }
    if (scale < sent_scale) return Numeric::small(digits / powers_of_ten[sent_scale - scale], scale);
    return numeric::of_integer(arena, Int128{digits} * powers_of_ten[scale - sent_scale], scale);
  }
  std::string digits = "0";
  for (int index = 0; index < groups; ++index) {
    char text[8];
    digits.append(text, write_padded(text, receive_group(in), 4));
  }
  return BigDecimal(mpz_class(digits, 10), sent_scale).rescaled(scale, Rounding::toward_zero).to_numeric(arena);
}

Numeric receive_value(ByteReader& in, Arena& arena) {
  const int groups = in.read<std::uint16_t>();
  const int weight = in.read<std::int16_t>();
  const auto sign = static_cast<WireSign>(in.read<std::uint16_t>());
  const int scale = in.read<std::uint16_t>();
  if (scale > Numeric::max_scale) raise_invalid_binary("scale");
  const Numeric value = receive_magnitude(in, arena, groups, weight, scale);
  switch (sign) {
    case WireSign::positive: return value;
    case WireSign::negative: return numeric::negate(value);
    case WireSign::nan: return Numeric::nan();
    case WireSign::infinity: return Numeric::infinity(false);
    case WireSign::negative_infinity: return Numeric::infinity(true);
    default: raise_invalid_binary("sign");
  }
}

Datum input(std::string_view text, const Io& io) {
  return numeric::apply_modifier(io.arena, numeric::parse(io.arena, text), io.typmod).to_datum();
}

Datum receive(ByteReader& in, const Io& io) {
  return numeric::apply_modifier(io.arena, receive_value(in, io.arena), io.typmod).to_datum();
}

int compare_numerics(Datum left, Datum right, const Collation*) {
  return numeric::compare(Numeric::from(left), Numeric::from(right));
}

/// Above or below the middle of the range: the power of ten, then the first 13 digits.
std::uint64_t order_prefix(Datum datum, const Collation*) {
  constexpr std::uint64_t middle = std::uint64_t{1} << 63;
  constexpr int kept = 13;
  const Numeric value = Numeric::from(datum);
  if (!value.is_finite()) return value.sign() < 0 ? 0 : std::numeric_limits<std::uint64_t>::max();
  if (value.is_zero()) return middle;
  std::int64_t digits = 0;
  if (value.is_small()) {
    digits = std::abs(value.coefficient());
    const int excess = count_digits(digits) - kept;
    digits = excess > 0 ? digits / powers_of_ten[excess] : digits * powers_of_ten[-excess];
  } else {
    digits = BigDecimal(value).leading_digits(kept);
  }
  const std::uint64_t distance = static_cast<std::uint64_t>(magnitude(value) + Numeric::max_scale) << 44 | digits;
  return value.sign() < 0 ? middle - distance : middle + distance;
}

constexpr TypeOps ops{
    .representation = oid::numeric,
    .wire_form = WireForm::ascii,
    .input = input,
    .output = [](Buffer& out, Datum value, const Io&) { numeric::write(out, Numeric::from(value)); },
    .receive = receive,
    .send = send,
    .compare = compare_numerics,
    .hash = [](Datum value, const Collation*) { return numeric::hash(Numeric::from(value)); },
    .order_prefix = order_prefix,
    .parse_modifier = parse_modifier,
    .format_modifier = format_modifier,
};

constexpr Type types[] = {{.oid = oid::numeric,
                           .name = "numeric",
                           .category = TypeCategory::numeric,
                           .array = oid::numeric_array,
                           .ops = &ops}};

template <class Integer>
Numeric from_integer(Arena& arena, Integer value) {
  return numeric::of_integer(arena, value);
}

template <class Integer>
Integer to_integer(Numeric value) {
  if (!value.is_finite()) {
    throw SqlError(SqlState::feature_not_supported, "cannot convert {} to {}", value.is_nan() ? "NaN" : "infinity",
                   integer_type_name<Integer>);
  }
  const std::optional<std::int64_t> rounded = numeric::to_int64(value);
  if (!rounded) raise_out_of_range(integer_type_name<Integer>);
  return narrow<Integer>(*rounded);
}

Numeric from_real(Arena& arena, float value) {
  char text[float_text_room];
  return numeric::parse(arena, {text, write_float(text, value, 0)});
}

float to_real(Numeric value) { return parse_float<float>(numeric::to_string(value)); }
Numeric identity(Numeric value) { return value; }

template <class Integer>
constexpr auto integer_casts(std::string_view name) {
  return builtins(function<from_integer<Integer>>("numeric").as_cast(CastContext::implicit),
                  function<to_integer<Integer>>(name).as_cast(CastContext::assignment));
}

constexpr auto functions = builtins(
    modifier_functions<"numeric", oid::numeric>(), ordering<"numeric_", oid::numeric, compare_numerics>("numeric_cmp"),
    integer_casts<std::int16_t>("int2"), integer_casts<std::int32_t>("int4"), integer_casts<std::int64_t>("int8"),
    function<from_real>("numeric").as_cast(CastContext::assignment),
    function<numeric::of_double>("numeric").as_cast(CastContext::assignment),
    function<to_real>("float4").as_cast(CastContext::implicit),
    function<numeric::to_double>("float8").as_cast(CastContext::implicit),
    function<numeric::apply_modifier>("numeric").as_cast(CastContext::implicit),
    function<numeric::add>("numeric_add").as_operator("+"), function<numeric::subtract>("numeric_sub").as_operator("-"),
    function<numeric::multiply>("numeric_mul").as_operator("*"),
    function<numeric::divide>("numeric_div").as_operator("/"),
    function<numeric::modulo>("numeric_mod").as_operator("%"),
    function<numeric::negate>("numeric_uminus").as_operator("-"), function<identity>("numeric_uplus").as_operator("+"),
    function<numeric::absolute>("numeric_abs").as_operator("@"));

constexpr BuiltinClass classes[] = {
    {3125, oid::btree_method, "numeric_ops", oid::numeric, 1988},
    {10030, oid::hash_method, "numeric_ops", oid::numeric, 1998},
    {10155, oid::brin_method, "numeric_bloom_ops", oid::numeric, 4574, "", false},
    {10154, oid::brin_method, "numeric_minmax_multi_ops", oid::numeric, 4603, "", false},
    {10153, oid::brin_method, "numeric_minmax_ops", oid::numeric, 4055},
};

}  // namespace

std::int32_t numeric::modifier(int precision, int scale) { return Modifier{precision, scale}.pack(); }

Numeric numeric::apply_modifier(Arena& arena, Numeric value, std::int32_t typmod) {
  if (typmod < Modifier::bias || value.is_nan()) return value;
  const auto [precision, scale] = Modifier::unpack(typmod);
  const Numeric rounded = round(arena, value, scale);
  const int whole_digits = precision - scale;
  if (rounded.is_finite() && (rounded.is_zero() || magnitude(rounded) < whole_digits)) return rounded;
  const std::string rule = value.is_infinite() ? "cannot hold an infinite value"
                           : whole_digits == 0
                               ? "must round to an absolute value less than 1"
                               : fmt::format("must round to an absolute value less than 10^{}", whole_digits);
  throw SqlError(SqlState::numeric_value_out_of_range, "numeric field overflow")
      .detail("A field with precision {}, scale {} {}.", precision, scale, rule);
}

extern constinit const Module numeric_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
