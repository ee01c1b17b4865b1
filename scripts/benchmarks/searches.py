"""Searches of GIN and GiST indexes, and writes to tables that have them."""

from __future__ import annotations

from harness.servers import Server

from .jobs import Job, Workload, sql

DATABASE = "searches"
DOCUMENTS = (
    "SELECT i, jsonb_build_object('code', 'c' || i % 9000, 'state', 's' || i % 5, 'author', jsonb_build_object('id',"
    " i % 4001), 'labels', ARRAY['l' || i % 701, 'l' || i % 11], 'digest', md5(i::text)), 0"
    " FROM generate_series({}, {}) i"
)
STAYS = (
    "SELECT i % 200, daterange(date '2020-01-01' + i / 200 * 3, date '2020-01-04' + i / 200 * 3) FROM generate_series"
)
DEFINITIONS = [
    "CREATE EXTENSION btree_gist",
    "CREATE TABLE documents (id int PRIMARY KEY, body jsonb, reads int)",
    "CREATE INDEX ON documents USING gin (body)",
    "CREATE TABLE drafts (LIKE documents INCLUDING ALL)",
    f"INSERT INTO documents {DOCUMENTS.format(1, 50000)}",
    "CREATE TABLE stays (room int, nights daterange, EXCLUDE USING gist (room WITH =, nights WITH &&))",
    "CREATE TABLE requests (LIKE stays INCLUDING ALL)",
    f"INSERT INTO stays {STAYS}(1, 50000) i",
    "VACUUM ANALYZE",
]


def job(*statements: str) -> Job:
    return sql(*statements, database=DATABASE)


def fixture(server: Server) -> None:
    sql(f"CREATE DATABASE {DATABASE}")(server)
    job(*DEFINITIONS)(server)


def for_each_number(statement: str) -> Job:
    return job(*(statement.replace("$n", str(number)) for number in range(1, 1001)))


JOBS = {
    "gin-find": for_each_number("""SELECT id FROM documents WHERE body @> '{"author": {"id": $n}}' ORDER BY id"""),
    "gin-insert": job(f"INSERT INTO drafts {DOCUMENTS.format(1, 20000)}", "TRUNCATE drafts"),
    "gin-update-document": for_each_number(
        "UPDATE documents SET body = jsonb_set(body, '{digest}', to_jsonb(md5(body ->> 'digest'))) WHERE id = $n"
    ),
    "gin-update-beside": for_each_number("UPDATE documents SET reads = reads + 1 WHERE id = $n"),
    "gist-find": for_each_number("SELECT nights FROM stays WHERE room = $n % 200 AND nights @> date '2020-01-01' + $n"),
    "gist-exclude": job(f"INSERT INTO requests {STAYS}(1, 20000) i", "TRUNCATE requests"),
}
WORKLOADS = [Workload(name, fixture, each, "cpu", 3 if name.endswith("find") else 1) for name, each in JOBS.items()]
