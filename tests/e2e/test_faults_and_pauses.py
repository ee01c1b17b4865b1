"""pgwisp_fail, pgwisp_pause and pgwisp_resume."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import psycopg
import psycopg2
import pytest

from harness import messages
from pools import eventually, sqlstate_of


@pytest.fixture
def pool(open_pool):
    pool = open_pool("postgres~test")
    pool.rows("CREATE TABLE t (n int)")
    return pool


@pytest.fixture
def held(pool, connect):
    """A connection whose INSERT is being held."""
    connection = connect("postgres~test")
    pool.rows("SELECT pgwisp_pause('insert')")
    connection.start("INSERT INTO t VALUES (1)")
    pool.rows("SELECT pgwisp_await_pause()")
    return connection


def holding(pool):
    return pool.column("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgwispPause'")


def test_a_fault_strikes_so_often_and_only_in_its_database(pool, open_pool):
    pool.rows("SELECT pgwisp_fail('^insert into t .*[(]é[)]$', '23505', 2)")
    statement = "\n Insert INTO t\t SELECT 1 FROM (SELECT 1) s (É) ;\n".replace("\t", " \n")
    open_pool("postgres~test~deeper").rows(statement)
    pool.rows("INSERT INTO t VALUES (2)")
    assert [pool.sqlstate(statement) for _ in range(2)] == ["23505", "23505"]
    pool.rows(statement)
    assert pool.column("SELECT n FROM t ORDER BY n") == [1, 2]


def test_a_fault_fails_the_block_back_to_its_savepoint(pool):
    with pool.cursor() as cursor:
        cursor.execute("INSERT INTO t VALUES (1); SAVEPOINT s; SELECT pgwisp_fail('insert', 'XY123', 2)")
        assert sqlstate_of(cursor.execute, "INSERT INTO t VALUES (2)") == "XY123"
        assert sqlstate_of(cursor.execute, "INSERT INTO t VALUES (3)") == "25P02"
        cursor.execute("ROLLBACK TO s")
        cursor.connection.commit()
    assert pool.sqlstate("DELETE FROM t; INSERT INTO t VALUES (4)") == "XY123"
    assert pool.column("SELECT n FROM t") == [1]


def test_a_failed_commit_rolls_back(pool):
    pool.rows("SELECT pgwisp_fail('commit', '40001', 2)")
    with pool.cursor() as cursor:
        cursor.execute("SAVEPOINT s; INSERT INTO t VALUES (1)")
        assert sqlstate_of(cursor.connection.commit) == "40001"
        assert cursor.connection.get_transaction_status() == psycopg2.extensions.TRANSACTION_STATUS_IDLE
    with psycopg.connect(pool.url) as connection:
        connection.execute("INSERT INTO t VALUES (%s)", [2])
        with pytest.raises(psycopg.errors.SerializationFailure):
            connection.execute("COMMIT", prepare=True)
        assert connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
    assert pool.value("SELECT count(*) FROM t") == 0


@pytest.mark.parametrize("code", ["08006", "08P01", "57P01"])
def test_some_faults_drop_the_connection(pool, code):
    pool.rows("SELECT pgwisp_fail('^commit', %s)", code)
    with pool.cursor() as cursor:
        cursor.execute("INSERT INTO t VALUES (1)")
        with pytest.raises(psycopg2.OperationalError):
            cursor.connection.commit()
        assert cursor.connection.closed
    assert [pool.value("SELECT count(*) FROM t") for _ in range(3)] == [0, 0, 0]


def test_copy_fails_before_it_takes_data(pool):
    pool.rows("SELECT pgwisp_fail('^copy', '53100')")
    with pool.cursor(autocommit=True) as cursor:
        assert sqlstate_of(cursor.copy_expert, "COPY t FROM STDIN", io.StringIO("1\n")) == "53100"
        cursor.copy_expert("COPY t FROM STDIN", io.StringIO("2\n"))
    assert pool.column("SELECT n FROM t") == [2]


def test_a_prepared_statement_fails_once_for_each_run(pool):
    async def run():
        async with asyncpg.create_pool(pool.url, min_size=1, max_size=1) as connections:
            insert = "INSERT INTO t VALUES ($1)"
            await connections.execute(insert, 1)
            await connections.execute("SELECT pgwisp_fail($1, $2, times => 2)", "insert", "40P01")
            with pytest.raises(asyncpg.DeadlockDetectedError):
                await connections.execute(insert, 2)
            with pytest.raises(asyncpg.DeadlockDetectedError):
                await connections.executemany(insert, [[3], [4]])
            await connections.execute(insert, 5)

    asyncio.run(run())
    assert pool.column("SELECT n FROM t ORDER BY n") == [1, 5]


def test_a_pipeline_is_undone_and_skipped_up_to_its_sync(pool, connect):
    pool.rows("SELECT pgwisp_fail('[(]2[)]', '40001')")
    sent = [messages.parse(f"INSERT INTO t VALUES ({n})") + messages.bind() + messages.execute() for n in (1, 2, 3)]
    replies = connect("postgres~test").exchange(*sent, messages.SYNC)
    assert b"".join(reply.kind for reply in replies) == b"12C12EZ"
    assert pool.value("SELECT count(*) FROM t") == 0


def test_a_control_is_never_caught(pool):
    pool.rows("SELECT pgwisp_fail('.', '40001', 100)")
    pool.rows("SELECT pgwisp_pause('')")
    assert pool.value('SELECT pg_catalog."pgwisp_resume" /* now */ ()') == 0
    pool.rows("DO $body$ BEGIN PERFORM pgwisp_seed(1); END $body$")
    assert pool.sqlstate("SELECT $$pgwisp_resume()$$ -- pgwisp_resume()") == "40001"
    pool.rows("SELECT PGWISP_FAIL('.', '40001', 0)")
    assert pool.value("SELECT 1") == 1


@pytest.mark.parametrize(
    "call, code",
    [
        ("fail('(', '40001')", "2201B"),
        ("fail('x', '4001')", "22023"),
        ("fail('x', '40p01')", "22023"),
        ("fail('x', '01000')", "22023"),
        ("fail('x', '40001', -1)", "22023"),
        ("fail('x', NULL)", "22004"),
        ("pause(NULL)", "22004"),
        ("pause(repeat('x', 10001))", "54000"),
        ("pause('never') FROM generate_series(1, 101)", "54000"),
        ("await_pause()", "55000"),
    ],
)
def test_bad_arguments_are_refused(pool, call, code):
    assert pool.sqlstate(f"SELECT pgwisp_{call}") == code
    assert pool.value("SELECT 'x'") == "x"


@pytest.mark.concurrent
def test_only_the_next_statement_is_held(pool, held):
    assert holding(pool) == [held.pid]
    pool.rows("INSERT INTO t VALUES (2)")
    assert pool.column("SELECT n FROM t") == [2]
    assert pool.value("SELECT pgwisp_resume()") == 1
    assert held.finish().tags == ["INSERT 0 1"]


@pytest.mark.concurrent
def test_a_held_statement_has_no_lock_and_no_snapshot_yet(pool):
    query = "SELECT * FROM t"
    with ThreadPoolExecutor() as threads, psycopg.connect(pool.url, autocommit=True) as prepared:
        prepared.execute(query, prepare=True)
        pool.rows("SELECT pgwisp_pause('from t'), pgwisp_pause('from t'), pgwisp_pause('from t')")
        readers = [
            threads.submit(pool.rows, query),
            threads.submit(pool.rows, f"BEGIN ISOLATION LEVEL REPEATABLE READ; {query}"),
            threads.submit(lambda: prepared.execute(query, prepare=True).fetchall()),
        ]
        pool.rows("SELECT pgwisp_await_pause()")
        pool.rows("TRUNCATE t; INSERT INTO t VALUES (7)")
        assert pool.value("SELECT pgwisp_resume()") == 3
        assert [reader.result() for reader in readers] == [[(7,)]] * 3


@pytest.mark.concurrent
def test_a_held_commit_keeps_its_locks(pool, connect):
    writer = connect("postgres~test")
    writer.must("BEGIN; INSERT INTO t VALUES (1); SELECT pgwisp_pause('commit')")
    writer.start("COMMIT")
    pool.rows("SELECT pgwisp_await_pause()")
    assert pool.sqlstate("SELECT 1; LOCK t NOWAIT") == "55P03"
    pool.rows("SELECT pgwisp_resume()")
    assert writer.finish().tags == ["COMMIT"]


@pytest.mark.concurrent
def test_a_cancel_ends_a_held_statement(pool, held):
    held.cancel()
    assert held.finish().sqlstate == "57014"
    assert pool.rows("SELECT pgwisp_resume(), count(*) FROM t") == [(0, 0)]


@pytest.mark.concurrent
def test_a_held_statement_goes_with_its_client(pool, held):
    held.close()
    eventually(lambda: not holding(pool))
    assert pool.rows("SELECT pgwisp_resume(), count(*) FROM t") == [(0, 0)]


@pytest.mark.concurrent
def test_a_held_statement_does_not_delay_shutdown(server, held):
    server.stop()
    assert held.finish().sqlstate == "57P01"


def test_timeouts_end_a_hold_and_the_wait_for_one(pool):
    pool.rows("SELECT pgwisp_pause('insert')")
    assert pool.sqlstate("SET LOCAL statement_timeout = 20; SELECT pgwisp_await_pause()") == "57014"
    assert pool.sqlstate("SET LOCAL statement_timeout = 20; INSERT INTO t VALUES (1)") == "57014"
