"""Fixtures for the tests that drive a running server. $PGWISP names the program to test."""

import contextlib

import pytest

from harness.servers import Pgwisp, Postgres
from pools import Pool


@pytest.fixture
def start_server():
    """Starts a pgwisp with the given flags. A crash, an unclean stop or a sanitizer's report fails the test."""
    with contextlib.ExitStack() as servers:
        yield lambda *flags: servers.enter_context(Pgwisp(*flags))


@pytest.fixture
def server(start_server):
    """A new pgwisp."""
    return start_server()


@pytest.fixture
def connect(server):
    """Opens connections to `server`, which close when the test ends."""
    with contextlib.ExitStack() as connections:
        yield lambda *arguments, **settings: connections.enter_context(server.connect(*arguments, **settings))


@pytest.fixture
def connection(connect):
    return connect()


@pytest.fixture
def open_pool(server):
    """Opens pools on `server`, given a database and libpq's parameters."""
    with contextlib.ExitStack() as pools:

        def open_one(database, **parameters):
            pool = Pool(server, database, **parameters)
            pools.callback(pool.engine.dispose)
            return pool

        yield open_one


@pytest.fixture(scope="session")
def running_postgres():
    with Postgres("shared_buffers=32MB", "max_prepared_transactions=2") as running:
        yield running


@pytest.fixture
def postgres(running_postgres):
    """A real PostgreSQL 15 with nothing in it, to compare with. It has the methods of `server`."""
    running_postgres.reset()
    return running_postgres
