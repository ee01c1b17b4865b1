#include <cmath>
#include <ranges>

#include "base/sql_error.h"
#include "types/time/intervals/interval_text.h"
#include "types/time/time_tokens.h"
#include "types/time/time_words.h"

namespace pgwisp {
namespace {

using enum TimeUnit;

/// A number whose two parts have one sign.
struct Quantity {
  std::int64_t whole = 0;
  double fraction = 0;
};

template <class T>
void add_product(T& total, std::int64_t count, std::int64_t size) {
  T product;
  expect_in_range(!__builtin_mul_overflow(count, size, &product) && !__builtin_add_overflow(total, product, &total));
}

/// Sums quantities; the fraction of a unit spills into the smaller fields.
struct IntervalSum {
  std::int64_t time = 0;
  std::int32_t days = 0;
  std::int32_t months = 0;
  std::int32_t years = 0;

  void add(Quantity quantity, TimeUnit unit) {
    switch (unit) {
      case microsecond: return add_time(quantity, 1);
      case millisecond: return add_time(quantity, 1000);
      case second: return add_time(quantity, microseconds_per_second);
      case minute: return add_time(quantity, microseconds_per_minute);
      case hour: return add_time(quantity, microseconds_per_hour);
      case day: return add_days(quantity, 1);
      case week: return add_days(quantity, 7);
      case month:
        add_product(months, quantity.whole, 1);
        return add_days({0, quantity.fraction}, Interval::days_per_month);
      case year: return add_years(quantity, 1);
      case decade: return add_years(quantity, 10);
      case century: return add_years(quantity, 100);
      case millennium: return add_years(quantity, 1000);
      default: throw TimeFault::syntax;
    }
  }

  void add_time(Quantity quantity, std::int64_t size) {
    add_product(time, quantity.whole, size);
    const double exact = quantity.fraction * static_cast<double>(size);
    const double cut = std::trunc(exact);
    add_product(time, static_cast<std::int64_t>(std::abs(exact - cut) > 0.5 ? std::round(exact) : cut), 1);
  }

  void add_days(Quantity quantity, int size) {
    add_product(days, quantity.whole, size);
    const double exact = quantity.fraction * size;
    add_product(days, static_cast<int>(exact), 1);
    add_time({0, exact - std::trunc(exact)}, microseconds_per_day);
  }

  void add_years(Quantity quantity, int size) {
    add_product(years, quantity.whole, size);
    add_product(months, static_cast<int>(std::rint(quantity.fraction * size * months_per_year)), 1);
  }

  IntervalSum negated() const {
    IntervalSum opposite;
    add_product(opposite.time, time, -1);
    add_product(opposite.days, days, -1);
    add_product(opposite.months, months, -1);
    add_product(opposite.years, years, -1);
    return opposite;
  }
};

constexpr unsigned bit(TimeUnit unit) { return 1U << static_cast<unsigned>(unit); }
constexpr unsigned all_seconds = bit(second) | bit(millisecond) | bit(microsecond);

TimeUnit last_unit(int fields) {
  if ((fields & interval_fields::second) != 0) return second;
  if ((fields & interval_fields::minute) != 0) return minute;
  if ((fields & interval_fields::hour) != 0) return hour;
  if ((fields & interval_fields::day) != 0) return day;
  return (fields & interval_fields::month) != 0 ? month : year;
}

/// Reads PostgreSQL's own spellings and SQL's, from right to left because a unit follows its number.
class TokenReader {
 public:
  TokenReader(std::span<const TimeToken> tokens, IntervalStyle style, int fields)
      : tokens_(tokens), fields_(fields), unit_(last_unit(fields)) {
    const auto is_signed = [](const TimeToken& token) { return token.text[0] == '-' || token.text[0] == '+'; };
    sign_covers_all_ = style == IntervalStyle::sql_standard && !tokens.empty() && tokens[0].text[0] == '-' &&
                       std::ranges::none_of(tokens.subspan(1), is_signed);
  }

  IntervalSum read() {
    if (const std::optional<Interval> endless = infinity()) return {endless->time, endless->days, endless->months};
    for (const TimeToken& token : tokens_ | std::views::reverse) {
      if (token.kind == TimeToken::Kind::word) {
        read_word(token);
        continue;
      }
      unit_lacks_number_ = false;
      if (token.kind == TimeToken::Kind::clock) {
        read_clock(token.text, sign_covers_all_);
      } else if (token.kind == TimeToken::Kind::signed_number && token.text.find(':') != std::string_view::npos) {
        read_signed_clock(token.text);
      } else {
        read_number(token.text);
      }
    }
    expect_syntax(seen_ != 0 && !unit_lacks_number_);
    return is_ago_ ? sum_.negated() : sum_;
  }

 private:
  void mark(unsigned units) {
    expect_syntax((seen_ & units) == 0);
    seen_ |= units;
  }

  std::optional<Interval> infinity() const {
    if (tokens_.size() != 1 || tokens_[0].kind != TimeToken::Kind::word) return std::nullopt;
    const std::optional<DateWord> word = find_date_word(tokens_[0].text);
    if (!word || word->kind != DateWord::Kind::infinity || !changes::infinite_intervals.apply()) return std::nullopt;
    return Interval::infinity(word->value < 0);
  }

  void read_word(const TimeToken& word) {
    unit_ = find_time_unit(word.text);
    expect_syntax(unit_ || word.text == "ago");
    is_ago_ = is_ago_ || !unit_;
    if (!changes::strict_interval_input.apply()) return;
    expect_syntax(!unit_lacks_number_ && (unit_ || &word == &tokens_.back()));
    unit_lacks_number_ = unit_.has_value();
  }

