"""Sends the same messages to pgwisp and to PostgreSQL, and compares the replies."""

import struct

import pytest

from harness import messages
from harness.connection import ServerError
from harness.messages import FLUSH, SYNC, bind, close, describe, execute, parse, query

SETUP = "CREATE TABLE t (id int PRIMARY KEY, name varchar(5)); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL)"
ALL_ROWS = "SELECT * FROM t ORDER BY id"
INT4, INT8, TEXT = 23, 20, 25


def run(sql, *values, limit=0):
    return [parse(sql), bind(values), describe(b"P"), execute(limit=limit)]


STORED_ROWS = """
    CREATE TABLE stored AS SELECT nullif(i * i * (1 - i % 3), 4) AS a, i::int2 AS b, i * 10000000000000 AS c,
      i % 2 = 0 AS d, CASE WHEN i % 9 <> 0 THEN repeat('é', i % 530) END AS e, repeat('x', i % 70)::char(1024) AS f
    FROM generate_series(1, 1200) i"""

SCRIPTS = {
    "stored rows in every format": [
        query(STORED_ROWS),
        parse("TABLE stored"),
        *(message for formats in ([0], [1], [0, 1] * 3) for message in (bind(result_formats=formats), execute())),
        SYNC,
    ],
    "inferred parameters": [
        parse("SELECT name, $2 || 'x' FROM t WHERE id = $1 LIMIT $3", "s"),
        describe(b"S", "s"),
        bind([b"1", b"y", None], "s"),
        execute(),
        SYNC,
    ],
    "formats by column": [
        parse("SELECT id, name, $2 FROM t WHERE id = $1", types=[INT8, TEXT]),
        *[
            message
            for formats in ([1, 0, 1], [1], [])
            for message in (
                bind([struct.pack("!q", 2), b"z"], formats=[1, 0], result_formats=formats),
                describe(b"P"),
                execute(),
            )
        ],
        SYNC,
    ],
    "bad binds": [
        parse("SELECT $1::int, 2", "s"),
        *[bind([], "s"), SYNC],
        *[bind([b"x"], "s"), SYNC],
        *[bind([b"\xff"], "s"), SYNC],
        *[bind([b"12345"], "s", formats=[1]), SYNC],
        *[bind([b"1"], "s", formats=[1]), SYNC],
        *[bind([b"1"], "s", formats=[2]), SYNC],
        *[bind([b"1"], "s", result_formats=[0, 0, 0]), SYNC],
        *[bind([b"1"], "s", result_formats=[7]), execute(), SYNC],
        *[bind([], "missing"), SYNC],
    ],
    "bad parses": [
        *[parse("SELECT 1; SELECT 2"), SYNC, bind(), SYNC],
        *[parse("SELECT 'é', nope FROM t"), SYNC],
        *[parse("SELECT $2::int"), SYNC],
        *[parse("SELECT 1", "s"), parse("SELECT 2", "s"), SYNC, bind([], "s"), execute(), SYNC],
    ],
    "planning waits for bind": [parse("SELECT 1 / 0", "s"), describe(b"S", "s"), SYNC, bind([], "s"), SYNC],
    "limit on the last row": [*run(ALL_ROWS, limit=2), execute(limit=1), execute(limit=1), execute(), SYNC],
    "limit on returning": [
        *run("UPDATE t SET name = 'z' RETURNING id", limit=2),
        parse("SELECT count(*) FROM t WHERE name = 'z'", "s"),
        bind([], "s", "p"),
        execute("p"),
        execute(),
        SYNC,
    ],
    "limit on show": [*run("SHOW lock_timeout", limit=1), execute(limit=1), SYNC],
    "a finished write cannot run again": [*run("DELETE FROM t", limit=1), execute(), SYNC, query(ALL_ROWS)],
    "writes see earlier ones however they were bound": [
        parse("UPDATE t SET id = id + 10", "s"),
        *[bind([], "s", "p"), bind([], "s", "q"), execute("p"), execute("q"), SYNC],
        query(ALL_ROWS),
    ],
    "portals survive sync in a block": [
        query("BEGIN"),
        *[parse(ALL_ROWS, "s"), bind([], "s", "p"), bind([], "s", "q"), execute("p", 1), close(b"S", "s"), SYNC],
        query("DELETE FROM t"),
        *[execute("q", 2), execute("p", 1), SYNC],
        query("MOVE 1 IN q; FETCH ALL p"),
        query("COMMIT"),
        *[execute("p"), SYNC],
    ],
    "portals end with their transaction": [parse(ALL_ROWS), bind(portal="p"), SYNC, execute("p"), SYNC],
    "a portal's name is taken": [parse(ALL_ROWS), bind(portal="p"), bind(portal="p"), SYNC],
    "closing what is missing": [close(b"S", "x"), close(b"P", "x"), FLUSH, describe(b"P", "x"), SYNC],
    "one transaction up to sync": [
        *run("INSERT INTO t VALUES (4)"),
        *run("INSERT INTO t VALUES ($1)", b"1"),
        *run("INSERT INTO t VALUES (5)"),
        SYNC,
        query(ALL_ROWS),
    ],
    "commit in a pipeline": [
        *[*run("INSERT INTO t VALUES (4)"), *run("BEGIN"), *run("COMMIT")],
        *[*run("INSERT INTO t VALUES (5)"), *run("SELECT 1 / (id - 1) FROM t"), SYNC],
        query(ALL_ROWS),
    ],
    "vacuum in a pipeline": [*run("VACUUM"), *run("SELECT 1"), *run("VACUUM"), SYNC],
    "a failed block": [
        *[parse(ALL_ROWS, "s"), parse("DELETE FROM t", "d"), parse("ROLLBACK", "r"), SYNC],
        query("BEGIN"),
        *[bind([], "s", "p"), SYNC],
        query("SELECT 1 / 0"),
        *[parse("SELECT 1"), SYNC, bind([], "s"), SYNC, execute("p"), SYNC],
        *[describe(b"S", "d"), SYNC, describe(b"S", "s"), SYNC],
        *[bind([], "r"), execute(), SYNC],
    ],
    "empty statements": [parse(""), describe(b"S"), *run(" -- nothing"), execute(), SYNC, query(";")],
    "a simple query drops the unnamed statement": [parse("SELECT 1"), SYNC, query("SELECT 2"), bind(), SYNC],
    "statements are shared with SQL": [
        *[parse("SELECT name FROM t WHERE id = $1 AND id < 9", "s"), SYNC],
        query("EXECUTE s (2); DEALLOCATE s; PREPARE s AS SELECT $1::int + 1"),
        *[describe(b"S", "s"), bind([b"1"], "s"), execute(), *run("EXECUTE s (5)"), SYNC],
    ],
    "a cursor with parameters": [
        *run("DECLARE c CURSOR WITH HOLD FOR SELECT id FROM t WHERE id > $1 ORDER BY id", b"1"),
        SYNC,
        *[describe(b"P", "c"), execute("c", 1), *run("FETCH ALL c"), SYNC],
    ],
    "parameters in create table as": [
        *run("CREATE TABLE u AS SELECT id, $2 AS word FROM t WHERE id = $1", b"2", b"two"),
        *[*run("SELECT * FROM u"), SYNC],
    ],
    "a binary cursor": [query("BEGIN; DECLARE c BINARY CURSOR FOR SELECT 1; FETCH c; COMMIT")],
    "planning again after DDL": [
        *[parse("SELECT * FROM t WHERE id = 1", "all"), parse("SELECT id FROM t WHERE id = 2", "one"), SYNC],
        query("ALTER TABLE t ADD COLUMN extra int"),
        *[bind([], "one"), execute(), bind([], "all"), SYNC, describe(b"S", "all"), SYNC],
        query("ALTER TABLE t DROP COLUMN extra"),
        *[bind([], "all"), execute(), SYNC],
    ],
    "literals in unnamed statements": [
        *[message for n in (1, 2, 3) for message in run(f"SELECT name FROM t WHERE id = {n} OR id = $1", b"0")],
        *run("SELECT name FROM t WHERE id = '1'"),
        *run("SELECT name FROM t WHERE id = 'x'"),
        SYNC,
    ],
    "several statements are one transaction": [
        query("INSERT INTO t VALUES (4); SELECT 1 / 0"),
        query("INSERT INTO t VALUES (5); COMMIT; INSERT INTO t VALUES (6); SELECT nope"),
        query("INSERT INTO t VALUES (7); SELEC"),
        query("SELECT 1; SAVEPOINT a"),
        query("SELECT 1; VACUUM"),
        query("INSERT INTO t VALUES (8); BEGIN"),
        query("ROLLBACK; " + ALL_ROWS),
    ],
    "changed settings are reported": [
        query("SET application_name = 'one'; SET application_name = 'two'"),
        query("SET application_name = 'two'"),
        query("BEGIN; SET LOCAL timezone = 'Asia/Tokyo'"),
        query("SAVEPOINT a; SET datestyle = german"),
        query("SELECT 1 / 0"),
        query("ROLLBACK"),
        *[*run("SET intervalstyle = iso_8601"), SYNC],
    ],
    "positions count characters": [
        query("SET client_encoding = 'SJIS'"),
        query("SELECT '表示' AS 名前, 欠番".encode("cp932")),
        *[parse("SELECT $1::text AS 名前".encode("cp932")), bind(["ソ".encode("cp932")]), describe(b"P"), execute(), SYNC],
    ],
    "notifications come at commit": [
        query("LISTEN c"),
        query("BEGIN; NOTIFY c, 'a'; SELECT pg_notify('c', 'a'); SAVEPOINT s; NOTIFY c, 'b'; ROLLBACK TO s; NOTIFY c"),
        query("COMMIT"),
        query("NOTIFY c, 'lost'; SELECT 1 / 0"),
        query("UNLISTEN *; NOTIFY c"),
    ],
}


