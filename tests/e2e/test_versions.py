"""What --pg-version chooses: the functions that exist, and the hint for what only other versions have."""

import re

import pytest

from harness.servers import ROOT, VERSIONS, ServerFailure

RECORDED = re.compile(r'^\{(\d+), "(\w+)", \{([\d, ]*)\}, \w+(?:, \{(\d+), (\d+)\})?\},$', re.M)
INTERNAL = "2281"
OWN_OIDS = range(7000, 10000)


def recorded_functions(version):
    """The OID, name and parameter types of each function that the real server had."""
    rows = RECORDED.findall((ROOT / "types" / "postgres" / "functions.inc").read_text())
    return {
        (int(oid), name, types.replace(",", ""))
        for oid, name, types, since, until in rows
        if not since or int(since) <= version <= int(until)
    }


def callable_names(functions):
    return {name for _, name, types in functions if INTERNAL not in types.split()}


@pytest.fixture
def connect_to(start_server):
    opened = []

    def connect(version):
        opened.append(start_server("--pg-version", str(version)).connect())
        return opened[-1]

    yield connect
    for connection in opened:
        connection.close()


@pytest.mark.parametrize("version", VERSIONS)
def test_each_function_is_as_in_postgres_or_is_named_as_missing(connect_to, version):
    connection = connect_to(version)
    theirs = recorded_functions(version)
    rows = connection.must("SELECT oid, proname, proargtypes FROM pg_proc").rows
    listed = {(int(oid), name, types) for oid, name, types in rows}
    ours = {function for function in listed if function[0] not in OWN_OIDS}
    assert len(ours) > 2000
    assert ours - theirs == set()

    names = {name for _, name, _ in listed}
    for name in callable_names(theirs) - names:
        assert connection.query(f'SELECT "{name}"()').sqlstate == "0A000", name
    elsewhere = set().union(*(callable_names(recorded_functions(other)) for other in VERSIONS))
    for name in elsewhere - callable_names(theirs) - {"bytea"}:
        outcome = connection.query(f'SELECT "{name}"()')
        assert (outcome.sqlstate, "--pg-version" in outcome.error["H"]) == ("42883", True), name


@pytest.mark.parametrize(
    "version, sql, sqlstate, wanted",
    [
        (15, "SELECT 1_000", "42601", 16),
        (15, "SELECT * FROM (SELECT 1)", "42601", 16),
        (15, "SELECT now() AT LOCAL", "42601", 17),
        (16, "SELECT * FROM JSON_TABLE('[]', '$' COLUMNS (a int))", "42601", 17),
        (17, "CREATE TABLE t (a int CHECK (a > 0) NOT ENFORCED)", "42601", 18),
        (16, "CREATE TABLE system_user ()", "42601", 15),
        (15, "SELECT system_user", "42703", 16),
        (16, "SELECT json_value('1', '$')", "42883", 17),
        (16, "SELECT random(1, 2)", "42883", 17),
        (17, "SELECT uuidv7()", "42883", 18),
        (17, "SELECT 1::bytea", "42846", 18),
        (16, "SET transaction_timeout = 0", "42704", 17),
        (16, "SHOW force_parallel_mode", "42704", 15),
        (17, "SELECT c.conenforced FROM pg_constraint c", "42703", 18),
        (18, "SELECT attcacheoff FROM pg_attribute", "42703", 17),
        (15, "TABLE pg_stat_io", "42P01", 16),
        (15, "SELECT 'pg_stat_io'::regclass", "42P01", 16),
        (15, "VACUUM (SKIP_DATABASE_STATS)", "42601", 16),
        (17, "CREATE TABLE t (a int); DELETE FROM t RETURNING old.a", "42P01", 18),
        (16, "SELECT NULL::pg_wait_events", "42704", 17),
    ],
)
def test_what_another_version_has_fails_with_a_hint(connect_to, version, sql, sqlstate, wanted):
    outcome = connect_to(version).query(sql)
    assert outcome.sqlstate == sqlstate
    assert f"--pg-version {wanted} " in outcome.error["H"]


@pytest.mark.parametrize("sql", ["SELEC 1", "SELECT lenght('a')", "SELECT length(1, 2, 3)", "SELECT x FROM pg_class"])
def test_a_plain_mistake_gets_no_such_hint(connection, sql):
    assert "--pg-version" not in connection.query(sql).error.get("H", "")


def test_the_environment_chooses_too_and_the_flag_wins(start_server, monkeypatch):
    monkeypatch.setenv("PGWISP_PG_VERSION", "17")
    assert start_server().psql("SHOW server_version").startswith("17.")
    assert start_server("--pg-version", "18").psql("SHOW server_version").startswith("18.")


@pytest.mark.parametrize("value", ["14", "19", "17.2", "latest"])
def test_a_version_that_there_is_not_stops_the_start(start_server, monkeypatch, value):
    monkeypatch.setenv("PGWISP_PG_VERSION", value)
    with pytest.raises(ServerFailure, match="pg-version"):
        start_server()
