#pragma once

#include <array>
#include <span>

#include "base/text_cursor.h"
#include "types/time/calendar.h"

/// What the parsers of moments and of intervals share.
namespace pgwisp {

/// Why a text is no date, time or interval. It is thrown inside the parsers, whose entry points know
/// the text and the type and turn it into an error with `raise_time_fault`.
enum class TimeFault : std::uint8_t { syntax, field_range, month_or_day_range, zone_range };

[[noreturn]] void raise_time_fault(TimeFault fault, std::string_view type, std::string_view text);

inline void expect_syntax(bool holds) {
  if (!holds) throw TimeFault::syntax;
}

inline void expect_in_range(bool holds) {
  if (!holds) throw TimeFault::field_range;
}

struct TimeToken {
  enum class Kind : std::uint8_t {
    /// Digits, with at most one point.
    number,
    /// Letters, perhaps after a sign.
    word,
    /// Parts joined by "-", "/" or ".": a date, a zone's name, or a time run together with its offset.
    compound,
    /// Digits with colons.
    clock,
    /// A sign and then digits, perhaps with colons, points or hyphens.
    signed_number,
  };
  Kind kind;
  std::string_view text;
};

/// A text cut into tokens, in lower case.
class TimeTokens {
 public:
  static constexpr std::size_t max_length = 256;

  /// The tokens may have `length_limit` characters in all, counting one more for each token.
  TimeTokens(std::string_view text, std::size_t length_limit);
  TimeTokens(const TimeTokens&) = delete;
  TimeTokens& operator=(const TimeTokens&) = delete;

  std::span<const TimeToken> all() const { return {tokens_.data(), count_}; }

 private:
  TimeToken::Kind scan(TextCursor& text);
  TimeToken::Kind scan_after_digits(TextCursor& text);
  TimeToken::Kind scan_letters(TextCursor& text);
  void keep(std::string_view piece);

  std::array<TimeToken, 25> tokens_;
  std::size_t count_ = 0;
  std::array<char, max_length> letters_;
  std::size_t used_ = 0;
  std::size_t length_limit_;
};

/// An integer that is 0 if it is missing.
template <class T>
T take_field(TextCursor& text) {
  const T value = text.take_integer<T>().value_or(0);
  expect_in_range(!text.overflowed());
  return value;
}

/// Of a text that is empty, or a point and digits.
double parse_fraction(std::string_view text);
int parse_microseconds(std::string_view fraction);
/// hh:mm, hh:mm:ss[.f] or mm:ss.f. With `minutes_first`, two plain numbers are mm:ss.
ClockTime parse_clock(std::string_view text, bool minutes_first = false);
/// A sign, then hh, hhmm or hh:mm[:ss]; in seconds east of UTC.
std::int32_t parse_zone_offset(std::string_view text);

}  // namespace pgwisp
