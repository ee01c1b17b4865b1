"""Statements that are very long or very deep work, or fail cleanly, and errors point at their cause."""

import pytest


def test_long_lists(connection):
    connection.must("CREATE TABLE numbers (n int)")
    connection.must("INSERT INTO numbers VALUES " + ",".join(f"({n})" for n in range(100_000)))
    wanted = ",".join(str(n) for n in range(50_000, 150_000))
    assert connection.value(f"SELECT count(*) FROM numbers WHERE n IN ({wanted})") == "50000"


def test_long_union(connection):
    branches = " UNION ALL ".join(f"SELECT {n}" for n in range(2_000))
    assert connection.value(f"SELECT count(*) FROM ({branches}) s") == "2000"


@pytest.mark.parametrize("link", ["+1", "::int8::int", " UNION SELECT 1"])
def test_too_deep(connection, link):
    assert connection.query("SELECT 1" + link * 40_000).sqlstate == "54001"
    assert connection.value("SELECT 1") == "1"


@pytest.mark.parametrize("sql", [
    "SELECT 'é' FROM FROM",
    "SELECT 'é', missing",
    "SELECT 1 + 'x'",
    "SELECT 1 + true",
    "SELECT 1 WHERE 1 + 2",
    "SELECT coalesce(1, 'a'::text)",
    "SELECT 1 UNION SELECT true",
    "SELECT relname, count(*) FROM pg_class",
    "SELECT 1::nothing",
    "SELECT * FROM nowhere",
])
def test_error_positions(connection, postgres, sql):
    ours = connection.query(sql).error
    theirs = postgres.connect().query(sql).error
    assert (ours["C"], ours["P"]) == (theirs["C"], theirs["P"])
