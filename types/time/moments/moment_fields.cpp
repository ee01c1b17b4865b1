// Decides what each token of a date or a time means, as the manual's appendix on date and time input describes.
#include "types/time/moments/moment_fields.h"

#include "types/time/moments/moments.h"
#include "types/time/time_tokens.h"
#include "types/time/time_words.h"

namespace pgwisp {
namespace {

using TokenKind = TimeToken::Kind;
using WordKind = DateWord::Kind;
constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t length_limit = 153;

/// The parts of a moment, each of which may be given once.
enum Part : unsigned {
  year = 1 << 0,
  month = 1 << 1,
  day = 1 << 2,
  hour = 1 << 3,
  minute = 1 << 4,
  second = 1 << 5,
  fraction = 1 << 6,
  zone = 1 << 7,
  daylight_word = 1 << 8,
  /// An abbreviation that already says whether daylight saving is in force.
  daylight_zone = 1 << 9,
  meridiem = 1 << 10,
  era = 1 << 11,
  weekday_word = 1 << 12,
  special = 1 << 13,
  whole_date = year | month | day,
  whole_time = hour | minute | second | fraction,
};

/// Of the digits that the text starts with; a number too large for any field stays too large.
int number_in(std::string_view digits) { return TextCursor(digits).take_integer<int>().value_or(0); }

class FieldReader {
 public:
  FieldReader(std::span<const TimeToken> tokens, const CallContext& context, bool is_time_only)
      : tokens_(tokens), context_(context), is_time_only_(is_time_only) {}

  MomentFields read() {
    for (position_ = 0; position_ < tokens_.size(); ++position_) read_token(tokens_[position_]);
    if (is_strict_) {
      expect_syntax(!awaits_number());
      if (has(special)) return std::move(fields_);
    }
    settle_date();
    settle_clock();
    if (fields_.special == MomentFields::Special::none) settle_zone();
    return std::move(fields_);
  }

 private:
  bool has(unsigned parts) const { return (seen_ & parts) == parts; }
  bool has_any(unsigned parts) const { return (seen_ & parts) != 0; }
  /// Whether a number may still be a part of the date.
  bool wants_date() const { return !is_time_only_ && !has(whole_date); }
  bool awaits_number() const { return label_ || after_time_mark_; }
  void mark(unsigned parts) {
    expect_syntax(!has_any(parts));
    seen_ |= parts;
  }

  void read_token(const TimeToken& token) {
    switch (token.kind) {
      case TokenKind::compound: return read_compound(token.text);
      case TokenKind::clock: return read_clock(token.text);
      case TokenKind::signed_number: return set_zone(NamedZone(parse_zone_offset(token.text)));
      case TokenKind::number: return awaits_number() ? read_labelled(token.text) : read_number(token.text);
      default: return read_word(token.text);
    }
  }

  void set_zone(NamedZone named) {
    mark(zone);
    fields_.zone = std::move(named);
  }

  void set_date(std::int64_t day_number) {
    mark(whole_date);
    fields_.date = CivilDate::of(day_number);
    is_year_exact_ = true;
  }

  void set_clock(const ClockTime& clock) {
    mark(whole_time);
    fields_.clock = clock;
  }

  void end_time_mark() {
    expect_syntax(!label_);
    after_time_mark_ = false;
  }

  void read_clock(std::string_view text) {
    if (!is_time_only_ || is_strict_) end_time_mark();
    const ClockTime clock = parse_clock(text);
    expect_in_range(is_time_only_ || clock.is_valid());
    set_clock(clock);
  }

  /// Whether the token in hand is a date that leads a time.
  bool leads_time() const {
    return position_ == 0 && tokens_.size() >= 2 &&
           (tokens_.back().kind == TokenKind::compound || tokens_[1].kind == TokenKind::clock);
  }

