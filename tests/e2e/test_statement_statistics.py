"""pg_stat_statements counts as PostgreSQL's does."""

import pytest

from harness import messages
from harness.servers import Postgres

SETUP = """
    CREATE EXTENSION pg_stat_statements;
    CREATE TABLE t (id int, name varchar(9));
    CREATE FUNCTION add_row(n int) RETURNS void LANGUAGE plpgsql AS 'BEGIN INSERT INTO t VALUES (n, ''in''); END';
    CREATE FUNCTION drop_rows() RETURNS void LANGUAGE sql AS 'DELETE FROM t WHERE id > 90';
    SELECT pg_stat_statements_reset()"""
WORK = [
    "INSERT INTO t VALUES (1, 'a'), (-2, 'b');",
    "insert  into T values (3, 'c') , (4, 'd')",
    "SELECT id - 1, -1.5, true, NULL, name::varchar(3), interval '1 day' FROM t"
    " WHERE name IS NOT NULL ORDER BY 1, 2 LIMIT 3",
    "SELECT 1; SELECT 2; SELECT 'a'",
    "SELECT 1 / (id - 3) FROM t",
    "PREPARE two(int) AS SELECT $1 + 1 FROM t WHERE id IN (1, 3)",
    "EXECUTE two(1)",
    "EXECUTE two(2)",
    "BEGIN",
    "UPDATE t SET name = E'\\n' WHERE id BETWEEN -5 AND 1",
    "ROLLBACK",
    "COPY t TO STDOUT",
    "SELECT add_row(100), add_row(101)",
    "SELECT drop_rows()",
]
COUNTS = """SELECT query, toplevel, calls, rows, total_exec_time >= max_exec_time AND min_exec_time > 0
            FROM pg_stat_statements ORDER BY query COLLATE "C", 3"""


@pytest.fixture(scope="module")
def preloaded():
    with Postgres("shared_preload_libraries=pg_stat_statements") as running:
        yield running


@pytest.mark.parametrize("setting", ["track = top", "track = 'all'", "track = none", "track_utility = off"])
def test_counts_are_those_of_postgres(setting, connection, preloaded):
    def counts(each):
        each.must(f"SET pg_stat_statements.{setting}; {SETUP}")
        for statement in WORK:
            each.query(statement)
        each.exchange(messages.parse("SELECT $1::int, 7") + messages.bind([b"1"]) + messages.execute() + messages.SYNC)
        return each.must(COUNTS).rows

    preloaded.reset()
    with preloaded.connect() as reference:
        assert counts(connection) == counts(reference)


def test_a_run_in_parts_is_one_call(connection):
    connection.must(SETUP)
    parts = messages.execute("", 2) * 3
    connection.exchange(messages.parse("SELECT generate_series(1, 5)") + messages.bind([]) + parts + messages.SYNC)
    assert connection.must("SELECT calls, rows FROM pg_stat_statements WHERE query ~ 'series'").rows == [["1", "5"]]


def test_planning_is_counted_if_asked(connection):
    connection.must(f"{SETUP}; SET pg_stat_statements.track_planning = on")
    connection.must("SELECT name FROM t")
    plans = "SELECT plans, total_plan_time > 0 FROM pg_stat_statements WHERE query = 'SELECT name FROM t'"
    assert connection.must(plans).rows == [["1", "t"]]


def test_only_databases_with_the_extension_count(connect):
    first = connect()
    first.must("CREATE DATABASE plain")
    first.must(SETUP)
    connect("plain").must("SELECT 1")
    assert first.must("SELECT count(DISTINCT dbid) FROM pg_stat_statements").rows == [["1"]]


def test_others_statements_are_private(connection):
    connection.must(f"{SETUP}; CREATE ROLE guest; SET ROLE guest")
    hidden = "SELECT DISTINCT query, queryid FROM pg_stat_statements WHERE userid = 10"
    assert connection.must(hidden).rows == [["<insufficient privilege>", None]]
    assert connection.query("SELECT pg_stat_statements_reset()").sqlstate == "42501"


def test_the_longest_unused_entries_make_room(start_server):
    with start_server("-c", "pg_stat_statements.max=100").connect() as connection:
        connection.must(SETUP)
        connection.must("".join(f"SELECT FROM t AS t{number}; TABLE t;" for number in range(300)))
        summary = """SELECT count(*) <= 100, max(calls), (SELECT dealloc > 0 FROM pg_stat_statements_info)
                     FROM pg_stat_statements"""
        assert connection.must(summary).rows == [["t", "300", "t"]]
