"""Things for a client to do to a server. What a job returns must be the same from every server."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass

from harness import messages
from harness.servers import Server

Job = Callable[[Server], object]
READY_IDLE = messages.message(b"Z", b"I")


@dataclass(frozen=True)
class Workload:
    """`measure` is "cpu" for the server's processor time, or "wall" for the client's wait."""

    name: str
    fixture: Job
    job: Job
    measure: str
    target: float


def sql(*statements: str, database: str = "postgres") -> Job:
    def job(server: Server) -> object:
        with server.connect(database) as connection:
            return [connection.must(statement).rows for statement in statements]

    return job


def drain(query: str, binary: bool = False, encoding: str = "UTF8") -> Job:
    """Runs the query by the extended protocol, and discards the reply unparsed."""

    def job(server: Server) -> object:
        with server.connect(client_encoding=encoding) as connection:
            bind = messages.bind(result_formats=[int(binary)])
            connection.send(messages.parse(query), bind, messages.execute(), messages.SYNC)
            buffer, total, tail = bytearray(1 << 20), 0, b""
            while not tail.endswith(READY_IDLE):
                size = connection.socket.recv_into(buffer)
                if size == 0:
                    raise ConnectionError("the server closed the connection")
                total += size
                tail = (tail + buffer[max(0, size - 256) : size])[-256:]
        if b"SERROR\0" in tail:
            raise RuntimeError(f"the query failed: {tail!r}")
        return None if query.startswith("COPY") else total  # CopyData may be framed differently

    return job


def pgbench(arguments: str, script: str = "") -> Job:
    def job(server: Server) -> None:
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(script)
            file.flush()
            done = server.run("pgbench", *arguments.split(), *(["-f", file.name] if script else []))
        if re.search(rb"failed transactions: [1-9]", done.stdout):
            raise RuntimeError("transactions failed")

    return job