  void read_compound(std::string_view text) {
    if (label_ == TimeUnit::julian_day && !is_time_only_) return read_julian_with_offset(text);
    const bool is_labelled = !is_time_only_ && awaits_number();
    if (is_time_only_ ? leads_time() : !is_labelled && !has(month | day)) return read_date(text);
    if (!is_labelled && !ascii::is_digit(text[0])) {
      const std::optional<TimeZone> named = TimeZone::find(text);
      if (!named) raise_unknown_zone(text);
      return set_zone(NamedZone(*named));
    }
    if (is_labelled) end_time_mark();
    const std::size_t hyphen = text.find('-');
    expect_syntax(!has(whole_time) && hyphen != nowhere);
    set_zone(NamedZone(parse_zone_offset(text.substr(hyphen))));
    read_run_together(text.substr(0, hyphen), wants_date());
  }

  void read_julian_with_offset(std::string_view text) {
    TextCursor cursor(text);
    set_date(take_field<int>(cursor) - julian_day_of_epoch);
    set_zone(NamedZone(parse_zone_offset(cursor.rest())));
    set_clock({});
    label_.reset();
  }

  /// A date in one token, such as "1999-jan-08". A month's name counts before any number does.
  void read_date(std::string_view text) {
    bool has_month_name = false;
    for (const bool wants_names : {true, false}) {
      for (TextCursor cursor(text); !cursor.at_end(); cursor.take_bytes(1)) {
        cursor.take_while([](char c) { return !ascii::is_letter(c) && !ascii::is_digit(c); });
        expect_syntax(!cursor.at_end());
        const bool is_name = ascii::is_letter(cursor.peek());
        const std::string_view piece = cursor.take_while(is_name ? ascii::is_letter : ascii::is_digit);
        if (is_name && wants_names) {
          const std::optional<DateWord> word = find_date_word(piece);
          expect_syntax(word && word->kind == WordKind::month);
          set_month(word->value);
          has_month_name = true;
        } else if (!is_name && !wants_names) {
          read_next_of_date(piece, has_month_name);
        }
      }
    }
    expect_syntax((seen_ & ~zone) == whole_date);
  }

  void read_number(std::string_view text) {
    const std::size_t point = text.find('.');
    if (is_time_only_) {
      if (point != nowhere && leads_time() && tokens_.back().kind == TokenKind::compound) return read_date(text);
      return read_run_together(text, false);
    }
    if (point != nowhere && !has_any(whole_date)) return read_date(text);
    const bool is_long = point != nowhere && point > 2;
    if (is_long || (text.size() >= 6 && (!has_any(whole_date) || !has_any(whole_time))))
      return read_run_together(text, wants_date());
    read_next_of_date(text, has_month_name_);
  }

  /// Gives a lone number to the part of the date that is due; after the date, it is a time.
  void read_next_of_date(std::string_view text, bool has_month_name) {
    TextCursor cursor(text);
    expect_syntax(ascii::is_digit(cursor.peek()));
    const int value = take_field<int>(cursor);
    if (!cursor.at_end()) fields_.clock.microsecond = parse_microseconds(cursor.rest());
    const bool is_long = text.size() >= 3;
    const DateOrder order = context_.formats().date_order;
    const bool may_be_year = is_long || order == DateOrder::ymd;
    switch (seen_ & whole_date) {
      case 0:
        return may_be_year ? set_year(value, is_long) : order == DateOrder::dmy ? set_day(value) : set_month(value);
      case year: return text.size() == 3 && value >= 1 && value <= 366 ? set_day_of_year(value) : set_month(value);
      case month: return has_month_name && may_be_year ? set_year(value, is_long) : set_day(value);
      case day: return set_month(value);
      case month | day: return set_year(value, is_long);
      case year | month:
        if (!has_month_name || !is_long || !is_year_short_) return set_day(value);
        // What looked like a year in "08-jan-1999" was the day.
        is_year_short_ = false;
        return set_day(static_cast<int>(std::exchange(fields_.date.year, value)));
      case whole_date: return read_run_together(text, false);
      default: throw TimeFault::syntax;
    }
  }

