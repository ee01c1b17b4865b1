"""Errors point at their cause, as PostgreSQL's do."""

import pytest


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
