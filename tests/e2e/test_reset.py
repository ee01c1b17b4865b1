"""pgwisp_reset."""

import contextlib
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import psycopg2
import pytest

from harness import messages
from pools import eventually, sqlstate_of

FORK = "postgres~test"
RESET = "SELECT pgwisp_reset()"
SCHEMA = """
    CREATE TABLE t (id serial PRIMARY KEY, v int, tags int[]);
    CREATE INDEX ON t USING gin (tags);
    INSERT INTO t (v, tags) VALUES (10, '{1}'), (20, '{2}');
    CREATE SEQUENCE cached CACHE 10;
"""


@pytest.fixture
def server(start_server):
    return start_server("-c", "max_prepared_transactions=2")


@pytest.fixture
def pool(connection, open_pool):
    connection.must(SCHEMA)
    return open_pool(FORK)


def total(pool):
    return pool.value("SELECT sum(v) FROM t")


def test_everything_goes_back_under_a_connected_pool(pool, connection, server):
    process_ids, dump = pool.process_ids(), server.run("pg_dump", FORK).stdout
    connection.must("DELETE FROM t")
    for _ in range(2):
        assert pool.value("INSERT INTO t (v, tags) VALUES (30, '{1}') RETURNING id") == 3
        assert [pool.value("SELECT nextval('cached')") for _ in range(4)] == [1, 11, 21, 2]
        pool.rows("UPDATE t SET v = 0; SELECT lo_create(0); CREATE TEMP TABLE scratch (); CREATE TYPE mood AS ENUM ()")
        pool.rows(f'ALTER DATABASE "{FORK}" SET pgwisp.row_order = reverse; DROP TABLE t; CREATE TABLE t (v text)')
        pool.rows(RESET)
        assert pool.rows("SELECT id, v FROM t WHERE tags @> '{1}'") == [(1, 10)]
    assert pool.process_ids() == process_ids
    assert pool.sqlstate("SELECT lastval()") == "55000"
    assert pool.value("SELECT count(*) FROM pg_class WHERE relname = 'scratch'") == 0
    assert unkeyed(server.run("pg_dump", FORK).stdout) == unkeyed(dump)
    assert connection.value("SELECT count(*) FROM t") == "0"


def unkeyed(dump):
    return [line for line in dump.splitlines() if b"restrict " not in line]


def test_the_controls_go_back_to_those_of_the_origin_then(connection, open_pool):
    connection.must("SELECT pgwisp_set_clock('2030-01-01Z'), pgwisp_seed(3)")
    pool, state = open_pool(FORK), "SELECT now(), gen_random_uuid(), random()"
    first = pool.rows(state)
    connection.must("SELECT pgwisp_set_clock(NULL)")
    pool.rows("SELECT pgwisp_advance_clock('1 day'), pgwisp_seed(4), pgwisp_fail('.', '40001'), pgwisp_pause('.')")
    pool.rows(RESET)
    assert pool.rows(state) == first
    pool.rows("SELECT pgwisp_reset(), pgwisp_set_clock('2040-01-01Z')")
    assert pool.value("SELECT now()").year == 2040


def test_prepared_statements_and_later_forks_see_the_reset(pool, open_pool):
    with psycopg.connect(pool.url, autocommit=True) as connection:
        pool.rows("TRUNCATE t; INSERT INTO t (v) VALUES (1)")
        assert connection.execute("SELECT sum(v) FROM t", prepare=True).fetchone() == (1,)
        before = open_pool(f"{FORK}~before")
        connection.execute(RESET, prepare=True)
        assert connection.execute("SELECT sum(v) FROM t", prepare=True).fetchone() == (30,)
    assert (total(before), total(open_pool(f"{FORK}~after"))) == (1, 30)


def test_the_callers_transaction_loses_its_work_and_goes_on(pool):
    with pool.cursor() as cursor:
        cursor.execute("SET app.kept = yes; DELETE FROM t; SAVEPOINT s; CREATE TABLE u ()")
        cursor.execute("SELECT pgwisp_reset() FROM generate_series(1, 2)")
        cursor.execute("DELETE FROM t; ROLLBACK TO s; INSERT INTO t (v) VALUES (5); CREATE TABLE u (); SHOW app.kept")
        assert (cursor.fetchone(), total(pool)) == (("yes",), 30)
        cursor.connection.commit()
    assert total(pool) == 35


def test_only_a_clients_statement_in_a_fork_may_reset(pool, connection):
    assert connection.query(RESET).sqlstate == "55000"
    pool.rows("DELETE FROM t WHERE id = 1")
    assert pool.sqlstate("DO $$ BEGIN PERFORM pgwisp_reset(); END $$") == "25001"
    assert total(pool) == 20


