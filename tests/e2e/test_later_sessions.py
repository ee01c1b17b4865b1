"""What PostgreSQL 16 to 18 added to sessions. Each test also runs against the real version, if that is installed."""

import contextlib
import struct
import time

import pytest

from harness import messages
from harness.connection import Channel, ServerError
from harness.servers import Pgwisp, Postgres, postgres_programs

PROTOCOL_3_2 = messages.PROTOCOL_3_0 + 2


@pytest.fixture(params=["pgwisp", "postgres"])
def start(request):
    """Starts a server of a version."""

    def server_of(version):
        if request.param == "pgwisp":
            return Pgwisp("--pg-version", str(version))
        if not postgres_programs(version).exists():
            pytest.skip(f"PostgreSQL {version} is not installed")
        return Postgres("shared_buffers=16MB", programs=postgres_programs(version))

    with contextlib.ExitStack() as servers:
        yield lambda version: servers.enter_context(server_of(version))


def wait_for(server, condition):
    with server.connect() as watcher:
        deadline = time.monotonic() + 30
        while watcher.value(f"SELECT count(*) FROM pg_stat_activity WHERE {condition}") == "0":
            assert time.monotonic() < deadline
            time.sleep(0.005)


def greeting(channel, version):
    return dict(channel.exchange(messages.startup({"user": "postgres"}, version)))


def send_cancel(server, key):
    with contextlib.closing(Channel(server.port)) as channel:
        channel.send(messages.message(b"", struct.pack("!i", messages.CANCEL_REQUEST) + key))
        channel.stream.read()


@pytest.mark.parametrize(
    "version, minors",
    [(17, {0: (None, 4), 2: (0, 4)}), (18, {0: (None, 4), 1: (None, 4), 2: (None, 32), 9: (2, 32)})],
)
def test_the_protocol_is_the_newest_that_both_sides_have(start, version, minors):
    server = start(version)
    for asked, (offered, key_size) in minors.items():
        with contextlib.closing(Channel(server.port)) as channel:
            replies = greeting(channel, messages.PROTOCOL_3_0 + asked)
        assert replies.get(b"v") == (None if offered is None else struct.pack("!hhi", 3, offered, 0))
        assert len(replies[b"K"]) == 4 + key_size


def test_a_cancel_needs_all_of_a_long_key(start):
    server = start(18)
    with contextlib.closing(Channel(server.port)) as busy:
        key = greeting(busy, PROTOCOL_3_2)[b"K"]
        for sent, seconds, kind in ((key[:8], 0.3, b"C"), (key, 60, b"E")):
            busy.send(messages.query(f"SELECT pg_sleep({seconds})"))
            time.sleep(0.05) if kind == b"C" else wait_for(server, "wait_event = 'PgSleep'")
            send_cancel(server, sent)
            assert busy.exchange()[-2].kind == kind


@pytest.mark.parametrize(
    "version, reported", [(15, set()), (16, {"scram_iterations"}), (18, {"scram_iterations", "search_path"})]
)
def test_later_versions_report_more_parameters(start, version, reported):
    with start(version).connect() as connection:
        assert connection.parameters.keys() & {"scram_iterations", "search_path"} == reported
        connection.must("SET search_path = other")
        assert connection.parameters.get("search_path") == ("other" if "search_path" in reported else None)


def test_a_transaction_that_outlasts_its_timeout_ends_the_session(start):
    server = start(17)
    with server.connect(transaction_timeout="300") as busy:
        busy.must("BEGIN; SET LOCAL transaction_timeout = 0; SELECT pg_sleep(0.4); COMMIT")
        time.sleep(0.4)
        assert busy.value("SELECT 1") == "1"
        assert busy.query("DO $$ BEGIN PERFORM pg_sleep(60); EXCEPTION WHEN OTHERS THEN END $$").sqlstate == "25P04"
    with server.connect() as idle:
        idle.must("BEGIN; SET transaction_timeout = 100")
        assert idle.finish().sqlstate == "25P04"


