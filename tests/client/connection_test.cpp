// Runs against the server that DATABASE_URL names.
#include "client/connection.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "base/memory_budget.h"

namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace pgwisp::client {
namespace {

using namespace std::chrono;

class Client : public testing::TestWithParam<Format> {
 protected:
  template <class T>
  T value_of(std::string_view sql, Parameters parameters = {}) {
    std::optional<T> value;
    const Result result =
        connection.query(sql, parameters, [&](const Row& row) { value.emplace(row.get<T>(0)); }, GetParam());
    EXPECT_EQ(result.rows, 1U);
    return value.value();
  }

  template <class T>
  void expect_round_trip(const T& value) {
    EXPECT_EQ(value_of<T>("SELECT $1", {value}), value);
  }

  /// The SQLSTATE that `action` raises, which must leave the connection usable.
  template <class Action>
  std::string failure_of(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      EXPECT_EQ(value_of<std::int32_t>("SELECT 7"), 7);
      return error.sqlstate;
    }
    return "none";
  }

  Connection connection{std::getenv("DATABASE_URL") != nullptr ? std::getenv("DATABASE_URL") : "DATABASE_URL is unset"};
};

INSTANTIATE_TEST_SUITE_P(Formats, Client, testing::Values(Format::text, Format::binary));

TEST_P(Client, ValuesSurviveARoundTrip) {
  expect_round_trip(true);
  expect_round_trip(false);
  expect_round_trip<std::int16_t>(INT16_MIN);
  expect_round_trip<std::int32_t>(INT32_MAX);
  expect_round_trip<std::int64_t>(INT64_MIN);
  expect_round_trip(0.1F);
  expect_round_trip(-1e-300);
  expect_round_trip(-HUGE_VAL);
  expect_round_trip(std::string("it's \\ 日本語"));
  expect_round_trip(std::string());
  expect_round_trip(std::string(3 << 20, 'x'));
  expect_round_trip(std::vector{std::byte{0}, std::byte{255}});
  expect_round_trip(std::optional<std::int32_t>(5));
  EXPECT_TRUE(std::isnan(value_of<double>("SELECT 'NaN'::float8")));
  EXPECT_EQ(value_of<std::optional<std::int32_t>>("SELECT $1::int", {std::nullopt}), std::nullopt);
  EXPECT_EQ(value_of<std::int64_t>("SELECT $1 + 1", {"41"}), 42);
}

TEST_P(Client, TimestampsKeepTheirInstantInAnyZone) {
  connection.execute("SET TimeZone = 'America/St_Johns'");
  for (const Timestamp time : {Timestamp(sys_days(2024y / 2 / 29) + 3h + 4050ms), Timestamp(sys_days(-43y / 3 / 15)),
                               Timestamp::min(), Timestamp::max()}) {
    expect_round_trip(time);
  }
  EXPECT_EQ(value_of<Timestamp>("SELECT timestamp '1970-01-01 00:00:01.5'"), Timestamp(1500ms));
}

TEST_P(Client, AccessorsAreChecked) {
  EXPECT_EQ(failure_of([&] { value_of<std::int32_t>("SELECT 1::int8"); }), "42804");
  EXPECT_EQ(failure_of([&] { value_of<std::int32_t>("SELECT NULL::int"); }), "22004");
  EXPECT_EQ(failure_of([&] { value_of<std::int32_t>("SELECT"); }), "42703");
}

TEST_P(Client, AServerErrorAmidRowsLeavesItUsable) {
  const char* sql = "SELECT 1 / (50000 - i) FROM generate_series(1, 100000) i";
  EXPECT_EQ(failure_of([&] { value_of<std::int32_t>(sql); }), "22012");
}

TEST_P(Client, ACallbackMayThrowOrStop) {
  const char* sql = "SELECT i FROM generate_series(1, 100000) i";
  EXPECT_THROW(connection.query(sql, {}, [](const Row&) { throw std::out_of_range("mine"); }), std::out_of_range);
  int seen = 0;
  EXPECT_EQ(connection.query(sql, {}, [&](const Row&) { return ++seen < 3; }).rows, 100000U);
  EXPECT_EQ(seen, 3);
  EXPECT_EQ(failure_of([&] { connection.query(sql, {}, [&](const Row&) { connection.execute("SELECT"); }); }), "55000");
}

TEST_P(Client, ReportsTagsAndErrorFields) {
  connection.execute("CREATE TEMPORARY TABLE keys (id int PRIMARY KEY)");
  const Result inserted = connection.execute("INSERT INTO keys VALUES ($1), ($2)", std::vector<Parameter>{1, 2});
  EXPECT_EQ(inserted.tag, "INSERT 0 2");
  EXPECT_EQ(inserted.rows, 2U);
  try {
    connection.execute("INSERT INTO keys VALUES (1)");
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.constraint, "keys_pkey");
  }
  EXPECT_EQ(failure_of([&] { connection.execute("COPY keys FROM STDIN"); }), "0A000");
  EXPECT_EQ(failure_of([&] { connection.execute("COPY keys TO STDOUT"); }), "0A000");
}

TEST_P(Client, AFatalErrorClosesIt) {
  EXPECT_THROW(connection.execute("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)"), Error);
  EXPECT_FALSE(connection.is_open());
  EXPECT_THROW(connection.execute("SELECT"), Error);
}

TEST_P(Client, RowsCostNoAllocation) {
  std::int64_t sum = 0;
  std::size_t at_first_row = 0;
  std::size_t at_last_row = 0;
  const auto add = [&](const Row& row) {
    (sum == 0 ? at_first_row : at_last_row) = allocations;
    sum += row.get<std::int32_t>(0) + static_cast<std::int64_t>(row.get<std::string_view>("word").size());
  };
  connection.query("SELECT i, 'four'::text AS word FROM generate_series(1, $1) i", {200'000}, add, GetParam());
  EXPECT_EQ(sum, 200'000LL * 200'001 / 2 + 4 * 200'000);
  EXPECT_EQ(at_last_row, at_first_row);
  EXPECT_LT(charged_memory(), 300U << 10);  // the buffers, which do not come from operator new
}

}  // namespace
}  // namespace pgwisp::client
