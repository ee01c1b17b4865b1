"""Sessions that wait for, cancel and notify each other, at READ COMMITTED."""

import select
import struct
import time

import pytest

from harness import messages
from harness.connection import Channel

pytestmark = pytest.mark.concurrent


@pytest.fixture
def sessions(connect):
    """Two sessions to interleave and a third to watch them, over a table of two accounts."""
    first, second, watcher = connect(), connect(), connect()
    watcher.must("CREATE TABLE t (id int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 10), (2, 20)")
    return first, second, watcher


def await_value(connection, sql, wanted):
    give_up = time.monotonic() + 30
    while connection.value(sql) != wanted:
        assert time.monotonic() < give_up, f"{sql} never gave {wanted}"
        time.sleep(0.002)


def start_blocked(session, sql, watcher):
    session.start(sql)
    await_value(watcher, f"SELECT pg_blocking_pids({session.pid}) <> '{{}}'", "t")


def start_sleeping(session, watcher):
    session.start("SELECT pg_sleep(600)")
    await_value(watcher, f"SELECT wait_event FROM pg_stat_activity WHERE pid = {session.pid}", "PgSleep")


@pytest.mark.parametrize("ending, tag, total", [("COMMIT", "UPDATE 1", "132"), ("ROLLBACK", "UPDATE 2", "32")])
def test_a_writer_waits_and_rechecks(sessions, ending, tag, total):
    first, second, watcher = sessions
    first.must("BEGIN; UPDATE t SET n = n + 101 WHERE id = 1")
    start_blocked(second, "UPDATE t SET n = n + 1 WHERE n < 100", watcher)
    assert watcher.value("SELECT sum(n) FROM t") == "30"
    first.must(ending)
    assert second.finish().tags == [tag]
    assert watcher.value("SELECT sum(n) FROM t") == total


def test_a_deadlock_fails_one_side_and_frees_the_other(sessions):
    first, second, watcher = sessions
    first.must("SET deadlock_timeout = 10; BEGIN; UPDATE t SET n = 1 WHERE id = 1")
    second.must("SET deadlock_timeout = 10; BEGIN; UPDATE t SET n = 2 WHERE id = 2")
    start_blocked(first, "UPDATE t SET n = 1 WHERE id = 2", watcher)
    second.start("UPDATE t SET n = 2 WHERE id = 1")
    assert sorted([first.finish().sqlstate, second.finish().sqlstate]) == ["", "40P01"]
    assert sorted(first.must("COMMIT").tags + second.must("COMMIT").tags) == ["COMMIT", "ROLLBACK"]
    assert watcher.value("SELECT count(DISTINCT n) FROM t") == "1"


@pytest.mark.parametrize("undo", ["ROLLBACK TO a", "SELECT 1 / 0"])
@pytest.mark.parametrize("holding", ["UPDATE t SET n = 0", "LOCK t", "DROP TABLE t"])
def test_undoing_to_a_savepoint_frees_waiters(sessions, holding, undo):
    first, second, watcher = sessions
    first.must(f"BEGIN; SAVEPOINT a; {holding}")
    start_blocked(second, "UPDATE t SET n = n + 1 WHERE id = 1 RETURNING n", watcher)
    first.query(undo)
    assert second.finish().rows == [["11"]]


def test_a_cached_plan_is_made_again_after_waiting_for_ddl(sessions):
    first, second, watcher = sessions
    assert second.must("SELECT * FROM t WHERE id = 1").rows == [["1", "10"]]
    first.must("BEGIN; DROP TABLE t; CREATE TABLE t (name text, id int); INSERT INTO t VALUES ('new', 2)")
    start_blocked(second, "SELECT * FROM t WHERE id = 2", watcher)
    first.must("COMMIT")
    assert second.finish().rows == [["new", "2"]]


@pytest.mark.parametrize("level, total", [("READ COMMITTED", "0"), ("REPEATABLE READ", "30")])
def test_what_a_statement_sees_after_waiting_for_a_table(sessions, level, total):
    first, second, watcher = sessions
    second.must("SELECT sum(n) FROM t")
    first.must("BEGIN; LOCK t; UPDATE t SET n = 0")
    second.must(f"BEGIN ISOLATION LEVEL {level}")
    start_blocked(second, "SELECT sum(n) FROM t", watcher)
    first.must("COMMIT")
    assert second.finish().rows == [[total]]


def test_sessions_that_share_a_plan_keep_their_own_temporary_tables(connect):
    connections = [connect() for _ in range(6)]
    for number, connection in enumerate(connections):
        connection.must(f"CREATE TEMP TABLE own AS SELECT {number} AS n")
    assert [connection.value("SELECT n FROM own") for connection in connections] == list("012345")


def test_a_cancel_ends_a_wait_but_not_the_next_statement(sessions):
    first, second, watcher = sessions
    first.must("SELECT pg_advisory_lock(1)")
    start_blocked(second, "SELECT pg_advisory_lock(1)", watcher)
    second.cancel()
    assert second.finish().sqlstate == "57014"
    second.cancel()
    assert second.value("SELECT count(*) FROM generate_series(1, 10000)") == "10000"


def test_a_cancel_needs_the_key(sessions):
    first, _, watcher = sessions
    start_sleeping(first, watcher)
    first.secret ^= 1
    first.cancel()
    assert watcher.value(f"SELECT state FROM pg_stat_activity WHERE pid = {first.pid}") == "active"
    assert watcher.value(f"SELECT pg_cancel_backend({first.pid})") == "t"
    assert first.finish().sqlstate == "57014"


