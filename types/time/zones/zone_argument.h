#pragma once

#include "types/call_context.h"
#include "types/call_frame.h"
#include "types/time/zones/zone_abbreviations.h"

namespace pgwisp {

/// The zone that a function's argument names. It takes the frame's cache, to look each name up once.
inline const NamedZone& zone_argument(CallFrame& frame, std::string_view name) {
  auto& [cached_name, zone] = frame.cache<std::pair<std::string, std::optional<NamedZone>>>();
  if (!zone || cached_name != name) {
    zone = NamedZone::of(name, frame.context().formats().time_zone);
    cached_name = name;
  }
  return *zone;
}

/// The same for counting days and months; see `NamedZone::calendar`.
inline const TimeZone& calendar_argument(CallFrame& frame, std::string_view name) {
  auto& [cached_name, zone] = frame.cache<std::pair<std::string, std::optional<TimeZone>>>();
  if (!zone || cached_name != name) {
    zone = NamedZone::of(name, frame.context().formats().time_zone).calendar();
    cached_name = name;
  }
  return *zone;
}

}  // namespace pgwisp
