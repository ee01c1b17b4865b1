"""Runs workloads on pgwisp and on PostgreSQL in turns."""

from __future__ import annotations

import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.servers import Server

from .jobs import Job, Workload, sql

SECONDS_PER_ROUND = 1.0
CLOCK_TICK = 0.01


@dataclass(frozen=True)
class Result:
    """Medians over the rounds. The times are seconds for one run, and the peer is the cheapest one."""

    workload: Workload
    ratio: float
    ours: float
    peer: float


def cost(workload: Workload, server: Server) -> float:
    runs, cpu, start = 0, server.cpu_seconds(), time.perf_counter()
    while (wall := time.perf_counter() - start) < SECONDS_PER_ROUND:
        workload.job(server)
        runs += 1
    time.sleep(0.05)  # lets PostgreSQL reap its backends
    return (max(server.cpu_seconds() - cpu, CLOCK_TICK) if workload.measure == "cpu" else wall) / runs


def race(workloads: Sequence[Workload], ours: Server, peers: Sequence[Server], rounds: int) -> Iterator[Result]:
    servers = [ours, *peers]
    loaded: set[Job] = set()
    for workload in workloads:
        for server in servers if workload.fixture not in loaded else ():
            workload.fixture(server)
            sql("VACUUM ANALYZE", "CHECKPOINT")(server)
        loaded.add(workload.fixture)
        answers = [workload.job(server) for server in servers]
        if any(answer != answers[0] for answer in answers):
            raise RuntimeError(f"{workload.name}: the answers differ: {str(answers)[:200]}")
        costs = [(cost(workload, ours), min(cost(workload, peer) for peer in peers)) for _ in range(rounds)]
        ratio = statistics.median(peer / own for own, peer in costs)
        yield Result(workload, ratio, *(statistics.median(column) for column in zip(*costs)))
