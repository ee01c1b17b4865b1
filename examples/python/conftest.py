import pytest
from sqlalchemy import NullPool, create_engine

import coupons


def pytest_pgwisp_migrate(url):
    coupons.metadata.create_all(create_engine(url.replace("://", "+psycopg://"), poolclass=NullPool))


@pytest.fixture
def engine(pgwisp_db):
    engine = create_engine(pgwisp_db.url_for("psycopg"))
    yield engine
    engine.dispose()
