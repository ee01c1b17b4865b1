#include "types/time/zones/time_zone.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "runtime/latch.h"
#include "types/time/intervals/interval_text.h"
#include "types/time/zones/zone_rules.h"
#include "types/time/zones/zone_sources.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_name_length = 255;
/// Zones of the setting are never freed, and there is no end to POSIX specifications.
constexpr std::size_t max_setting_zones = 100'000;

/// The zones that have names. A name is only ever matched against this listing, never used as a path.
class ZoneDirectory {
 public:
  struct Entry {
    ZoneSource source;
    std::once_flag loaded;
    std::shared_ptr<const TimeZone::Rules> rules;
  };

  static ZoneDirectory& instance() {
    static ZoneDirectory directory;
    return directory;
  }

  /// By upper-case name; null if there is no such zone.
  const Entry* load(const std::string& key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    Entry& entry = found->second;
    std::call_once(entry.loaded, [&] { entry.rules = parse_zone_file(entry.source.bytes()); });
    return entry.rules ? &entry : nullptr;
  }

  const std::map<std::string, Entry>& entries() const { return entries_; }

 private:
  ZoneDirectory() {
    for (const ZoneSource& source : zone_sources()) entries_[ascii::to_upper(source.name)].source = source;
  }

  std::map<std::string, Entry> entries_;
};

/// The POSIX specification of a fixed offset, such as "<+05:30>-05:30".
std::string specification_of(std::int64_t offset) {
  const std::int64_t seconds = std::abs(offset);
  std::string digits = fmt::format("{:02}", seconds / 3600);
  if (seconds % 3600 != 0) digits += fmt::format(":{:02}", seconds / 60 % 60);
  if (seconds % 60 != 0) digits += fmt::format(":{:02}", seconds % 60);
  return offset < 0 ? fmt::format("<-{0}>+{0}", digits) : fmt::format("<+{0}>-{0}", digits);
}

std::optional<TimeZone> zone_of_interval(std::string_view quoted) {
  if (quoted.size() < 2 || quoted.front() != '\'' || quoted.back() != '\'') return std::nullopt;
  const Interval offset = parse_interval(quoted.substr(1, quoted.size() - 2), IntervalStyle::postgres);
  if (offset.months != 0 || offset.days != 0) return std::nullopt;
  return TimeZone::find(specification_of(offset.time / microseconds_per_second));
}

std::optional<TimeZone> zone_of_setting(std::string_view text) {
  constexpr std::string_view keyword = "interval";
  if (ascii::equal_ignoring_case(text.substr(0, keyword.size()), keyword))
    return zone_of_interval(ascii::trim(text.substr(keyword.size())));
  const std::string number(text);
  char* end = nullptr;
  const double hours = std::strtod(number.c_str(), &end);
  if (number.empty() || *end != '\0') return TimeZone::find(text);
  if (!(std::abs(hours) < 1000)) return std::nullopt;
  return TimeZone::find(specification_of(static_cast<std::int64_t>(hours * 3600)));
}

}  // namespace

const TimeZone& TimeZone::utc() {
  static const TimeZone zone("UTC", parse_posix_zone("UTC0"));
  return zone;
}

std::optional<TimeZone> TimeZone::find(std::string_view name) {
  if (name.size() > max_name_length) return std::nullopt;
  std::string key = ascii::to_upper(name);
  if (key == "UTC") return utc();
  if (key == "ETC/UTC") return TimeZone("Etc/UTC", utc().rules_);
  if (key == "GMT") return TimeZone("GMT", parse_posix_zone("GMT0"));
  if (const auto* entry = ZoneDirectory::instance().load(key)) return TimeZone(entry->source.name, entry->rules);
  if (auto rules = parse_posix_zone(key)) return TimeZone(std::move(key), std::move(rules));
  return std::nullopt;
}

const TimeZone* TimeZone::for_setting(std::string_view text) {
  std::optional<TimeZone> zone = zone_of_setting(text);
  if (!zone) return nullptr;
  if (zone->name() == utc().name()) return &utc();
  static Latch<LatchRank::leaf> mutex;
  static std::map<std::string, TimeZone> zones PGWISP_GUARDED_BY(mutex);
  const Hold lock(mutex);
  if (zones.size() >= max_setting_zones && !zones.contains(zone->name()))
    throw SqlError(SqlState::configuration_limit_exceeded, "too many distinct time zones have been set");
  return &zones.try_emplace(zone->name(), *zone).first->second;
}

std::vector<std::string> TimeZone::installed_names() {
  const auto& entries = ZoneDirectory::instance().entries();
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& [key, entry] : entries) names.push_back(entry.source.name);
  std::ranges::sort(names);
  return names;
}

ZoneState TimeZone::at_utc(std::int64_t seconds) const { return rules_->at_utc(seconds); }
std::int32_t TimeZone::offset_of_local(std::int64_t seconds) const { return rules_->offset_of_local(seconds); }
std::optional<std::int32_t> TimeZone::fixed_offset() const { return rules_->fixed_offset(); }

std::optional<ZoneState> TimeZone::meaning_of(std::string_view abbreviation, std::int64_t seconds) const {
  return rules_->meaning_of(abbreviation, seconds);
}

std::set<std::string_view> TimeZone::abbreviations() const {
  std::set<std::string_view> all;
  rules_->add_abbreviations(all);
  return all;
}

}  // namespace pgwisp
