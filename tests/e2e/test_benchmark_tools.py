"""pgbench and sysbench run unchanged, and leave consistent data."""

import pytest

SUMS = """SELECT (SELECT sum(abalance) FROM pgbench_accounts), (SELECT sum(tbalance) FROM pgbench_tellers),
                 (SELECT sum(bbalance) FROM pgbench_branches), (SELECT sum(delta) FROM pgbench_history)"""
CLIENTS, TRANSACTIONS = 8, 20


def run_pgbench(server, script, mode, *options):
    arguments = ["-b", script, "-M", mode, f"-c{CLIENTS}", "-j2", f"-t{TRANSACTIONS}", "--random-seed=1", *options]
    report = server.run("pgbench", *arguments).stdout.decode()
    assert f"actually processed: {CLIENTS * TRANSACTIONS}/{CLIENTS * TRANSACTIONS}" in report
    assert "number of failed transactions: 0 " in report


@pytest.mark.concurrent
def test_pgbench_keeps_the_balances_equal(server, connection):
    server.run("pgbench", "--initialize", "--quiet")
    assert connection.value("SELECT count(*) FROM pgbench_accounts") == "100000"
    modes = ["simple", "extended", "prepared"]
    run_pgbench(server, "select-only", "simple")
    for mode in modes:
        run_pgbench(server, "tpcb-like", mode, "--no-vacuum")
    [[accounts, tellers, branches, history]] = connection.must(SUMS).rows
    assert accounts == tellers == branches == history != "0"

    for mode in modes:
        run_pgbench(server, "simple-update", mode, "--no-vacuum")
        run_pgbench(server, "select-only", mode, "--no-vacuum")
    [[accounts, _, _, history]] = connection.must(SUMS).rows
    assert accounts == history
    assert connection.value("SELECT count(*) FROM pgbench_history") == str(6 * CLIENTS * TRANSACTIONS)


@pytest.mark.concurrent
def test_sysbench_prepares_runs_and_cleans_up(server, connection):
    def sysbench(*arguments):
        target = ["--pgsql-host=127.0.0.1", f"--pgsql-port={server.port}"]
        target += ["--db-driver=pgsql", "--pgsql-user=postgres", "--pgsql-db=postgres"]
        sizes = ["--table-size=2000", "--rand-type=uniform", "--rand-seed=1"]
        return server.run("sysbench", "oltp_read_write", *target, *sizes, *arguments).stdout.decode()

    sysbench("prepare")
    report = sysbench("--threads=4", "--events=60", "--time=0", "run")
    assert "transactions: 60 " in " ".join(report.split())
    assert connection.must("SELECT count(*), count(DISTINCT id) FROM sbtest1").rows == [["2000", "2000"]]
    sysbench("cleanup")
    assert connection.value("SELECT to_regclass('sbtest1')") is None
