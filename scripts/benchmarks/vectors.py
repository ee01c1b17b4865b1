"""Exact searches for the 10 nearest of 100,000 vectors of 768 dimensions. The peer needs pgvector."""

from __future__ import annotations

import random
import struct

from harness.servers import Server

from .jobs import Job, Workload, sql

DATABASE = "vectors"
PEER_VERSION = 18
ROWS, DIMENSIONS, ROWS_PER_COPY, SEARCHES = 100_000, 768, 5_000, 5


def fixture(server: Server) -> None:
    """Each vector is a different stretch of one list of random numbers."""
    chance = random.Random(1)
    starts = chance.sample(range(10 * ROWS), ROWS)
    numbers = b"".join(struct.pack("!f", chance.gauss(0, 1)) for _ in range(10 * ROWS + DIMENSIONS))

    def row(key: int) -> bytes:
        head = struct.pack("!hiiihh", 2, 4, key, 4 + 4 * DIMENSIONS, DIMENSIONS, 0)
        return head + numbers[4 * starts[key] : 4 * (starts[key] + DIMENSIONS)]

    sql(f"CREATE DATABASE {DATABASE}")(server)
    with server.connect(DATABASE) as connection:
        connection.must(f"CREATE EXTENSION vector; CREATE TABLE items (id int, embedding vector({DIMENSIONS}))")
        for first in range(0, ROWS, ROWS_PER_COPY):
            data = b"PGCOPY\n\xff\r\n\0" + bytes(8) + b"".join(map(row, range(first, first + ROWS_PER_COPY)))
            connection.must("COPY items FROM STDIN (FORMAT binary)", lambda: data + b"\xff\xff")
        connection.must("VACUUM ANALYZE")


def nearest(operator: str) -> Job:
    chance = random.Random(2)
    targets = [[round(chance.gauss(0, 1), 6) for _ in range(DIMENSIONS)] for _ in range(SEARCHES)]
    queries = (f"SELECT id FROM items ORDER BY embedding {operator} '{target}' LIMIT 10" for target in targets)
    return sql(*queries, database=DATABASE)


OPERATORS = {"vector-l2": "<->", "vector-cosine": "<=>", "vector-inner-product": "<#>"}
WORKLOADS = [Workload(name, fixture, nearest(operator), "cpu", 4) for name, operator in OPERATORS.items()]
