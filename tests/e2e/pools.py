"""An application's pool of connections: SQLAlchemy's, over psycopg2."""

import contextlib
import time

import psycopg2
import pytest
import sqlalchemy

from harness.connection import HOST


class Pool:
    """It hands out its three connections in turn, so successive statements use different ones."""

    def __init__(self, server, database, user="postgres", **parameters):
        self.url = f"postgresql://{user}@{HOST}:{server.port}/{database}"
        self.engine = sqlalchemy.create_engine(self.url, pool_size=3, connect_args=parameters)
        for connection in [self.engine.raw_connection() for _ in range(3)]:
            connection.close()

    @contextlib.contextmanager
    def cursor(self, autocommit=False):
        """Of one connection, which is rolled back as it returns to the pool."""
        with contextlib.closing(self.engine.raw_connection()) as pooled:
            pooled.dbapi_connection.autocommit = autocommit
            try:
                yield pooled.cursor()
            finally:
                if pooled.dbapi_connection.closed:
                    pooled.invalidate()

    def rows(self, statement, *values):
        with self.cursor(autocommit=True) as cursor:
            cursor.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def column(self, statement, *values):
        return [row[0] for row in self.rows(statement, *values)]

    def value(self, statement, *values):
        [value] = self.column(statement, *values)
        return value

    def sqlstate(self, statement, *values):
        return sqlstate_of(self.rows, statement, *values)

    def process_ids(self):
        return {self.value("SELECT pg_backend_pid()") for _ in range(3)}


def sqlstate_of(action, *arguments):
    with pytest.raises(psycopg2.Error) as raised:
        action(*arguments)
    return raised.value.pgcode


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
