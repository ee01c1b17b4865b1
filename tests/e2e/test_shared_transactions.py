"""Prepared transactions, exported snapshots and transaction ids, across sessions. Each test runs on both servers."""

import pytest

pytestmark = pytest.mark.concurrent


@pytest.fixture(params=["pgwisp", "postgres"])
def either(request, start_server):
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    return start_server("-c", "max_prepared_transactions=2")


def test_prepared_transactions_are_off_by_default(connection):
    assert connection.query("BEGIN; PREPARE TRANSACTION 'one'").sqlstate == "55000"


def test_a_prepared_transaction_outlives_its_session_and_keeps_its_database(either):
    either.psql("CREATE DATABASE shop", "CREATE ROLE clerk")
    with either.connect("shop") as first:
        first.must("BEGIN; CREATE TABLE t AS SELECT 7 AS n; SET app.kept = 'yes'; PREPARE TRANSACTION 'one'")
        assert first.value("SHOW app.kept") == "yes"
        assert first.query("TABLE t").sqlstate == "42P01"
    with either.connect() as outside, either.connect("shop") as second:
        assert outside.query("DROP DATABASE shop WITH (FORCE)").sqlstate == "55006"
        assert outside.query("COMMIT PREPARED 'one'").sqlstate == "0A000"
        assert second.query("COMMIT PREPARED 'other'").sqlstate == "42704"
        second.must("SET ROLE clerk")
        assert second.query("COMMIT PREPARED 'one'").sqlstate == "42501"
        second.must("RESET ROLE")
        second.must("CREATE TABLE meanwhile ()")
        second.must("COMMIT PREPARED 'one'")
        assert second.value("SELECT n FROM t LEFT JOIN meanwhile ON true") == "7"


@pytest.mark.parametrize("work", ["UPDATE t SET n = 2", "LOCK t; UPDATE t SET n = 2"])
def test_whoever_waited_for_a_transaction_waits_on_once_it_is_prepared(either, work):
    with either.connect() as first, either.connect() as waiter:
        first.must("CREATE TABLE t AS SELECT 1 AS n")
        first.must(f"BEGIN; {work}")
        waiter.start("UPDATE t SET n = n * 10 RETURNING n")
        while first.value("SELECT count(*) FROM pg_locks WHERE NOT granted") == "0":
            continue
        first.must("PREPARE TRANSACTION 'one'")
        assert first.value("SELECT pg_blocking_pids(pid) FROM pg_locks WHERE NOT granted") == "{0}"
        first.must("COMMIT PREPARED 'one'")
        assert waiter.finish().rows == [["20"]]


@pytest.mark.parametrize(
    "work, name, sqlstate",
    [
        ("", "taken", "42710"),
        ("", "n" * 200, "22023"),
        ("NOTIFY news", "new", "0A000"),
        ("TABLE scratch", "new", "0A000"),
        ("DROP TABLE scratch", "new", "0A000"),
        ("DECLARE c CURSOR WITH HOLD FOR SELECT 1", "new", "0A000"),
        ("SELECT pg_export_snapshot()", "new", "0A000"),
        ("SELECT pg_advisory_lock(1), pg_advisory_xact_lock_shared(1)", "new", "0A000"),
        ("INSERT INTO t VALUES (1)", "new", "23505"),
        ("PREPARE TRANSACTION 'second'; BEGIN", "third", "53200"),
    ],
)
def test_a_refused_transaction_is_rolled_back(either, work, name, sqlstate):
    with either.connect() as connection:
        connection.must("CREATE TABLE t (n int UNIQUE INITIALLY DEFERRED); CREATE TEMP TABLE scratch ()")
        connection.must("BEGIN; PREPARE TRANSACTION 'taken'")
        connection.must(f"BEGIN; INSERT INTO t VALUES (1); {work}")
        refusal = connection.query(f"PREPARE TRANSACTION '{name}'").sqlstate
        for (prepared,) in connection.must("SELECT gid FROM pg_prepared_xacts").rows:
            connection.must(f"ROLLBACK PREPARED '{prepared}'")
        assert (refusal, connection.value("SELECT count(*) FROM t")) == (sqlstate, "0")


