"""Start-up, framing and malformed messages. Where it can, each test also runs against real PostgreSQL."""

import contextlib
import socket
import struct

import pytest

from harness import messages
from harness.connection import Channel
from harness.messages import SYNC, message

SSL_REQUEST = message(b"", struct.pack("!i", 80877103))
GSS_REQUEST = message(b"", struct.pack("!i", 80877104))
LOGIN = {"user": "postgres"}


@pytest.fixture(params=["server", "postgres"])
def either(request):
    return request.getfixturevalue(request.param)


def opened(server):
    return contextlib.closing(Channel(server.port))


def summary(replies):
    """The kinds of the replies, with an error's SQLSTATE in place of its kind."""
    return [messages.read_fields(body)["C"] if kind == b"E" else kind.decode() for kind, body in replies]


def replies_until_closed(channel):
    replies = []
    with contextlib.suppress(ConnectionError):
        while True:
            replies.append(channel.receive())
    return replies


def test_encryption_is_declined_once_for_each_kind(server):
    with opened(server) as channel:
        for request in (GSS_REQUEST, SSL_REQUEST):
            channel.send(request)
            assert channel.stream.read(1) == b"N"
        assert summary(channel.exchange(messages.startup(LOGIN)))[-2:] == ["K", "Z"]
    with opened(server) as channel:
        channel.send(SSL_REQUEST)
        channel.stream.read(1)
        channel.send(SSL_REQUEST)
        assert summary(replies_until_closed(channel)) == ["0A000"]


@pytest.mark.parametrize(
    "minor, options, first_reply",
    [
        (0, {}, (b"R", b"\0\0\0\0")),
        (2, {}, (b"v", struct.pack("!ii", 196608, 0))),
        (0, {"_pq_.one": "1"}, (b"v", struct.pack("!ii", 196608, 1) + b"_pq_.one\0")),
    ],
)
def test_the_version_is_negotiated_only_when_needed(either, minor, options, first_reply):
    with opened(either) as channel:
        assert channel.exchange(messages.startup({**LOGIN, **options}, 196608 + minor))[0] == first_reply


@pytest.mark.parametrize(
    "packet, sqlstate",
    [
        (b"GET / HTTP/1.1\r\n\r\n", "08P01"),
        (b"\0\0\0\0", "08P01"),
        (message(b"", b"\0\3\0\0user\0postgres"), "08P01"),
        (messages.startup(LOGIN, 4 << 16), "0A000"),
        (messages.startup({}), "28000"),
        (messages.startup({"user": "nobody"}), "28000"),
        (messages.startup({**LOGIN, "database": "missing"}), "3D000"),
    ],
)
def test_a_bad_start_is_refused(server, packet, sqlstate):
    with opened(server) as channel:
        channel.send(packet)
        assert summary(replies_until_closed(channel))[-1] == sqlstate


@pytest.mark.parametrize("garbage", [b"?\0\0\0\4", b"Q\0\0\0\3", b"Q\x7f\xff\xff\xff", b"S\0\1\0\0", b"p\0\0\0\4"])
def test_broken_framing_ends_only_that_connection(connect, garbage):
    bystander, offender = connect(), connect()
    offender.send(garbage)
    assert summary(replies_until_closed(offender)) == ["08P01"]
    assert bystander.value("SELECT 1") == "1"


@pytest.mark.parametrize(
    "sent, expected",
    [
        ([message(b"Q", b"SELECT 1")], ["08P01", "Z"]),
        ([message(b"Q", b"SELECT 1\0x")], ["08P01", "Z"]),
        ([message(b"P", b"\0SELECT 1\0\0\5"), messages.bind(), messages.query("SELECT 1"), SYNC], ["08P01", "Z"]),
        ([messages.parse("SELECT 1"), message(b"B", b"\0\0\0\0\0\1\0\0\0\x09x"), SYNC], ["1", "08P01", "Z"]),
        ([messages.describe(b"?"), SYNC], ["08P01", "Z"]),
        ([message(b"S", b"x")], ["08P01", "Z"]),
        ([messages.copy_data(b"stray"), messages.COPY_DONE, messages.copy_fail("stray"), SYNC], ["Z"]),
    ],
)
def test_a_malformed_body_leaves_the_connection_usable(either, sent, expected):
    with either.connect() as connection:
        assert summary(connection.exchange(*sent)) == expected
        assert connection.value("SELECT 2") == "2"


def test_flush_and_errors_need_no_sync(either):
    with either.connect(timeout=10) as connection:
        assert summary(connection.exchange(messages.parse("SELECT 1"), messages.FLUSH, until=b"1")) == ["1"]
        assert summary(connection.exchange(messages.parse("SELEC"), messages.FLUSH, until=b"E")) == ["42601"]


def test_messages_may_arrive_a_byte_at_a_time(server):
    with opened(server) as channel:
        for byte in messages.startup(LOGIN) + messages.query("SELECT 1"):
            channel.send(bytes([byte]))
        channel.exchange()
        assert summary(channel.exchange()) == ["T", "D", "C", "Z"]


def test_copy_ignores_sync_and_keeps_the_rest_of_its_query(either):
    with either.connect() as connection:
        connection.must("CREATE TABLE t (line text)")
        connection.exchange(messages.query("COPY t FROM STDIN; SELECT count(*) FROM t"), until=b"G")
        connection.send(SYNC, messages.FLUSH, *[messages.copy_data(b"x" * 999 + b"\n")] * 2000, messages.COPY_DONE)
        assert connection.finish().rows == [["2000"]]
        connection.exchange(messages.query("COPY t FROM STDIN"), until=b"G")
        assert summary(connection.exchange(messages.copy_fail("no"))) == ["57014", "Z"]
        connection.exchange(messages.query("COPY t FROM STDIN"), until=b"G")
        connection.send(messages.query("SELECT 1"))
        assert summary(replies_until_closed(connection)) == ["08P01", "08P01"]


def test_a_client_that_has_stopped_sending_still_gets_its_answers(either):
    with either.connect() as connection:
        connection.send(messages.query("SELECT pg_sleep(0.01)"), messages.query("SELECT 2"))
        connection.socket.shutdown(socket.SHUT_WR)
        assert summary(replies_until_closed(connection)) == ["T", "D", "C", "Z"] * 2


def test_a_long_pipeline_can_be_sent_before_any_of_it_is_read(either):
    with either.connect() as connection:
        connection.send(messages.parse("SELECT 1"), (messages.bind() + messages.execute()) * 20_000, SYNC)
        assert len(connection.finish().rows) == 20_000


def test_a_claimed_length_takes_no_memory(server, connect):
    claimants = [connect() for _ in range(8)]
    before = server.resident_mib()
    for connection in claimants:
        connection.send(b"Q" + struct.pack("!i", 1 << 29) + b"SELECT")
    assert connect().value("SELECT 1") == "1"
    assert server.is_sanitized or server.resident_mib() - before < 8
