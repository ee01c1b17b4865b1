import pytest


@pytest.mark.parametrize(
    "sql, feature",
    [
        ("ALTER SUBSCRIPTION s OWNER TO postgres", "subscription"),
        ("ALTER LANGUAGE sql RENAME TO query", "LANGUAGE"),
        ("SELECT * FROM pg_stat_wal", "pg_stat_wal"),
        ("SELECT * FROM information_schema.sql_features", "sql_features"),
        ("CREATE TABLE t (a text); CREATE UNIQUE INDEX ON t (a bpchar_ops)", "bpchar_ops"),
        ("SET lc_monetary = 'de_DE.UTF-8'; SELECT 1::money", "lc_monetary"),
    ],
)
def test_what_is_missing_is_named(connection, sql, feature):
    outcome = connection.query(sql)
    assert outcome.sqlstate == "0A000"
    assert feature in outcome.error["M"]


def test_a_function_that_postgres_lacks_too_is_undefined(connection):
    assert connection.query("SELECT to_tsvecto('a')").sqlstate == "42883"
