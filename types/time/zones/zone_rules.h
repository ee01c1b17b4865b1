#pragma once

#include "types/time/zones/time_zone.h"

namespace pgwisp {

/// One source of a zone's offsets; see `TimeZone` for the contracts.
class TimeZone::Rules {
 public:
  virtual ~Rules() = default;

  virtual ZoneState at_utc(std::int64_t seconds) const = 0;
  virtual std::int32_t offset_of_local(std::int64_t seconds) const = 0;
  virtual std::optional<std::int32_t> fixed_offset() const = 0;
  virtual std::optional<ZoneState> meaning_of(std::string_view abbreviation, std::int64_t seconds) const = 0;
  virtual void add_abbreviations(std::set<std::string_view>& all) const = 0;
};

/// Null unless the text is a POSIX zone specification, with the letters of its rules in upper case.
std::shared_ptr<const TimeZone::Rules> parse_posix_zone(std::string_view text);
/// Null unless they are those of a TZif file.
std::shared_ptr<const TimeZone::Rules> parse_zone_file(std::string_view bytes);

}  // namespace pgwisp
