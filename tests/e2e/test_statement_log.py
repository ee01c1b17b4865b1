"""What the server's log says of statements."""

import re
import subprocess

import psycopg
import psycopg_pool
import pytest

from harness.connection import HOST
from harness.servers import default_binary


def test_log_statement_takes_the_kinds_that_it_names(start_server):
    server = start_server("-c", "log_statement=mod")
    with server.connect() as connection:
        for sql in ("CREATE TABLE logged (n int)", "INSERT INTO logged\nVALUES (1)", "SELECT 'quiet' FROM logged"):
            connection.must(sql)
    assert "statement: CREATE TABLE logged (n int)" in server.log()
    assert r"statement: INSERT INTO logged\nVALUES (1)" in server.log()
    assert "quiet" not in server.log()


def test_slow_statements_are_logged_with_their_duration(server, connection):
    connection.must("SET log_min_duration_statement = 5")
    connection.must("SELECT pg_sleep(0.01)")
    assert "ms  statement: SELECT pg_sleep(0.01)" in server.log()


@pytest.mark.parametrize(
    "sql, shown",
    [
        ("CREATE ROLE bob PASSWORD 'hunter2' LOGIN", "CREATE ROLE bob PASSWORD [hidden] LOGIN"),
        ("ALTER ROLE alice password /* new */ $$hunter2$$", "password /* new */ [hidden]"),
        ("ALTER USER alice ENCRYPTED PASSWORD E'a'\n'hunter2'", "ENCRYPTED PASSWORD [hidden]"),
        ("ALTER USER alice PASSWORD U&'hunter2'", "PASSWORD U&[hidden]"),
        ("CREATE ROLE alice PASSWORD 'hunter2'", "already exists"),
        ("ALTER ROLE alice PASSWORD hunter2", "STATEMENT:  [hidden]"),
        ("ALTER ROLE alice PASWORD 'hunter2'", "STATEMENT:  [hidden]"),
        ("DO $a$ BEGIN ALTER ROLE alice PASSWORD 'hunter2'; END $a$", "PASSWORD [hidden]; END $a$"),
        ("DO 'BEGIN ALTER ROLE alice PASSWORD ''hunter2''; END'", "alice PASSWORD [hidden]"),
        ("DO $$ BEGIN EXECUTE format('ALTER ROLE alice PASSWORD %L', 'hunter2'); END $$", "PASSWORD [hidden]"),
        ("SELECT format($$ALTER ROLE alice PASSWORD %L$$, 'hunter2')", "PASSWORD %[hidden]"),
        ("SELECT 'ALTER ROLE ' || user || ' PASSWORD ' || quote_literal('hunter2')", "' PASSWORD '[hidden]"),
        ("CREATE USER MAPPING FOR alice SERVER s OPTIONS (user 'a', password 'hunter2')", "password [hidden])"),
        ("SELECT 'host=db password=hunter2'", "'host=db password=[hidden]'"),
        ("SELECT 'postgresql://alice:hunter2@db/app'", "'postgresql://alice:[hidden]'"),
    ],
)
def test_no_password_is_logged(start_server, sql, shown):
    server = start_server("-c", "log_statement=all", "-c", "log_min_duration_statement=0")
    with server.connect() as connection:
        connection.must("CREATE ROLE alice")
        connection.query(sql)
    assert shown in server.log()
    assert "hunter2" not in server.log()


@pytest.mark.parametrize(
    "sql",
    [
        "CREATE TABLE users (password text DEFAULT 'none', name text DEFAULT 'nobody')",
        "SELECT \"users\".\"password\" FROM \"users\" WHERE password = 'digest' AND name = 'Ann'",
        "SELECT 'Forgot your password?', 'later'",
        "SELEC password, 'typo'",
    ],
)
def test_what_is_no_password_is_logged_whole(start_server, sql):
    server = start_server("-c", "log_statement=all")
    with server.connect() as connection:
        connection.query(sql)
    assert sql in server.log()


def test_an_error_names_its_database_and_has_its_detail_and_values(server, connection):
    connection.must("CREATE TABLE users (id int PRIMARY KEY, name text, born date); INSERT INTO users VALUES (1)")
    with psycopg_pool.ConnectionPool(f"host={HOST} port={server.port} user=postgres dbname=postgres~one") as pool:
        with pytest.raises(psycopg.errors.UniqueViolation), pool.connection() as pooled:
            pooled.execute("INSERT INTO users VALUES (%b, %s, %s)", (1, "O'Hara\nx", None))
    prefix = r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} UTC \[\d+\] postgres@postgres~one "
    assert re.findall(prefix + "(.*)", server.log(), re.M) == [
        'ERROR:  23505: duplicate key value violates unique constraint "users_pkey"',
        "DETAIL:  Key (id)=(1) already exists.",
        "STATEMENT:  INSERT INTO users VALUES ($1, $2, $3)",
        r"DETAIL:  parameters: $1 = '1', $2 = 'O''Hara\nx', $3 = NULL",
    ]


def test_a_logged_statement_has_its_values(start_server):
    server = start_server("-c", "log_statement=all")
    with psycopg.connect(host=HOST, port=server.port, user="postgres") as connection:
        connection.execute("SELECT %s::int[], %s::text", ([1, 2], "é" * 600))
    assert f"DETAIL:  parameters: $1 = '{{1,2}}', $2 = '{'é' * 512}...'" in server.log()


def test_lines_begin_with_the_prefix(start_server):
    server = start_server("-c", "log_line_prefix=<%e%%|%q%-10u|%5a|%d|%l|%h%z> ")
    with server.connect(application_name="app") as connection:
        connection.query("SELECT 1 / 0")
        connection.must("DO $$ BEGIN RAISE LOG 'mine'; END $$")
    lines = server.log().splitlines()
    assert "<00000%|LOG:  database system is ready to accept connections" in lines
    assert f"<22012%|postgres  |  app|postgres|1|{HOST}> ERROR:  22012: division by zero" in lines
    assert f"<00000%|postgres  |  app|postgres|2|{HOST}> LOG:  mine" in lines


def run_psql(*commands):
    options = [argument for command in commands for argument in ("-c", command)]
    command = [default_binary(), "run", "--", "sh", "-c", 'psql -X "$@" >/dev/null 2>&1; true', "sh", *options]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stderr


def test_run_ends_with_what_was_not_supported():
    refused = "SELECT pg_ls_dir('.')"
    swallowed = "DO $$ BEGIN RAISE feature_not_supported USING MESSAGE = E'a\\nb'; EXCEPTION WHEN OTHERS THEN END $$"
    heading, first, second = run_psql(refused, "SELECT 1 / 0", swallowed, refused).splitlines()
    assert "0A000" in heading
    assert first.split()[:2] == ["2", "x"] and "pg_ls_dir" in first
    assert second.split() == ["1", "x", r"a\nb"]


def test_run_is_silent_if_all_was_supported():
    assert run_psql("SELECT 1 / 0") == ""
