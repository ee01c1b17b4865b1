#include "sql/session/session.h"

#include <gtest/gtest.h>

#include "sql/statements/cache/plan_cache.h"
#include "tests/unit/sql/allocations.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

using namespace std::literals;

class SessionTest : public testing::Test {
 protected:
  SessionTest() {
    query(
        "CREATE TABLE t (id int PRIMARY KEY, word char(8)); INSERT INTO t SELECT n, 'w' || n FROM generate_series(1, "
        "99) n");
    cache = {};
  }

  /// The replies, valid until the next round.
  template <class Messages>
  std::string_view round(const Messages& messages) {
    channel.output().clear();
    messages();
    session.ready_for_query();
    return channel.output().view();
  }
  std::string_view query(std::string_view text) {
    return round([&] { session.simple_query(text); });
  }

  /// Once the first rounds have compiled their statements and grown the arenas.
  template <class Messages>
  std::size_t steady_allocations(const Messages& messages) {
    for (int warming = 0; warming < 5; ++warming) round(messages);
    const std::size_t before = allocations::count();
    EXPECT_NE(round(messages).find("w42"), std::string_view::npos);
    return allocations::count() - before;
  }

  Instance instance{new_cluster(), {}};
  UnreadChannel channel;
  Session session{instance, channel, {.user = "postgres", .database = "postgres"}};
  PlanCache& cache = PlanCache::of_this_thread();
};

TEST_F(SessionTest, OnePlanServesEveryValueOfALiftedLiteral) {
  for (int id = 10; id < 50; ++id) {
    query(fmt::format("UPDATE t SET word = 'new{0}', id = id + -0 WHERE id = {0}", id));
    const std::string_view replies = query(fmt::format("SELECT word FROM t WHERE id IN ({}, 0)", id));
    EXPECT_NE(replies.find(fmt::format("new{}", id)), std::string_view::npos);
  }
  EXPECT_EQ(cache.size(), 2U);
}

TEST_F(SessionTest, ThePlanCacheIsBounded) {
  for (std::size_t limit = 0; limit < 2 * PlanCache::max_variants; ++limit)
    query(fmt::format("TABLE t LIMIT {}", limit));
  EXPECT_EQ(cache.size(), PlanCache::max_variants);
  for (std::size_t name = 0; name < PlanCache::max_entries; ++name) query(fmt::format("UNLISTEN c{}", name));
  EXPECT_EQ(cache.size(), PlanCache::max_entries);
  constexpr std::size_t padding = 8 << 10;
  for (int name = 0; name < 100; ++name) query(fmt::format("UNLISTEN c{:<{}}", name, padding));
  EXPECT_LE(cache.size(), PlanCache::max_total_text_size / padding);
}

TEST_F(SessionTest, ARepeatedSimpleQueryAllocatesNothing) {
  EXPECT_EQ(steady_allocations([&] {
              session.simple_query("BEGIN");
              session.simple_query("SELECT word FROM t WHERE id = 42");
              session.simple_query("COMMIT");
            }),
            0U);
}

TEST_F(SessionTest, SendingRowsAllocatesNothingForEach) {
  query(
      "CREATE TABLE wide AS SELECT n, n * 1.5 AS d, n / 3::float8 AS f, n % 2 = 0 AS b, now() AS t, ('山' || "
      "n)::char(9) AS c,"
      " to_jsonb(n) AS j, NULL::text AS none FROM generate_series(1, 20000) n");
  const auto allocations_of = [&](const auto& messages) {
    round(messages);
    const std::size_t before = allocations::count();
    EXPECT_NE(round(messages).find(" 20000\0Z"sv), std::string_view::npos);
    return allocations::count() - before;
  };
  for (const std::string_view encoding : {"UTF8", "SJIS"}) {
    query(fmt::format("SET client_encoding = {}", encoding));
    for (const std::string_view text : {"TABLE wide", "SELECT c, d, n + 1 FROM wide WHERE n > 0", "COPY wide TO STDOUT",
                                        "COPY wide TO STDOUT (FORMAT csv)", "COPY wide TO STDOUT (FORMAT binary)"}) {
      EXPECT_LT(allocations_of([&] { session.simple_query(text); }), 200U) << text << " in " << encoding;
    }
    EXPECT_LT(allocations_of([&] {
                session.parse("\0TABLE wide\0\0\0"sv);
                session.bind("\0\0\0\0\0\0\0\1\0\1"sv);
                session.execute("\0\0\0\0\0"sv);
                session.sync();
              }),
              200U);
  }
}

TEST_F(SessionTest, ARepeatedExtendedQueryAllocatesNothing) {
  EXPECT_EQ(steady_allocations([&] {
              session.parse("\0SELECT word FROM t WHERE id = $1\0\0\0"sv);
              session.bind("\0\0\0\0\0\1\0\0\0\00242\0\0"sv);
              session.describe("P\0"sv);
              session.execute("\0\0\0\0\0"sv);
              session.sync();
            }),
            0U);
}

}  // namespace
}  // namespace pgwisp
