"""Row security."""

from __future__ import annotations

from harness.servers import Server

from .jobs import Job, Workload, pgbench, sql

DATABASE = "policies"
TENANT = 7
DEFINITIONS = [
    "CREATE ROLE tenant",
    "CREATE TABLE documents (id int PRIMARY KEY, tenant int NOT NULL, title text)",
    "INSERT INTO documents SELECT i, i % 100, 'document ' || i FROM generate_series(1, 200000) i",
    "CREATE INDEX ON documents (tenant)",
    "GRANT SELECT ON documents TO tenant",
    "ALTER TABLE documents ENABLE ROW LEVEL SECURITY",
    "CREATE POLICY own ON documents USING (tenant = current_setting('app.tenant')::int)",
    "VACUUM ANALYZE",
    f"ALTER DATABASE {DATABASE} SET app.tenant = {TENANT}",
    f"ALTER DATABASE {DATABASE} SET role = tenant",
]
LOOKUP = f"\\set id 100 * random(0, 1999) + {TENANT}\nSELECT title FROM documents WHERE id = :id;\n"


def fixture(server: Server) -> None:
    sql(f"CREATE DATABASE {DATABASE}")(server)
    sql(*DEFINITIONS, database=DATABASE)(server)


def look_ups(protocol: str) -> Job:
    """Its result shows that the policy was in force."""

    def job(server: Server) -> object:
        pgbench(f"-n -M {protocol} -c 4 -t 5000 {DATABASE}", LOOKUP)(server)
        return sql(f"SELECT id FROM documents WHERE id IN ({TENANT}, {TENANT + 1})", database=DATABASE)(server)

    return job


WORKLOADS = [
    Workload("policy-lookup", fixture, look_ups("simple"), "cpu", 3),
    Workload("policy-lookup-prepared", fixture, look_ups("prepared"), "cpu", 3),
]
