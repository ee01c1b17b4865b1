"""The view pgwisp_statements, and the counters of tables and indexes, as a pool's connections see them."""

import contextlib

import psycopg
import psycopg_pool
import pytest

from harness.connection import HOST

SCHEMA = """
CREATE TABLE author (id int PRIMARY KEY, email text, name text);
CREATE TABLE book (id int PRIMARY KEY, author int REFERENCES author, editor int, tags text[]);
CREATE INDEX ON book (author);
CREATE INDEX ON book USING gin (tags);
CREATE INDEX ON author (lower(name)) WHERE id > 0;
INSERT INTO author VALUES (1, 'a@example.org', 'Ann'), (2, 'b@example.org', 'Bo');
INSERT INTO book VALUES (1, 1, 2, '{a}'), (2, 1, 2, '{b}'), (3, 2, 1, '{}');
"""


@pytest.fixture
def open_pool(server, connection):
    connection.must(SCHEMA)
    with contextlib.ExitStack() as pools:

        def opened(database="postgres~one", options="-cpgwisp.track_statements=on"):
            place = f"host={HOST} port={server.port} user=postgres dbname={database} options='{options}'"
            return pools.enter_context(psycopg_pool.ConnectionPool(place, min_size=2, kwargs={"autocommit": True}))

        yield opened


def run(pool, sql, values=None):
    with pool.connection() as connection:
        cursor = connection.execute(sql, values)
        return cursor.fetchall() if cursor.description else None


def test_statements_come_with_their_values_rows_and_errors(open_pool):
    pool = open_pool()
    run(pool, "SELECT name FROM author WHERE id >= %s AND %s::text IS NULL", (1, None))
    run(pool, "UPDATE book SET editor = 1; SELECT pg_sleep(0.02)")
    with pytest.raises(psycopg.errors.UniqueViolation):
        run(pool, "INSERT INTO author VALUES (%s)", (2,))
    with pytest.raises(psycopg.errors.UndefinedTable):
        run(pool, "TABLE nothing")
    run(pool, "CREATE ROLE alice PASSWORD 'hunter2'")
    expected = [
        (1, "SELECT name FROM author WHERE id >= $1 AND $2::text IS NULL", ["1", None], 2, None),
        (2, "UPDATE book SET editor = 1", [], 3, None),
        (3, "SELECT pg_sleep(0.02)", [], 1, None),
        (4, "INSERT INTO author VALUES ($1)", ["2"], None, "23505"),
        (5, "TABLE nothing", [], None, "42P01"),
        (6, "CREATE ROLE alice PASSWORD [hidden]", [], None, None),
    ]
    assert run(pool, "SELECT id, trim(query), parameters, rows, sqlstate FROM pgwisp_statements") == expected
    assert run(pool, "SELECT error FROM pgwisp_statements WHERE id = 5") == [('relation "nothing" does not exist',)]
    assert run(pool, "SELECT milliseconds >= 20 FROM pgwisp_statements WHERE id = 3") == [(True,)]
    assert run(pool, "SELECT count(*) FROM pgwisp_statements") == [(6,)]
    assert run(open_pool("postgres~two"), "TABLE pgwisp_statements") == []


def test_nothing_is_kept_until_the_setting_is_on(open_pool):
    pool = open_pool(options="")
    run(pool, "SELECT 1")
    assert run(pool, "TABLE pgwisp_statements") == []


@pytest.mark.parametrize(
    "sql, tables",
    [
        ("SELECT * FROM author WHERE id = 1", []),
        ("SELECT * FROM author WHERE email = 'x'", ["author"]),
        ("SELECT * FROM author WHERE email = 'x' ORDER BY id LIMIT 1", ["author"]),
        ("SELECT * FROM author ORDER BY id LIMIT 1", []),
        ("SELECT * FROM author WHERE lower(name) = 'ann' AND id > 0", []),
        ("SELECT * FROM book WHERE tags @> '{a}'", []),
        ("SELECT * FROM author a JOIN book b ON b.author = a.id WHERE a.id = 1", []),
        ("SELECT * FROM author a JOIN book b ON b.editor = a.id WHERE a.id = 1", ["book"]),
        ("SELECT (SELECT count(*) FROM book WHERE editor = a.id) FROM author a WHERE id = 1", ["book"]),
        ("WITH gone AS (DELETE FROM book WHERE editor = 7) SELECT 1", ["book"]),
        ("SELECT * FROM pg_class WHERE relpages = 7", []),
    ],
)
def test_a_scan_that_no_index_could_serve_is_told_from_one_of_a_small_table(open_pool, sql, tables):
    pool = open_pool()
    run(pool, sql)
    assert run(pool, "SELECT unindexed_scan, unindexed_tables FROM pgwisp_statements") == [(bool(tables), tables)]


def test_the_history_is_bounded_and_can_be_cleared(connection):
    connection.must("SET pgwisp.track_statements = on")
    connection.must("SELECT;" * 10_050)
    assert connection.must("SELECT min(id), max(id) FROM pgwisp_statements").rows == [["51", "10050"]]
    for _ in range(150):
        connection.must(f"SELECT length('{'x' * 100_000}')")
    assert 100 < int(connection.value("SELECT count(*) FROM pgwisp_statements")) <= 128
    connection.must("SELECT pgwisp_clear_statements()")
    assert connection.must("SELECT query FROM pgwisp_statements").rows == [["SELECT pgwisp_clear_statements()"]]


def test_only_the_owner_reads_or_clears_the_history(connection):
    connection.must("CREATE ROLE alice; SET ROLE alice")
    assert connection.query("TABLE pgwisp_statements").sqlstate == "42501"
    assert connection.query("SELECT pgwisp_clear_statements()").sqlstate == "42501"


@pytest.mark.concurrent
def test_counters_add_up_over_connections_that_come_and_go(open_pool, server):
    pool = open_pool(options="")
    counts = "SELECT n_tup_ins, n_tup_upd, n_tup_del FROM pg_stat_user_tables WHERE relname = 'author'"
    assert run(pool, counts) == [(0, 0, 0)]
    for number in range(10, 20):
        run(pool, "INSERT INTO author VALUES (%s)", (number,))
        with server.connect("postgres~one") as passing:
            passing.must(f"UPDATE author SET name = '' WHERE id = {number}")
    assert run(pool, counts) == [(10, 10, 0)]
    run(pool, "SELECT pg_stat_reset()")
    run(pool, "DELETE FROM author WHERE id >= 17")
    assert run(pool, counts) == [(0, 0, 3)]
    assert run(open_pool("postgres", ""), counts) == [(2, 0, 0)]


def test_counters_outlast_those_of_many_dropped_tables(connection):
    connection.must("CREATE TABLE kept (n int); INSERT INTO kept VALUES (1)")
    for _ in range(600):
        connection.must("CREATE TEMP TABLE passing (n int) ON COMMIT DROP; INSERT INTO passing VALUES (1)")
    assert connection.value("SELECT n_tup_ins FROM pg_stat_user_tables WHERE relname = 'kept'") == "1"