def comparable(reply):
    """Leaves out what differs between two servers: OIDs, process ids, and the wording of errors."""
    if reply.kind in b"EN":
        fields = messages.read_fields(reply.body)
        return reply.kind, fields["V"], fields["C"], fields.get("P"), fields.get("R") == "RevalidateCachedQuery"
    if reply.kind == b"T":
        return reply.kind, [column._replace(table=column.table != 0) for column in messages.read_columns(reply.body)]
    return reply.kind, reply.body[4:] if reply.kind == b"A" else reply.body


def replies_to(script, server):
    with server.connect() as connection:
        connection.must(SETUP)
        connection.send(*script)
        rounds = [connection.exchange() for message in script if message[:1] in b"SQ"]
    return [[comparable(reply) for reply in replies] for replies in rounds]


@pytest.mark.parametrize("name", SCRIPTS)
def test_replies_are_those_of_postgres(name, server, postgres):
    assert replies_to(SCRIPTS[name], server) == replies_to(SCRIPTS[name], postgres)


def call_repeat(server):
    with server.connect() as connection:
        oid = int(connection.value("SELECT oid FROM pg_proc WHERE proname = 'repeat'"))
        arguments = struct.pack("!Hhh", 2, 0, 1) + struct.pack("!Hi2sii", 2, 2, b"ab", 4, 3)
        bodies = [(oid, arguments), (oid, struct.pack("!HH", 0, 0)), (1, arguments)]
        calls = [messages.message(b"F", struct.pack("!I", function) + rest + b"\0\0") for function, rest in bodies]
        return [[comparable(reply) for reply in connection.exchange(call)] for call in calls]


def test_function_call(server, postgres):
    assert call_repeat(server) == call_repeat(postgres)


def test_start_up_options_are_what_reset_returns_to(connect):
    options = r"-c work_mem=1MB --lock-timeout=2s -capp.name=two\ words -c extra_float_digits=0"
    connection = connect(options=options, extra_float_digits="2")
    connection.must("SET work_mem = '2MB'; RESET ALL")
    names = ("work_mem", "lock_timeout", "app.name", "extra_float_digits")
    assert [connection.value(f"SHOW {name}") for name in names] == ["1MB", "2s", "two words", "2"]


@pytest.mark.parametrize(
    "settings, sqlstate",
    [
        ({"nonsense": "1"}, "42704"),
        ({"TimeZone": "Nowhere"}, "22023"),
        ({"options": "-c fsync=off"}, "55P02"),
        ({"options": "-c work_mem"}, "42601"),
        ({"options": "stray"}, "42601"),
    ],
)
def test_bad_start_up_settings_are_fatal(connect, settings, sqlstate):
    with pytest.raises(ServerError) as refusal:
        connect(**settings)
    assert (refusal.value.fields["V"], refusal.value.sqlstate) == ("FATAL", sqlstate)
