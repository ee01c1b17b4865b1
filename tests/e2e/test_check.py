"""`pgwisp check`."""

import subprocess

import pytest

from harness.servers import default_binary


@pytest.fixture
def check(tmp_path):
    def run(*scripts, flags=()):
        for number, script in enumerate(scripts, 1):
            (tmp_path / f"{number}.sql").write_text(script)
        command = [default_binary(), "check", *flags, "."]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        return done.returncode, (done.stdout + done.stderr).replace("./", "").splitlines()

    return run


def test_a_schema_that_loads_passes_beside_a_running_server(check, server):
    status, lines = check("CREATE TABLE t (a int);", "INSERT INTO t VALUES (1);", flags=["--port", str(server.port)])
    assert (status, lines) == (0, ["Every statement ran: pgwisp lacks nothing that they need."])


def test_each_lack_is_listed_once_without_what_follows_from_it(check):
    first = """SELECT missing FROM pg_class;
        CREATE EXTENSION postgis;
        CREATE TABLE "Place" (id serial PRIMARY KEY, shape geometry(Point, 4326));
        CREATE INDEX ON public."Place" (id);
        SELECT setval('"Place_id_seq"', 1);
        COPY "Place" (id) FROM stdin;
it's not SQL;
\\.
        \\gexec
        CREATE VIEW near AS TABLE "Place";"""
    second = "GRANT SELECT ON near TO public;\nCREATE EXTENSION IF NOT EXISTS postgis;\nTABLE never_made;"
    assert check(first, second) == (
        1,
        [
            '1.sql:2: extension "postgis" is not available (2 statements)',
            "1.sql:9: --init cannot run this \\gexec command; run the file with psql (1 statement)",
            '1.sql:1: ERROR 42703: column "missing" does not exist (1 statement)',
            '2.sql:3: ERROR 42P01: relation "never_made" does not exist (1 statement)',
            "2 features missing, 2 other errors; 6 more statements failed as a result.",
        ],
    )


@pytest.mark.parametrize("start, end", [("BEGIN;", "COMMIT;"), ("-- +goose Up", "-- +goose Down\nDROP TABLE kept;")])
def test_a_failure_undoes_nothing_else_in_its_transaction(check, start, end):
    script = f"{start}\nCREATE TABLE kept ();\nCREATE EXTENSION one;\nCREATE EXTENSION two;\n{end}"
    status, lines = check(script, "TABLE kept;")
    assert (status, [line.split(": ")[0] for line in lines[:-1]]) == (1, ["1.sql:3", "1.sql:4"])
    assert lines[-1] == "2 features missing, 0 other errors."


def test_newer_syntax_names_the_version_that_has_it(check):
    status, lines = check("SELECT 1_000;")
    assert status == 1 and "--pg-version 16" in lines[0] and lines[1].startswith("1 feature missing")
    assert check("SELECT 1_000;", flags=["--pg-version", "16"])[0] == 0


def test_a_name_cannot_forge_a_line(check):
    assert check('TABLE "a\nb";')[1][0] == '1.sql:1: ERROR 42P01: relation "a?b" does not exist (1 statement)'


def test_checking_nothing_is_no_pass(check):
    status, lines = check()
    assert (status, lines[-1]) == (1, "pgwisp: there is nothing to check")
    assert subprocess.run([default_binary(), "check"], capture_output=True).returncode == 2
