#include <gtest/gtest.h>

#include <limits>
#include <thread>

#include "base/memory_budget.h"
#include "base/memory_ledger.h"
#include "sql/session/session.h"
#include "sql/statements/cache/thread_cache.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

class CacheUser {
 public:
  CacheUser(Instance& instance, std::string database)
      : session_(instance, channel_, {.user = "postgres", .database = std::move(database)}) {}

  std::string_view query(std::string_view text) {
    channel_.output().clear();
    session_.simple_query(text);
    session_.ready_for_query();
    return channel_.output().view();
  }
  bool sees(std::string_view word, std::string_view text) { return query(text).find(word) != std::string_view::npos; }
  /// How many items the text adds to the cache.
  std::uint64_t compilations(std::string_view text) {
    const std::uint64_t before = ThreadCache::of_this_thread().insertions();
    query(text);
    return ThreadCache::of_this_thread().insertions() - before;
  }

 private:
  UnreadChannel channel_;
  Session session_;
};

class PlanCacheTest : public testing::Test {
 protected:
  PlanCacheTest() {
    user.query(
        "CREATE TABLE t (id int PRIMARY KEY, word text); INSERT INTO t SELECT n, 'w' || n FROM generate_series(1, 99) "
        "n;"
        "CREATE FUNCTION word_of(int) RETURNS text LANGUAGE sql AS 'SELECT word FROM t WHERE id = $1'");
    ThreadCache::clear_all();
  }
  ~PlanCacheTest() override { set_memory_limit(std::numeric_limits<std::size_t>::max()); }

  static std::string long_insert(int first, int rows) {
    std::string text = "INSERT INTO t VALUES ";
    for (int id = first; id < first + rows; ++id) text += fmt::format("({}, '{:x<100}'),", id, id);
    text.pop_back();
    return text;
  }

  static constexpr std::string_view look_up = "SELECT word FROM t WHERE id = 42";
  Instance instance{new_cluster(), {}};
  CacheUser user{instance, "postgres"};
  ThreadCache& cache = ThreadCache::of_this_thread();
};

TEST_F(PlanCacheTest, OnePlanServesEveryValueOfALiftedLiteral) {
  for (int id = 10; id < 50; ++id) {
    user.query(fmt::format("UPDATE t SET word = 'new{0}', id = id + -0 WHERE id = {0}", id));
    EXPECT_TRUE(user.sees(fmt::format("new{}", id), fmt::format("SELECT word FROM t WHERE id IN ({}, 0)", id)));
  }
  EXPECT_EQ(cache.size(), 2U);
}

TEST_F(PlanCacheTest, ItIsBounded) {
  for (std::size_t limit = 0; limit < 2 * ThreadCache::max_variants; ++limit)
    user.query(fmt::format("TABLE t LIMIT {}", limit));
  EXPECT_EQ(cache.size(), ThreadCache::max_variants);
  set_memory_limit(64 << 20);
  for (int name = 0; name < 100; ++name) user.query(fmt::format("UNLISTEN c{:<8000}", name));
  EXPECT_LE(cache.bytes(), ThreadCache::capacity());
  EXPECT_GT(cache.bytes(), ThreadCache::capacity() / 2);
  EXPECT_LT(cache.size(), 100U);
}

TEST_F(PlanCacheTest, ForksSharePlansUntilTheyChange) {
  CacheUser first(instance, "postgres~1");
  CacheUser second(instance, "postgres~2");
  second.query("UPDATE t SET word = 'changed'");
  for (const std::string_view text : {look_up, std::string_view("SELECT word_of(42)")}) {
    EXPECT_GT(first.compilations(text), 0U);
    EXPECT_EQ(second.compilations(text), 0U);
    EXPECT_TRUE(first.sees("w42", text));
    EXPECT_TRUE(second.sees("changed", text));
  }
  second.query("ALTER TABLE t ADD extra int");
  EXPECT_EQ(second.compilations(look_up), 1U);
  EXPECT_EQ(first.compilations(look_up), 0U);
}

