"""A minimal client, which sends exactly the bytes that it is given."""

from __future__ import annotations

import contextlib
import socket
import struct
from collections.abc import Callable
from dataclasses import dataclass, field

from . import messages
from .messages import Column, Message, decode

HOST = "127.0.0.1"
COPY_CHUNK = 1 << 16

Row = list[str | None]
CopySource = Callable[[], bytes]


@dataclass
class Outcome:
    """All that one simple query answered. The lines of a COPY TO are rows of one value."""

    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    error: dict[str, str] = field(default_factory=dict)
    notices: list[dict[str, str]] = field(default_factory=list)
    status: str = ""

    @property
    def sqlstate(self) -> str:
        return self.error.get("C", "")


class ServerError(Exception):
    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(f"{fields.get('C')} {fields.get('M')}")
        self.fields = fields
        self.sqlstate = fields.get("C", "")


class Channel:
    """A socket that reads whole messages."""

    def __init__(self, port: int, timeout: float = 60) -> None:
        self.port = port
        self.socket = socket.create_connection((HOST, port), timeout)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")

    def close(self) -> None:
        self.stream.close()
        self.socket.close()

    def send(self, *parts: bytes) -> None:
        self.socket.sendall(b"".join(parts))

    def receive(self) -> Message:
        head = self.stream.read(5)
        if len(head) < 5:
            raise ConnectionError("the server closed the connection")
        return Message(head[:1], self.stream.read(struct.unpack("!i", head[1:])[0] - 4))

    def exchange(self, *parts: bytes, until: bytes = b"Z") -> list[Message]:
        """Sends the messages, and returns the replies up to the first whose kind is among `until`."""
        self.send(*parts)
        replies = [self.receive()]
        while replies[-1].kind not in until:
            replies.append(self.receive())
        return replies


class Connection(Channel):
    """A session that was let in without a password; `settings` go in its start-up message."""

    def __init__(self, port: int, database: str = "postgres", timeout: float = 60, **settings: str) -> None:
        super().__init__(port, timeout)
        self.parameters: dict[str, str] = {}
        startup = messages.startup({"user": "postgres", "database": database, **settings})
        for kind, body in self.exchange(startup, until=b"ZE"):
            if kind == b"K":
                self.pid, self.secret = struct.unpack("!ii", body)
            elif kind == b"E":
                self.close()
                raise ServerError(messages.read_fields(body))

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.send(messages.TERMINATE)
        super().close()

    def receive(self) -> Message:
        reply = super().receive()
        if reply.kind == b"S":
            name, value, _ = decode(reply.body).split("\0")
            self.parameters[name] = value
        return reply

    def cancel(self) -> None:
        """Sends a CancelRequest, and waits until the server has read it."""
        with contextlib.closing(Channel(self.port)) as channel:
            channel.send(messages.message(b"", struct.pack("!iii", messages.CANCEL_REQUEST, self.pid, self.secret)))
            channel.stream.read()

    def start(self, sql: str | bytes) -> None:
        """Sends a simple query without waiting; `finish` gives its outcome."""
        self.send(messages.query(sql))

    def finish(self, copy_data: CopySource = bytes) -> Outcome:
        """Reads up to ReadyForQuery or a fatal error; `copy_data()` gives the bytes for each COPY FROM STDIN."""
        outcome, copied = Outcome(), bytearray()
        while not outcome.status and outcome.error.get("V") != "FATAL":
            kind, body = self.receive()
            if kind == b"D":
                outcome.rows.append([None if value is None else decode(value) for value in messages.read_row(body)])
            elif kind == b"T":
                outcome.columns = messages.read_columns(body)
            elif kind == b"C":
                outcome.tags.append(decode(body[:-1]))
            elif kind == b"d":
                copied += body
            elif kind == b"G":
                self._copy_in(copy_data())
            elif kind == b"E":
                outcome.error = messages.read_fields(body)
            elif kind == b"N":
                outcome.notices.append(messages.read_fields(body))
            elif kind == b"Z":
                outcome.status = decode(body)
        outcome.rows += [[decode(line)] for line in bytes(copied).splitlines()]
        return outcome

    def _copy_in(self, data: bytes) -> None:
        for at in range(0, len(data), COPY_CHUNK):
            self.send(messages.copy_data(data[at : at + COPY_CHUNK]))
        self.send(messages.COPY_DONE)

    def query(self, sql: str | bytes, copy_data: CopySource = bytes) -> Outcome:
        self.start(sql)
        return self.finish(copy_data)

    def must(self, sql: str | bytes, copy_data: CopySource = bytes) -> Outcome:
        """Like `query`, but raises a `ServerError` if the query fails."""
        outcome = self.query(sql, copy_data)
        if outcome.error:
            raise ServerError(outcome.error)
        return outcome

    def value(self, sql: str) -> str | None:
        """The one value of the query's one row."""
        [[value]] = self.must(sql).rows
        return value
