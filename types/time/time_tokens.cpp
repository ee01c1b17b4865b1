#include "types/time/time_tokens.h"

#include <cmath>

#include "base/sql_error.h"
#include "types/time/time_words.h"

namespace pgwisp {
namespace {

using Kind = TimeToken::Kind;

constexpr int max_offset_hours = 15;

bool is_one_of(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }

auto digit_or(std::string_view others) {
  return [others](char c) { return ascii::is_digit(c) || is_one_of(c, others); };
}

auto alphanumeric_or(std::string_view others) {
  return [others](char c) { return ascii::is_letter(c) || digit_or(others)(c); };
}

bool only_separates(char c) { return ascii::is_space(c) || (c >= '!' && c <= '~' && !alphanumeric_or("+-.")(c)); }

}  // namespace

void raise_time_fault(TimeFault fault, std::string_view type, std::string_view text) {
  if (fault == TimeFault::syntax)
    throw SqlError(SqlState::invalid_datetime_format, "invalid input syntax for type {}: \"{}\"", type, text);
  if (fault == TimeFault::zone_range)
    throw SqlError(SqlState::invalid_time_zone_displacement_value, "time zone displacement out of range: \"{}\"", text);
  if (type == "interval")
    throw SqlError(SqlState::interval_field_overflow, "interval field value out of range: \"{}\"", text);
  throw SqlError(SqlState::datetime_field_overflow, "date/time field value out of range: \"{}\"", text)
      .hint("{}", fault == TimeFault::month_or_day_range ? "Perhaps you need a different \"datestyle\" setting." : "");
}

TimeTokens::TimeTokens(std::string_view text, std::size_t length_limit) : length_limit_(length_limit) {
  TextCursor cursor(text);
  for (cursor.take_while(only_separates); !cursor.at_end(); cursor.take_while(only_separates)) {
    expect_syntax(count_ < tokens_.size());
    const std::size_t start = used_;
    const Kind kind = scan(cursor);
    tokens_[count_++] = {kind, {letters_.data() + start, used_ - start}};
  }
}

void TimeTokens::keep(std::string_view piece) {
  expect_syntax(used_ + count_ + piece.size() < length_limit_);
  for (const char c : piece) letters_[used_++] = ascii::to_lower(c);
}

Kind TimeTokens::scan(TextCursor& text) {
  if (ascii::is_letter(text.peek())) return scan_letters(text);
  if (ascii::is_digit(text.peek())) {
    keep(text.take_while(ascii::is_digit));
    return scan_after_digits(text);
  }
  const char first = text.peek();
  expect_syntax(is_one_of(first, ".+-"));
  keep(text.take_bytes(1));
  if (first == '.') {
    keep(text.take_while(ascii::is_digit));
    return Kind::number;
  }
  text.take_while(ascii::is_space);
  if (ascii::is_digit(text.peek())) {
    keep(text.take_while(digit_or(":.-")));
    return Kind::signed_number;
  }
  expect_syntax(ascii::is_letter(text.peek()));
  keep(text.take_while(ascii::is_letter));
  return Kind::word;
}

Kind TimeTokens::scan_after_digits(TextCursor& text) {
  if (text.peek() == ':') {
    keep(text.take_while(digit_or(":.")));
    return Kind::clock;
  }
  if (!is_one_of(text.peek(), "-/.")) return Kind::number;
  const std::string_view delimiter = text.take_bytes(1);
  keep(delimiter);
  if (!ascii::is_digit(text.peek())) {
    keep(text.take_while(alphanumeric_or(delimiter)));
    return Kind::compound;
  }
  keep(text.take_while(ascii::is_digit));
  if (!text.rest().starts_with(delimiter)) return delimiter == "." ? Kind::number : Kind::compound;
  keep(text.take_while(digit_or(delimiter)));
  return Kind::compound;
}

Kind TimeTokens::scan_letters(TextCursor& text) {
  const std::size_t start = used_;
  keep(text.take_while(ascii::is_letter));
  // "utc+3" is one zone, but "t0405" is a word and a number.
  const bool runs_on = is_one_of(text.peek(), "-/.") ||
                       (digit_or("+")(text.peek()) && !find_date_word({letters_.data() + start, used_ - start}));
  if (!runs_on) return Kind::word;
  keep(text.take_while(alphanumeric_or("+-/_.:")));
  return Kind::compound;
}

double parse_fraction(std::string_view text) {
  if (text.empty() || text == ".") return 0;
  double fraction = 0;
  expect_syntax(text.front() == '.' && std::from_chars(text.begin(), text.end(), fraction).ptr == text.end());
  return fraction;
}

int parse_microseconds(std::string_view fraction) {
  return static_cast<int>(std::rint(parse_fraction(fraction) * microseconds_per_second));
}

ClockTime parse_clock(std::string_view text, bool minutes_first) {
  TextCursor cursor(text);
  ClockTime clock{.hour = take_field<std::int64_t>(cursor)};
  expect_syntax(cursor.take(':'));
  clock.minute = take_field<int>(cursor);
  const bool has_seconds = cursor.take(':');
  if (has_seconds) clock.second = take_field<int>(cursor);
  clock.microsecond = parse_microseconds(cursor.rest());
  if (!has_seconds && (minutes_first || !cursor.at_end())) {
    expect_in_range(clock.hour < 60);
    clock = {0, static_cast<int>(clock.hour), clock.minute, clock.microsecond};
  }
  expect_in_range(clock.minute >= 0 && clock.minute < 60 && clock.second >= 0 && clock.second <= 60);
  return clock;
}

std::int32_t parse_zone_offset(std::string_view text) {
  TextCursor cursor(text);
  const bool west = cursor.take('-');
  expect_syntax(west || cursor.take('+'));
  ClockTime offset{.hour = cursor.take_integer<int>().value_or(0)};
  if (cursor.take(':')) {
    offset.minute = cursor.take_integer<int>().value_or(0);
    if (cursor.take(':')) offset.second = cursor.take_integer<int>().value_or(0);
  } else if (cursor.at_end() && text.size() > 3) {
    offset = {offset.hour / 100, static_cast<int>(offset.hour % 100)};
  }
  if (!offset.is_valid() || offset.hour > max_offset_hours || offset.second == 60) throw TimeFault::zone_range;
  expect_syntax(cursor.at_end());
  const auto seconds = static_cast<std::int32_t>(offset.microseconds() / microseconds_per_second);
  return west ? -seconds : seconds;
}

}  // namespace pgwisp
