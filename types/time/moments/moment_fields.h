#pragma once

#include "types/call_context.h"
#include "types/time/calendar.h"
#include "types/time/zones/zone_abbreviations.h"

namespace pgwisp {

/// What the text of a date, a time or a timestamp says.
struct MomentFields {
  enum class Special : std::uint8_t { none, epoch, infinity, negative_infinity };

  /// Unless this is none, the rest means nothing.
  Special special = Special::none;
  CivilDate date;
  ClockTime clock;
  /// None means the session's.
  std::optional<NamedZone> zone;
};

/// Reads any spelling of a valid date with an optional time and zone. Throws `TimeFault`.
MomentFields read_date_and_time(std::string_view text, const CallContext& context);
/// Reads any spelling of a time with an optional zone. The date is today's unless one is given. Throws `TimeFault`.
MomentFields read_time_of_day(std::string_view text, const CallContext& context);

}  // namespace pgwisp