TEST_F(PlanCacheTest, ForksOfDifferentSizesKeepAPlanForEach) {
  CacheUser small(instance, "postgres~small");
  CacheUser large(instance, "postgres~large");
  CacheUser alike(instance, "postgres~alike");
  for (CacheUser* fork : {&large, &alike}) fork->query("INSERT INTO t SELECT generate_series(100, 2000)");
  EXPECT_EQ(small.compilations(look_up), 1U);
  EXPECT_EQ(large.compilations(look_up), 1U);
  for (CacheUser* fork : {&small, &alike, &large, &small, &user}) EXPECT_EQ(fork->compilations(look_up), 0U);
}

TEST_F(PlanCacheTest, ATemporaryTableSpoilsOnlyWhatItCouldAffect) {
  CacheUser other(instance, "postgres");
  user.query(look_up);
  other.query("CREATE TEMP TABLE scratch (id serial PRIMARY KEY REFERENCES scratch)");
  EXPECT_EQ(user.compilations(look_up) + other.compilations(look_up), 0U);
  EXPECT_EQ(other.compilations("TABLE scratch"), 1U);
  user.query("CREATE TEMP TABLE t AS SELECT 42 AS id, 'hiding' AS word");
  EXPECT_EQ(other.compilations("TABLE scratch") + other.compilations(look_up), 0U);
  EXPECT_TRUE(user.sees("hiding", look_up));
  EXPECT_TRUE(other.sees("w42", look_up));
  user.query("DROP TABLE t");
  EXPECT_EQ(user.compilations(look_up), 0U);
  EXPECT_TRUE(user.sees("w42", look_up));
}

TEST_F(PlanCacheTest, EntriesDieWithTheirCatalog) {
  user.query(look_up);
  {
    CacheUser fork(instance, "postgres~1");
    fork.query("CREATE TABLE own (); SELECT");
    fork.query("SELECT word_of(1) FROM t");
    fork.query("CREATE TEMP TABLE scratch (); SELECT");
    fork.query("TABLE scratch");
    EXPECT_EQ(cache.size(), 4U);
    fork.query("DROP TABLE scratch; SELECT");
    EXPECT_EQ(cache.size(), 3U);
  }
  std::thread([&] { CacheUser(instance, "template1").query("DROP DATABASE \"postgres~1\""); }).join();
  EXPECT_EQ(cache.size(), 1U);
  user.query("DROP TABLE t; SELECT");
  EXPECT_EQ(cache.bytes(), 0U);
}

TEST_F(PlanCacheTest, AnyThreadThatIsShortOfMemoryEmptiesIt) {
  user.query(look_up);
  set_memory_limit(1 << 30);
  std::thread([] { memory::require_room(1 << 20); }).join();
  EXPECT_EQ(cache.size(), 1U);
  std::thread([] { EXPECT_THROW(memory::require_room(std::size_t{2} << 30), SqlError); }).join();
  EXPECT_EQ(cache.size(), 0U);
}

TEST_F(PlanCacheTest, ALongTextIsCachedOnceItComesAgain) {
  EXPECT_EQ(user.compilations(long_insert(1000, 200)), 0U);
  EXPECT_EQ(user.compilations(long_insert(2000, 200)), 1U);
  EXPECT_EQ(user.compilations(long_insert(3000, 200)), 0U);
  EXPECT_EQ(cache.size(), 1U);
  EXPECT_TRUE(user.sees("3199xx", "SELECT word FROM t WHERE id = 3199"));
}

TEST_F(PlanCacheTest, ACycleOfLongTextsThatCannotAllFitSettles) {
  set_memory_limit(64 << 20);
  std::uint64_t compilations = 0;
  for (int round = 0; round < 3; ++round) {
    compilations = 0;
    for (int name = 0; name < 30; ++name) compilations += user.compilations(fmt::format("UNLISTEN c{:<20000}", name));
  }
  EXPECT_EQ(compilations, 0U);
  EXPECT_GT(cache.size(), 5U);
  EXPECT_LT(cache.size(), 30U);
}

}  // namespace
}  // namespace pgwisp