  void set_year(int value, bool is_long) {
    mark(year);
    fields_.date.year = value;
    is_year_short_ = !is_long;
  }
  void set_month(int value) {
    mark(month);
    fields_.date.month = value;
  }
  void set_day(int value) {
    mark(day);
    fields_.date.day = value;
  }
  void set_day_of_year(int value) {
    mark(month | day);
    day_of_year_ = value;
  }

  /// yymmdd with a year of any length, hhmmss or hhmm.
  void read_run_together(std::string_view text, bool may_be_date) {
    const std::string_view digits = text.substr(0, text.find('.'));
    const std::size_t size = digits.size();
    if (may_be_date && size >= 6 && size == text.size()) {
      set_year(number_in(digits.substr(0, size - 4)), size > 6);
      set_month(number_in(digits.substr(size - 4, 2)));
      return set_day(number_in(digits.substr(size - 2)));
    }
    expect_syntax(size == 4 || size == 6);
    set_clock({number_in(digits.substr(0, 2)), number_in(digits.substr(2, 2)), number_in(digits.substr(4)),
               parse_microseconds(text.substr(size))});
  }

  /// A number after a label, as in "y2001m02d04" or "j2451187".
  void read_labelled(std::string_view text) {
    TextCursor cursor(text);
    const int value = take_field<int>(cursor);
    const std::optional<TimeUnit> unit = std::exchange(label_, std::nullopt);
    fields_.special = MomentFields::Special::none;
    if (std::exchange(after_time_mark_, false)) return read_run_together(text, false);
    expect_syntax(!is_strict_ || unit == TimeUnit::julian_day);
    expect_syntax(cursor.at_end() || unit == TimeUnit::second || unit == TimeUnit::julian_day);
    switch (unit == TimeUnit::month && has(month | hour) ? TimeUnit::minute : *unit) {
      case TimeUnit::year: return set_year(value, true);
      case TimeUnit::month: return set_month(value);
      case TimeUnit::day: return set_day(value);
      case TimeUnit::hour: fields_.clock.hour = value; return mark(hour);
      case TimeUnit::minute: fields_.clock.minute = value; return mark(minute);
      case TimeUnit::second:
        fields_.clock.second = value;
        fields_.clock.microsecond = parse_microseconds(cursor.rest());
        return mark(cursor.at_end() ? second : second | fraction);
      case TimeUnit::julian_day:
        set_date(value - julian_day_of_epoch);
        if (cursor.at_end()) return;
        return set_clock(
            ClockTime::of(static_cast<std::int64_t>(parse_fraction(cursor.rest()) * microseconds_per_day)));
      default: throw TimeFault::syntax;
    }
  }

  void read_word(std::string_view text) {
    if (std::optional<NamedZone> named = NamedZone::of_abbreviation(text, context_.formats().time_zone)) {
      if (!named->is_plain_offset() || named->at_utc(0).is_daylight) mark(daylight_zone);
      return set_zone(*std::move(named));
    }
    if (const std::optional<DateWord> word = find_date_word(text)) return read_keyword(*word);
    const std::optional<TimeZone> named = TimeZone::find(text);
    expect_syntax(named.has_value());
    set_zone(NamedZone(*named));
  }

  void read_keyword(DateWord word) {
    switch (word.kind) {
      case WordKind::noise: return;
      case WordKind::meridiem: meridiem_hours_ = word.value; return mark(meridiem);
      case WordKind::era: is_before_christ_ = word.value != 0; return mark(era);
      case WordKind::daylight: return mark(daylight_word | daylight_zone);
      case WordKind::now: return read_now();
      case WordKind::midnight_utc: set_clock({}); return set_zone(NamedZone(0));
      case WordKind::time_mark: return read_time_mark();
      case WordKind::label:
        expect_syntax(!is_strict_ || !awaits_number());
        label_ = static_cast<TimeUnit>(word.value);
        after_time_mark_ = false;
        return;
      default: expect_syntax(!is_time_only_); return read_date_keyword(word);
    }
  }

