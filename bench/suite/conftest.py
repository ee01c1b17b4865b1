"""Gives each test a database of its own, from the plugin that $SUITE_SERVER names. scripts/bench-kits runs it."""

import os
from pathlib import Path

import psycopg
import pytest

if os.environ["SUITE_SERVER"] == "pgwisp":

    @pytest.fixture
    def db(pgwisp_url):
        with psycopg.connect(pgwisp_url) as connection:
            yield connection

else:
    from pytest_postgresql import factories

    with_template = factories.postgresql_proc(load=[Path("schema.sql")])
    db = factories.postgresql("with_template")
