"""A private fork of the migrated database, and its controls."""

from __future__ import annotations

import secrets
from datetime import datetime, timedelta
from urllib.parse import unquote, urlsplit

from .wire import Connection, literal


class Database:
    """A fork of the database at `origin_url`. It lasts until `close`, and then until its last connection ends."""

    def __init__(self, origin_url: str, suffix: str | None = None) -> None:
        origin = urlsplit(origin_url)
        fork = origin._replace(path=f"{origin.path}~{suffix or secrets.token_hex(6)}")
        self.url = fork.geturl()
        self.name = unquote(fork.path[1:])
        self._connection = Connection(self.url)

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def url_for(self, driver: str) -> str:
        """The URL as SQLAlchemy wants it for a driver such as "psycopg" or "asyncpg"."""
        return self.url.replace("://", f"+{driver}://", 1)

    def set_clock(self, time: datetime | str | None) -> None:
        """Freezes the database's clock; None frees it."""
        self._call("set_clock", time)

    def advance_clock(self, by: timedelta | str) -> None:
        self._call("advance_clock", f"{by // timedelta(microseconds=1)} us" if isinstance(by, timedelta) else by)

    def seed(self, seed: int) -> None:
        """Makes random numbers, bytes and UUIDs repeat."""
        self._call("seed", seed)

    def fail(self, pattern: str, sqlstate: str, times: int = 1) -> None:
        """Fails the next statements that match a regular expression, whatever their case."""
        self._call("fail", pattern, sqlstate, times)

    def pause(self, pattern: str) -> None:
        """Holds the next statement that matches until `resume`."""
        self._call("pause", pattern)

    def await_pause(self) -> None:
        """Returns once every pause has caught a statement."""
        self._call("await_pause")

    def resume(self) -> None:
        self._call("resume")

    def reset(self) -> None:
        """Puts the fork back as it was made. Its connections stay open."""
        self._call("reset")

    def keep(self) -> str:
        """Copies what is committed now, to be saved when the run ends. Returns the name of the copy."""
        return str(self._call("keep"))

    def _call(self, control: str, *arguments: object) -> str | None:
        return self._connection.query(f"SELECT pg_catalog.pgwisp_{control}({', '.join(map(literal, arguments))})")
