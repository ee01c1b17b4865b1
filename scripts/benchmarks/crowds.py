"""The processor time that hundreds of sessions cost when they contend, less that of connecting them."""

from __future__ import annotations

import contextlib
import selectors
import statistics
import time
from collections.abc import Callable, Iterator, Sequence

from harness.connection import Connection
from harness.servers import Server

SESSIONS = 600
TARGET_SECONDS = 1.0
PAST_DEADLOCK_TIMEOUT = 1.5

Crowd = Callable[[Connection, Sequence[Connection]], None]


def wait_for_one_row(holder: Connection, sessions: Sequence[Connection]) -> None:
    """All wait long enough to look for a deadlock, and then hand the row on."""
    update = "UPDATE crowded SET n = n + 1 WHERE id = 1"
    holder.must(f"BEGIN; {update}")
    with selectors.DefaultSelector() as waiting:
        for session in sessions:
            session.start(f"BEGIN; {update}")
            waiting.register(session.socket, selectors.EVENT_READ, session)
        time.sleep(PAST_DEADLOCK_TIMEOUT)
        holder.must("COMMIT")
        while waiting.get_map():
            for ready, _ in waiting.select():
                waiting.unregister(ready.fileobj)
                ready.data.finish()
                ready.data.must("COMMIT")
    if holder.value("SELECT sum(n) FROM crowded") != str(len(sessions) + 1):
        raise RuntimeError("an update was lost")


def skew_writes(holder: Connection, sessions: Sequence[Connection]) -> None:
    """Each reads the table and updates a row of its own, so only one can commit."""
    for row, session in enumerate(sessions, 1):
        session.must("BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT sum(n) FROM crowded")
        session.must(f"UPDATE crowded SET n = n + 1 WHERE id = {row}")
    for session in sessions:
        session.query("COMMIT")
    if holder.value("SELECT sum(n) FROM crowded") != "1":
        raise RuntimeError("the history is not serializable")


CROWDS: dict[str, Crowd] = {"waiters for one row": wait_for_one_row, "serializable writers": skew_writes}


def cost(server: Server, crowd: Crowd, size: int) -> float:
    with contextlib.ExitStack() as stack:
        holder, *sessions = (stack.enter_context(server.connect()) for _ in range(size + 1))
        holder.must("DROP TABLE IF EXISTS crowded; CREATE TABLE crowded (id int PRIMARY KEY, n int)")
        holder.must(f"INSERT INTO crowded SELECT generate_series(1, {size}), 0")
        before = server.cpu_seconds()
        crowd(holder, sessions)
        spent = server.cpu_seconds() - before
    return spent


def measure(servers: Sequence[Server], rounds: int) -> Iterator[tuple[str, list[float]]]:
    """For each crowd, the median seconds on each server."""
    for name, crowd in CROWDS.items():
        yield name, [statistics.median(cost(server, crowd, SESSIONS) for _ in range(rounds)) for server in servers]
