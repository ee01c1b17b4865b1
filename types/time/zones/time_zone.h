#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {

/// How a zone's clocks stand at some moment.
struct ZoneState {
  /// Seconds east of UTC.
  std::int32_t offset = 0;
  bool is_daylight = false;
  /// Valid as long as the zone is.
  std::string_view abbreviation;
};

/// The rules of one time zone. It is immutable and cheap to copy, and any thread may use it.
/// Moments are whole seconds since 2000-01-01.
class TimeZone {
 public:
  class Rules;

  /// Reads no file.
  static const TimeZone& utc();
  /// An IANA name in any case, or a POSIX specification such as "EST5EDT" or "UTC+3".
  static std::optional<TimeZone> find(std::string_view name);
  /// The zone for a value of the TimeZone setting: what `find` takes, a number of hours east, or
  /// "INTERVAL '...'". It lasts as long as the process; null if the text is none of these.
  static const TimeZone* for_setting(std::string_view text);
  /// Every IANA name on this system, sorted.
  static std::vector<std::string> installed_names();

  /// The canonical spelling, which is what SHOW and ParameterStatus report.
  const std::string& name() const { return name_; }
  ZoneState at_utc(std::int64_t seconds) const;
  /// The offset for a wall-clock time. A skipped time takes the one before the change, and a repeated
  /// time the one after it.
  std::int32_t offset_of_local(std::int64_t seconds) const;
  /// The offset, if it never changes.
  std::optional<std::int32_t> fixed_offset() const;
  /// What an upper-case abbreviation last meant here at that moment, or else what it first meant later.
  std::optional<ZoneState> meaning_of(std::string_view abbreviation, std::int64_t seconds) const;
  /// All that it has ever used.
  std::set<std::string_view> abbreviations() const;

 private:
  TimeZone(std::string name, std::shared_ptr<const Rules> rules) : name_(std::move(name)), rules_(std::move(rules)) {}

  std::string name_;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace pgwisp
