#include "types/json/path/datetime.h"

#include <algorithm>

#include "base/text_cursor.h"
#include "types/json/changes.h"
#include "types/time/moments/moment_text.h"
#include "types/time/moments/moments.h"
#include "types/time/templates/template_reader.h"

namespace pgwisp::json_path {
namespace {

using Pattern = TimeTemplate::Pattern;

bool is_of_time(Pattern pattern) { return pattern <= Pattern::second_of_day || pattern == Pattern::meridiem; }

bool is_of_date(Pattern pattern) {
  return (pattern >= Pattern::century && pattern <= Pattern::weekday_name) || pattern == Pattern::era;
}

/// The one template of the standard that can fit the text.
std::string standard_format_for(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return "yyyy-mm-dd";
  const std::string_view head = ascii::trim(text.substr(0, colon));
  std::string format;
  if (head.find('-', 1) != std::string_view::npos)
    format = head.find('T') != std::string_view::npos ? "yyyy-mm-dd\"T\"" : "yyyy-mm-dd ";
  format += "HH24:MI:SS";

  TextCursor rest(text.substr(text.find(':', colon + 1) + 1));
  const auto skip_number = [&] {
    rest.take_while(ascii::is_space);
    rest.take_integer<int>();
  };
  skip_number();
  if (rest.take('.')) {
    format += ".US";
    skip_number();
  }
  if (ascii::trim(rest.rest()).empty()) return format;
  if (ascii::is_letter(rest.rest().front()) && changes::json_path_zone_names.apply()) return format + "TZ";
  return format + (rest.rest().find(':') != std::string_view::npos ? "TZH:TZM" : "TZH");
}

__int128 local_microseconds(const Datetime& item) {
  return static_cast<__int128>(item.day.value_or(0)) * microseconds_per_day + item.time.value_or(0);
}

/// -1, 0 or 1. Only a variable can be infinite.
int infinity_of(const Datetime& item) {
  if (!item.day) return 0;
  const bool is_finite = item.time ? is_finite_moment(static_cast<std::int64_t>(local_microseconds(item)))
                                   : is_finite_moment(static_cast<std::int32_t>(*item.day));
  return is_finite ? 0 : *item.day < 0 ? -1 : 1;
}

SqlError needs_zone(Oid source, Oid target) {
  const auto name = [](Oid type) {
    if (type == oid::time || type == oid::timetz) return type == oid::time ? "time" : "timetz";
    return type == oid::date ? "date" : type == oid::timestamp ? "timestamp" : "timestamptz";
  };
  return SqlError(SqlState::feature_not_supported, "cannot convert value from {} to {} without time zone usage",
                  name(source), name(target))
      .hint("Use *_tz() function for time zone support.");
}

std::int32_t offset_of(const Datetime& item, const CallContext* zone_of) {
  if (item.offset) return *item.offset;
  if (zone_of == nullptr) throw needs_zone(item.type(), item.day ? oid::timestamptz : oid::timetz);
  const std::int64_t day = item.day.value_or(day_of(local_now(*zone_of)));
  return session_zone(*zone_of).offset_of_local(day * seconds_per_day + second_of(item.time.value_or(0)));
}

Datetime at_offset(std::int64_t utc, std::optional<std::int32_t> offset) {
  const std::int64_t local = utc + offset.value_or(0) * microseconds_per_second;
  return {day_of(local), time_of(local), offset};
}

}  // namespace

std::optional<Datetime> Datetime::of(Datum value, Oid type) {
  switch (type) {
    case oid::date: return Datetime{value.integer(), std::nullopt, std::nullopt};
    case oid::time: return Datetime{std::nullopt, value.integer(), std::nullopt};
    case oid::timetz: return Datetime{std::nullopt, TimeTz::from(value).time, TimeTz::from(value).offset};
    case oid::timestamp: return at_offset(value.integer(), std::nullopt);
    case oid::timestamptz: return at_offset(value.integer(), 0);
    default: return std::nullopt;
  }
}

Oid Datetime::type() const {
  if (!time) return oid::date;
  if (!day) return offset ? oid::timetz : oid::time;
  return offset ? oid::timestamptz : oid::timestamp;
}

Datum Datetime::to_datum() const {
  if (!time) return Datum::of_integer(*day);
  if (!day && offset) return TimeTz{*time, *offset}.to_datum();
  return Datum::of_integer(
      static_cast<std::int64_t>(local_microseconds(*this) - offset.value_or(0) * microseconds_per_second));
}

std::string_view Datetime::type_name() const {
  if (!time) return sql_name_of<Date>;
  if (!day) return offset ? sql_name_of<TimeTz> : sql_name_of<Time>;
  return offset ? sql_name_of<TimestampTz> : sql_name_of<Timestamp>;
}

std::string Datetime::text() const {
  char out[moment_text_room];
  const auto local = static_cast<std::int64_t>(local_microseconds(*this));
  if (!time) return {out, write_moment(out, Date{static_cast<std::int32_t>(day.value_or(0))}, FormatSettings())};
  if (!day)
    return {out, offset ? write_xsd(out, TimeTz{local, *offset}) : write_moment(out, Time{local}, FormatSettings())};
  if (!offset) return {out, write_xsd(out, Timestamp{local})};
  return {out, write_xsd(out, TimestampTz{local - *offset * microseconds_per_second}, *offset)};
}

std::optional<int> compare(const Datetime& left, const Datetime& right, const CallContext* zone_of) {
  if (left.day.has_value() != right.day.has_value()) return std::nullopt;
  if (infinity_of(left) != 0 || infinity_of(right) != 0) return infinity_of(left) - infinity_of(right);
  const bool is_zoned = left.offset || right.offset;
  const std::int64_t further_east = is_zoned ? offset_of(left, zone_of) - offset_of(right, zone_of) : 0;
  __int128 later = local_microseconds(left) - local_microseconds(right) - further_east * microseconds_per_second;
  // Times of day are equal only if their zones are too.
  if (later == 0 && !left.day) later = -further_east;
  return static_cast<int>(later > 0) - static_cast<int>(later < 0);
}

Oid datetime_type_of_method(std::string_view method) {
  if (method == "date") return oid::date;
  if (method == "time" || method == "time_tz") return method == "time" ? oid::time : oid::timetz;
  return method == "timestamp" ? oid::timestamp : method == "timestamp_tz" ? oid::timestamptz : oid::none;
}

std::optional<Datetime> convert(const Datetime& item, Oid type, const CallContext& session, bool may_use_zone) {
  if (item.type() == type) return item;
  const bool wants_day = type != oid::time && type != oid::timetz;
  const bool wants_zone = type == oid::timetz || type == oid::timestamptz;
  if ((wants_day ? !item.day : !item.time) || (type == oid::timetz && item.type() == oid::timestamp))
    return std::nullopt;
  if (wants_zone != item.offset.has_value() && !may_use_zone) throw needs_zone(item.type(), type);

  Datetime result = item;
  if (item.type() == oid::timestamptz) {
    const std::int64_t utc = item.to_datum().integer();
    result = at_offset(utc, session_zone(session).at_utc(second_of(utc)).offset);
  }
  result.offset = wants_zone ? std::optional(offset_of(result, &session)) : std::nullopt;
  result.time = type != oid::date ? std::optional(result.time.value_or(0)) : std::nullopt;
  if (!wants_day) result.day.reset();
  if (result.day && result.time)
    checked_timestamp(local_microseconds(result) - result.offset.value_or(0) * microseconds_per_second);
  return result;
}

Datetime rounded(const Datetime& item, std::int32_t precision, CallContext& session) {
  precision =
      checked_precision(precision, item.day ? "TIMESTAMP" : "TIME", item.offset ? " WITH TIME ZONE" : "", session);
  if (item.day) return at_offset(round_to_precision(item.to_datum().integer(), precision), item.offset);
  return {std::nullopt, round_to_precision(*item.time, precision), item.offset};
}

bool has_zone(std::string_view format) {
  return std::ranges::any_of(TimeTemplate(format).items, [](const TimeTemplate::Item& item) {
    return item.pattern == Pattern::zone_minute ||
           (item.pattern >= Pattern::zone_hour && item.pattern <= Pattern::zone_offset);
  });
}

Datetime DatetimeReader::read(std::string_view text, std::string_view format) {
  if (!parsed_ || format != format_) {
    parsed_.reset();
    format_ = format;
    try {
      parsed_.emplace(format_, TimeTemplate::Rules::standard);
    } catch (const SqlError& error) {
      throw PathFault(error);
    }
  }
  const auto [day, time, offset, precision] = moment_by_template(text, *parsed_, &session_zone(session_));
  const bool has_date = std::ranges::any_of(parsed_->items, is_of_date, &TimeTemplate::Item::pattern);
  if (std::ranges::none_of(parsed_->items, is_of_time, &TimeTemplate::Item::pattern)) {
    if (!has_date) throw SqlError(SqlState::invalid_datetime_format, "datetime format is not dated and not timed");
    if (offset) throw SqlError(SqlState::invalid_datetime_format, "datetime format is zoned but not timed");
    if (!is_valid_date(day)) throw SqlError(SqlState::datetime_field_overflow, "date out of range: \"{}\"", text);
    return {day, std::nullopt, std::nullopt};
  }
  if (!has_date) return {std::nullopt, round_to_precision(time, precision), offset};
  const std::int64_t shift = offset.value_or(0) * microseconds_per_second;
  const std::int64_t utc = checked_timestamp(local_microseconds({day, time, offset}) - shift);
  return at_offset(round_to_precision(utc, precision), offset);
}

std::optional<Datetime> DatetimeReader::read(std::string_view text) {
  try {
    return read(text, standard_format_for(text));
  } catch (const SqlError& error) {
    if (!sql_state_code(error.state()).starts_with("22")) throw;
    return std::nullopt;
  }
}

}  // namespace pgwisp::json_path
