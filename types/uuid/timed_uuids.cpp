// UUIDs of version 7, and the version and the time that a UUID holds, all by RFC 9562.
#include "base/byte_order.h"
#include "base/sql_error.h"
#include "types/controlled_sources.h"
#include "types/define.h"
#include "types/time/moments/moments.h"
#include "types/uuid/changes.h"
#include "types/uuid/uuid.h"

namespace pgwisp {
namespace {

/// Version 7 begins with 48 bits of Unix time in milliseconds. The 12 bits after the version are the ticks of one.
constexpr std::int64_t ticks_per_millisecond = 1 << 12;
constexpr std::int64_t end_of_milliseconds = std::int64_t{1} << 48;

[[noreturn]] void raise_outside_version_7(std::string_view type) {
  throw SqlError(SqlState::datetime_field_overflow, "{} out of range for UUID version 7", type)
      .detail("Its time must lie between the years 1970 and 10889.");
}

std::int64_t tick_of(std::int64_t timestamp) {
  if (timestamp < unix_epoch || timestamp >= unix_epoch + end_of_milliseconds * 1000)
    raise_outside_version_7("timestamp");
  const std::int64_t microseconds = timestamp - unix_epoch;
  return microseconds / 1000 * ticks_per_millisecond + microseconds % 1000 * ticks_per_millisecond / 1000;
}

/// A session's UUIDs ascend even while the clock stands still or slips. One that was set back is followed.
/// Under a frozen clock, all those of the database do.
std::int64_t next_tick(CallContext& context, std::int64_t now) {
  constexpr std::int64_t longest_slip = 1000 * ticks_per_millisecond;
  ControlledSources& sources = ControlledSources::current();
  if (sources.frozen_time() != ControlledSources::running) return sources.next_tick(now);
  std::int64_t& latest = context.latest_uuid_tick();
  return latest = now <= latest && latest - now < longest_slip ? latest + 1 : now;
}

Uuid shifted_uuidv7(CallFrame& frame, Interval shift) {
  if (!shift.is_finite()) raise_outside_version_7("interval");
  const std::int64_t now = controlled_time();
  const std::int64_t lead = next_tick(frame.context(), tick_of(now)) - tick_of(now);
  const std::int64_t tick = tick_of(add_interval(now, shift, &session_zone(frame.context()))) + lead;
  std::string bytes(random_uuid(frame.arena()));
  store_big_endian(bytes.data(),
                   static_cast<std::uint64_t>(tick / ticks_per_millisecond) << 16 | tick % ticks_per_millisecond);
  return stamped_uuid(frame.arena(), std::move(bytes), 7);
}

Uuid uuidv7(CallFrame& frame) { return shifted_uuidv7(frame, {}); }

/// Only the RFC's variant has one.
std::optional<std::int16_t> version_of(Uuid uuid) {
  if ((uuid[8] & 0xc0) != 0x80) return std::nullopt;
  return static_cast<unsigned char>(uuid[6]) >> 4;
}

std::optional<TimestampTz> timestamp_of(Uuid uuid) {
  const auto head = load_big_endian<std::uint64_t>(uuid.data());
  if (version_of(uuid) == 7 && changes::timestamps_of_uuidv7.apply())
    return TimestampTz{unix_epoch + static_cast<std::int64_t>(head >> 16) * 1000};
  if (version_of(uuid) != 1) return std::nullopt;
  // Tenths of microseconds since the Gregorian calendar began, with the low part first.
  const std::uint64_t tenths = (head & 0xfff) << 48 | (head >> 16 & 0xffff) << 32 | head >> 32;
  return TimestampTz{CivilDate{1582, 10, 15}.day_number() * microseconds_per_day +
                     static_cast<std::int64_t>(tenths / 10)};
}

constexpr auto functions =
    builtins(function<uuidv7>("uuidv7").volatile_(), function<shifted_uuidv7>("uuidv7").volatile_().named("shift"),
             function<version_of>("uuid_extract_version"), function<timestamp_of>("uuid_extract_timestamp"));

}  // namespace

extern constinit const Module timed_uuid_module{.functions = functions};

}  // namespace pgwisp
