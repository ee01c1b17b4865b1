"""Shows that a server which has saved its state and loaded it again is as it was."""

from __future__ import annotations

import contextlib
import difflib
import itertools
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .connection import Connection, Outcome, ServerError
from .servers import Pgwisp, Server, postgres_programs
from .sqlscript import RECONNECT, Script
from .transcript import version_of

# Every system table that has rows, and the views that show what those do not.
CATALOGS = """SELECT oid::regclass FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace
              AND (relkind = 'r' OR relname IN ('pg_sequences', 'pg_stats', 'pg_stats_ext', 'pg_views', 'pg_rules'))"""
STORED = """SELECT oid::regclass FROM pg_class
            WHERE oid >= 16384 AND (relkind IN ('r', 'S') OR relkind = 'm' AND relispopulated)"""
PLAIN_SESSION = {"role": "none", "statement_timeout": "0", "row_security": "off", "search_path": "pg_catalog"}


def _lines(title: str, outcome: Outcome) -> list[str]:
    return [f"{title}: {row}" for row in outcome.rows] or [f"{title}: {outcome.sqlstate}"]


def describe(server: Server, version: int, is_quick: bool) -> list[str]:
    """The rows of every open database in their order, and unless it is quick the catalogs and what pg_dump says."""
    lines = []
    with server.connect("template1") as admin:
        databases = admin.must("SELECT datname FROM pg_database WHERE datallowconn AND NOT datistemplate").rows
    for (database,) in databases:
        with server.connect(str(database), **PLAIN_SESSION) as connection:
            for (catalog,) in [] if is_quick else connection.must(CATALOGS).rows:
                lines += sorted(_lines(f"{database} {catalog}", connection.query(f"TABLE {catalog}")))
            for (relation,) in connection.must(STORED).rows:
                lines += _lines(f"{database} {relation}", connection.query(f"SELECT * FROM ONLY {relation}"))
    # pg_collation lists a locale of ICU's only once the process has met its name.
    lines = [line for line in lines if not re.search(r" pg_collation: \['15\d{3}'", line)]
    return lines + ([] if is_quick else dump(server, version))


def dump(server: Server, version: int = 15) -> list[str]:
    """Nothing if that version's pg_dumpall is not installed."""
    program = postgres_programs(version) / "pg_dumpall"
    if not program.exists():
        return []
    done = server.run(str(program), check=False)
    lines = (done.stdout + done.stderr).decode(errors="replace").splitlines()
    return [line for line in lines if not line.startswith(("\\restrict", "\\unrestrict"))]


def differences(before: list[str], after: list[str]) -> list[str]:
    return [] if before == after else list(difflib.unified_diff(before, after, "before", "after", n=0, lineterm=""))


def _answer(outcome: Outcome) -> list[str]:
    return [outcome.sqlstate, *outcome.tags, *sorted(map(str, outcome.rows))]


class _Restarted(contextlib.ExitStack):
    """A server and a connection to it, which can be replaced by way of a file."""

    def __init__(self, version: int, binary: str | None, file: Path) -> None:
        super().__init__()
        self.version, self.binary, self.file = version, binary, file

    def start(self, *flags: str) -> None:
        flags += ("--pg-version", str(self.version), "--save", str(self.file))
        self.server = self.enter_context(Pgwisp(*flags, binary=self.binary))

    def restart(self, is_quick: bool) -> list[str]:
        before = describe(self.server, self.version, is_quick)
        self.close()
        self.start("--load", str(self.file))
        changes = differences(before, describe(self.server, self.version, is_quick))
        return changes + [line for line in self.server.log().splitlines() if "pgwisp: warning" in line]


def _hang_up(connection: Connection) -> None:
    """Returns once the session has dropped its temporary objects."""
    connection.query("ROLLBACK")
    connection.query("DISCARD ALL")
    connection.close()


def check_script(path: Path, stops: int, binary: str | None = None, is_quick: bool = False) -> Iterator[str]:
    """Runs the script on two servers, one of which is saved and loaded so many times on the way, where the other only
    gets a new session. Yields whatever that changes: in the server, or in the answers to the rest of the script."""
    version, count = version_of(path), sum(1 for _ in Script(path))
    due = {count * stop // stops for stop in range(1, stops + 1)}
    scripts = Script(path), Script(path)
    with tempfile.TemporaryDirectory() as folder, _Restarted(version, binary, Path(folder) / "state") as restarted:
        restarted.start()
        with Pgwisp("--pg-version", str(version), binary=binary) as steady:
            connections, is_due = [steady.connect(), restarted.server.connect()], False
            for number, statement, _ in zip(itertools.count(1), *scripts):
                is_due, is_idle = is_due or number in due, True
                if statement.sql != RECONNECT:
                    own, other = (each.query(statement.sql, read.copy_data) for each, read in zip(connections, scripts))
                    if _answer(own) != _answer(other):
                        yield from [statement.sql, *differences(_answer(own), _answer(other))]
                    is_idle = own.status == "I" or number == count
                if statement.sql == RECONNECT or is_due and is_idle:
                    for connection in connections:
                        _hang_up(connection)
                    if is_due:
                        yield from restarted.restart(is_quick)
                    try:
                        connections, is_due = [steady.connect(), restarted.server.connect()], False
                    except ServerError:
                        return  # the script has locked its own user out
            for connection in connections:
                connection.close()
