"""`--init`."""

import gzip
import subprocess

import pytest

from harness.servers import POSTGRES_PROGRAMS, default_binary

SCRIPT = """-- People; and their notes.
\\restrict key
CREATE TABLE people (id int PRIMARY KEY, name text);
COPY people FROM stdin;
1\tÅsa; 'the' first
2\t\\N
\\.
INSERT INTO people VALUES (3, $$a;b$$)
"""
PEOPLE = "1|Åsa; 'the' first\n2|\n3|a;b\n"


def load(path, sql="SELECT * FROM people ORDER BY id", *psql_flags):
    command = [default_binary(), "run", "--init", path, "--", POSTGRES_PROGRAMS / "psql", "-XAtc", sql, *psql_flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_loads_however_it_was_saved(tmp_path, mark, newline):
    (tmp_path / "seed.sql").write_bytes((mark + SCRIPT.replace("\n", newline)).encode())
    assert load(tmp_path / "seed.sql").stdout == PEOPLE


def test_a_trail_byte_is_not_taken_for_a_backslash(tmp_path):
    script = """CREATE TABLE people (id int, name text); SET client_encoding = 'SJIS';
        SET backslash_quote = on; INSERT INTO people VALUES (1, E'表'), (2, E'\\';'); SELECT 1;"""
    (tmp_path / "seed.sql").write_bytes(script.encode("shift_jis"))
    assert load(tmp_path / "seed.sql").stdout == "1|表\n2|';\n"


def test_a_folder_runs_in_order_with_a_session_for_each_file(tmp_path):
    (tmp_path / "2_tables.sql").write_text(SCRIPT + "; SET search_path = ''")
    (tmp_path / "10_more.SQL").write_text("INSERT INTO people VALUES (4, 'last');")
    (tmp_path / "README").write_text("Not SQL")
    assert load(tmp_path).stdout == PEOPLE + "4|last\n"


def test_a_real_dump_loads_into_the_database_that_it_creates(tmp_path, postgres):
    postgres.psql('CREATE DATABASE "my app"')
    postgres.run("psql", "-X", input=SCRIPT.replace("\\restrict key\n", "").encode(), PGDATABASE="my app")
    (tmp_path / "dump.sql").write_bytes(postgres.run("pg_dump", "--create", PGDATABASE="my app").stdout)
    done = load(tmp_path / "dump.sql", "SELECT * FROM people ORDER BY id", "-d", "my app")
    assert (done.stdout, done.stderr) == (PEOPLE, "")


@pytest.mark.parametrize(
    "content, complaint",
    [
        (b"SELECT 1;\n\nSELECT\n  missing;", ":4: ERROR 42703"),
        (b"SELECT 1;\r\nSELECT 1 / 0;", ":2: ERROR 22012"),
        (b"CREATE TABLE t (a int);\nCOPY t FROM stdin;\n1\n2\nthree\n\\.\n", ":5: ERROR 22P02"),
        (b"SELECT 1;\nSELECT 'open;\n", ":2: ERROR 42601"),
        (b"SELECT 1;\nBEGIN;\nSELECT 2;", ":2: the transaction that starts here is never committed"),
        (b"\n\\! touch ran", ":2: --init cannot run this \\! command"),
        (b"\n\\connect missing", ":2: ERROR 3D000"),
        (b"SELECT 1;\nSELECT '\xe9';", ":2: ERROR 22021"),
        ("SELECT 1;".encode("utf-16"), ": this file is in UTF-16"),
        (gzip.compress(b"SELECT 1;", mtime=0)[:-3], ": its compressed data is damaged or cut short"),
        (b"PGDMP\1\16", ": this is a pg_dump archive"),
    ],
)
def test_a_failure_names_the_file_and_line(tmp_path, content, complaint):
    (tmp_path / "bad.sql").write_bytes(content)
    done = load(tmp_path / "bad.sql", "SELECT 'ran'")
    assert (done.returncode, done.stdout) == (1, "")
    assert f"bad.sql{complaint}" in done.stderr


def test_a_missing_path_is_named(tmp_path):
    assert "missing.sql: No such file" in load(tmp_path / "missing.sql").stderr


def test_a_signal_stops_a_script(tmp_path):
    (tmp_path / "slow.sql").write_text("SELECT pg_sleep(1000);")
    with subprocess.Popen([default_binary(), "--port", "0", "--init", tmp_path], stderr=subprocess.PIPE) as server:
        assert b"slow.sql" in server.stderr.readline()
        server.terminate()
        assert server.wait(30) == 0
