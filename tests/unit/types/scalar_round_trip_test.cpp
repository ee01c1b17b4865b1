// Seeded properties of the number and time types: both formats round-trip, and hash and prefix agree with order.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "base/arena.h"
#include "base/buffer.h"
#include "tests/builtin_context.h"
#include "types/numbers/decimal/numeric.h"
#include "types/time/moments/moments.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

constexpr int rounds = 2000;

class Values {
 public:
  Datum of(Oid type) {
    switch (type) {
      case oid::boolean: return Datum::of_bool(between(0, 1) == 1);
      case oid::int2: return Datum::of_integer(integer(16));
      case oid::int4: return Datum::of_integer(integer(32));
      case oid::oid:
      case oid::xid:
      case oid::cid: return Datum::of_integer(static_cast<Oid>(integer(32)));
      case oid::tid: return Datum::of_integer(between(0, (1LL << 48) - 1));
      case oid::float4: return real<float, std::uint32_t>();
      case oid::float8: return real<double, std::uint64_t>();
      case oid::numeric: return decimal().to_datum();
      case oid::date: return Datum::of_integer(std::clamp(integer(32), first_day, end_of_dates - 1));
      case oid::time: return Datum::of_integer(between(0, microseconds_per_day));
      case oid::timetz:
        return TimeTz{between(0, microseconds_per_day), static_cast<int>(between(-57599, 57599))}.to_datum();
      case oid::timestamp:
      case oid::timestamptz: return Datum::of_integer(std::clamp(integer(64), first_timestamp, end_of_timestamps - 1));
      case oid::interval:
        return Interval{integer(63), static_cast<int>(integer(31)), static_cast<int>(integer(31))}.stored(arena).datum;
      default: return Datum::of_integer(integer(64));
    }
  }

  std::int64_t between(std::int64_t lowest, std::int64_t highest) {
    return std::uniform_int_distribution(lowest, highest)(random_);
  }

  Arena arena;

 private:
  /// Short and long values are equally likely.
  std::int64_t integer(int bits) { return static_cast<std::int64_t>(random_()) >> between(64 - bits, 63); }

  template <class Float, class Bits>
  Datum real() {
    const auto value = std::bit_cast<Float>(static_cast<Bits>(random_()));
    if (std::isnan(value) || between(0, 1) == 0) return Datum::of_double(static_cast<Float>(integer(64)) / 100);
    return Datum::of_double(value);
  }

  Numeric decimal() {
    if (between(0, 50) == 0) return between(0, 2) == 0 ? Numeric::nan() : Numeric::infinity(between(0, 1) == 0);
    Numeric product = numeric::of_integer(arena, integer(64), static_cast<int>(between(0, 25)));
    while (between(0, 1) == 0) product = numeric::multiply(arena, product, numeric::of_integer(arena, integer(64), 3));
    return product;
  }

  std::mt19937_64 random_{1};
};

class ScalarType : public testing::TestWithParam<const char*> {
 protected:
  const Type& type = *registry::find_type(std::string_view(GetParam()));
  BuiltinContext context;
  Values values;
  ValueIo io{context, values.arena, type.oid};
};

TEST_P(ScalarType, RoundTripsThroughText) {
  context.settings.time_zone = TimeZone::for_setting("America/St_Johns");
  for (int round = 0; round < rounds; ++round) {
    context.settings.interval_style = static_cast<IntervalStyle>(round % 4);
    // The other styles name a zone by an abbreviation, which may not be read back.
    if (type.oid != oid::timestamptz) context.settings.date_style = static_cast<DateStyle>(round % 4);
    context.settings.date_order = DateOrder::dmy;
    const Datum value = values.of(type.oid);
    ASSERT_TRUE(io.input(io.text(value)).identical(value)) << io.text(value);
  }
}

TEST_P(ScalarType, RoundTripsThroughBinary) {
  for (int round = 0; round < rounds; ++round) {
    const Datum value = values.of(type.oid);
    Buffer sent;
    io.send(sent, value);
    ASSERT_TRUE(type.length < 0 || std::ssize(sent) == type.length);
    ASSERT_TRUE(io.receive(sent.view()).identical(value)) << io.text(value);
  }
}

TEST_P(ScalarType, OrderPrefixAgreesWithOrder) {
  const TypeOps& ops = *type.ops;
  for (int round = 0; round < rounds; ++round) {
    Datum low = values.of(type.oid);
    Datum high = values.of(type.oid);
    if (ops.compare(low, high, nullptr) > 0) std::swap(low, high);
    ASSERT_GE(ops.compare(high, low, nullptr), 0);
    ASSERT_LE(ops.order_prefix(low, nullptr), ops.order_prefix(high, nullptr)) << io.text(low) << ", " << io.text(high);
  }
}

INSTANTIATE_TEST_SUITE_P(NumbersAndTime, ScalarType,
                         testing::Values("bool", "int2", "int4", "int8", "oid", "xid", "cid", "tid", "float4", "float8",
                                         "numeric", "date", "time", "timetz", "timestamp", "timestamptz", "interval"),
                         [](const auto& test) { return test.param; });

TEST(Numeric, EqualValuesHashAndSortAlikeAtAnyScale) {
  Values values;
  const TypeOps& ops = registry::ops_of(oid::numeric);
  for (int round = 0; round < rounds; ++round) {
    const Numeric value = Numeric::from(values.of(oid::numeric));
    const Datum padded = numeric::round(values.arena, value, value.scale() + round % 40).to_datum();
    ASSERT_EQ(ops.compare(value.to_datum(), padded, nullptr), 0);
    ASSERT_EQ(ops.hash(value.to_datum(), nullptr), ops.hash(padded, nullptr)) << numeric::to_string(value);
    ASSERT_EQ(ops.order_prefix(value.to_datum(), nullptr), ops.order_prefix(padded, nullptr));
  }
}

TEST(Calendar, DayNumbersFollowTheMonthsThroughEveryKindOfYear) {
  CivilDate expected{-401, 1, 1};
  for (std::int64_t day = expected.day_number(); expected.year <= 1; ++day) {
    const CivilDate date = CivilDate::of(day);
    ASSERT_TRUE(date.year == expected.year && date.month == expected.month && date.day == expected.day) << day;
    ASSERT_EQ(date.day_number(), day);
    if (++expected.day > days_in_month(date.year, date.month))
      expected = {date.year + date.month / 12, date.month % 12 + 1, 1};
  }
}

}  // namespace
}  // namespace pgwisp
