// to_char for numbers.
#include <cmath>
#include <limits>

#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/define.h"
#include "types/numbers/changes.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/integers/integer.h"
#include "types/numbers/templates/format_template.h"
#include "types/numbers/templates/number_template.h"

namespace pgwisp {
namespace {

using enum NumberTemplate::Pattern;
constexpr std::size_t nowhere = std::string::npos;
constexpr int roman_width = 15;

/// Lays the text of a rounded number out over a template's places: its digits and its point.
class NumberLayout {
 public:
  NumberLayout(const NumberTemplate& format, char currency_symbol, std::string_view number, int decimals)
      : format_(format),
        currency_symbol_(currency_symbol),
        decimals_(decimals),
        is_negative_(number.starts_with('-')),
        digits_(number.substr(is_negative_)) {
    const int width = format.whole_digits + format.shift;
    const auto length = static_cast<int>(std::min(digits_.find('.'), digits_.size()));
    if (length > width && !format.has(roman)) digits_ = std::string(width, '#') + '.' + std::string(decimals, '#');
    padding_ = std::max(width - length, 0);

    const bool has_free_sign = format.has_plus() || format.has_minus();
    const bool is_trimmed_positive = !is_negative_ && is_trimmed();
    has_brackets_ = format.has(brackets) && (has_free_sign || !is_trimmed_positive);
    is_sign_done_ = has_free_sign ? format.has_minus() : is_trimmed_positive && !format.has(anchored_sign);
    sign_leads_ = format.digits_before_sign && format.digits_before_sign != width;
    closing_place_ =
        width + decimals - 2 + static_cast<int>(padding_ > 0 || !is_sign_done_) + static_cast<int>(format.has(point));
    if (is_trimmed() && format.has(point) && digits_.find('.') != nowhere) {
      const auto forced = std::clamp<std::ptrdiff_t>(format.through_last_zero - padding_, 0, std::ssize(digits_) - 1);
      last_shown_ = std::max<std::size_t>(digits_.find_last_not_of('0'), forced);
    }
  }

  std::string write() {
    for (const NumberTemplate::Item& item : format_.items) write(item);
    // Once there are more places than digits, nothing more is shown.
    return out_.substr(0, out_.find('\0'));
  }

 private:
  bool is_trimmed() const { return format_.has(fill_mode); }
  char sign_character() const { return is_negative_ ? '-' : '+'; }
  void pad() { out_.append(is_trimmed() ? 0 : 1, ' '); }
  void write_or_pad(bool is_shown, char character) { is_shown ? out_.push_back(character) : pad(); }

  void write(const NumberTemplate::Item& item) {
    switch (item.pattern) {
      case literal: out_ += item.text; return;
      case digit:
      case zero_digit:
      case point: return format_.has(roman) ? void() : write_place(item.pattern == zero_digit);
      case separator: return write_or_pad(is_within_number_, ',');
      case currency: return out_.push_back(currency_symbol_);
      case minus: return write_or_pad(is_negative_, '-');
      case plus: return write_or_pad(!is_negative_, '+');
      case sign: return out_.push_back(sign_character());
      case roman:
        out_ += fmt::format("{:>{}}", item.text == "RN" ? digits_ : ascii::to_lower(digits_),
                            is_trimmed() ? 0 : roman_width);
        return;
      case ordinal:
        if (!format_.has(roman) && !format_.has(point) && !is_negative_ && !digits_.starts_with('#'))
          out_ += ordinal_suffix(digits_, item.text == "TH");
        return;
      default: return;
    }
  }

  /// The 0 of "0.5" is left out, unless it would be the only digit.
  bool is_at_lone_zero() const { return !format_.first_zero && next_ == 0 && digits_[0] == '0' && decimals_ != 0; }
  bool ends_at_point() const { return last_shown_ != nowhere && digits_[last_shown_] == '.'; }

  void write_place(bool is_forced) {
    const bool is_zero_filled = format_.first_zero && *format_.first_zero <= place_;
    if (!is_sign_done_ && (place_ >= padding_ || format_.first_zero == place_) &&
        (!is_at_lone_zero() || ends_at_point()))
      write_opening_sign();
    is_within_number_ = place_ < padding_ && is_zero_filled;
    if (place_ < padding_) {
      write_or_pad(is_zero_filled, '0');
    } else {
      write_digit(is_forced);
      next_ = std::min(next_ + 1, digits_.size());
    }
    if (place_ == closing_place_ && next_ != last_shown_) write_closing_sign();
    ++place_;
  }

  void write_digit(bool is_forced) {
    const char character = digits_[next_];
    if (character == '.') return out_.push_back('.');
    if (next_ > last_shown_ && !is_forced) return;
    if (is_at_lone_zero()) return write_or_pad(ends_at_point(), '0');
    out_ += character;
    is_within_number_ = true;
  }

  void write_opening_sign() {
    if (format_.has(anchored_sign) && !sign_leads_) return;
    is_sign_done_ = true;
    if (format_.has(anchored_sign)) return out_.push_back(sign_character());
    if (has_brackets_) return out_.push_back(is_negative_ ? '<' : ' ');
    write_or_pad(is_negative_, '-');
  }