def test_login_triggers_fire_and_can_refuse(start):
    server = start(17)
    with server.connect() as first:
        first.must(
            """
            CREATE TABLE logins (what text);
            CREATE FUNCTION note() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
              INSERT INTO logins VALUES (tg_event || ' ' || tg_tag);
              IF current_setting('application_name') = 'stranger' THEN RAISE 'no'; END IF;
            END $$;
            CREATE EVENT TRIGGER note ON login EXECUTE FUNCTION note()
            """
        )
        server.connect().close()
        with pytest.raises(ServerError) as refusal:
            server.connect(application_name="stranger")
        assert (refusal.value.sqlstate, refusal.value.fields["V"]) == ("P0001", "FATAL")
        server.connect(application_name="stranger", event_triggers="off").close()
        assert first.must("TABLE logins").rows == [["login LOGIN"]]
        assert first.must("SELECT datname FROM pg_database WHERE dathasloginevt").rows == [["postgres"]]


@pytest.mark.parametrize("version, loaded", [(17, ["a"]), (18, ["a", "\\.", "b"])])
def test_the_end_marker_is_data_in_csv_from_18_on(start, version, loaded):
    with start(version).connect() as connection:
        connection.must("CREATE TABLE t (v text); COPY t FROM STDIN (FORMAT csv)", lambda: b"a\n\\.\nb\n")
        assert [value for [value] in connection.must("TABLE t").rows] == loaded


def test_an_md5_password_gets_a_warning_in_18(start):
    with start(18).connect(password_encryption="md5") as connection:
        assert [notice["C"] for notice in connection.must("CREATE ROLE ann PASSWORD 'x'").notices] == ["01P01"]


MERGE = """
    MERGE INTO {} t USING (VALUES (1)) s (k) ON t.id = s.k
    WHEN MATCHED THEN UPDATE SET v = t.v || ' matched'
    WHEN NOT MATCHED THEN INSERT VALUES (s.k, 'added')
    WHEN NOT MATCHED BY SOURCE THEN UPDATE SET v = t.v || ' alone'
    RETURNING merge_action(), old.v, new.id, new.v
"""


def test_merge_chooses_again_after_a_concurrent_change(start):
    server = start(18)
    added, alone = ["INSERT", None, "1", "added"], ["UPDATE", "b", "2", "b alone"]
    cases = {
        "UPDATE t SET v = 'c' WHERE id = 1": [["UPDATE", "c", "1", "c matched"], alone],
        "UPDATE t SET id = 3 WHERE id = 1": [["UPDATE", "a", "3", "a alone"], added, alone],
        "UPDATE t SET v = 'c' WHERE id = 2": [["UPDATE", "a", "1", "a matched"], ["UPDATE", "c", "2", "c alone"]],
        "DELETE FROM t WHERE id = 1": [added, alone],
    }
    with server.connect() as merger, server.connect() as rival:
        rival.must("CREATE TABLE t (id int, v text); CREATE VIEW shown AS SELECT * FROM t WHERE id > 0")
        for target in ("t", "shown"):
            for change, expected in cases.items():
                rival.must("TRUNCATE t; INSERT INTO t VALUES (1, 'a'), (2, 'b')")
                rival.must(f"BEGIN; {change}")
                merger.start(MERGE.format(target))
                wait_for(server, f"pg_blocking_pids(pid) = ARRAY[{rival.pid}]")
                rival.must("COMMIT")
                assert sorted(merger.finish().rows, key=str) == sorted(expected, key=str), (target, change)


@pytest.mark.parametrize("method", ["scram-sha-256", "password"])
def test_system_user_names_the_method(start_server, method):
    flags = () if method == "scram-sha-256" else ("--auth", method)
    server = start_server("--pg-version", "16", "--password", "secret", *flags)
    shown = server.psql("SET SESSION AUTHORIZATION pg_monitor", "SELECT system_user", PGPASSWORD="secret")
    assert shown == f"{method}:postgres\n"
