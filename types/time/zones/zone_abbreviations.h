#pragma once

#include <set>

#include "types/time/zones/time_zone.h"

namespace pgwisp {

/// An abbreviation that input accepts, such as "PST".
struct ZoneAbbreviation {
  std::string_view name;
  /// Minutes east of UTC.
  std::int16_t minutes = 0;
  bool is_daylight = false;
  /// Set if the meaning has changed over the years: the zone whose history gives it.
  std::string_view zone;
};

/// Those of PostgreSQL's default set, and any that the version takes from the session's zone.
std::set<std::string_view> abbreviation_names(const TimeZone* session_zone);

/// A zone as a value's text or a function's argument gives it: an offset, an abbreviation or a full name.
/// Moments are whole seconds since 2000-01-01.
class NamedZone {
 public:
  explicit NamedZone(std::int32_t offset, bool is_daylight = false) : fixed_{offset, is_daylight} {}
  explicit NamedZone(const TimeZone& zone) : zone_(zone) {}

  /// Some versions look first among the abbreviations that the session's zone has ever used.
  static std::optional<NamedZone> of_abbreviation(std::string_view name, const TimeZone* session_zone = nullptr);
  /// Raises 22023 unless the name is an abbreviation, which is tried first, or a zone's.
  static NamedZone of(std::string_view name, const TimeZone* session_zone);

  /// Whether this stands for an offset, with no history behind it.
  bool is_plain_offset() const { return !zone_; }
  /// Whether this is a full name of a zone that has had several offsets.
  bool needs_date() const { return zone_ && abbreviation_.empty() && !zone_->fixed_offset(); }
  ZoneState at_utc(std::int64_t seconds) const;
  std::int32_t offset_of_local(std::int64_t seconds) const;
  /// An abbreviation with a history stands here for its whole zone.
  TimeZone calendar() const;

 private:
  static std::optional<NamedZone> of_default_abbreviation(std::string_view key);

  ZoneState fixed_;
  std::optional<TimeZone> zone_;
  std::string_view abbreviation_;
};

[[noreturn]] void raise_unknown_zone(std::string_view name);

}  // namespace pgwisp