@pytest.mark.parametrize("level", ["REPEATABLE READ", "SERIALIZABLE"])
def test_an_imported_snapshot_sees_what_the_exporter_saw(either, level):
    with either.connect() as exporter, either.connect() as importer:
        exporter.must("CREATE TABLE t AS SELECT 1 AS n")
        exporter.must(f"BEGIN ISOLATION LEVEL {level}")
        name = exporter.value("SELECT pg_export_snapshot()")
        either.psql("UPDATE t SET n = 2")
        begin = f"BEGIN ISOLATION LEVEL {level}; SET TRANSACTION SNAPSHOT '{name}'"
        with either.connect("template1") as elsewhere:
            assert elsewhere.query(begin).sqlstate == "0A000"
        importer.must(begin)
        exporter.must("COMMIT")
        either.psql("UPDATE t SET n = 3", "VACUUM t")
        assert importer.value("TABLE t") == "1"
        assert importer.query("DELETE FROM t").sqlstate == "40001"
        assert exporter.query(begin).sqlstate == "22023"


def test_a_snapshot_names_the_transactions_that_it_does_not_see(either):
    with either.connect() as slow, either.connect() as quick, either.connect() as reader:
        slow.must("CREATE TABLE t (id bigint DEFAULT txid_current())")
        slow.must("BEGIN")
        running = slow.value("INSERT INTO t DEFAULT VALUES RETURNING id")
        seen = quick.value("INSERT INTO t DEFAULT VALUES RETURNING id")
        reader.must("BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE t")
        assert reader.value(f"SELECT txid_status({running})") == "in progress"
        slow.must("COMMIT")
        quick.must("INSERT INTO t DEFAULT VALUES")
        assert reader.value("SELECT pg_current_snapshot()") == f"{running}:{int(seen) + 1}:{running}"
        assert reader.value(f"SELECT txid_status({running})") == "committed"


def test_pg_dump_works_in_parallel_and_has_large_objects(server, start_server, tmp_path):
    server.psql(
        "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS SELECT 2 AS n",
        "SELECT lo_from_bytea(42, repeat('x', 50000)::bytea)",
        "COMMENT ON LARGE OBJECT 42 IS 'kept'; GRANT SELECT ON LARGE OBJECT 42 TO PUBLIC",
    )
    copy = start_server()
    for where, command in (server, "pg_dump -Fd -j2 -f"), (copy, "pg_restore -j2 -d postgres"):
        done = where.run(*command.split(), str(tmp_path / "dump"))
        assert done.returncode == 0, done.stderr
    contents = (
        "SELECT a.n + b.n, length(lo_get(oid)), obj_description(oid, 'pg_largeobject'), lomacl"
        " FROM a, b, pg_largeobject_metadata"
    )
    assert copy.psql(contents).strip() == "3|50000|kept|{postgres=rw/postgres,=r/postgres}"


def test_libpq_moves_large_objects_by_the_fast_path_and_a_fork_has_its_own(server, tmp_path):
    content = bytes(range(256)) * 300
    (tmp_path / "in").write_bytes(content)
    server.psql(f"\\lo_import {tmp_path}/in")
    oid = server.psql("SELECT oid FROM pg_largeobject_metadata").strip()
    with server.connect("postgres~test") as fork:
        assert fork.value(f"SELECT length(lo_get({oid}))") == str(len(content))
        fork.must(f"SELECT lo_unlink({oid})")
    server.psql(f"\\lo_export {oid} {tmp_path}/out")
    assert (tmp_path / "out").read_bytes() == content
    with server.connect() as connection:
        assert connection.query(f"SELECT lo_export({oid}, '{tmp_path}/never')").sqlstate == "0A000"
