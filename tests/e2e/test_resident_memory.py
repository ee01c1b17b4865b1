"""The process stays near its memory budget whichever thread frees, and gives memory back to the system."""

import itertools
import re
import time
from pathlib import Path

import pytest

BUDGET_MIB = 128


@pytest.fixture
def server(start_server):
    started = start_server("--max-memory", f"{BUDGET_MIB}MB", "--threads", "4")
    if started.is_sanitized:
        pytest.skip("a sanitizer has its own allocator")
    return started


def status_mib(server, field):
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) / 1024


def assert_peak_is_near_the_budget(server):
    assert status_mib(server, "VmHWM") - status_mib(server, "RssFile") < 1.25 * BUDGET_MIB


def assert_memory_goes_back(server):
    deadline = time.monotonic() + 30
    while status_mib(server, "RssAnon") > 24 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert status_mib(server, "RssAnon") <= 24


def insert(width, mib):
    return f"INSERT INTO t SELECT i, repeat('x', {width}) FROM generate_series(1, {(mib << 20) // (width + 80)}) i"


def fill(connection, width):
    """Returns the MiB that went in before the server was full."""
    for mib in itertools.count():
        if sqlstate := connection.query(insert(width, 1)).sqlstate:
            assert sqlstate == "53200"
            return mib


def test_threads_take_turns_to_drop_and_fill(server, connect):
    connections = [connect() for _ in range(4)]
    for connection in connections * 2:
        connection.must("DROP TABLE IF EXISTS t")
        connection.must("CREATE TABLE t (id int, filler text)")
        assert fill(connection, 900) > 0.75 * BUDGET_MIB
    assert_peak_is_near_the_budget(server)
    connections[0].must("DROP TABLE t")
    assert_memory_goes_back(server)


@pytest.mark.parametrize("sessions", [1, 4])
def test_rows_that_outlive_their_neighbours_do_not_pin_memory(server, connect, sessions):
    connections = itertools.cycle([connect() for _ in range(sessions)])
    next(connections).must("CREATE TABLE t (id int, filler text)")
    survivors = []
    for width in (400, 600, 900, 1400, 2200):
        [tag] = next(connections).must(insert(width, 70)).tags
        next(connections).must("DELETE FROM t WHERE id % 10 <> 0")
        survivors.append([str(width), str(int(tag.split()[-1]) // 10)])
    intact = "SELECT length(filler), count(*) FROM t WHERE filler = repeat('x', length(filler)) GROUP BY 1 ORDER BY 1"
    assert next(connections).must(intact).rows == survivors
    assert_peak_is_near_the_budget(server)
    next(connections).must("DROP TABLE t")
    assert_memory_goes_back(server)


def test_memory_that_cannot_be_given_back_comes_out_of_the_budget(server, connection):
    connection.must("CREATE TABLE t (id int, filler text)")
    for width in (400, 600, 900, 1400, 2200):
        fill(connection, width)
        connection.must(f"DELETE FROM t WHERE id % 5 < 2 AND length(filler) = {width}")
    assert_peak_is_near_the_budget(server)
    connection.must("TRUNCATE t")
    assert_memory_goes_back(server)
    assert fill(connection, 900) > 0.75 * BUDGET_MIB


def test_the_memory_of_large_queries_goes_back(server, connect):
    for connection in [connect() for _ in range(4)]:
        connection.must("SELECT count(*) FROM (SELECT repeat('x', 900) || generate_series(1, 60000) ORDER BY 1) s")
        connection.must(f"SELECT length('{'x' * 4_000_000}')")
    assert_peak_is_near_the_budget(server)
    assert_memory_goes_back(server)
