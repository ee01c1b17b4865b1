// Fails the Nth allocation of each statement, for one N after another.

#include <gtest/gtest.h>

#include <cstdlib>

#include "base/sql_error.h"
#include "sql/session/session.h"
#include "sql/statements/cache/thread_cache.h"
#include "tests/unit/sql/allocations.h"
#include "tests/unit/sql/test_instance.h"

namespace pgwisp {
namespace {

constexpr std::string_view fixture = R"(
  CREATE TABLE accounts (id int PRIMARY KEY, name text UNIQUE, balance numeric CHECK (balance >= 0), tags jsonb);
  CREATE TABLE entries (id serial PRIMARY KEY, account int REFERENCES accounts ON DELETE CASCADE, amount numeric);
  CREATE INDEX ON entries (account);
  CREATE TABLE audit (what text);
  CREATE VIEW rich AS SELECT * FROM accounts WHERE balance > 50;
  INSERT INTO accounts SELECT i, 'n' || i, i, jsonb_build_array(i) FROM generate_series(1, 70) i;
  INSERT INTO entries (account, amount) SELECT 1 + i % 70, i FROM generate_series(1, 140) i;
  CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit VALUES (OLD); RETURN NULL; END';
  CREATE TRIGGER noted AFTER UPDATE OR DELETE ON accounts FOR EACH ROW EXECUTE FUNCTION note())";

/// Reads every row, through the tables and through their indexes, and the catalog. It then writes, and takes it back.
constexpr std::string_view inspection = R"(
  SELECT md5(string_agg(line, ',')) FROM (
    SELECT a::text FROM accounts a UNION ALL SELECT e::text FROM entries e UNION ALL TABLE audit
    UNION ALL SELECT name FROM accounts WHERE id > 0 UNION ALL SELECT id::text FROM accounts WHERE name > ''
    UNION ALL SELECT id::text FROM entries WHERE account > 0
    UNION ALL SELECT concat(relname, relnatts, relacl) FROM pg_class WHERE relnamespace = 2200
    UNION ALL SELECT rolname FROM pg_roles UNION ALL SELECT datname FROM pg_database
    UNION ALL SELECT mode FROM pg_locks WHERE mode LIKE '%Exclusive%' AND locktype = 'relation') lines (line);
  BEGIN; UPDATE accounts SET balance = 0 WHERE id < 4; ROLLBACK)";

const char* const mixed_work[] = {
    "INSERT INTO accounts SELECT i, 'new' || i, 1 FROM generate_series(100, 200) i",
    "UPDATE accounts SET balance = balance + 1, name = name || '!' WHERE id < 9 RETURNING *",
    "DELETE FROM accounts WHERE id IN (1, 2, 3)",
    "INSERT INTO accounts VALUES (1, 'a', 1), (99, 'b', 2) ON CONFLICT (id) DO UPDATE SET name = excluded.name",
    "MERGE INTO accounts USING (VALUES (2), (98)) v (k) ON id = k WHEN MATCHED THEN DELETE "
    "WHEN NOT MATCHED THEN INSERT VALUES (k)",
    "COPY accounts (id, name) FROM STDIN",
    "WITH moved AS (DELETE FROM entries WHERE account < 5 RETURNING *) INSERT INTO audit SELECT moved FROM moved",
    "INSERT INTO audit SELECT concat(name, sum(amount), rank() OVER (ORDER BY name), max(tags::text) ~ '1+') "
    "FROM accounts a JOIN entries ON account = a.id WHERE a.id < 9 GROUP BY name ORDER BY name",
    "BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT * FROM accounts WHERE id = 1 FOR UPDATE; SAVEPOINT s; "
    "DELETE FROM entries; ROLLBACK TO s; UPDATE rich SET balance = 0 WHERE id = 60; LISTEN c; NOTIFY c; COMMIT",
    "DO 'DECLARE r record; BEGIN FOR r IN TABLE accounts LIMIT 3 LOOP "
    "BEGIN INSERT INTO audit VALUES (r.name), (1 / (r.id - 2)); EXCEPTION WHEN division_by_zero THEN END; "
    "END LOOP; END'",
    "TRUNCATE entries, audit",
    "CREATE TABLE made (id serial PRIMARY KEY, account int REFERENCES accounts)",
    "CREATE UNIQUE INDEX ON accounts (lower(name))",
    "ALTER TABLE entries ADD kind text DEFAULT 'x', ALTER amount TYPE float8",
    "DROP VIEW rich; ALTER TABLE entries RENAME TO old; CREATE TABLE entries AS TABLE old; DROP TABLE old",
    "CREATE ROLE clerk; GRANT SELECT ON accounts TO clerk",
};

class Client {
 public:
  Client(Instance& instance, std::string database)
      : session_(instance, channel_, {.user = "postgres", .database = std::move(database)}) {}

  /// The state of its error, if it had one. Sets `has_failed` if allocation number `failing` was reached.
  std::optional<SqlState> run(std::string_view text, std::size_t failing = 0) {
    std::optional<SqlState> state;
    channel_.output().clear();
    channel_.copy_data = "301\ta\n302\tb\n";
    allocations::fail_nth(failing);
    try {
      session_.simple_query(text);
      has_failed = allocations::stop_failing();
    } catch (...) {
      has_failed = allocations::stop_failing();
      has_ended = !session_.report_error();
      state = session_.last_error().state;
    }
    session_.ready_for_query();
    return state;
  }

  std::string must(std::string_view text) {
    EXPECT_EQ(run(text), std::nullopt) << session_.last_error().message;
    return std::string(channel_.output().view());
  }

  bool has_failed = false;
  bool has_ended = false;

 private:
  UnreadChannel channel_;
  Session session_;
};

class AllocationFailure : public testing::TestWithParam<const char*> {
 protected:
  AllocationFailure() {
    administrator.must("CREATE DATABASE seeded");
    Client(instance, "seeded").must(fixture);
  }

  /// A fork, so that pages are copied on the first write too.
  std::string renewed_database() {
    administrator.must("DROP DATABASE IF EXISTS work");
    administrator.must("DROP ROLE IF EXISTS clerk");
    administrator.must("CREATE DATABASE work TEMPLATE seeded");
    ThreadCache::clear_all();
    return "work";
  }

  Instance instance{new_cluster(), {}};
  Client administrator{instance, "postgres"};
};

TEST_P(AllocationFailure, AStatementHappensWholeOrNotAtAll) {
  const char* const given_step = std::getenv("PGWISP_ALLOCATION_STEP");
  const std::size_t step = given_step != nullptr ? std::stoul(given_step) : 7;
  std::string before;
  std::string after;
  {
    Client client(instance, renewed_database());
    before = client.must(inspection);
    client.must(GetParam());
    after = client.must(inspection);
  }
  ASSERT_NE(before, after);
  for (std::size_t n = 1;; n += step) {
    Client client(instance, renewed_database());
    const std::optional<SqlState> state = client.run(GetParam(), n);
    if (!client.has_failed) {
      EXPECT_GT(n, step);
      return;
    }
    if (client.has_ended) {
      ASSERT_EQ(Client(instance, "work").must(inspection), after) << "only a commit may cost the connection";
      continue;
    }
    client.must("ROLLBACK");
    ASSERT_EQ(state.value_or(SqlState::out_of_memory), SqlState::out_of_memory) << "allocation " << n;
    ASSERT_EQ(client.must(inspection), state ? before : after) << "allocation " << n;
  }
}

INSTANTIATE_TEST_SUITE_P(MixedWork, AllocationFailure, testing::ValuesIn(mixed_work));

}  // namespace
}  // namespace pgwisp
