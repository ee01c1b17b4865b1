"""The largest things that people send work, and what is past a limit is refused cleanly."""

import pytest

from harness import messages
from harness.large_work import SHAPES, each


@pytest.mark.parametrize("shape", SHAPES)
def test_large_work(connection, shape):
    size, make = SHAPES[shape]
    work = make(size)
    connection.must(work.setup)
    assert connection.must(work.sql).rows[-1][0] == str(work.answer)


def only_row(connection, sql, values):
    replies = connection.exchange(messages.parse(sql), messages.bind(values), messages.execute(), messages.SYNC)
    assert [reply.kind for reply in replies] == [b"1", b"2", b"D", b"C", b"Z"]
    return messages.read_row(replies[2].body)


def test_the_most_parameters(connection):
    sql = f"SELECT sum(n) FROM (VALUES {each('(${i}::int)', 65535)}) v (n)"
    assert only_row(connection, sql, [b"2"] * 65535) == [b"131070"]


def test_a_value_of_100_megabytes(connection):
    value = b"0123456789" * 10_000_000
    connection.must("CREATE TABLE t (a text)")
    assert only_row(connection, "INSERT INTO t VALUES ($1) RETURNING length(a)", [value]) == [b"100000000"]
    connection.must("COPY t FROM STDIN", lambda: value)
    connection.must(b"INSERT INTO t VALUES ('%s')" % value)
    assert only_row(connection, "SELECT min(a), count(*) FROM t WHERE a = $1", [value]) == [value, b"3"]


PAST_A_LIMIT = {
    "terms": ("SELECT 1" + "+1" * 40_000, "54001"),
    "casts": ("SELECT 1" + "::int8::int" * 40_000, "54001"),
    "unions": ("SELECT 1" + " UNION SELECT 1" * 40_000, "54001"),
    "parentheses": ("SELECT " + "(" * 20_000 + "1" + ")" * 20_000, "42601"),
    "json": ("SELECT repeat('[', 1000000)::jsonb", "54001"),
    "recursion": ("CREATE FUNCTION f() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN f(); END'; SELECT f()", "54001"),
    "tokens": ("SELECT 1 IN (" + "1," * 5_000_000 + "1)", "54000"),
    "value": ("SELECT repeat('ab', 600000000)", "54000"),
    "array": ("SELECT array_fill(1, ARRAY[200000000])", "54000"),
    "dimensions": ("SELECT '{{{{{{{1}}}}}}}'::int[]", "54000"),
    "columns": (f"CREATE TABLE t ({each('c{i} int', 1601)})", "54011"),
    "results": (f"SELECT {each('{i}', 1665)}", "54011"),
    "keys": (f"CREATE TABLE t (a int); CREATE INDEX ON t ({each('a', 33)})", "54011"),
    "arguments": (f"SELECT concat({each('{i}', 101)})", "54023"),
    "parameters": ("PREPARE p AS SELECT $65536", "42P02"),
    "grouping sets": (f"SELECT 1 FROM pg_class GROUP BY {each('CUBE (oid, relname)', 7)}", "54001"),
    "pattern": ("SELECT '' ~ (repeat('(', 201) || repeat(')', 201))", "2201B"),
    "payload": ("SELECT pg_notify('c', repeat('x', 8000))", "22023"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit(connection, limit):
    sql, sqlstate = PAST_A_LIMIT[limit]
    assert connection.query(sql).sqlstate == sqlstate
    assert connection.value("SELECT 1") == "1"


ENDLESS = "(SELECT generate_series(1, 2000000000)) s (i)"
GREEDY = {
    "rows": f"INSERT INTO t SELECT i + 1000 FROM {ENDLESS}",
    "sort": f"SELECT i FROM {ENDLESS} ORDER BY -i",
    "groups": f"SELECT count(*) FROM {ENDLESS} GROUP BY i",
    "distinct": f"SELECT count(DISTINCT i) FROM {ENDLESS}",
    "join": f"SELECT count(*) FROM {ENDLESS} JOIN {ENDLESS.replace(' s ', ' u ')} USING (i)",
    "window": f"SELECT sum(i) OVER () FROM {ENDLESS}",
    "aggregate": f"SELECT jsonb_agg(i) FROM {ENDLESS}",
    "recursion": "WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT n + 1 FROM r) SELECT max(n) FROM r",
    "doubling": "DO 'DECLARE s text := 1; BEGIN LOOP s := s || s; END LOOP; END'",
    "locks": f"SELECT count(pg_advisory_xact_lock(i)) FROM {ENDLESS}",
    "notifications": f"SELECT count(pg_notify('c', i::text)) FROM {ENDLESS}",
    "tables": "DO $$BEGIN FOR i IN 1..2000000000 LOOP EXECUTE format('CREATE TABLE t%s ()', i); END LOOP; END$$",
    "text": f"SELECT 1 IN ({each('{i}', 1_000_000)})",
}


@pytest.mark.parametrize("work", GREEDY)
def test_past_the_memory_budget_only_the_statement_fails(start_server, work):
    server = start_server("--max-memory", "32MB")
    with server.connect() as connection:
        connection.must("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t SELECT generate_series(1, 1000)")
        assert connection.query(GREEDY[work]).sqlstate == "53200"
        assert server.is_sanitized or server.resident_mib() < 100
        assert connection.value("INSERT INTO t VALUES (0); SELECT count(*) FROM t") == "1001"


def test_a_full_server_can_be_read_and_emptied(start_server):
    server = start_server("--max-memory", "32MB")
    insert = "INSERT INTO t SELECT repeat('x', 100) FROM generate_series(1, 1000)"
    with server.connect() as connection:
        connection.must("CREATE TABLE t (a text)")
        batches = 0
        while not (refusal := connection.query(insert).sqlstate):
            batches += 1
    assert refusal == "53200" and batches > 100
    with server.connect() as connection:
        assert connection.value("SELECT count(*) FROM t") == str(1000 * batches)
        connection.must("DELETE FROM t")
        for _ in range(batches // 2):
            connection.must(insert)