def test_terminating_a_session_frees_all_that_it_held(sessions):
    first, _, watcher = sessions
    first.must("CREATE TEMP TABLE own (n int); SELECT pg_advisory_lock(1)")
    first.must("BEGIN; DELETE FROM t")
    assert watcher.value(f"SELECT state FROM pg_stat_activity WHERE pid = {first.pid}") == "idle in transaction"
    assert watcher.value(f"SELECT pg_terminate_backend({first.pid}, 30000)") == "t"
    assert first.finish().sqlstate == "57P01"
    assert watcher.must("UPDATE t SET n = 0").tags == ["UPDATE 2"]
    assert watcher.value("SELECT pg_try_advisory_lock(1)") == "t"
    assert watcher.value("SELECT count(*) FROM pg_class WHERE relname = 'own'") == "0"


def test_lock_timeout(sessions):
    first, second, _ = sessions
    first.must("BEGIN; DELETE FROM t")
    assert second.query("SET lock_timeout = 10; DELETE FROM t").sqlstate == "55P03"


@pytest.mark.parametrize("endless", ["pg_sleep(600)", "count(*) FROM generate_series(1, 1000000000000)"])
def test_statement_timeout(connection, endless):
    assert connection.query(f"SET statement_timeout = 20; SELECT {endless}").sqlstate == "57014"
    assert connection.value("SHOW statement_timeout") == "0"


@pytest.mark.parametrize(
    "sql, sqlstate",
    [("BEGIN; SET idle_in_transaction_session_timeout = 10", "25P03"), ("SET idle_session_timeout = 10", "57P05")],
)
def test_idle_timeouts_end_the_session(connection, sql, sqlstate):
    connection.must(sql)
    error = connection.finish().error
    assert (error["V"], error["C"]) == ("FATAL", sqlstate)


def test_a_notification_reaches_an_idle_listener(sessions):
    first, second, _ = sessions
    first.must("LISTEN jobs")
    second.must("BEGIN; NOTIFY jobs, 'lost'; ROLLBACK; NOTIFY jobs, 'ready'")
    assert first.receive() == (b"A", struct.pack("!i", second.pid) + b"jobs\0ready\0")


def test_a_notification_waits_for_the_listeners_transaction(sessions):
    first, second, _ = sessions
    first.must("LISTEN jobs")
    first.must("BEGIN")
    second.must("NOTIFY jobs")
    assert [reply.kind for reply in first.exchange(messages.query("SAVEPOINT a"))] == [b"C", b"Z"]
    assert [reply.kind for reply in first.exchange(messages.query("COMMIT"))] == [b"C", b"A", b"Z"]


@pytest.mark.parametrize("threads", ["1", "2"])
def test_large_commits_appear_whole_and_at_once(start_server, threads):
    """Their rows are stamped after they commit, while others read, replace and free those rows."""
    server = start_server("--threads", threads)
    with server.connect() as first, server.connect() as other, server.connect() as second:
        for table in "ab":
            first.must(f"CREATE TABLE {table} AS SELECT id, 0 AS n, 0 AS hits FROM generate_series(1, 100000) id")
            first.must(f"CREATE UNIQUE INDEX ON {table} (id)")
        for generation in "123":
            first.must("BEGIN; UPDATE a SET n = n + 1")
            second.must("BEGIN; UPDATE b SET n = n + 1")
            first.start("COMMIT")
            second.start("COMMIT")
            for table in "ab":
                ends = f"SELECT min(n), max(n), count(*) FROM {table} WHERE id IN (1, 50000, 100000)"
                least = None
                while least != generation:
                    [[least, most, count]] = other.must(ends).rows
                    assert (least, count) == (most, "3")
                other.must(f"UPDATE {table} SET hits = hits + 1 WHERE id IN (1, 100000)")
                other.must("VACUUM")
            assert first.finish().tags == second.finish().tags == ["COMMIT"]
        totals = other.must("SELECT count(*), sum(n), sum(hits) FROM (TABLE a UNION ALL TABLE b) rows").rows
        assert totals == [["200000", "600000", "12"]]


def test_a_holder_that_keeps_undoing_work_does_not_put_off_a_lock_timeout(sessions):
    first, second, _ = sessions
    first.must("BEGIN; DELETE FROM t; SAVEPOINT a")
    second.start("SET lock_timeout = 100; DELETE FROM t")
    give_up = time.monotonic() + 30
    while not select.select([second.socket], [], [], 0.002)[0]:
        assert time.monotonic() < give_up
        first.must("ROLLBACK TO a")
    assert second.finish().sqlstate == "55P03"


def test_a_client_that_leaves_while_it_waits_frees_its_locks(sessions):
    first, second, watcher = sessions
    first.must("BEGIN; UPDATE t SET n = 0 WHERE id = 1")
    second.must("SELECT pg_advisory_lock(1); BEGIN; UPDATE t SET n = 0 WHERE id = 2")
    start_blocked(second, "UPDATE t SET n = 0 WHERE id = 1", watcher)
    Channel.close(second)
    assert watcher.must("SELECT pg_advisory_lock(1); UPDATE t SET n = n + 1 WHERE id = 2 RETURNING n").rows[1] == ["21"]
