"""The wheel: its command, and its plugin with xdist, SQLAlchemy and pytest-django."""

import pytest
from example_project import DIST, MACHINE, ROOT, VERSION, Project


@pytest.fixture(scope="module")
def project(scratch):
    project = Project("python", scratch)
    project.run("/usr/bin/python3", "-m", "venv", scratch / "venv")
    project.put_first_on_path(scratch / "venv/bin")
    [wheel] = DIST.glob(f"pgwisp-{VERSION}-*{MACHINE}.whl")
    project.run("pip", "install", "-r", "requirements.txt", "-r", ROOT / "examples/django/requirements.txt", wheel)
    return project


def test_the_command(project):
    assert project.run("pgwisp", "run", "--", "psql", "-XAtc", "SELECT 1") == "1\n"


def test_the_example(project, add):
    assert "10 passed" in project.run("pytest", "-n", "2")


def test_the_django_example(project, scratch):
    django = Project("django", scratch)
    django.variables = project.variables
    for _ in ("migrating", "from the cache"):
        assert "9 passed" in django.run("pytest", "-n", "2")
    assert "9 passed" in django.run("pytest", "--nomigrations", "-o", "pgwisp_inputs=")
    django.assert_no_server_is_left()


def test_the_url_needs_no_configuration(project, add):
    add("bare/pytest.ini", "[pytest]")
    add("bare/test_bare.py", """
import psycopg, pytest
@pytest.mark.parametrize("_", range(3))
def test(pgwisp_url, _):
    with psycopg.connect(pgwisp_url) as connection:
        connection.execute("CREATE TABLE mine ()")
""")
    assert "3 passed" in project.run("pytest", "bare")


def test_migrations_run_again_only_when_an_input_changes_or_they_failed(project, add):
    add("cached/pytest.ini", "[pytest]\npgwisp_inputs = schema")
    add("cached/conftest.py", """
import psycopg
def pytest_pgwisp_migrate(url):
    print("MIGRATING")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE first ()")
        connection.execute(open("cached/schema/1.txt").read())
""")
    add("cached/test_cached.py", """
import psycopg
def test(pgwisp_url):
    with psycopg.connect(pgwisp_url) as connection:
        connection.execute("TABLE second")
""")
    add("cached/schema/1.txt", "CREATE TABLE second ()")
    assert [project.run("pytest", "-s", "cached").count("MIGRATING") for _ in range(2)] == [1, 0]
    add("cached/schema/1.txt", "CREATE TABLE first ()")
    for options in ([], ["-n", "2"]):
        assert "already exists" in project.run("pytest", "cached", *options, status=1)


def test_a_failure_says_how_to_look_at_its_data_and_what_was_not_supported(project, add):
    add("test_failing.py", """
import coupons
def test(engine):
    coupons.issue(engine, "KEPT")
    engine.connect().exec_driver_sql("SELECT pg_ls_dir('.')")
""")
    output = project.run("pytest", "-n", "2", "test_failing.py", status=1)
    assert "failed with 0A000" in output
    assert project.look(output, "SELECT code FROM coupon") == "KEPT"


def test_the_other_controls(project, add):
    add("test_controls.py", """
import threading, time, psycopg, pgwisp, pytest
def test(pgwisp_db):
    time.sleep(1.5)  # past the forks' time to live
    with psycopg.connect(pgwisp_db.url, autocommit=True) as connection:
        def value(sql):
            return connection.execute(sql).fetchone()[0]
        drawn = [(pgwisp_db.seed(7), value("SELECT gen_random_uuid()")) for _ in range(2)]
        assert drawn[0] == drawn[1]
        pgwisp_db.pause(r"insert\\s.*'HELD'")
        held = threading.Thread(target=connection.execute, args=["INSERT INTO coupon VALUES ('HELD')"])
        held.start()
        pgwisp_db.await_pause()
        assert held.is_alive()
        pgwisp_db.resume()
        held.join()
        assert value("SELECT count(*) FROM coupon") == 1
        pgwisp_db.reset()
        assert value("SELECT count(*) FROM coupon") == 0
    with pytest.raises(pgwisp.Error):
        pgwisp_db.set_clock("'); SELECT ('")
""")
    assert "1 passed" in project.run("pytest", "test_controls.py")


def test_a_killed_run_leaves_no_server(project, add):
    add("test_killed.py", "import os\ndef test(pgwisp_url):\n    os.kill(os.getpid(), 9)")
    project.run("pytest", "test_killed.py", status=-9)
