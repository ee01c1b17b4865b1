"""Each application prints the same on pgwisp as on PostgreSQL, and leaves the same database behind."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness.servers import LOCALE, Pgwisp, Postgres

HERE = Path(__file__).resolve().parent
DATABASE = "application"
PYTHON = ["/usr/bin/python3", "-B"]
JAVA = ["/usr/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
APPLICATIONS = {
    "django": [*PYTHON, HERE / "django_library/main.py"],
    "sqlalchemy": [*PYTHON, HERE / "sqlalchemy_shop/main.py"],
    "activerecord": ["/usr/bin/ruby", HERE / "activerecord_blog/main.rb"],
    "jdbc": [*JAVA, "-cp", "/usr/share/java/postgresql.jar:{classes}", "Main"],
    "node-postgres": ["node", HERE / "node/pg_queue/main.js"],
    "knex": ["node", HERE / "node/knex_rentals/main.js"],
    "typeorm": ["node", HERE / "node/typeorm_tracker/main.js"],
}
VERSION_OR_RANDOM_KEY = re.compile(r"^(-- Dumped |\\(un)?restrict ).*", re.M)


@pytest.fixture(scope="session")
def running_postgres():
    with Postgres("shared_buffers=32MB", "autovacuum=off") as running:
        yield running


def command_of(application, scratch):
    if application == "jdbc":
        subprocess.run(["/usr/bin/javac", "-encoding", "UTF-8", "-cp", "/usr/share/java/postgresql.jar", "-d", scratch,
                        *HERE.glob("jdbc_bank/*.java")], check=True)
        return [part.format(classes=scratch) for part in APPLICATIONS[application]]
    return APPLICATIONS[application]


def outcome(server, command):
    """What the application prints, and a dump of the schema that it leaves."""
    server.psql(f"CREATE DATABASE {DATABASE}")
    environment = {**server.environment(DATABASE), "TZ": "UTC", "PYTHONHASHSEED": "0"}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, f"on {server.name}:\n{done.stdout[-2000:]}\n{done.stderr[-6000:]}"
    dump = server.run("pg_dump", "--schema-only", DATABASE).stdout.decode()
    return done.stdout.splitlines(), VERSION_OR_RANDOM_KEY.sub("", dump).splitlines()


@pytest.mark.parametrize("application", APPLICATIONS)
def test_an_application_sees_no_difference(application, running_postgres, tmp_path):
    command = command_of(application, tmp_path)
    running_postgres.reset()
    with Pgwisp("--locale", LOCALE) as server, ThreadPoolExecutor() as threads:
        reference = threads.submit(outcome, running_postgres, command)
        printed, dump = outcome(server, command)
        expected_printed, expected_dump = reference.result()
    assert expected_printed[-1] == "finished"
    assert printed == expected_printed
    assert any(line.startswith("CREATE TABLE") for line in expected_dump)
    assert dump == expected_dump
