#include <algorithm>

#include "types/numbers/integers/integer_text.h"
#include "types/time/calendar.h"
#include "types/time/intervals/interval_text.h"
#include "types/time/moments/moment_text.h"

namespace pgwisp {
namespace {

/// Writes one interval in one of the four styles.
class IntervalWriter {
 public:
  IntervalWriter(char* out, const Interval& value)
      : start_(out),
        out_(out),
        value_(value),
        years_(value.months / months_per_year),
        months_(value.months % months_per_year),
        clock_(ClockTime::of(value.time)),
        seconds_(value.time % microseconds_per_minute) {}

  /// "1 year 2 mons -3 days +04:05:06"
  char* postgres() {
    bool after_negative = false;
    for (const auto& [count, unit] : {Field{years_, " year"}, {months_, " mon"}, {value_.days, " day"}}) {
      if (count == 0) continue;
      put_separator(after_negative && count > 0 ? "+" : "");
      put_counted(count, unit);
      after_negative = count < 0;
    }
    if (value_.time == 0 && !is_empty()) return out_;
    put_separator(value_.time < 0 ? "-" : after_negative ? "+" : "");
    if (std::abs(clock_.hour) < 10) put("0");
    return put_clock();
  }

  /// "@ 1 year 2 mons -3 days 4 hours 5 mins 6 secs ago"
  char* verbose() {
    put("@");
    // The first field is shown as positive, with "ago" to make up for that.
    int sign = 0;
    for (const auto& [count, unit] : {Field{years_, " year"},
                                      {months_, " mon"},
                                      {value_.days, " day"},
                                      {clock_.hour, " hour"},
                                      {clock_.minute, " min"}}) {
      if (count == 0) continue;
      if (sign == 0) sign = count < 0 ? -1 : 1;
      put(" ");
      put_counted(count * sign, unit);
    }
    if (seconds_ != 0) {
      if (sign == 0) sign = seconds_ < 0 ? -1 : 1;
      put(" ");
      put_seconds(seconds_ * sign);
      put(std::abs(seconds_) == microseconds_per_second ? " sec" : " secs");
    }
    return put(sign == 0 ? " 0" : sign < 0 ? " ago" : "");
  }

  /// "1-2", "-3 4:05:06", or with a sign on each part where SQL has no spelling: "+1-2 -3 +4:05:06".
  char* sql_standard() {
    const bool has_negative = value_.months < 0 || value_.days < 0 || value_.time < 0;
    const bool has_positive = value_.months > 0 || value_.days > 0 || value_.time > 0;
    const bool has_day_time = value_.days != 0 || value_.time != 0;
    if (!has_negative && !has_positive) return put("0");
    if ((has_negative && has_positive) || (value_.months != 0 && has_day_time)) {
      put(value_.months < 0 ? "-" : "+");
      put_year_month();
      put(value_.days < 0 ? " -" : " +");
      put_number(std::abs(std::int64_t{value_.days}));
      put(value_.time < 0 ? " -" : " +");
      return put_clock();
    }
    if (has_negative) put("-");
    if (!has_day_time) return put_year_month();
    if (value_.days != 0) {
      put_number(std::abs(std::int64_t{value_.days}));
      put(" ");
    }
    return put_clock();
  }

  /// "P1Y2M-3DT4H5M6S"
  char* iso_8601() {
    if (value_.months == 0 && value_.days == 0 && value_.time == 0) return put("PT0S");
    put("P");
    put_designated({{years_, "Y"}, {months_, "M"}, {value_.days, "D"}});
    if (value_.time != 0) put("T");
    put_designated({{clock_.hour, "H"}, {clock_.minute, "M"}});
    if (seconds_ == 0) return out_;
    put_seconds(seconds_);
    return put("S");
  }

 private:
  struct Field {
    std::int64_t count;
    std::string_view unit;
  };

  bool is_empty() const { return out_ == start_; }
  char* put(std::string_view text) { return out_ = std::ranges::copy(text, out_).out; }
  char* put_number(std::int64_t number) { return out_ = write_int64(out_, number); }

  void put_separator(std::string_view sign) {
    if (!is_empty()) put(" ");
    put(sign);
  }

  void put_counted(std::int64_t count, std::string_view unit) {
    put_number(count);
    put(unit);
    if (count != 1) put("s");
  }

  void put_designated(std::initializer_list<Field> fields) {
    for (const auto& [count, unit] : fields) {
      if (count == 0) continue;
      put_number(count);
      put(unit);
    }
  }

  void put_seconds(std::int64_t microseconds) {
    if (microseconds < 0) put("-");
    put_number(std::abs(clock_.second));
    out_ = write_fraction(out_, std::abs(clock_.microsecond));
  }

  // These two leave out the sign.
  char* put_year_month() {
    put_number(std::abs(years_));
    put("-");
    return put_number(std::abs(months_));
  }

  char* put_clock() {
    put_number(std::abs(clock_.hour));
    for (const int field : {clock_.minute, clock_.second}) out_ = write_padded(put(":"), std::abs(field), 2);
    return write_fraction(out_, std::abs(clock_.microsecond));
  }

  char* start_;
  char* out_;
  const Interval& value_;
  int years_;
  int months_;
  ClockTime clock_;
  /// In microseconds.
  std::int64_t seconds_;
};

}  // namespace

char* write_interval(char* out, const Interval& value, IntervalStyle style) {
  if (!value.is_finite())
    return std::ranges::copy(std::string_view(value.time < 0 ? "-infinity" : "infinity"), out).out;
  IntervalWriter writer(out, value);
  switch (style) {
    case IntervalStyle::postgres_verbose: return writer.verbose();
    case IntervalStyle::sql_standard: return writer.sql_standard();
    case IntervalStyle::iso_8601: return writer.iso_8601();
    default: return writer.postgres();
  }
}

}  // namespace pgwisp
