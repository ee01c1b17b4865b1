"""What a conftest.py may implement."""

import pytest


@pytest.hookspec
def pytest_pgwisp_migrate(url: str, config: pytest.Config) -> None:
    """Migrates the database that every test's is forked from. It runs once, after the files of `pgwisp_init`."""
