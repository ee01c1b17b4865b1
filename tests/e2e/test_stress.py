"""Thirty-two sessions write at once, amid cancels, dropped connections, DDL and forks, and lose or leak nothing.

Each level runs one round. $PGWISP_STRESS_SECONDS makes it go on with further seeds, from $PGWISP_STRESS_SEED.
"""

import concurrent.futures
import contextlib
import itertools
import os
import random
import time

import pytest

import stress_workload as workload
from harness.connection import Channel, ServerError
from histories import History, Transaction

pytestmark = pytest.mark.concurrent

SECONDS = float(os.environ.get("PGWISP_STRESS_SECONDS", "0"))
FIRST_SEED = int(os.environ.get("PGWISP_STRESS_SEED", "1"))
WORKERS = 32
TRANSACTIONS_EACH = 80
PATIENCE = 600
SETTINGS = {"timeout": PATIENCE, "deadlock_timeout": "10ms"}
SIGNAL = "SELECT pg_{}_backend(pid) FROM pg_stat_activity WHERE application_name = 'worker {}'"


def attempt(session, level, generator, transaction):
    """Returns whether the connection is still there."""
    session.must(f"ROLLBACK; BEGIN ISOLATION LEVEL {level}; INSERT INTO journal VALUES ({transaction.id})")
    generator.choice(workload.BODIES)(session, generator, transaction)
    ending = generator.choices(["COMMIT", "ROLLBACK", "drop in COMMIT", "drop in a wait"], [92, 4, 2, 2])[0]
    transaction.outcome = "unknown" if "COMMIT" in ending else "aborted"
    if ending.startswith("drop"):
        session.start("COMMIT" if "COMMIT" in ending else "UPDATE on_call SET active = false WHERE id = 1")
        return False
    if session.must(ending).tags == ["COMMIT"]:
        transaction.outcome = "committed"
    return True


def work(server, level, seed, worker, ids):
    generator, transactions = random.Random(f"{seed} {worker}"), []
    expected = ["40P01", "57014"] + ["40001"] * (level != "READ COMMITTED")
    while len(transactions) < TRANSACTIONS_EACH:
        with contextlib.suppress(ConnectionError):
            session = server.connect("app", application_name=f"worker {worker}", **SETTINGS)
            try:
                is_connected = True
                while is_connected and len(transactions) < TRANSACTIONS_EACH:
                    transactions.append(Transaction(next(ids)))
                    try:
                        is_connected = attempt(session, level, generator, transactions[-1])
                    except ServerError as error:
                        is_connected = error.sqlstate != "57P01"
                        if is_connected:
                            assert error.sqlstate in expected, error
                            transactions[-1].outcome = "aborted"
            finally:
                Channel.close(session)  # with no goodbye
    return transactions


def disturb(server, admin, outsider, generator):
    for signal in ("cancel", "cancel", "cancel", "terminate"):
        admin.must(SIGNAL.format(signal, generator.randrange(WORKERS)))
    for statement in (generator.choice(workload.DISTURBANCES), "UPDATE wide SET generation = generation + 1"):
        assert admin.query(statement).sqlstate in ("", "40P01")
        admin.must("ROLLBACK")
    refusal = outsider.query("CREATE DATABASE fork TEMPLATE app").sqlstate
    assert refusal in ("", "55006")  # on a busy machine, a transaction can outlast the fork's patience
    if not refusal:
        with server.connect("fork", **SETTINGS) as fork:
            workload.require_invariants(fork)
            fork.must("UPDATE accounts SET balance = 0; DELETE FROM lists")
        await_true(lambda: not outsider.query("DROP DATABASE fork WITH (FORCE)").error)


def await_true(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


def run_round(server, admin, outsider, level, seed):
    admin.must(workload.RESET)
    generator, ids = random.Random(seed), itertools.count(1)
    with concurrent.futures.ThreadPoolExecutor(WORKERS) as pool:
        workers = [pool.submit(work, server, level, seed, worker, ids) for worker in range(WORKERS)]
        while concurrent.futures.wait(workers, 0.03).not_done:
            disturb(server, admin, outsider, generator)
        transactions = [transaction for worker in workers for transaction in worker.result()]
    await_true(lambda: admin.value("SELECT count(*) FROM pg_stat_activity") == "2")
    assert admin.must("SELECT * FROM pg_locks WHERE pid <> pg_backend_pid()").rows == []
    workload.require_invariants(admin)

    journal = {int(id) for [id] in admin.must("TABLE journal").rows}
    for each in transactions:
        assert each.outcome in ("unknown", "committed" if each.id in journal else "aborted"), each
    lists = {int(key): workload.parse_ids(ids) for key, ids in admin.must("TABLE lists").rows}
    return History([each for each in transactions if each.id in journal], lists)


def open_files(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


@pytest.mark.parametrize("level", ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"])
def test_nothing_is_lost_under_stress(start_server, level):
    server = start_server("--threads", "2")
    with server.connect(**SETTINGS) as outsider:
        outsider.must("CREATE DATABASE app")
        with server.connect("app", **SETTINGS) as admin:
            admin.must(workload.SCHEMA)
            end, files, sizes, commits = time.monotonic() + SECONDS, None, [], 0
            for seed in itertools.count(FIRST_SEED):
                print(f"seed {seed}")
                history = run_round(server, admin, outsider, level, seed)
                history.require_no_lost_or_repeated_update()
                assert len(history.committed) > WORKERS
                assert (history.cycle() is None) == (level == "SERIALIZABLE"), history.cycle()
                assert level == "READ COMMITTED" or history.cycle_beyond_write_skew() is None

                files = files or open_files(server)
                await_true(lambda: open_files(server) <= files)
                sizes.append(server.resident_mib("Pss_Anon"))
                assert server.is_sanitized or sizes[-1] < max(sizes[:5]) + 32
                commits += len(history.committed)
                if time.monotonic() >= end:
                    break
    print(f"{level}: {commits} commits; MiB after each round:", *(round(size) for size in sizes))


def test_the_checker_tells_the_anomalies_apart():
    def history(first_reads, second_reads):
        first, second = Transaction(1, reads=first_reads, appends=["x"]), Transaction(2, reads=second_reads)
        second.appends = ["y"]
        return History([first, second], {"x": [1], "y": [2]})

    serial, write_skew = history([("y", [])], [("x", [1])]), history([("y", [])], [("x", [])])
    assert serial.cycle() is None
    assert write_skew.cycle() and write_skew.cycle_beyond_write_skew() is None
    assert history([], [("x", []), ("x", [1])]).cycle_beyond_write_skew()
    for lists in ({"x": [1]}, {"x": [1, 1], "y": [2]}, {"x": [1, 3], "y": [2]}):
        with pytest.raises(AssertionError):
            History(serial.committed, lists).require_no_lost_or_repeated_update()
