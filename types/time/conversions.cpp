// The casts among the date and time types, AT TIME ZONE, and the current time.
#include "base/sql_error.h"
#include "types/controlled_sources.h"
#include "types/define.h"
#include "types/time/intervals/interval_text.h"
#include "types/time/moments/moments.h"
#include "types/time/zones/zone_argument.h"

namespace pgwisp {
namespace {

Timestamp date_to_timestamp(Date date) { return to_timestamp(date); }

template <class Local>
TimestampTz from_session_zone(CallFrame& frame, Local local) {
  return to_timestamptz(local, session_zone(frame.context()));
}

Timestamp into_session_zone(CallFrame& frame, TimestampTz moment) {
  return to_timestamp(moment, session_zone(frame.context()));
}

Date date_of(Timestamp local) {
  if (!is_finite_moment(local.value)) return infinite<Date>(local.value < 0);
  return {static_cast<std::int32_t>(day_of(local.value))};
}

std::optional<Time> clock_of(Timestamp local) {
  return is_finite_moment(local.value) ? std::optional(Time{time_of(local.value)}) : std::nullopt;
}

template <auto Part>
auto in_session_zone(CallFrame& frame, TimestampTz moment) {
  const bool is_finite = is_finite_moment(moment.value);
  return Part({is_finite ? to_local(moment.value, session_zone(frame.context())) : moment.value});
}

std::optional<TimeTz> zoned_clock_of(CallFrame& frame, TimestampTz moment) {
  if (!is_finite_moment(moment.value)) return std::nullopt;
  const std::int32_t offset = session_zone(frame.context()).at_utc(second_of(moment.value)).offset;
  return TimeTz{time_of(moment.value + offset * microseconds_per_second), offset};
}

TimeTz with_offset_of_today(CallFrame& frame, Time time) {
  const std::int64_t seconds = day_of(local_now(frame.context())) * seconds_per_day + second_of(time.value);
  return {time.value, session_zone(frame.context()).offset_of_local(seconds)};
}

Time without_offset(TimeTz time) { return {time.time}; }
StoredInterval time_to_interval(Arena& arena, Time time) { return Interval{time.value}.stored(arena); }

Time interval_to_time(Interval interval) {
  if (!interval.is_finite())
    throw SqlError(SqlState::datetime_field_overflow, "cannot convert infinite interval to time");
  return {time_of(interval.time)};
}

Timestamp date_at_time(Date date, Time time) { return {add_interval(to_timestamp(date).value, {time.value}, nullptr)}; }

TimestampTz date_at_session_time(CallFrame& frame, Date date, Time time) {
  return from_session_zone(frame, date_at_time(date, time));
}

TimestampTz date_at_zoned_time(Date date, TimeTz time) {
  if (!is_finite_moment(date.value)) return infinite<TimestampTz>(date.value < 0);
  const __int128 utc = to_utc(date.value, time.time, NamedZone(time.offset));
  if (!is_valid_timestamp(utc)) throw SqlError(SqlState::datetime_field_overflow, "date out of range for timestamp");
  return {static_cast<std::int64_t>(utc)};
}

Timestamp time_on_date(Time time, Date date) { return date_at_time(date, time); }
TimestampTz zoned_time_on_date(TimeTz time, Date date) { return date_at_zoned_time(date, time); }

const NamedZone& zone_of(CallFrame& frame, Text name) { return zone_argument(frame, name); }

NamedZone zone_of(CallFrame& frame, Interval offset) {
  if (offset.months != 0 || offset.days != 0) {
    char text[interval_text_room];
    throw SqlError(SqlState::invalid_parameter_value, "interval time zone \"{}\" must {}",
                   std::string_view(text, write_interval(text, offset, frame.context().formats().interval_style)),
                   offset.is_finite() ? "not include months or days" : "be finite");
  }
  return NamedZone(static_cast<std::int32_t>(offset.time / microseconds_per_second));
}

const TimeZone& zone_of(CallFrame&, const TimeZone* zone) { return *zone; }

template <class Zone>
Timestamp timestamptz_at(CallFrame& frame, Zone zone, TimestampTz moment) {
  if (!is_finite_moment(moment.value)) return {moment.value};
  const __int128 offset = zone_of(frame, zone).at_utc(second_of(moment.value)).offset;
  return {checked_timestamp(moment.value + offset * microseconds_per_second)};
}

template <class Zone>
TimestampTz timestamp_at(CallFrame& frame, Zone zone, Timestamp local) {
  return is_finite_moment(local.value) ? to_timestamptz(local, zone_of(frame, zone)) : TimestampTz{local.value};
}

template <class Zone>
TimeTz timetz_at(CallFrame& frame, Zone zone, TimeTz time) {
  const std::int32_t offset = zone_of(frame, zone).at_utc(second_of(frame.context().transaction_start())).offset;
  // Past this, the offset would not fit the type's order or its text.
  if (std::abs(std::int64_t{offset}) > 7 * seconds_per_day)
    throw SqlError(SqlState::invalid_time_zone_displacement_value, "time zone displacement out of range");
  return {time_of(time.time + (offset - time.offset) * microseconds_per_second), offset};
}

TimeTz timetz_at_local(CallFrame& frame, TimeTz time) { return timetz_at(frame, &session_zone(frame.context()), time); }

TimestampTz transaction_start(CallFrame& frame) { return {frame.context().transaction_start()}; }
TimestampTz statement_start(CallFrame& frame) {
  return {ControlledSources::current().time_for(frame.context().statement_start())};
}
Timestamp local_timestamp(CallFrame& frame) { return {local_now(frame.context())}; }
Date local_date(CallFrame& frame) { return date_of(local_timestamp(frame)); }
Time local_time(CallFrame& frame) { return *clock_of(local_timestamp(frame)); }
TimeTz zoned_time(CallFrame& frame) { return *zoned_clock_of(frame, transaction_start(frame)); }
TimestampTz wall_clock() { return {controlled_time()}; }

Text time_of_day(CallFrame& frame) {
  const std::int64_t now = controlled_time();
  const ZoneState zone = session_zone(frame.context()).at_utc(second_of(now));
  const std::int64_t local = now + zone.offset * microseconds_per_second;
  const CivilDate date = CivilDate::of(day_of(local));
  const ClockTime clock = ClockTime::of(time_of(local));
  return frame.arena().copy(fmt::format("{:.3} {:.3} {:02} {:02}:{:02}:{:02}.{:06} {} {}",
                                        weekday_names[weekday(day_of(local))], month_names[date.month - 1], date.day,
                                        clock.hour, clock.minute, clock.second, clock.microsecond, date.year,
                                        zone.abbreviation));
}

constexpr CastContext implicit = CastContext::implicit;
constexpr CastContext assignment = CastContext::assignment;

constexpr auto functions = builtins(
    function<date_to_timestamp>("timestamp").as_cast(implicit),
    function<from_session_zone<Date>>("timestamptz").stable().as_cast(implicit),
    function<from_session_zone<Timestamp>>("timestamptz").stable().as_cast(implicit),
    function<into_session_zone>("timestamp").stable().as_cast(assignment),
    function<date_of>("date").as_cast(assignment), function<clock_of>("time").as_cast(assignment),
    function<&in_session_zone<date_of>>("date").stable().as_cast(assignment),
    function<&in_session_zone<clock_of>>("time").stable().as_cast(assignment),
    function<zoned_clock_of>("timetz").stable().as_cast(assignment),
    function<with_offset_of_today>("timetz").stable().as_cast(implicit),
    function<without_offset>("time").as_cast(assignment), function<time_to_interval>("interval").as_cast(implicit),
    function<interval_to_time>("time").as_cast(assignment), function<date_at_time>("timestamp"),
    function<date_at_time>("datetime_pl").as_operator("+"), function<time_on_date>("timedate_pl").as_operator("+"),
    function<date_at_session_time>("timestamptz").stable(), function<date_at_zoned_time>("timestamptz"),
    function<date_at_zoned_time>("datetimetz_pl").as_operator("+"),
    function<zoned_time_on_date>("timetzdate_pl").as_operator("+"), function<timestamptz_at<Text>>("timezone"),
    function<timestamptz_at<Interval>>("timezone"), function<timestamp_at<Text>>("timezone"),
    function<timestamp_at<Interval>>("timezone"), function<timetz_at<Text>>("timezone").stable(),
    function<timetz_at<Interval>>("timezone"), function<into_session_zone>("timezone").stable(),
    function<from_session_zone<Timestamp>>("timezone").stable(), function<timetz_at_local>("timezone").stable(),
    function<transaction_start>("now").stable(), function<transaction_start>("transaction_timestamp").stable(),
    function<statement_start>("statement_timestamp").stable(), function<wall_clock>("clock_timestamp").volatile_(),
    function<time_of_day>("timeofday").volatile_(),
    // SQL's keywords, which the binder turns into calls.
    function<transaction_start>("current_timestamp").stable(), function<local_timestamp>("localtimestamp").stable(),
    function<local_date>("current_date").stable(), function<local_time>("localtime").stable(),
    function<zoned_time>("current_time").stable());

}  // namespace

extern constinit const Module time_conversions_module{.functions = functions};

}  // namespace pgwisp
