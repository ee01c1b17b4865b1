"""With `pgwisp_django`, pytest-django's databases are migrated once, and each worker gets a fork of them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from pytest_django.plugin import blocking_manager_key

from .database import Database
from .plugin import DATABASE, run_of
from .wire import Connection


def _origins(url: str) -> dict[str, str]:
    """The URL of each PostgreSQL database that is no mirror of another, by its alias."""
    return {
        each.alias: url if each.alias == DEFAULT_DB_ALIAS else f"{url}_{number}"
        for number, each in enumerate(connections.all())
        if each.vendor == "postgresql" and not each.settings_dict["TEST"].get("MIRROR")
    }


def _point(alias: str, url: str) -> None:
    parts = urlsplit(url)
    place = {"HOST": parts.hostname, "PORT": parts.port, "USER": unquote(parts.username or ""), "PASSWORD": ""}
    for each in connections.all():
        if alias in (each.alias, each.settings_dict["TEST"].get("MIRROR")):
            each.close()
            if hasattr(each, "close_pool"):
                each.close_pool()
            each.settings_dict.update(place, NAME=unquote(parts.path[1:]))
            for option in ("service", "sslmode"):
                each.settings_dict["OPTIONS"].pop(option, None)


@pytest.hookimpl(tryfirst=True)
def pytest_pgwisp_migrate(url: str, config: pytest.Config) -> None:
    origins = _origins(url)
    if config.getvalue("nomigrations"):
        from django.apps import apps

        settings.MIGRATION_MODULES = {app.label: None for app in apps.get_app_configs()}
    with config.stash[blocking_manager_key].unblock(), contextlib.closing(Connection(url)) as admin:
        for alias, origin in origins.items():
            if origin != url:
                admin.query(f'CREATE DATABASE "{urlsplit(origin).path[1:]}"')
            _point(alias, origin)
        for alias in origins:
            call_command("migrate", database=alias, interactive=False, run_syncdb=True, verbosity=0)
            call_command("createcachetable", database=alias)
        connections.close_all()


@pytest.fixture(scope="session")
def pgwisp_django_databases(pytestconfig: pytest.Config, django_db_blocker: Any) -> Iterator[dict[str, Database]]:
    """This worker's forks, by their aliases."""
    with contextlib.ExitStack() as stack:
        origins = _origins(run_of(pytestconfig).url)
        forks = {alias: stack.enter_context(Database(origin)) for alias, origin in origins.items()}
        with django_db_blocker.unblock():
            for alias, fork in forks.items():
                _point(alias, fork.url)
        yield forks
        connections.close_all()


@pytest.fixture(scope="session")
def django_db_setup(
    django_test_environment: None, pgwisp_django_databases: dict[str, Database], django_db_blocker: Any
) -> Iterator[None]:
    """Takes the place of pytest-django's, and leaves to Django the databases that are not PostgreSQL's."""
    others = [
        (each, each.settings_dict["NAME"])
        for each in connections.all()
        if each.vendor not in ("postgresql", "unknown") and not each.settings_dict["TEST"].get("MIRROR")
    ]
    with django_db_blocker.unblock():
        for each, _ in others:
            each.creation.create_test_db(verbosity=0, autoclobber=True)
    yield
    with django_db_blocker.unblock():
        for each, name in others:
            each.creation.destroy_test_db(name, verbosity=0)


@pytest.fixture
def pgwisp_db(request: pytest.FixtureRequest, pgwisp_django_databases: dict[str, Database]) -> Iterator[Database]:
    """The default database, with the controls of its clock and its faults. It is reset after the test."""
    database = request.node.stash[DATABASE] = pgwisp_django_databases[DEFAULT_DB_ALIAS]
    yield database
    del request.node.stash[DATABASE]
    database.reset()