  // As in PostgreSQL 15, a clock time replaces what fractions to its right have spilled into the time.
  void read_clock(std::string_view text, bool negative) {
    ClockTime clock = parse_clock(text, fields_ == (interval_fields::minute | interval_fields::second));
    const std::int64_t hours = std::exchange(clock.hour, 0);
    sum_.time = clock.microseconds();
    add_product(sum_.time, hours, microseconds_per_hour);
    if (negative) sum_.time = -sum_.time;
    mark(bit(hour) | bit(minute) | all_seconds);
    unit_ = day;
  }

  void read_signed_clock(std::string_view text) {
    try {
      read_clock(text.substr(1), text[0] == '-');
    } catch (TimeFault) {
      throw TimeFault::syntax;
    }
  }

  void read_number(std::string_view text) {
    TextCursor cursor(text);
    const int sign = text[0] == '-' ? -1 : 1;
    Quantity quantity{take_field<std::int64_t>(cursor)};
    if (cursor.take('-')) {
      const int months = take_field<int>(cursor);
      expect_in_range(months >= 0 && months < months_per_year);
      expect_syntax(cursor.at_end());
      const std::int64_t years = std::exchange(quantity.whole, sign * months);
      add_product(quantity.whole, years, months_per_year);
      unit_ = month;
    }
    quantity.fraction = sign * parse_fraction(cursor.rest());
    if (sign_covers_all_ && sign > 0) quantity = {-quantity.whole, -quantity.fraction};
    expect_syntax(unit_.has_value());
    sum_.add(quantity, *unit_);
    mark(unit_ == second && quantity.fraction != 0 ? all_seconds : bit(*unit_));
    if (unit_ == hour) unit_ = day;
  }

  std::span<const TimeToken> tokens_;
  int fields_;
  /// Of the next number to the left.
  std::optional<TimeUnit> unit_;
  /// The SQL standard lets a lone leading minus negate every field.
  bool sign_covers_all_;
  bool is_ago_ = false;
  bool unit_lacks_number_ = false;
  unsigned seen_ = 0;
  IntervalSum sum_;
};

/// Reads ISO 8601 durations: "P1Y2M3DT4H", "P0001-02-03T04:05:06" and "P00010203T040506".
class IsoReader {
 public:
  explicit IsoReader(std::string_view text) : text_(text) {}

  IntervalSum read() {
    expect_syntax(text_.take('P') && !text_.at_end());
    read_part({year, month, day}, "YMD", '-');
    while (text_.take('T')) read_part({hour, minute, second}, "HMS", ':');
    expect_syntax(text_.at_end());
    return sum_;
  }

 private:
  using Units = std::array<TimeUnit, 3>;

  bool at_part_end() const { return text_.at_end() || text_.peek() == 'T'; }

  Quantity read_quantity() {
    const std::string_view rest = text_.rest();
    expect_syntax(ascii::is_digit(text_.peek()) || text_.peek() == '-' || text_.peek() == '.');
    double value = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
    expect_syntax(error == std::errc());
    expect_in_range(std::abs(value) <= 1e15);
    text_.take_bytes(end - rest.begin());
    return {static_cast<std::int64_t>(value), value - std::trunc(value)};
  }

  void read_part(const Units& units, std::string_view designators, char separator) {
    const bool is_date = units[0] == year;
    for (bool is_first = true; !at_part_end(); is_first = false) {
      TextCursor start = text_;
      const Quantity quantity = read_quantity();
      if (const std::size_t place = designators.find(text_.peek()); place != std::string_view::npos) {
        text_.take_bytes(1);
        sum_.add(quantity, units[place]);
      } else if (is_date && text_.take('W')) {
        sum_.add(quantity, week);
      } else {
        expect_syntax(is_first);
        start.take('-');
        const bool is_run_together = at_part_end() && start.take_while(ascii::is_digit).size() == (is_date ? 8 : 6);
        return is_run_together ? add_run_together(quantity, units) : read_separated(quantity, units, separator);
      }
    }
  }

  void add_run_together(Quantity digits, const Units& units) {
    sum_.add({digits.whole / 10'000}, units[0]);
    sum_.add({digits.whole / 100 % 100}, units[1]);
    sum_.add({digits.whole % 100}, units[2]);
    sum_.add({0, digits.fraction}, units[2] == day ? day : microsecond);
  }

  void read_separated(Quantity first, const Units& units, char separator) {
    sum_.add(first, units[0]);
    for (std::size_t place = 1; place < units.size() && text_.take(separator); ++place)
      sum_.add(read_quantity(), units[place]);
    expect_syntax(units[0] == year ? at_part_end() : text_.at_end());
  }

  TextCursor text_;
  IntervalSum sum_;
};

}  // namespace

Interval parse_interval(std::string_view text, IntervalStyle style, int fields) {
  IntervalSum sum;
  try {
    sum = text.starts_with('P') ? IsoReader(text).read()
                                : TokenReader(TimeTokens(text, TimeTokens::max_length).all(), style, fields).read();
  } catch (TimeFault fault) {
    raise_time_fault(fault, "interval", text);
  }
  Interval result{sum.time, sum.days};
  if (__builtin_add_overflow(std::int64_t{sum.years} * months_per_year, sum.months, &result.months))
    throw SqlError(SqlState::datetime_field_overflow, "interval out of range");
  return result;
}

}  // namespace pgwisp
