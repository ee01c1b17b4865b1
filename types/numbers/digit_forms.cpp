#include "types/numbers/digit_forms.h"

#include "types/numbers/changes.h"

namespace pgwisp {

int take_radix(TextCursor& text) {
  if (!changes::digit_forms.apply()) return 10;
  if (text.take("0x") || text.take("0X")) return 16;
  if (text.take("0o") || text.take("0O")) return 8;
  return text.take("0b") || text.take("0B") ? 2 : 10;
}

std::string take_digits_in(int radix, TextCursor& text) {
  const auto is_digit = [radix](char c) { return ascii::hex_value(c) >= 0 && ascii::hex_value(c) < radix; };
  std::string digits(text.take_while(is_digit));
  // An underscore may follow a prefix, but not begin a decimal number.
  if (!changes::digit_forms.apply() || (digits.empty() && radix == 10)) return digits;
  for (TextCursor ahead = text; ahead.take('_') && is_digit(ahead.peek()); text = ahead)
    digits += ahead.take_while(is_digit);
  return digits;
}

std::optional<std::int64_t> integer_literal_value(std::string_view text) {
  TextCursor rest(text);
  std::string digits = rest.take('-') ? "-" : "";
  const int radix = take_radix(rest);
  digits += take_digits_in(radix, rest);
  std::int64_t value = 0;
  const std::errc error = std::from_chars(digits.data(), digits.data() + digits.size(), value, radix).ec;
  return rest.at_end() && error == std::errc() ? std::optional(value) : std::nullopt;
}

}  // namespace pgwisp
