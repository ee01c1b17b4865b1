"""Details of the protocol that drivers act on. Each test runs on PostgreSQL too."""

import time

import pytest

from harness.connection import ServerError
from harness.messages import FLUSH, SYNC, bind, describe, execute, parse, query, read_fields, read_row

INT4, TEXT, VOID = 23, 25, 2278
SERIES = "SELECT generate_series(1, 3)"


@pytest.fixture(params=["server", "postgres"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def session(either):
    with either.connect() as connection:
        yield connection


def error_of(replies):
    return next((read_fields(body) for kind, body in replies if kind == b"E"), {})


def test_errors_and_notices_say_where_they_were_raised(session):
    failing = ["SELECT 1 / 0", "SELEC", "TABLE missing", "SELECT 'x'::date", "DO $$BEGIN RAISE 'no'; END$$"]
    noisy = ["COMMIT", "DROP TABLE IF EXISTS missing", "DO $$BEGIN RAISE NOTICE 'hello'; END$$"]
    for fields in [session.query(sql).error for sql in failing] + [session.must(sql).notices[0] for sql in noisy]:
        assert fields["F"] and "/" not in fields["F"] and int(fields["L"]) > 0 and fields["R"]


@pytest.mark.parametrize(
    "change, state, routine",
    [
        ("DEALLOCATE ALL", "26000", "FetchPreparedStatement"),
        ("ALTER TABLE t ALTER a TYPE uuid USING NULL", "42804", "transformAssignedExpr"),
        ("ALTER TABLE t ALTER b TYPE text", "0A000", "RevalidateCachedQuery"),
    ],
)
def test_a_stale_statement_names_the_routine_on_which_drivers_prepare_again(session, change, state, routine):
    session.must("CREATE TABLE t (a int, b int)")
    session.exchange(parse("INSERT INTO t VALUES ($1) RETURNING b", "s"), SYNC)
    session.must(change)
    error = error_of(session.exchange(bind([b"1"], "s"), execute(), SYNC))
    assert (error["C"], error["R"]) == (state, routine)


def test_an_out_parameter_may_be_declared_void(session):
    session.must("CREATE PROCEDURE p(a int, OUT b text, INOUT c int) LANGUAGE sql AS $$SELECT 'x', a + c$$")
    call = parse("CALL p($1, $2, $3)", types=[INT4, VOID, INT4])
    replies = dict(session.exchange(call, describe(b"S"), bind([b"1", None, b"2"]), execute(), SYNC))
    assert list(replies[b"t"][5::4]) == [INT4, TEXT, INT4]
    assert read_row(replies[b"D"]) == [b"x", b"3"]


@pytest.mark.parametrize(
    "sql, origins",
    [
        ("INSERT INTO v (b) VALUES (1) RETURNING *", ["v1", "v2", "v3", "v4"]),
        ("INSERT INTO w VALUES (1) RETURNING w, b, b + 1, w.*", ["w0", "w1", "", "w1"]),
        ("UPDATE v x SET a = 1 FROM t RETURNING t.a, x.twice, x, *", "t1 v3 v0 v1 v2 v3 v4 t1 t2".split()),
        ("WITH gone AS (DELETE FROM v RETURNING a, 1, seven) TABLE gone", ["v2", "", "v4"]),
    ],
)
def test_returning_names_the_columns_of_the_view(session, sql, origins):
    session.must("CREATE TABLE t (a int, b int); CREATE VIEW v AS SELECT b, a, a * 2 AS twice, 7 AS seven FROM t")
    session.must("CREATE VIEW w AS SELECT b FROM v")
    names = {int(session.value(f"SELECT '{name}'::regclass::oid")): name for name in "tvw"}
    columns = session.must(sql).columns
    assert [f"{names[column.table]}{column.number}" if column.table else "" for column in columns] == origins


@pytest.mark.parametrize(
    "before, after, state",
    [
        ([parse(SERIES)], [bind(), execute(), SYNC], "57014"),
        ([parse(SERIES), bind()], [SYNC], "57014"),
        ([parse(SERIES), bind(), execute(limit=1)], [execute(), SYNC], "57014"),
        ([parse(SERIES), bind(), execute(limit=1)], [query("SELECT 1")], "57014"),
        ([parse(SERIES), bind(), execute()], [bind(), execute(), SYNC], None),
    ],
)
def test_the_statement_timeout_runs_until_a_portal_is_done(session, before, after, state):
    session.must("SET statement_timeout = 300")
    session.exchange(*before, FLUSH, until=b"1")
    time.sleep(0.4)
    assert error_of(session.exchange(*after)).get("C") == state
    assert session.value("SELECT 1") == "1"


@pytest.mark.parametrize(
    "parameters, setting, value",
    [
        ({"replication": "f"}, "work_mem", None),
        ({"replication": "FALSE"}, "work_mem", None),
        ({"options": "-e"}, "DateStyle", "ISO, DMY"),
        ({"options": "-Eecwork_mem=77 --"}, "work_mem", "77kB"),
        ({"options": "-S 2048 -d0"}, "work_mem", "2MB"),
        ({"options": "-f s -tpa"}, "enable_seqscan", "off"),
    ],
)
def test_start_up_parameters(either, parameters, setting, value):
    with either.connect(**parameters) as connection:
        shown = connection.must(f"SELECT current_setting(name) FROM pg_settings WHERE source = 'client' "
                                f"AND name = '{setting}'").rows
    assert shown == ([[value]] if value else [])


@pytest.mark.parametrize(
    "name, value, state",
    [
        ("replication", "o", "22023"),
        ("options", "-F", "55P02"),
        ("options", "-fx", "42601"),
        ("options", "-S", "42601"),
    ],
)
def test_bad_start_up_parameters(either, name, value, state):
    with pytest.raises(ServerError, match=state):
        either.connect(**{name: value})


def test_replication_is_refused(server):
    for value in ("true", "database"):
        with pytest.raises(ServerError, match="0A000"):
            server.connect(replication=value)
