#include "types/time/time_words.h"

#include <utility>

#include "base/ascii.h"
#include "types/time/calendar.h"
#include "types/time/changes.h"

namespace pgwisp {
namespace {

using enum TimeUnit;
using Kind = DateWord::Kind;

/// Only this many letters of a unit count, so "microseconds" needs no entry of its own.
constexpr std::size_t significant_letters = 10;

constexpr std::pair<std::string_view, TimeUnit> units[] = {
    {"year", year},
    {"month", month},
    {"day", day},
    {"hour", hour},
    {"minute", minute},
    {"second", second},
    {"week", week},
    {"quarter", quarter},
    {"years", year},
    {"months", month},
    {"days", day},
    {"hours", hour},
    {"minutes", minute},
    {"seconds", second},
    {"weeks", week},
    {"y", year},
    {"yr", year},
    {"yrs", year},
    {"mon", month},
    {"mons", month},
    {"d", day},
    {"h", hour},
    {"hr", hour},
    {"hrs", hour},
    {"m", minute},
    {"min", minute},
    {"mins", minute},
    {"s", second},
    {"sec", second},
    {"secs", second},
    {"w", week},
    {"qtr", quarter},
    {"millisecon", millisecond},
    {"ms", millisecond},
    {"msec", millisecond},
    {"msecs", millisecond},
    {"msecond", millisecond},
    {"mseconds", millisecond},
    {"microsecon", microsecond},
    {"us", microsecond},
    {"usec", microsecond},
    {"usecs", microsecond},
    {"usecond", microsecond},
    {"useconds", microsecond},
    {"decade", decade},
    {"decades", decade},
    {"dec", decade},
    {"decs", decade},
    {"century", century},
    {"centuries", century},
    {"c", century},
    {"cent", century},
    {"millennium", millennium},
    {"millennia", millennium},
    {"mil", millennium},
    {"mils", millennium},
    {"timezone", zone},
    {"timezone_h", zone_hour},
    {"timezone_m", zone_minute},
};

constexpr DateWord label(TimeUnit unit) { return {Kind::label, static_cast<int>(unit)}; }

constexpr std::pair<std::string_view, DateWord> date_words[] = {
    {"t", {Kind::time_mark}},
    {"epoch", {Kind::epoch}},
    {"infinity", {Kind::infinity, 1}},
    {"-infinity", {Kind::infinity, -1}},
    {"now", {Kind::now}},
    {"yesterday", {Kind::relative_day, -1}},
    {"today", {Kind::relative_day, 0}},
    {"tomorrow", {Kind::relative_day, 1}},
    {"allballs", {Kind::midnight_utc}},
    {"am", {Kind::meridiem, 0}},
    {"pm", {Kind::meridiem, 12}},
    {"ad", {Kind::era, 0}},
    {"bc", {Kind::era, 1}},
    {"at", {Kind::noise}},
    {"on", {Kind::noise}},
    {"dst", {Kind::daylight}},
    {"sept", {Kind::month, 9}},
    {"tues", {Kind::weekday}},
    {"weds", {Kind::weekday}},
    {"thur", {Kind::weekday}},
    {"thurs", {Kind::weekday}},
    {"y", label(year)},
    {"m", label(month)},
    {"d", label(day)},
    {"h", label(hour)},
    {"mm", label(minute)},
    {"s", label(second)},
    {"j", label(julian_day)},
    {"jd", label(julian_day)},
    {"julian", label(julian_day)},
    {"dow", label(day_of_week)},
    {"isodow", label(iso_day_of_week)},
    {"doy", label(day_of_year)},
    {"isoyear", label(iso_year)},
};

bool spells(std::string_view word, std::string_view name) {
  return ascii::equal_ignoring_case(word, word.size() == 3 ? name.substr(0, 3) : name);
}

}  // namespace

std::optional<TimeUnit> find_time_unit(std::string_view word) {
  word = word.substr(0, significant_letters);
  for (const auto& [spelling, unit] : units) {
    if (word == spelling) return unit;
  }
  return std::nullopt;
}

std::optional<DateWord> find_date_word(std::string_view word) {
  if (word == "+infinity" && changes::signed_infinity.apply()) word.remove_prefix(1);
  for (const auto& [spelling, meaning] : date_words) {
    if (word == spelling) return meaning;
  }
  for (int index = 0; index < months_per_year; ++index) {
    if (spells(word, month_names[index])) return DateWord{Kind::month, index + 1};
  }
  for (const std::string_view name : weekday_names) {
    if (spells(word, name)) return DateWord{Kind::weekday};
  }
  return std::nullopt;
}

}  // namespace pgwisp
