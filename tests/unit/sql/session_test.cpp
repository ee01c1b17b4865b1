#include "sql/session/session.h"

#include <gtest/gtest.h>

#include "tests/unit/sql/allocations.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool arenas_keep_a_block = false;
#else
constexpr bool arenas_keep_a_block = true;
#endif

using namespace std::literals;

class SessionTest : public testing::Test {
 protected:
  SessionTest() {
    query(
        "CREATE TABLE t (id int PRIMARY KEY, word char(8)); INSERT INTO t SELECT n, 'w' || n FROM generate_series(1, "
        "99) n");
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
};

TEST_F(SessionTest, ARepeatedSimpleQueryAllocatesNothing) {
  if (!arenas_keep_a_block) GTEST_SKIP() << "arenas free everything, so that a stale read is reported";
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
  if (!arenas_keep_a_block) GTEST_SKIP() << "arenas free everything, so that a stale read is reported";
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
