"""A look-up and an insert on a table of 1,000 partitions, and the making of those."""

from __future__ import annotations

from harness.servers import Server

from .jobs import Job, Workload, pgbench, sql

PARTITIONS = 1000
ROWS_IN_EACH = 100
LAST_ID = PARTITIONS * ROWS_IN_EACH - 1


def partitioned(name: str, key: str) -> list[str]:
    starts = range(0, LAST_ID, ROWS_IN_EACH)
    return [f"CREATE TABLE {name} (id int NOT NULL, amount int, note text{key}) PARTITION BY RANGE (id)"] + [
        f"CREATE TABLE {name}_{start} PARTITION OF {name} FOR VALUES FROM ({start}) TO ({start + ROWS_IN_EACH})"
        for start in starts
    ]


def create(server: Server) -> None:
    sql("CREATE DATABASE partitioned")(server)
    sql(*partitioned("readings", ", PRIMARY KEY (id)"), database="partitioned")(server)
    sql("DROP DATABASE partitioned WITH (FORCE)")(server)


def at_random(mode: str, statement: str) -> Job:
    return pgbench(f"-n -M {mode} -c 4 -t 5000", f"\\set id random(0, {LAST_ID})\n{statement};\n")


FIXTURE = sql(
    *partitioned("readings", ", PRIMARY KEY (id)"),
    f"INSERT INTO readings SELECT i, i % 97, 'reading ' || i FROM generate_series(0, {LAST_ID}) i",
    *partitioned("events", ""),
    "CREATE INDEX ON events (id)",
)
LOOKUP = "SELECT amount, note FROM readings WHERE id = :id"
INSERT = "INSERT INTO events VALUES (:id, 1, 'event')"
WORKLOADS = [
    Workload("partitions-select", FIXTURE, at_random("simple", LOOKUP), "cpu", 3),
    Workload("partitions-select-prepared", FIXTURE, at_random("prepared", LOOKUP), "cpu", 3),
    Workload("partitions-insert", FIXTURE, at_random("simple", INSERT), "cpu", 3),
    Workload("partitions-insert-prepared", FIXTURE, at_random("prepared", INSERT), "cpu", 3),
    Workload("partitions-create", FIXTURE, create, "wall", 3),
]
