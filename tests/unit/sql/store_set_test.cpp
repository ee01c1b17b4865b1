#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "catalog/cluster/connection.h"
#include "catalog/transaction.h"
#include "sql/session/session.h"
#include "storage/transaction.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

/// No statement gives a relation children, so these tests edit the catalog. `whole` has three, whose columns are in the
/// same places, in others, and fewer in old rows. `model` is a plain table that gets the same statements.
class StoreSetTest : public testing::Test {
 protected:
  StoreSetTest() {
    EXPECT_EQ(answer(R"(
        CREATE TABLE whole (k int PRIMARY KEY, v int, word text);
        CREATE TABLE model (k int PRIMARY KEY, v int, word text);
        CREATE TABLE low (k int PRIMARY KEY, v int, word text);
        CREATE TABLE middle (gone int, word text, extra int, v int, k int PRIMARY KEY);
        ALTER TABLE middle DROP gone;
        CREATE TABLE high (k int PRIMARY KEY, v int);
        INSERT INTO high VALUES (70, 1);
        ALTER TABLE high ADD word text DEFAULT 'missing';
        INSERT INTO middle VALUES ('kept', 99, 2, 40);
        INSERT INTO model VALUES (70, 1, 'missing'), (40, 2, 'kept');
        SELECT 1)"),
              "1");
  }

  /// With `routes`, each child takes 30 keys.
  void adopt(bool routes) {
    answer(
        fmt::format("CREATE TABLE router (k int, place oid GENERATED ALWAYS AS (CASE WHEN k < 30 THEN {}::oid "
                    "WHEN k < 60 THEN {}::oid WHEN k < 90 THEN {}::oid END) STORED)",
                    oid_of("low"), oid_of("middle"), oid_of("high")));
    catalog::Connection connection(instance.cluster(), "postgres", "postgres", [] {});
    storage::Transaction storage(instance.cluster().locks(), connection.storage(), 1000);
    catalog::Transaction catalog(connection, storage);
    storage.begin();
    catalog.begin();
    const auto table = catalog.edit<catalog::Relation>(oid_of("whole"));
    table->children = {oid_of("low"), oid_of("middle"), oid_of("high")};
    if (routes) {
      const auto index = catalog.edit<catalog::Relation>(oid_of("whole_pkey"));
      index->children = {oid_of("low_pkey"), oid_of("middle_pkey"), oid_of("high_pkey")};
      table->routing = catalog.relation(oid_of("router")).column(2).default_value;
      table->store = index->store = storage::no_store;
      catalog.put(index);
    }
    catalog.put(table);
    catalog.publish();
    storage.commit();
    catalog.end();
  }

  /// The first column of each row, or the error's message.
  std::string answer(std::string_view text) {
    channel.output().clear();
    try {
      session.simple_query(text);
    } catch (const SqlError& error) {
      session.report_error();
      session.ready_for_query();
      return error.what();
    }
    session.ready_for_query();
    std::string values;
    const auto length_at = [](std::string_view bytes, std::size_t at) {
      std::uint32_t length = 0;
      for (const unsigned char byte : bytes.substr(at, 4)) length = length << 8 | byte;
      return length;
    };
    for (std::string_view rest = channel.output().view(); !rest.empty(); rest.remove_prefix(1 + length_at(rest, 1))) {
      if (rest[0] != 'D') continue;
      if (!values.empty()) values += ' ';
      values += length_at(rest, 7) == UINT32_MAX ? "NULL" : rest.substr(11, length_at(rest, 7));
    }
    return values;
  }

  Oid oid_of(std::string_view name) { return std::stoul(answer(fmt::format("SELECT '{}'::regclass::oid", name))); }

  /// `{0}` is the table, and `{1}` and `{2}` are random keys.
  void expect_same_answers(std::span<const std::string_view> statements, int steps) {
    std::mt19937 random(5);
    for (int step = 0; step < steps; ++step) {
      const std::string_view statement = statements[random() % statements.size()];
      const auto first = random() % 90;
      const auto second = random() % 90;
      const auto on = [&](std::string_view table) {
        const std::string found = answer(fmt::format(fmt::runtime(statement), table, first, second));
        return found.starts_with("duplicate key") ? "duplicate" : found;
      };
      ASSERT_EQ(on("whole"), on("model")) << statement << ' ' << first << ' ' << second;
      ASSERT_EQ(answer("SELECT t::text FROM whole t ORDER BY k, v, word"),
                answer("SELECT t::text FROM model t ORDER BY k, v, word"))
          << statement;
    }
  }

  Instance instance{new_cluster(), {}};
  UnreadChannel channel;
  Session session{instance, channel, {.user = "postgres", .database = "postgres"}};
};

