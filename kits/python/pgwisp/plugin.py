"""The pytest plugin: one server for the run, and a fork of its database for each test."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from . import hooks
from .database import Database
from .server import Server


@dataclass
class Run:
    """What the tests of one process know of the server. Only the process that started it has `server`."""

    url: str
    look_command: str
    server: Server | None = None


RUN = pytest.StashKey["Run | Exception"]()
DATABASE = pytest.StashKey[Database]()


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hooks)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("pgwisp_init", "SQL files, or folders of migrations, to load first", type="paths")
    parser.addini("pgwisp_inputs", "files and folders that decide the migrated state, to cache it by", type="paths")
    parser.addini("pgwisp_args", "further options of pgwisp, such as --pg-version 18", type="args")
    parser.addini("pgwisp_django", "put Django's test databases on pgwisp", type="bool", default=False)


def pytest_configure(config: pytest.Config) -> None:
    if config.getini("pgwisp_django"):
        if not config.pluginmanager.has_plugin("django"):
            raise pytest.UsageError("pgwisp_django needs pytest-django")
        config.pluginmanager.import_plugin("pgwisp.django")


def _start(config: pytest.Config) -> Run:
    if shared := getattr(config, "workerinput", {}).get("pgwisp"):
        if isinstance(shared, str):
            raise RuntimeError(shared)
        return Run(*shared)
    server = Server(
        init=config.getini("pgwisp_init"),
        migrate=lambda url: config.hook.pytest_pgwisp_migrate(url=url, config=config),
        inputs=config.getini("pgwisp_inputs"),
        arguments=config.getini("pgwisp_args"),
        folder=Path(config.rootpath, ".pgwisp"),
    )
    return Run(server.url, server.look_command, server)


def run_of(config: pytest.Config) -> Run:
    """Starts the server on first use. If that fails, it is not tried again."""
    if RUN not in config.stash:
        try:
            config.stash[RUN] = _start(config)
        except Exception as error:
            config.stash[RUN] = error
    run = config.stash[RUN]
    if isinstance(run, Exception):
        raise run
    return run


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """Under xdist, the controller starts the server, since no worker outlasts the others."""
    try:
        run = run_of(node.config)
        node.workerinput["pgwisp"] = [run.url, run.look_command]
    except Exception as error:
        node.workerinput["pgwisp"] = f"the database could not be prepared: {error!r}"


def _stop(config: pytest.Config) -> str:
    run = config.stash.get(RUN, None)
    if not isinstance(run, Run) or run.server is None:
        return ""
    server, run.server = run.server, None
    server.stop()
    return server.log


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if log := _stop(config):
        terminalreporter.section("pgwisp")
        terminalreporter.write(log)


def pytest_unconfigure(config: pytest.Config) -> None:
    _stop(config)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    database = item.stash.get(DATABASE, None)
    if not report.failed or database is None:
        return
    try:
        advice = f"To look at what this test committed: {run_of(item.config).look_command} {database.keep()}"
    except Exception as error:
        advice = f"This test's data could not be kept: {error}"
    report.sections.append(("pgwisp", advice))


@pytest.fixture
def pgwisp_db(request: pytest.FixtureRequest) -> Iterator[Database]:
    """The test's own database, with the controls of its clock and its faults."""
    with Database(run_of(request.config).url) as database:
        request.node.stash[DATABASE] = database
        yield database
        del request.node.stash[DATABASE]


@pytest.fixture
def pgwisp_url(pgwisp_db: Database) -> str:
    """The URL of the test's own database."""
    return pgwisp_db.url


@pytest.fixture(scope="session")
def pgwisp_worker_db(pytestconfig: pytest.Config) -> Iterator[Database]:
    """One database for all the tests of this process, for an application with a global pool. `reset()` empties it."""
    with Database(run_of(pytestconfig).url) as database:
        yield database
