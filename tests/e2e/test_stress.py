"""Invariants hold while many sessions write at once, amid cancels, dropped connections, DDL and forks.

$PGWISP_STRESS_SECONDS makes each level run for longer.
"""

import concurrent.futures
import os
import random
import time

import pytest

from harness.connection import ServerError

pytestmark = pytest.mark.concurrent

SECONDS = float(os.environ.get("PGWISP_STRESS_SECONDS", "1.5"))
WORKERS = 16
SCHEMA = """
    CREATE TABLE accounts (id int PRIMARY KEY, balance int NOT NULL);
    INSERT INTO accounts SELECT i, 100 FROM generate_series(1, 20) i;
    CREATE TABLE counters (id int PRIMARY KEY, hits int);
    CREATE TABLE hits (counter int REFERENCES counters);
    CREATE TABLE jobs (id serial PRIMARY KEY);
    CREATE TABLE done (job int);
    CREATE TABLE on_call (id int PRIMARY KEY, active bool);
    INSERT INTO on_call SELECT i, true FROM generate_series(1, 3) i
"""
INVARIANTS = """
    SELECT (SELECT sum(balance) = 2000 AND count(*) = 20 FROM accounts WHERE id > 0),
           (SELECT coalesce(sum(hits), 0) FROM counters) = (SELECT count(*) FROM hits),
           (SELECT count(*) = count(DISTINCT job) FROM done),
           NOT EXISTS (SELECT FROM jobs JOIN done ON job = id)
"""


def transfer(session, generator):
    for amount in (-7, 7):
        account = generator.randint(1, 20)
        changed = session.must(f"UPDATE accounts SET balance = balance + {amount} WHERE id = {account}")
        assert changed.tags == ["UPDATE 1"]


def upsert(session, generator):
    key = int(time.monotonic() * 50) % 1000
    session.must(f"INSERT INTO counters VALUES ({key}, 1) ON CONFLICT (id) DO UPDATE SET hits = counters.hits + 1")
    session.must(f"SAVEPOINT s; DELETE FROM accounts WHERE id = {generator.randint(1, 20)}; ROLLBACK TO s")
    session.must(f"INSERT INTO hits VALUES ({key})")


def work_queue(session, _):
    session.must("INSERT INTO jobs DEFAULT VALUES")
    for [job] in session.must("SELECT id FROM jobs ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED").rows:
        assert session.must(f"DELETE FROM jobs WHERE id = {job}").tags == ["DELETE 1"]
        session.must(f"INSERT INTO done VALUES ({job})")


def change_shift(session, generator):
    """Somebody stays on call, provided that transactions are serializable."""
    active = int(session.value("SELECT count(*) FROM on_call WHERE active"))
    assert active > 0 or session.value("SHOW transaction_isolation") != "serializable"
    session.must(f"UPDATE on_call SET active = {active < 2} WHERE id = {generator.randint(1, 3)}")


def audit(session, _):
    assert session.must(INVARIANTS).rows == [["t"] * 4]


def work(server, level, seed, deadline):
    generator, commits = random.Random(seed), 0
    while time.monotonic() < deadline:
        with server.connect("app", application_name="worker", deadlock_timeout="10ms") as session:
            while time.monotonic() < deadline:
                try:
                    session.must(f"ROLLBACK; BEGIN ISOLATION LEVEL {level}")
                    generator.choice([transfer, upsert, work_queue, change_shift, audit])(session, generator)
                    if generator.random() < 0.03:
                        break
                    commits += session.must("COMMIT").tags == ["COMMIT"]
                except ServerError as error:
                    assert error.sqlstate in ["40P01", "57014"] + ["40001"] * (level != "READ COMMITTED"), error
    return commits


@pytest.mark.parametrize("level", ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"])
def test_invariants_hold_under_stress(server, connect, level):
    connect().must("CREATE DATABASE app")
    admin, outsider = connect("app", deadlock_timeout="10ms"), connect()
    admin.must(SCHEMA)
    deadline = time.monotonic() + SECONDS
    with concurrent.futures.ThreadPoolExecutor(WORKERS) as pool:
        workers = [pool.submit(work, server, level, seed, deadline) for seed in range(WORKERS)]
        while time.monotonic() < deadline:
            admin.must("SELECT pg_cancel_backend(min(pid)) FROM pg_stat_activity WHERE application_name = 'worker'")
            for statement in ("CREATE INDEX IF NOT EXISTS up ON accounts ((balance + 1))", "DROP INDEX IF EXISTS up"):
                assert admin.query(statement).sqlstate in ("", "40P01")
            outsider.must("CREATE DATABASE fork TEMPLATE app")
            with server.connect("fork") as fork:
                audit(fork, None)
                fork.must("UPDATE accounts SET balance = 0")
            outsider.must("DROP DATABASE fork WITH (FORCE)")
            time.sleep(0.05)
        assert sum(worker.result() for worker in workers) > 0
    audit(admin, None)
