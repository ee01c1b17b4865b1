"""PL/pgSQL and triggers."""

from __future__ import annotations

from harness.servers import Server

from .jobs import Job, Workload, sql

DATABASE = "routines"
DEFINITIONS = [
    "CREATE TABLE payments (id int PRIMARY KEY, amount numeric(10, 2), note text)",
    "CREATE TABLE audit (id bigserial PRIMARY KEY, at timestamptz DEFAULT now(), who text, operation text,"
    " table_name text, payment int, new_row jsonb)",
    """CREATE FUNCTION record_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO audit (who, operation, table_name, payment, new_row)
      VALUES (current_user, TG_OP, TG_TABLE_NAME, NEW.id, to_jsonb(NEW));
      RETURN NULL;
    END $$""",
    "CREATE TRIGGER audited AFTER INSERT ON payments FOR EACH ROW EXECUTE FUNCTION record_change()",
    "CREATE TABLE readings AS SELECT i AS id, i % 1000 AS value, 'sensor ' || i % 7 AS sensor"
    " FROM generate_series(1, 1000000) i",
    """CREATE FUNCTION weighted_total() RETURNS bigint LANGUAGE plpgsql AS $$
    DECLARE
      reading record;
      total bigint := 0;
    BEGIN
      FOR reading IN SELECT * FROM readings LOOP
        IF reading.sensor = 'sensor 3' THEN
          total := total + 2 * reading.value;
        ELSIF reading.value > 10 THEN
          total := total + reading.value;
        END IF;
      END LOOP;
      RETURN total;
    END $$""",
    "VACUUM ANALYZE",
]


def job(*statements: str) -> Job:
    return sql(*statements, database=DATABASE)


def fixture(server: Server) -> None:
    sql(f"CREATE DATABASE {DATABASE}")(server)
    job(*DEFINITIONS)(server)


AUDITED_INSERT = job(
    "INSERT INTO payments SELECT i, i / 100.0, 'payment ' || i FROM generate_series(1, 100000) i",
    "SELECT count(*), sum(payment), max(new_row ->> 'note') FROM audit",
    "TRUNCATE payments, audit",
)
WORKLOADS = [
    Workload("routines-audit-trigger", fixture, AUDITED_INSERT, "wall", 2),
    Workload("routines-row-loop", fixture, job("SELECT weighted_total()"), "wall", 2),
]
