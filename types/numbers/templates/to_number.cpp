#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/define.h"
#include "types/numbers/changes.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/templates/format_template.h"
#include "types/numbers/templates/number_template.h"

namespace pgwisp {
namespace {

using enum NumberTemplate::Pattern;

/// Takes a numeral from 1 to 3999 in its one proper spelling, in either case.
int take_roman_numeral(TextCursor& text) {
  constexpr std::string_view letters = "IVXLCDM";
  constexpr int values[] = {1, 5, 10, 50, 100, 500, 1000};
  constexpr std::size_t longest = 15;
  text.take_while(ascii::is_space);
  std::string numeral;
  int total = 0;
  for (int previous = 0; numeral.size() < longest;) {
    const std::size_t place = letters.find(ascii::to_upper(text.peek()));
    if (place == std::string_view::npos) break;
    text.take_bytes(1);
    numeral += letters[place];
    total += values[place] - (previous < values[place] ? 2 * previous : 0);
    previous = values[place];
  }
  if (total < 1 || total > 3999 || roman_numeral(total) != numeral)
    throw SqlError(SqlState::invalid_text_representation, "invalid Roman numeral");
  return total;
}

/// Picks a number's sign, digits and point out of a text, one template item at a time.
class NumberReader {
 public:
  NumberReader(const NumberTemplate& format, std::string_view text) : format_(format), text_(text) {}

  Numeric read(Arena& arena) {
    for (const NumberTemplate::Item& item : format_.items) {
      if (!text_.at_end()) read(item.pattern);
    }
    if (format_.has(roman)) return numeric::parse(arena, sign_ + digits_);
    if (digits_.ends_with('.')) digits_.pop_back();
    const int scale = std::min(decimals_, max_chosen_scale);
    const int precision = std::min(format_.whole_digits + format_.shift + scale, Numeric::max_scale);
    const Numeric value =
        numeric::apply_modifier(arena, numeric::parse(arena, sign_ + digits_), numeric::modifier(precision, scale));
    if (!format_.has(shifted)) return value;
    return numeric::multiply(arena, value,
                             BigDecimal(1, format_.shift).rescaled(min_significant_digits).to_numeric(arena));
  }

 private:
  static constexpr char no_sign = ' ';

  void read(NumberTemplate::Pattern pattern) {
    switch (pattern) {
      case literal: text_.take_character(); return;
      case digit:
      case zero_digit:
      case point:
        read_place(pattern != point);
        text_.take_bytes(1);
        return;
      case roman: digits_ = std::to_string(take_roman_numeral(text_)); return;
      case separator:
        if (!format_.has(fill_mode)) text_.take(',');
        return;
      case currency: return skip_decoration(1);
      case ordinal: return skip_decoration(format_.has(point) ? 0 : 2);
      case minus: return skip_decoration(take_sign("-") ? 0 : 1);
      case plus: return skip_decoration(take_sign("+") ? 0 : 1);
      case sign: return skip_decoration(take_sign("+-") ? 0 : 1);
      default: return;
    }
  }

  bool is_at(std::string_view characters) const { return characters.find(text_.peek()) != std::string_view::npos; }

  bool take_sign(std::string_view characters) {
    if (!is_at(characters)) return false;
    sign_ = text_.take_bytes(1) == "+" ? '+' : '-';
    return true;
  }

  void skip_decoration(int count) {
    for (; count > 0 && !is_at("0123456789.,+-"); --count) text_.take_character();
  }

  /// Leaves the cursor on the place's last character.
  void read_place(bool is_digit_place) {
    text_.take(' ');
    if (sign_ == no_sign && is_digit_place && !has_digit_) take_sign(format_.has(brackets) ? "+-<" : "+-");
    const bool is_digit = ascii::is_digit(text_.peek());
    if (is_digit && has_point_ && decimals_ == format_.decimals) return;
    const bool is_data = is_digit || (format_.has(point) && !has_point_ && text_.peek() == '.');
    if (is_data) {
      digits_ += text_.peek();
      decimals_ += static_cast<int>(has_point_);
      (is_digit ? has_digit_ : has_point_) = true;
    }
    if (sign_ == no_sign && has_digit_) read_trailing_sign(is_data);
  }

  void read_trailing_sign(bool after_data) {
    const TextCursor place = text_;
    if (format_.has(anchored_sign) && after_data) {
      text_.take_bytes(1);
      if (!is_at("+-")) text_ = place;
    } else if (after_data || format_.has(anchored_sign) || !(format_.has_plus() || format_.has_minus())) {
      return;
    }
    if (is_at("+-")) sign_ = text_.peek();
  }

  const NumberTemplate& format_;
  TextCursor text_;
  char sign_ = no_sign;
  std::string digits_;
  int decimals_ = 0;
  bool has_digit_ = false;
  bool has_point_ = false;
};

std::optional<Numeric> to_number(CallFrame& frame, Text text, Text format_text) {
  if (format_text.empty()) return std::nullopt;
  const auto& format = template_argument<NumberTemplate>(frame, format_text);
  format.require_locale(frame.context().formats());
  if (format.has(exponent)) throw SqlError(SqlState::feature_not_supported, "\"EEEE\" not supported for input");
  if (format.has(roman) && !changes::roman_numeral_input.apply()) {
    throw SqlError(SqlState::feature_not_supported, "\"RN\" not supported for input")
        .hint("{}", changes::roman_numeral_input.hint());
  }
  return NumberReader(format, text).read(frame.arena());
}

constexpr auto functions = builtins(function<to_number>("to_number").stable());

}  // namespace

extern constinit const Module to_number_module{.functions = functions};

}  // namespace pgwisp
