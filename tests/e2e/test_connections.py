"""How connections share the server, and how they end."""

import contextlib
import resource
import signal
import struct
import time

import pytest

from harness import messages
from harness.connection import Channel, ServerError

pytestmark = pytest.mark.concurrent

ENDLESS = "SELECT count(*) FROM generate_series(1, 1000000) a, generate_series(1, 1000000) b WHERE a + b < 0"
HUGE = "SELECT a, repeat('x', 100) FROM generate_series(1, 10000000) a"


@pytest.fixture
def server(start_server):
    """With one thread, so that every connection is in the others' way."""
    return start_server("--threads", "1")


def wait_until_active(observer, connection):
    while observer.value(f"SELECT state FROM pg_stat_activity WHERE pid = {connection.pid}") != "active":
        time.sleep(0.005)


@pytest.mark.parametrize("sql", [ENDLESS, "SELECT pg_sleep(1000)"])
def test_a_long_statement_stalls_nobody_and_can_be_cancelled(connect, sql):
    busy = connect()
    busy.start(sql)
    wait_until_active(connect(), busy)
    busy.cancel()
    assert busy.finish().sqlstate == "57014"
    assert busy.value("SELECT 1") == "1"


def test_a_cancel_needs_the_key_and_a_running_statement(connect):
    connection = connect()
    connection.cancel()
    connection.start("SELECT pg_sleep(0.3)")
    connection.secret ^= 1
    connection.cancel()
    assert connection.finish().error == {}


def test_a_reader_that_stalls_holds_little_and_its_cancel_splits_no_message(server, connect):
    slow, other = connect(), connect()
    before = server.resident_mib()
    slow.start(HUGE)
    wait_until_active(other, slow)
    time.sleep(0.5)
    assert other.value("SELECT 1") == "1"
    assert server.is_sanitized or server.resident_mib() - before < 16
    slow.cancel()
    outcome = slow.finish()
    assert outcome.sqlstate == "57014"
    assert outcome.rows[-1] == [str(len(outcome.rows)), "x" * 100]


@pytest.mark.parametrize("sql", [ENDLESS, HUGE, "SELECT pg_sleep(1000)", "COPY t FROM STDIN"])
def test_a_client_that_vanishes_loses_its_locks(connect, sql):
    vanishing, heir = connect(), connect()
    vanishing.must("CREATE TABLE t (a int)")
    vanishing.must("BEGIN; INSERT INTO t VALUES (1); LOCK TABLE t")
    vanishing.start(sql)
    Channel.close(vanishing)
    assert heir.value("SELECT count(*) FROM t") == "0"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_every_connection_cleanly(server, connect, how):
    idle, busy, stalled = connect(), connect(), connect()
    busy.start(ENDLESS)
    stalled.start(HUGE)
    wait_until_active(idle, busy)
    with contextlib.closing(Channel(server.port)):
        server.stop(how)
    assert [idle.finish().sqlstate, busy.finish().sqlstate] == ["57P01", "57P01"]


def test_a_thousand_idle_connections_are_cheap_and_one_more_is_refused(server, connect):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    before = server.resident_mib()
    connections = [connect() for _ in range(1000)]
    assert {connection.value("SELECT 1") for connection in connections} == {"1"}
    assert server.is_sanitized or server.resident_mib() - before < 200
    with pytest.raises(ServerError, match="53300"):
        connect()
    connections[0].send(messages.TERMINATE)
    assert connections[0].stream.read() == b""
    assert connect().value("SELECT 1") == "1"


def test_a_slow_login_is_dropped_but_a_session_is_not(start_server):
    server = start_server("--startup-timeout", "500ms")
    with server.connect() as session, contextlib.closing(Channel(server.port)) as dawdler:
        dawdler.send(struct.pack("!i", 100))
        assert b"57014" in dawdler.stream.read()
        assert session.value("SELECT 1") == "1"


def test_an_unused_fork_expires(start_server):
    server = start_server("--database", "app", "--fork-ttl", "50ms")
    assert server.psql("SELECT current_database()", PGDATABASE="app~one") == "app~one\n"
    deadline = time.monotonic() + 30
    while server.psql("SELECT count(*) FROM pg_database WHERE datname = 'app~one'") != "0\n":
        assert time.monotonic() < deadline
