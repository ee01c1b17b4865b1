// The text form of numeric, and the conversions to and from floats that go by way of it.
#include <limits>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/text_cursor.h"
#include "types/numbers/changes.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/digit_forms.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/integers/integer_text.h"

namespace pgwisp::numeric {
namespace {

/// A sign, digits and a point, in at most 18 characters.
std::optional<Numeric> parse_common(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || text.size() > max_word_power || text == ".") return std::nullopt;
  std::int64_t coefficient = 0;
  int scale = -1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (ascii::is_digit(text[index])) {
      coefficient = coefficient * 10 + (text[index] - '0');
    } else if (text[index] == '.' && scale < 0) {
      scale = static_cast<int>(text.size() - index - 1);
    } else {
      return std::nullopt;
    }
  }
  return Numeric::small(negative ? -coefficient : coefficient, std::max(scale, 0));
}

/// True for a minus.
bool take_sign(TextCursor& text) { return !text.take('+') && text.take('-'); }

std::int64_t take_exponent(TextCursor& rest, std::string_view whole_text) {
  if (!rest.take('e') && !rest.take('E')) return 0;
  const bool has_forms = changes::digit_forms.apply();
  if (!has_forms) rest.take_while(ascii::is_space);
  const bool negative = take_sign(rest);
  const std::string digits = take_digits_in(10, rest);
  const std::optional<std::int32_t> exponent = TextCursor(digits).take_integer<std::int32_t>();
  if (!exponent) raise_invalid_text("numeric", whole_text);
  if (*exponent >= std::numeric_limits<std::int32_t>::max() / 2 + static_cast<int>(has_forms)) raise_numeric_overflow();
  return negative ? -*exponent : *exponent;
}

/// What follows a prefix such as "0x".
Numeric parse_in_radix(Arena& arena, int radix, TextCursor rest, std::string_view text) {
  const std::string digits = take_digits_in(radix, rest);
  if (digits.empty() || !rest.at_end()) raise_invalid_text("numeric", text);
  // Even in binary, four digits make more than one decimal digit.
  const std::size_t zeros = std::min(digits.find_first_not_of('0'), digits.size());
  if (digits.size() - zeros > std::size_t{4} * Numeric::max_integer_digits) raise_numeric_overflow();
  return BigDecimal(mpz_class(digits, radix), 0).to_numeric(arena);
}

Numeric parse_general(Arena& arena, std::string_view text) {
  TextCursor rest(ascii::trim(text));
  if (ascii::equal_ignoring_case(rest.rest(), "nan")) return Numeric::nan();
  const bool negative = take_sign(rest);
  if (ascii::equal_ignoring_case(rest.rest(), "infinity") || ascii::equal_ignoring_case(rest.rest(), "inf"))
    return Numeric::infinity(negative);

  if (const int radix = take_radix(rest); radix != 10) {
    const Numeric magnitude = parse_in_radix(arena, radix, rest, text);
    return negative ? negate(magnitude) : magnitude;
  }
  std::string digits = take_digits_in(10, rest);
  const std::string fraction = rest.take('.') ? take_digits_in(10, rest) : "";
  digits += fraction;
  if (digits.empty()) raise_invalid_text("numeric", text);
  const std::int64_t scale = std::ssize(fraction) - take_exponent(rest, text);
  if (!rest.at_end()) raise_invalid_text("numeric", text);

  digits.erase(0, digits.find_first_not_of('0'));
  if (scale > Numeric::max_scale) raise_numeric_overflow();
  if (digits.empty()) return Numeric::small(0, static_cast<int>(std::max<std::int64_t>(scale, 0)));
  if (std::ssize(digits) - scale > Numeric::max_integer_digits) raise_numeric_overflow();
  const Numeric magnitude = BigDecimal(mpz_class(digits, 10), static_cast<int>(scale)).to_numeric(arena);
  return negative ? negate(magnitude) : magnitude;
}

/// Puts the point into the digits from `first` to `end`, which have room for `scale` + 2 more bytes.
char* insert_point(char* first, char* end, int scale) {
  if (scale == 0) return end;
  const std::ptrdiff_t count = end - first;
  if (count > scale) {
    std::memmove(end - scale + 1, end - scale, scale);
    end[-scale] = '.';
    return end + 1;
  }
  std::memmove(first + 2 + scale - count, first, count);
  std::memset(first, '0', 2 + scale - count);
  first[1] = '.';
  return first + 2 + scale;
}

char* write_small(char* out, std::uint64_t digits, int scale) {
  if (scale == 0 || scale > 8) return insert_point(out, write_uint64(out, digits), scale);
  const auto unit = static_cast<std::uint64_t>(powers_of_ten[scale]);
  out = write_uint64(out, digits / unit);
  *out++ = '.';
  return write_padded(out, static_cast<std::uint32_t>(digits % unit), scale);
}

}  // namespace

Numeric parse(Arena& arena, std::string_view text) {
  if (const std::optional<Numeric> value = parse_common(text)) return *value;
  return parse_general(arena, text);
}

void write(Buffer& out, Numeric value) {
  if (!value.is_finite()) return out.append(value.is_nan() ? "NaN" : value.sign() > 0 ? "Infinity" : "-Infinity");
  // A limb has under 20 digits, which is under 3 to the byte.
  char* cursor = out.reserve(value.to_datum().borrowed_size() * 3 + value.scale() + 2 * int64_text_room);
  *cursor = '-';
  cursor += static_cast<int>(value.sign() < 0);
  if (value.is_small()) return out.commit(write_small(cursor, std::abs(value.coefficient()), value.scale()));
  mpz_get_str(cursor, 10, BigDecimal(absolute(value)).coefficient.get_mpz_t());
  out.commit(insert_point(cursor, cursor + std::strlen(cursor), value.scale()));
}

std::string to_string(Numeric value) {
  Buffer text;
  write(text, value);
  return std::string(text.view());
}

Numeric of_double(Arena& arena, double value) {
  char text[float_text_room];
  return parse(arena, {text, write_float(text, value, 0)});
}

double to_double(Numeric value) {
  // Both operands are exact, so the quotient is correctly rounded.
  if (value.is_small() && value.scale() <= max_word_power && std::abs(value.coefficient()) <= std::int64_t{1} << 53)
    return static_cast<double>(value.coefficient()) / static_cast<double>(powers_of_ten[value.scale()]);
  return parse_float<double>(to_string(value));
}

}  // namespace pgwisp::numeric