  void read_date_keyword(DateWord word) {
    using enum MomentFields::Special;
    switch (word.kind) {
      case WordKind::month: return read_month_name(word.value);
      case WordKind::weekday: return mark(weekday_word);
      case WordKind::relative_day: fields_.special = none; return set_date(day_of(local_now(context_)) + word.value);
      default:
        fields_.special = word.kind == WordKind::epoch ? epoch : word.value > 0 ? infinity : negative_infinity;
        return mark(is_strict_ ? special | whole_date | whole_time | zone : special);
    }
  }

  void read_month_name(int value) {
    // What looked like a month in "8 jan 1999" was the day.
    if (has(month) && !has_month_name_ && !has(day) && fields_.date.month >= 1 && fields_.date.month <= 31) {
      set_day(std::exchange(fields_.date.month, value));
    } else {
      set_month(value);
    }
    has_month_name_ = true;
  }

  void read_now() {
    const std::int64_t local = local_now(context_);
    set_clock(ClockTime::of(time_of(local)));
    if (is_time_only_) return;
    fields_.special = MomentFields::Special::none;
    set_date(day_of(local));
    set_zone(NamedZone(static_cast<std::int32_t>(second_of(local - context_.transaction_start()))));
  }

  void read_time_mark() {
    expect_syntax(!wants_date() && position_ + 1 < tokens_.size());
    const TokenKind next = tokens_[position_ + 1].kind;
    expect_syntax(is_strict_ ? !awaits_number() : next != TokenKind::word && next != TokenKind::signed_number);
    label_.reset();
    after_time_mark_ = true;
  }

  void settle_date() {
    CivilDate& date = fields_.date;
    if (has(year) && !is_year_exact_) {
      if (is_year_short_ && !is_before_christ_) date.year += date.year < 70 ? 2000 : 1900;
      expect_in_range(date.year > 0);
      if (is_before_christ_) date.year = 1 - date.year;
    }
    if (day_of_year_ != 0) date = CivilDate::of(CivilDate{date.year, 1, day_of_year_}.day_number());
    if ((has(month) && (date.month < 1 || date.month > months_per_year)) ||
        (has(day) && (date.day < 1 || date.day > 31)))
      throw TimeFault::month_or_day_range;
    expect_in_range(!has(whole_date) || date.is_valid());
  }

  void settle_clock() {
    ClockTime& clock = fields_.clock;
    if (has(meridiem)) {
      expect_in_range(clock.hour <= 12);
      clock.hour = clock.hour % 12 + meridiem_hours_;
    }
    if (!is_time_only_) return;
    expect_in_range(clock.is_valid());
    expect_syntax(has(whole_time));
  }

  void settle_zone() {
    std::optional<NamedZone>& named = fields_.zone;
    const bool is_plain_offset = named && named->is_plain_offset();
    if (!has(whole_date)) {
      expect_syntax(is_time_only_ && (is_plain_offset || !has_any(whole_date)) && !(named && named->needs_date()));
      fields_.date = CivilDate::of(day_of(local_now(context_)));
    }
    if (!has(daylight_word)) return;
    expect_syntax(is_plain_offset);
    named = NamedZone(named->at_utc(0).offset + 3600);
  }

  std::span<const TimeToken> tokens_;
  const CallContext& context_;
  bool is_time_only_;
  bool is_strict_ = changes::strict_moment_input.apply();
  std::size_t position_ = 0;

  MomentFields fields_;
  unsigned seen_ = 0;
  std::optional<TimeUnit> label_;
  bool after_time_mark_ = false;
  bool has_month_name_ = false;
  bool is_year_short_ = false;
  /// The year was computed, so no era or century applies to it.
  bool is_year_exact_ = false;
  bool is_before_christ_ = false;
  int meridiem_hours_ = 0;
  int day_of_year_ = 0;
};

}  // namespace

MomentFields read_date_and_time(std::string_view text, const CallContext& context) {
  return FieldReader(TimeTokens(text, length_limit).all(), context, false).read();
}

MomentFields read_time_of_day(std::string_view text, const CallContext& context) {
  return FieldReader(TimeTokens(text, length_limit).all(), context, true).read();
}

}  // namespace pgwisp