  void write_closing_sign() {
    if (is_sign_done_ && has_brackets_) return out_.push_back(is_negative_ ? '>' : ' ');
    if (format_.has(anchored_sign) && !sign_leads_) out_ += sign_character();
  }

  const NumberTemplate& format_;
  char currency_symbol_;
  int decimals_;
  bool is_negative_;
  /// Without the sign.
  std::string digits_;
  /// The places before the first digit.
  int padding_;
  /// The place after which a trailing sign goes.
  int closing_place_;
  /// The last of `digits_` that FM does not trim.
  std::size_t last_shown_ = nowhere;
  bool has_brackets_;
  bool sign_leads_;

  std::string out_;
  int place_ = 0;
  std::size_t next_ = 0;
  bool is_sign_done_;
  bool is_within_number_ = false;
};

std::string in_roman(const NumberTemplate& format, char currency_symbol, double whole) {
  const bool has_numeral = whole >= 1 && whole <= 3999;
  return NumberLayout(format, currency_symbol,
                      has_numeral ? roman_numeral(static_cast<int>(whole)) : std::string(roman_width, '#'), 0)
      .write();
}

std::string no_exponent_form(const NumberTemplate& format) {
  return ' ' + std::string(format.whole_digits, '#') + '.' + std::string(format.decimals + 4, '#');
}

std::string format_number(Arena& arena, const NumberTemplate& format, char currency_symbol, Numeric value) {
  if (format.has(roman)) {
    if (changes::roman_numeral_input.apply())
      return in_roman(format, currency_symbol, static_cast<double>(numeric::to_int64(value).value_or(0)));
    if (!value.is_finite())
      throw SqlError(SqlState::feature_not_supported, "cannot convert {} to integer",
                     value.is_nan() ? "NaN" : "infinity");
    return in_roman(format, currency_symbol,
                    narrow<std::int32_t>(numeric::to_int64(value).value_or(std::numeric_limits<std::int64_t>::max())));
  }
  if (format.has(exponent)) {
    if (!value.is_finite()) return no_exponent_form(format);
    BigDecimal significand(value);
    const int power = value.is_zero() ? 0 : significand.magnitude();
    significand.scale += power;
    const Numeric rounded = significand.rescaled(std::min(format.decimals, Numeric::max_scale)).to_numeric(arena);
    return fmt::format("{}{}e{:+03}", value.sign() < 0 ? "" : " ", numeric::to_string(rounded), power);
  }
  if (format.shift > 0) value = numeric::multiply(arena, value, BigDecimal(1, -format.shift).to_numeric(arena));
  return NumberLayout(format, currency_symbol, numeric::to_string(numeric::round(arena, value, format.decimals)),
                      format.decimals)
      .write();
}

/// Shows no more digits than the type is sure to hold.
template <std::floating_point T>
std::string format_number(Arena& arena, const NumberTemplate& format, char currency_symbol, T value) {
  if (format.has(roman)) return in_roman(format, currency_symbol, std::rint(value));
  if (format.has(exponent))
    return std::isfinite(value) ? fmt::format("{: .{}e}", double{value}, format.decimals) : no_exponent_form(format);
  value *= static_cast<T>(std::pow(10.0, format.shift));
  const auto text = [&](double number, int decimals) {
    return std::isfinite(number) ? fmt::format("{:.{}f}", number, decimals)
                                 : numeric::to_string(numeric::of_double(arena, number));
  };
  const auto whole_digits = static_cast<int>(text(std::abs(value), 0).size());
  const int decimals = std::clamp(std::numeric_limits<T>::digits10 - whole_digits, 0, format.decimals);
  return NumberLayout(format, currency_symbol, text(value, decimals), decimals).write();
}

template <std::integral T>
std::string format_number(Arena& arena, const NumberTemplate& format, char currency_symbol, T value) {
  if (sizeof(T) == 4 && format.has(exponent))
    return format_number(arena, format, currency_symbol, static_cast<double>(value));
  if (format.shift > std::numeric_limits<T>::digits10) raise_out_of_range(integer_type_name<T>);
  if (!format.has(roman)) narrow<T>(Int128{value} * powers_of_ten[format.shift]);
  return format_number(arena, format, currency_symbol, numeric::of_integer(arena, value));
}

template <class T>
Text to_char(CallFrame& frame, T value, Text format) {
  const auto& parsed = template_argument<NumberTemplate>(frame, format);
  const FormatSettings& formats = frame.context().formats();
  parsed.require_locale(formats);
  return frame.arena().copy(format_number(frame.arena(), parsed, formats.currency_symbol, value));
}

constexpr auto functions =
    builtins(function<to_char<Numeric>>("to_char").stable(), function<to_char<std::int32_t>>("to_char").stable(),
             function<to_char<std::int64_t>>("to_char").stable(), function<to_char<float>>("to_char").stable(),
             function<to_char<double>>("to_char").stable());

}  // namespace

extern constinit const Module number_to_char_module{.functions = functions};

}  // namespace pgwisp
