import pytest


@pytest.mark.parametrize(
    "sql, feature",
    [
        ("ALTER SUBSCRIPTION s OWNER TO postgres", "subscription"),
        ("ALTER LANGUAGE sql RENAME TO query", "LANGUAGE"),
        ("SELECT * FROM pg_hba_file_rules", "pg_hba_file_rules"),
        ("GRANT EXECUTE ON FUNCTION pg_ls_dir(text) TO PUBLIC", "pg_ls_dir(text)"),
        ("CREATE EXTENSION dblink; SELECT dblink_exec('SELECT 1')", "dblink"),
        ("CREATE EXTENSION dblink; SELECT * FROM dblink('SELECT 1') AS t(a int)", "dblink"),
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


@pytest.mark.parametrize("wrapper, options", [("postgres_fdw", "table_name 't'"), ("file_fdw", "filename 'unread'")])
@pytest.mark.parametrize("use", ["TABLE far", "INSERT INTO far VALUES (1)", "TRUNCATE far"])
def test_foreign_data_is_never_reached(connection, wrapper, options, use):
    connection.must(f"CREATE EXTENSION {wrapper}; CREATE SERVER s FOREIGN DATA WRAPPER {wrapper}")
    connection.must(f"CREATE FOREIGN TABLE far (a int) SERVER s OPTIONS ({options})")
    outcome = connection.query(use)
    assert outcome.sqlstate == "0A000"
    assert wrapper in outcome.error["M"]
