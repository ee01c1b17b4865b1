#pragma once

#include <cstdint>

#include "base/arena.h"
#include "base/byte_order.h"
#include "types/time/changes.h"
#include "types/time/timestamp.h"

namespace pgwisp {

/// What a function returns for an interval; see `Interval::stored`.
using StoredInterval = DatumOf<oid::interval>;

/// Months, days and microseconds, which are kept apart because their ratios depend on the date.
struct Interval {
  static constexpr Oid type_oid = oid::interval;
  static constexpr int days_per_month = 30;

  std::int64_t time = 0;
  std::int32_t days = 0;
  std::int32_t months = 0;

  static Interval from(Datum value) {
    if (value.borrows()) [[unlikely]]
      return load<Interval>(value.bytes().data());
    return {value.integer(), static_cast<std::int32_t>(value.second_word()),
            static_cast<std::int32_t>(value.extra()) - month_bias};
  }

  /// A Datum has 30 bits left for the months, so only spans past 44 million years use the arena.
  StoredInterval stored(Arena& arena) const {
    if (months < -month_bias || months >= month_bias) [[unlikely]]
      return {Datum::of_bytes(arena.copy({reinterpret_cast<const char*>(this), sizeof *this}))};
    return {Datum::of_words(time, static_cast<std::uint32_t>(days), static_cast<std::uint32_t>(months + month_bias))};
  }

  /// Every field at its extreme, so that it sorts beyond all others.
  static constexpr Interval infinity(bool negative) {
    const std::int32_t extreme = negative ? INT32_MIN : INT32_MAX;
    return {negative ? INT64_MIN : INT64_MAX, extreme, extreme};
  }
  bool is_finite() const {
    return is_finite_moment(time) || *this != infinity(time < 0) || !changes::infinite_intervals.apply();
  }
  /// Field by field, which is stricter than SQL's equality.
  bool operator==(const Interval&) const = default;

  /// The length in microseconds, with 30-day months and 24-hour days: what intervals are compared by.
  __int128 span() const {
    return static_cast<__int128>(std::int64_t{months} * days_per_month + days) * microseconds_per_day + time;
  }

 private:
  static constexpr std::int32_t month_bias = 1 << 29;
};

}  // namespace pgwisp
