"""DDL in transactions that overlap."""

import time

import pytest

pytestmark = pytest.mark.concurrent


@pytest.fixture
def sessions(connect):
    return connect(), connect()


@pytest.fixture
def start_blocked(connection):
    """Starts a statement, and returns once it waits for a lock."""

    def start(session, sql):
        session.start(sql)
        deadline = time.monotonic() + 30
        while connection.value(f"SELECT pg_blocking_pids({session.pid})") == "{}":
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return start


def test_unrelated_changes_are_both_kept(sessions):
    first, second = sessions
    first.must("BEGIN; CREATE TABLE a (id serial PRIMARY KEY); SAVEPOINT s; CREATE TABLE undone ()")
    second.must("CREATE TABLE b (id serial PRIMARY KEY)")
    assert second.query("SELECT * FROM a").sqlstate == "42P01"
    first.must("SELECT * FROM b, undone; ROLLBACK TO s; SELECT * FROM a, b")
    second.must("CREATE TABLE c ()")
    first.must("COMMIT")
    tables = second.must("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1").rows
    assert [name for [name] in tables] == ["a", "b", "c"]


@pytest.mark.parametrize(("ending", "sqlstate"), [("COMMIT", "42P07"), ("ROLLBACK", "")])
def test_a_name_goes_to_one_transaction(sessions, start_blocked, ending, sqlstate):
    first, second = sessions
    first.must("BEGIN; CREATE TABLE t ()")
    start_blocked(second, "CREATE TABLE t ()")
    first.must(ending)
    assert second.finish().sqlstate == sqlstate


def test_a_name_is_looked_up_again_after_a_wait(sessions, start_blocked):
    first, second = sessions
    first.must("CREATE TABLE t AS SELECT 'old' AS v")
    first.must("BEGIN; ALTER TABLE t RENAME TO old; CREATE TABLE t AS SELECT 'new' AS v")
    start_blocked(second, "SELECT v FROM t")
    first.must("COMMIT")
    assert [v for [v] in second.finish().rows] == ["new"]


@pytest.mark.parametrize("earlier", ["", "GRANT SELECT ON t TO PUBLIC"])
def test_two_changes_of_one_table_are_both_kept(sessions, start_blocked, earlier):
    first, second = sessions
    first.must("CREATE TABLE t (a int, b int)")
    first.must(f"BEGIN; {earlier}; CREATE UNIQUE INDEX ON t (a)")
    if earlier:
        start_blocked(second, "CREATE UNIQUE INDEX ON t (b)")
    else:
        second.must("BEGIN; CREATE UNIQUE INDEX ON t (b)")
        second.start("COMMIT")
    first.must("COMMIT")
    assert not second.finish().error
    assert first.query("INSERT INTO t VALUES (1, 1), (1, 2)").sqlstate == "23505"
    assert first.query("INSERT INTO t VALUES (1, 1), (2, 1)").sqlstate == "23505"


def test_a_type_is_not_dropped_under_a_new_table(sessions, start_blocked):
    first, second = sessions
    first.must("CREATE TYPE e AS ENUM ()")
    first.must("BEGIN; CREATE TABLE t (a e)")
    start_blocked(second, "DROP TYPE e")
    first.must("COMMIT")
    assert second.finish().sqlstate == "2BP01"


def test_a_table_is_not_made_over_a_dropped_type(sessions, start_blocked):
    first, second = sessions
    first.must("CREATE TYPE e AS ENUM ()")
    first.must("BEGIN; DROP TYPE e")
    start_blocked(second, "CREATE TABLE t (a e)")
    first.must("COMMIT")
    assert second.finish().sqlstate == "42704"


def test_a_concurrent_build_that_is_cancelled_leaves_an_invalid_index(connection, sessions, start_blocked):
    writer, builder = sessions
    connection.must("CREATE TABLE t (a int)")
    writer.must("BEGIN; INSERT INTO t VALUES (1)")
    start_blocked(builder, "CREATE INDEX CONCURRENTLY t_a ON t (a)")
    builder.cancel()
    assert builder.finish().sqlstate == "57014"
    writer.must("COMMIT")
    assert connection.value("SELECT indisvalid FROM pg_index WHERE indrelid = 't'::regclass") == "f"
    builder.must("REINDEX INDEX CONCURRENTLY t_a")
    assert "t_a" in str(connection.must("EXPLAIN SELECT * FROM t WHERE a = 1").rows)
