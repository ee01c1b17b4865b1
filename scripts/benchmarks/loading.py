"""What `--load` adds to a start, beside making the same state with SQL."""

from __future__ import annotations

import random
import statistics
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness.connection import Connection
from harness.servers import Pgwisp

TABLES = 500
ROWS = 1_000_000
TARGET_SECONDS = 0.030
TARGET_RATIO = 5

# It prepares, and returns the seconds that the work itself took.
Making = Callable[[Connection], float]


class Figures(NamedTuple):
    name: str
    making: float
    loading: float
    is_met: bool


def timed(connection: Connection, sql: str, data: bytes = b"") -> float:
    start = time.perf_counter()
    connection.must(sql, lambda: data)
    return time.perf_counter() - start


def make_tables(connection: Connection) -> float:
    """Each has a sequence, defaults, a check, a foreign key and two indexes."""
    columns = """id bigserial PRIMARY KEY, name varchar(80) NOT NULL, note text, price numeric(10,2) CHECK (price > 0),
                 active boolean DEFAULT true, created timestamptz NOT NULL DEFAULT now()"""
    statements = [
        f"CREATE TABLE t{n} ({columns}, parent bigint REFERENCES t{n // 2}); CREATE INDEX ON t{n} (parent)"
        for n in range(TABLES)
    ]
    return timed(connection, ";".join(statements))


def copy_rows(key_type: str, key: Callable[[int], object]) -> Making:
    def make(connection: Connection) -> float:
        data = "".join(f"{key(n)},{n % 1000},name {n},{n % 9973}.{n % 100:02}\n" for n in range(ROWS)).encode()
        connection.must(f"CREATE TABLE t0 (id {key_type} PRIMARY KEY, k int, name text, price numeric(10,2))")
        return timed(connection, "COPY t0 FROM STDIN (FORMAT csv)", data)

    return make


def seconds_to_answer(binary: str, query: str, *flags: str) -> float:
    server = Pgwisp(*flags, binary=binary)
    start = time.perf_counter()
    with server, server.connect() as connection:
        connection.must(query)
        return time.perf_counter() - start


def compare(binary: str, make: Making, rounds: int) -> tuple[float, float]:
    makings, loadings = [], []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(rounds):
            with Pgwisp("--save", f"{folder}/state", binary=binary) as server, server.connect() as connection:
                makings.append(make(connection))
            loaded = seconds_to_answer(binary, "SELECT * FROM t0 ORDER BY id LIMIT 1", "--load", f"{folder}/state")
            loadings.append(loaded - seconds_to_answer(binary, "SELECT 1"))
    return statistics.median(makings), statistics.median(loadings)


def measure(binary: str, rounds: int) -> Iterator[Figures]:
    making, loading = compare(binary, make_tables, rounds)
    yield Figures(f"{TABLES} tables", making, loading, loading < TARGET_SECONDS)
    bits = random.Random(1).getrandbits
    keys = {"serial": copy_rows("int", int), "random": copy_rows("uuid", lambda _: uuid.UUID(int=bits(128)))}
    for name, make in keys.items():
        making, loading = compare(binary, make, rounds)
        yield Figures(f"{ROWS:,} rows with {name} keys", making, loading, making >= TARGET_RATIO * loading)
