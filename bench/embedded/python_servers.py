"""Times pgwisp or pgmem through its Python package, and prints milliseconds as JSON. scripts/bench-kits runs it."""

import contextlib
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ContextManager

import psycopg

ROUNDS = 7
Copier = Callable[[], ContextManager[str]]


def run(url: str, statements: list[str]) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@contextlib.contextmanager
def start_pgwisp(setup: list[str]) -> Iterator[Callable[[], Copier]]:
    import pgwisp

    @contextlib.contextmanager
    def copy() -> Iterator[str]:
        with server.fork() as fork:
            yield fork.url

    with pgwisp.Server() as server:
        run(server.url, setup)
        yield lambda: copy


@contextlib.contextmanager
def start_pgmem(setup: list[str]) -> Iterator[Callable[[], Copier]]:
    import pgmem

    def take_snapshot() -> Copier:
        snapshot = server.template.snapshot()

        @contextlib.contextmanager
        def copy() -> Iterator[str]:
            with snapshot.fork() as fork:
                yield fork.dsn

        return copy

    with pgmem.start(database="app") as server:
        run(server.template.dsn, setup)
        yield take_snapshot


def main() -> None:
    start = {"pgwisp": start_pgwisp, "pgmem": start_pgmem}[sys.argv[1]]
    work = json.loads(Path("work.json").read_text())
    times: dict[str, list[float]] = {"start": [], "copy": [], "test": []}
    for _ in range(ROUNDS):
        before = time.perf_counter()
        with start(["SELECT 1"]):
            times["start"].append(time.perf_counter() - before)
    with start(work["schema"]) as take_snapshot:
        copy = take_snapshot()
        for _ in range(ROUNDS):
            before = time.perf_counter()
            with copy() as url, psycopg.connect(url, autocommit=True) as connection:
                connection.execute("SELECT 1")
                copied = time.perf_counter()
                for statement in work["test"]:
                    connection.execute(statement)
                times["copy"].append(copied - before)
                times["test"].append(time.perf_counter() - copied)
    print(json.dumps({name: 1000 * statistics.median(each) for name, each in times.items()}))


if __name__ == "__main__":
    main()