TEST_F(StoreSetTest, ARoutedRelationAnswersAsOneTableDoes) {
  adopt(true);
  constexpr std::string_view statements[] = {
      "INSERT INTO {0} AS t VALUES ({1}, {2}, 'w{2}') RETURNING t::text",
      "INSERT INTO {0} VALUES ({1}, 0, 'a'), ({2}, 0, 'b') ON CONFLICT DO NOTHING RETURNING k",
      "INSERT INTO {0} AS t VALUES ({1}, {2}, 'u') ON CONFLICT (k) DO UPDATE SET v = t.v + {2} RETURNING t::text",
      "UPDATE {0} t SET k = {2}, v = v + 1 WHERE k = {1} RETURNING t::text",
      "WITH u AS (UPDATE {0} SET v = v + 1 WHERE k BETWEEN {1} AND {2} RETURNING *) SELECT u::text FROM u ORDER BY k",
      "UPDATE {0} t SET word = 'j' FROM generate_series({1}, {2}) n WHERE t.k = n / 2",
      "WITH d AS (DELETE FROM {0} WHERE k = {1} OR v = {2} RETURNING *) SELECT d::text FROM d ORDER BY k",
      ("MERGE INTO {0} t USING (VALUES ({1})) s (k) ON t.k = s.k WHEN MATCHED THEN UPDATE SET v = {2} "
       "WHEN NOT MATCHED THEN INSERT VALUES (s.k, {2}, 'm')"),
      "SELECT word FROM {0} WHERE k IN ({1}, {2}, 70) ORDER BY k FOR UPDATE",
      "SELECT k FROM {0} WHERE k < {1} OR k > {2} ORDER BY k DESC LIMIT 7",
      "SELECT count(*) FROM {0} WHERE k = {1} OR k BETWEEN {2} AND {2} + 20",
      "SELECT (min(k), max(k))::text FROM {0}",
      "SELECT sum(b.v) FROM {0} a JOIN {0} b ON b.k = a.v WHERE a.k > {1}"};
  expect_same_answers(statements, 500);
  EXPECT_EQ(answer("SELECT DISTINCT (tableoid::regclass, k / 30)::text FROM whole ORDER BY 1"),
            "(high,2) (low,0) (middle,1)");
  EXPECT_EQ(answer("INSERT INTO whole VALUES (90)"), R"(no partition of relation "whole" found for row)");
}

TEST_F(StoreSetTest, AnIndexIsSearchedInEveryStore) {
  answer("INSERT INTO low SELECT -n, n FROM generate_series(1, 1000) n");
  adopt(true);
  for (const auto& [condition, scan] :
       {std::pair{"k = 40", "Index Scan"}, std::pair{"k = 40 OR k > 69 AND k < 71", "Index Union"}})
    EXPECT_NE(answer(fmt::format("EXPLAIN SELECT v FROM whole WHERE {}", condition)).find(scan), std::string::npos);
  EXPECT_EQ(answer("SELECT v FROM whole WHERE k = 40 OR k > 69 AND k < 71"), "2 1");
}

TEST_F(StoreSetTest, WithoutRoutingNewRowsStayAndOthersAreChangedWhereTheyAre) {
  adopt(false);
  answer(
      "INSERT INTO whole SELECT -n, n FROM generate_series(1, 1000) n; UPDATE whole SET k = k - 30, word = "
      "upper(word) WHERE k > 0");
  EXPECT_EQ(answer("SELECT m::text FROM middle m"), "(KEPT,99,2,10)");
  EXPECT_EQ(answer("SELECT word FROM whole WHERE k = 40"), "MISSING");
  EXPECT_EQ(answer("SELECT count(*) FROM whole WHERE tableoid = 'whole'::regclass"), "1000");
  EXPECT_EQ(answer("SELECT k FROM whole WHERE ctid = '(0,2)'"), "-2 10 40");
  EXPECT_TRUE(answer("SELECT * FROM whole").ends_with("-1000 10 40"));
}

TEST_F(StoreSetTest, EachTableKeepsItsOwnTriggersAndConstraints) {
  answer(R"(
      ALTER TABLE middle ADD CHECK (v < 100);
      CREATE TABLE referrer (k int REFERENCES whole);
      CREATE TABLE log (entry text);
      CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO log VALUES (concat_ws(':', TG_TABLE_NAME, TG_OP, NEW)); RETURN NULL; END $$;
      CREATE TRIGGER each_row AFTER INSERT OR DELETE OR UPDATE OF v ON middle FOR EACH ROW EXECUTE FUNCTION note();
      CREATE TRIGGER unfired AFTER INSERT OR UPDATE ON middle EXECUTE FUNCTION note();
      CREATE TRIGGER once AFTER INSERT ON whole EXECUTE FUNCTION note())");
  adopt(true);
  channel.copy_data = "1\t1\ta\n31\t2\tb\n";
  answer("COPY whole FROM STDIN");
  answer(
      "UPDATE whole SET v = 3 WHERE k = 31; UPDATE whole SET word = 'c' WHERE k = 31; UPDATE whole SET k = 61 WHERE k "
      "= 31");
  EXPECT_EQ(answer("SELECT entry FROM log"),
            "middle:INSERT:(b,,2,31) whole:INSERT middle:UPDATE:(b,,3,31) middle:DELETE");
  EXPECT_TRUE(answer("UPDATE whole SET v = 100").starts_with(R"(new row for relation "middle" violates check)"));
  EXPECT_EQ(answer("INSERT INTO referrer VALUES (1), (40), (61) RETURNING k"), "1 40 61");
  EXPECT_NE(answer("INSERT INTO referrer VALUES (31)").find("violates foreign key"), std::string::npos);
}

}  // namespace
}  // namespace pgwisp
