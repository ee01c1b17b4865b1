"""As much of PostgreSQL's protocol as the kit needs, so that it depends on no driver."""

from __future__ import annotations

import socket
import struct
import threading
from urllib.parse import unquote, urlsplit

PROTOCOL_3_0 = 3 << 16


class Error(Exception):
    """The server would not start, or refused a statement. `sqlstate` is empty unless it gave one."""

    def __init__(self, message: str, sqlstate: str = "") -> None:
        super().__init__(message)
        self.sqlstate = sqlstate


def literal(value: object) -> str:
    return "NULL" if value is None else "E'" + str(value).replace("\\", "\\\\").replace("'", "''") + "'"


class Connection:
    """To a server that asks for no password. Any thread may use it."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._socket = socket.create_connection((parts.hostname, parts.port or 5432))
        self._input = self._socket.makefile("rb")
        self._lock = threading.Lock()
        settings = ["user", unquote(parts.username or ""), "database", unquote(parts.path[1:])]
        settings += ["client_encoding", "UTF8", "options", "-c pgwisp.track_statements=off", ""]
        try:
            self._exchange(b"", struct.pack("!i", PROTOCOL_3_0) + "".join(f"{each}\0" for each in settings).encode())
        except BaseException:
            self.close()
            raise

    def query(self, sql: str) -> str | None:
        """The first value of the last row."""
        if "\0" in sql:
            raise Error("a statement cannot hold a NUL")
        with self._lock:
            return self._exchange(b"Q", f"{sql}\0".encode())

    def close(self) -> None:
        self._input.close()
        self._socket.close()

    def _exchange(self, kind: bytes, body: bytes) -> str | None:
        self._socket.sendall(kind + struct.pack("!i", len(body) + 4) + body)
        value, error = None, None
        while (header := self._input.read(5)) and len(header) == 5:
            kind, body = header[:1], self._input.read(struct.unpack("!i", header[1:])[0] - 4)
            if kind == b"Z":
                break
            if kind == b"R" and any(body):
                raise Error("the kit needs a server that asks for no password")
            if kind == b"E":
                fields = {field[:1]: field[1:] for field in body.decode(errors="replace").split("\0")}
                error = Error(fields["M"], fields["C"])
            if kind == b"D" and (size := struct.unpack("!i", body[2:6])[0]) >= 0:
                value = body[6 : 6 + size].decode()
        else:
            error = error or Error("pgwisp closed the connection")
        if error:
            raise error
        return value
