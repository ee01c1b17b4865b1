"""How long one long statement keeps a point query waiting, when both connections share the server's one thread."""

from __future__ import annotations

import select
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass

from harness.connection import Connection
from harness.servers import Server

TARGET_MILLISECONDS = 10
FIXTURE = """
    CREATE TABLE point (id int PRIMARY KEY, hits int);
    INSERT INTO point VALUES (1, 0);
    CREATE TABLE big AS SELECT i AS id, i * 7919 % 1000003 AS k, md5(i::text) AS word
      FROM generate_series(1::int8, 1000000) i;
    ALTER TABLE big ADD PRIMARY KEY (id)
"""
PROBES = ["SELECT hits FROM point WHERE id = 1", "UPDATE point SET hits = hits + 1 WHERE id = 1"]
COPY_OF_BIG = "CREATE TABLE copied AS TABLE big; CREATE INDEX ON copied (word)"


@dataclass(frozen=True)
class LongStatement:
    name: str
    sql: str
    before: str = ""
    after: str = ""


STATEMENTS = [
    LongStatement("idle", "SELECT pg_sleep(0.3)"),
    LongStatement("scan", "SELECT count(*) FROM big WHERE word LIKE '%abc%' OR k % 7 = 0"),
    LongStatement("costly rows", "SELECT max(md5(repeat(word, 1000))) FROM big WHERE id <= 5000"),
    LongStatement("sort", "SELECT word FROM big ORDER BY word OFFSET 999999"),
    LongStatement("hash join", "SELECT count(*) FROM big a JOIN big b ON a.word = b.word"),
    LongStatement("group", "SELECT count(*) FROM (SELECT k, max(word) FROM big GROUP BY k) groups"),
    LongStatement("window", "SELECT max(s) FROM (SELECT sum(id) OVER (ORDER BY k) AS s FROM big) sums"),
    LongStatement(
        "recursion", "WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT n + 1 FROM r WHERE n < 1e6) SELECT max(n) FROM r"
    ),
    LongStatement("regular expression", "SELECT repeat(word, 2000000) ~ '^([a-f]|[0-9])*z' FROM big WHERE id = 1"),
    LongStatement("PL/pgSQL loop", "DO $$ DECLARE n int8 := 0; BEGIN WHILE n < 5e6 LOOP n := n + 1; END LOOP; END $$"),
    LongStatement("update and commit", "UPDATE big SET k = k + 1"),
    LongStatement("update and rollback", "BEGIN; UPDATE big SET k = k + 1; ROLLBACK"),
    LongStatement("row locks", "SELECT count(*) FROM (SELECT FROM big FOR UPDATE) locked"),
    LongStatement("index build", "CREATE INDEX by_word ON big (word)", after="DROP INDEX by_word"),
    LongStatement("drop", "DROP TABLE copied", before=COPY_OF_BIG),
    LongStatement(
        "long text",
        "INSERT INTO loaded VALUES " + ", ".join(f"({n}, 'row {n}')" for n in range(100_000)),
        before="CREATE TABLE loaded (id int, name text)",
        after="DROP TABLE loaded",
    ),
]


def probe_waits(statement: LongStatement, worker: Connection, prober: Connection) -> tuple[float, list[float]]:
    """Seconds for the long statement, and for each point query that was sent meanwhile."""
    worker.must(statement.before)
    waits: list[float] = []
    start = time.perf_counter()
    worker.start(statement.sql)
    while not waits or not select.select([worker.socket], [], [], 0.0005)[0]:
        sent = time.perf_counter()
        prober.must(PROBES[len(waits) % len(PROBES)])
        waits.append(time.perf_counter() - sent)
    if error := worker.finish().error:
        raise RuntimeError(f"{statement.name}: {error['M']}")
    duration = time.perf_counter() - start
    worker.must(statement.after)
    return duration, waits


def measure(server: Server, rounds: int) -> Iterator[tuple[str, float, float, float]]:
    """For each statement: its name, its milliseconds, and the point queries' median and longest, in the median run."""
    with server.connect() as worker, server.connect() as prober:
        worker.must(FIXTURE)
        for statement in STATEMENTS:
            runs = [probe_waits(statement, worker, prober) for _ in range(rounds)]
            figures = [(duration, statistics.median(waits), max(waits)) for duration, waits in runs]
            duration, usual, longest = (1000 * statistics.median(column) for column in zip(*figures))
            yield statement.name, duration, usual, longest
