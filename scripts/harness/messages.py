"""Builds frontend messages and reads backend ones, for version 3 of PostgreSQL's protocol."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

PROTOCOL_3_0 = 3 << 16
CANCEL_REQUEST = 80877102


class Message(NamedTuple):
    kind: bytes
    body: bytes


class Column(NamedTuple):
    name: str
    table: int
    number: int
    type: int
    size: int
    modifier: int
    format: int


def decode(raw: bytes) -> str:
    return raw.decode("utf-8", "backslashreplace")


def _string(text: str | bytes) -> bytes:
    return (text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text) + b"\0"


def _counted(code: str, numbers: Sequence[int]) -> bytes:
    return struct.pack(f"!H{len(numbers)}{code}", len(numbers), *numbers)


def message(kind: bytes, body: bytes = b"") -> bytes:
    return kind + struct.pack("!i", len(body) + 4) + body


SYNC = message(b"S")
FLUSH = message(b"H")
TERMINATE = message(b"X")
COPY_DONE = message(b"c")


def startup(parameters: dict[str, str], version: int = PROTOCOL_3_0) -> bytes:
    pairs = b"".join(_string(name) + _string(value) for name, value in parameters.items())
    return message(b"", struct.pack("!i", version) + pairs + b"\0")


def query(sql: str | bytes) -> bytes:
    return message(b"Q", _string(sql))


def parse(sql: str | bytes, name: str = "", types: Sequence[int] = ()) -> bytes:
    return message(b"P", _string(name) + _string(sql) + _counted("I", types))


def bind(
    values: Sequence[bytes | None] = (),
    statement: str = "",
    portal: str = "",
    formats: Sequence[int] = (),
    result_formats: Sequence[int] = (),
) -> bytes:
    parts = [_string(portal), _string(statement), _counted("h", formats), struct.pack("!H", len(values))]
    parts += [struct.pack("!i", -1) if value is None else struct.pack("!i", len(value)) + value for value in values]
    return message(b"B", b"".join(parts) + _counted("h", result_formats))


def describe(what: bytes, name: str = "") -> bytes:
    """`what` is b"S" for a statement or b"P" for a portal, as for `close`."""
    return message(b"D", what + _string(name))


def execute(portal: str = "", limit: int = 0) -> bytes:
    return message(b"E", _string(portal) + struct.pack("!i", limit))


def close(what: bytes, name: str = "") -> bytes:
    return message(b"C", what + _string(name))


def copy_data(data: bytes) -> bytes:
    return message(b"d", data)


def copy_fail(reason: str) -> bytes:
    return message(b"f", _string(reason))


def read_fields(body: bytes) -> dict[str, str]:
    """The fields of an error or a notice, by their letters: C is the SQLSTATE and M the message."""
    return {chr(part[0]): decode(part[1:]) for part in body.split(b"\0") if part}


def read_columns(body: bytes) -> list[Column]:
    columns, at = [], 2
    for _ in range(struct.unpack_from("!H", body)[0]):
        end = body.index(b"\0", at)
        columns.append(Column(decode(body[at:end]), *struct.unpack_from("!IhIhih", body, end + 1)))
        at = end + 19
    return columns


def read_row(body: bytes) -> list[bytes | None]:
    row: list[bytes | None] = []
    at = 2
    for _ in range(struct.unpack_from("!H", body)[0]):
        size = struct.unpack_from("!i", body, at)[0]
        at += 4
        row.append(None if size < 0 else body[at : at + size])
        at += max(size, 0)
    return row