@pytest.mark.concurrent
def test_open_transactions_fail_and_hold_up_nobody(pool):
    with contextlib.ExitStack() as stack:
        reading, committing, leaving, nesting = (stack.enter_context(pool.cursor()) for _ in range(4))
        reading.execute("DECLARE c CURSOR FOR SELECT * FROM t")
        committing.execute("UPDATE t SET v = 0")
        leaving.execute("CREATE TABLE u ()")
        nesting.execute("SAVEPOINT s")
        pool.rows(RESET)
        pool.rows("UPDATE t SET v = v + 1; CREATE TABLE u ()")
        assert [sqlstate_of(reading.execute, "FETCH c") for _ in range(2)] == ["40001", "25P02"]
        assert sqlstate_of(committing.connection.commit) == "40001"
        assert sqlstate_of(nesting.execute, "ROLLBACK TO s") == "40001"
        for cursor in (reading, committing, leaving, nesting):
            cursor.connection.rollback()
            cursor.execute("SELECT sum(v) FROM t")
            assert cursor.fetchone() == (32,)


@pytest.mark.concurrent
def test_running_waiting_held_and_copying_statements_fail(pool, connect):
    sleeper, waiter, held, copier = (connect(FORK) for _ in range(4))
    sleeper.must("BEGIN; DELETE FROM t")
    pool.rows("SELECT pgwisp_pause('^select 1$')")
    sleeper.start("SELECT pg_sleep(600)")
    waiter.start("DELETE FROM t")
    held.start("SELECT 1")
    copier.exchange(messages.query("COPY t (v) FROM STDIN"), until=b"G")
    eventually(lambda: pool.value("SELECT count(*) FROM pg_stat_activity WHERE state = 'active'") == 5)
    pool.rows(RESET)
    assert [each.finish().sqlstate for each in (sleeper, held, copier)] == ["40001"] * 3
    assert waiter.finish().sqlstate in ("40001", "")  # it may get its rows, and commit, just before the reset
    assert total(pool) == 30


@pytest.mark.concurrent
@pytest.mark.parametrize("rest", [b"", messages.execute()])
def test_a_pipeline_that_has_not_synced_fails(pool, connect, rest):
    piped = connect(FORK)
    piped.exchange(messages.parse("DELETE FROM t"), messages.bind(), messages.execute(), messages.FLUSH, until=b"C")
    pool.rows(RESET)
    error, ready = piped.exchange(rest, messages.SYNC)
    assert (messages.read_fields(error.body)["C"], ready.body) == ("40001", b"I")
    assert piped.value("SELECT sum(v) FROM t") == "30"


def test_prepared_transactions_are_rolled_back(pool, connection):
    connection.must("BEGIN; DELETE FROM t; PREPARE TRANSACTION 'elsewhere'")
    pool.rows("BEGIN; DELETE FROM t; PREPARE TRANSACTION 'here'")
    pool.rows(RESET)
    assert (pool.column("SELECT gid FROM pg_prepared_xacts"), total(pool)) == (["elsewhere"], 30)


@pytest.mark.concurrent
def test_a_client_that_does_not_read_is_closed(pool, connect):
    stuck = connect(FORK)
    stuck.exchange(messages.query("SELECT repeat('x', 100000) FROM t, generate_series(1, 10000)"), until=b"D")
    pool.rows("SELECT pg_sleep(0.3)")  # for the socket to fill
    pool.rows(RESET)
    assert stuck.pid not in pool.column("SELECT pid FROM pg_stat_activity WHERE state <> 'idle'")


@pytest.mark.concurrent
def test_resets_amid_transfers_keep_the_books(pool):
    done = threading.Event()

    def transfer(seed):
        chance, commits = random.Random(seed), 0
        while not done.is_set() or commits == 0:
            try:
                with pool.cursor() as cursor:
                    amount = chance.randrange(5)
                    cursor.execute(f"UPDATE t SET v = v - {amount} WHERE id = 1; SAVEPOINT s")
                    cursor.execute(f"UPDATE t SET v = v + {amount} WHERE id = 2; SELECT sum(v) FROM t")
                    assert cursor.fetchone() == (30,)
                    cursor.connection.commit()
                    commits += 1
            except psycopg2.errors.SerializationFailure:
                pass

    with ThreadPoolExecutor() as threads:
        workers = [threads.submit(transfer, seed) for seed in range(3)]
        try:
            for _ in range(100):
                pool.rows(RESET)
                assert total(pool) == 30
        finally:
            done.set()
        for worker in workers:
            worker.result()
