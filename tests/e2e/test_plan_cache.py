"""Plans that forks and sessions share give each its own answers, and yield their memory."""

import pytest


@pytest.fixture
def server(start_server):
    """With one thread, every session has the same cache."""
    return start_server("--threads", "1")


def test_a_shared_plan_knows_which_database_it_runs_in(connect, connection):
    connection.must("CREATE TABLE t (id serial); CREATE FUNCTION here() RETURNS name RETURN current_database()")
    forks = {name: connect(name) for name in ("postgres~a", "postgres~b")}
    for name, fork in forks.items():
        assert fork.value("SELECT current_database() || current_catalog || here()") == name * 3
        assert fork.value("INSERT INTO t DEFAULT VALUES RETURNING id") == "1"
    for text in ('TABLE "postgres~a".public.t', """SELECT '"postgres~a".public.t'::regclass"""):
        forks["postgres~a"].must(text)
        assert forks["postgres~b"].query(text).sqlstate == "0A000"


def test_clones_with_other_owners_have_other_privileges(connect, connection):
    connection.must("CREATE ROLE ann; CREATE TABLE t (); GRANT SELECT ON t TO pg_database_owner")
    connection.must("CREATE DATABASE hers TEMPLATE postgres OWNER ann")
    hers = connect("hers")
    for session in (hers, connection):
        session.must("SET ROLE ann")
    hers.must("TABLE t")
    assert connection.query("TABLE t").sqlstate == "42501"


def test_clones_with_other_collations_sort_otherwise(connect, connection):
    connection.must("CREATE DATABASE bytes TEMPLATE template0 LOCALE 'C'")
    connection.must("CREATE DATABASE words TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en' LOCALE 'C'")
    assert [connect(name).value("SELECT 'a' < 'B'") for name in ("bytes", "words")] == ["f", "t"]


def test_temporary_objects_are_each_session_s_own(connect, connection):
    connection.must("CREATE TABLE t AS SELECT 'shared' AS whose; CREATE DOMAIN d AS int")
    connection.must("CREATE FUNCTION whose() RETURNS text LANGUAGE sql AS 'SELECT whose FROM t'")
    sessions = {"shared": connection, "one": connect(), "two": connect()}
    assert connection.value("SELECT 1.5::d") == "2"
    for name in ("one", "two"):
        sessions[name].must(f"CREATE TEMP TABLE t AS SELECT '{name}' AS whose; CREATE DOMAIN pg_temp.d AS numeric")
        sessions[name].must(f"CREATE FUNCTION pg_temp.f() RETURNS text RETURN '{name}'")
        assert sessions[name].value("SELECT 1.5::d") == "1.5"
    for name, session in [*sessions.items()] * 2:
        assert session.value("TABLE t") == session.value("SELECT whose()") == name
        if name != "shared":
            assert session.value("TABLE pg_temp.t") == session.value("SELECT pg_temp.f()") == name
    assert connection.query("TABLE pg_temp.t").sqlstate == "42P01"


def test_a_plan_follows_a_temporary_object_that_a_lasting_one_uses(connection):
    connection.must("CREATE TYPE pg_temp.pair AS (a int); CREATE TABLE u (p pair); INSERT INTO u VALUES (ROW(1))")
    assert connection.value("SELECT to_json(r) FROM (SELECT (p).* FROM u) r") == '{"a":1}'
    connection.must("ALTER TYPE pair RENAME ATTRIBUTE a TO b")
    assert connection.value("SELECT to_json(r) FROM (SELECT (p).* FROM u) r") == '{"b":1}'


def batches_that_fit(connection):
    connection.must("CREATE TABLE filler (a text)")
    batches = 0
    while not connection.query("INSERT INTO filler SELECT repeat('x', 1000) FROM generate_series(1, 100)").sqlstate:
        batches += 1
    return batches


def test_cached_plans_leave_their_room_to_rows(start_server):
    counts = []
    for plans in (0, 100):
        server = start_server("--max-memory", "32MB", "--threads", "4")
        for _ in range(4):
            with server.connect() as session:
                for number in range(plans):
                    session.must(f"SELECT repeat('x', 100000) AS c{number} WHERE random() > 2")
        with server.connect() as session:
            counts.append(batches_that_fit(session))
    assert counts[1] > 0.9 * counts[0]


def test_dropped_databases_leave_nothing_behind(start_server):
    server = start_server("--max-memory", "32MB")
    with server.connect() as administrator:
        for _ in range(40):
            administrator.must("CREATE DATABASE work")
            with server.connect("work") as session:
                session.must("CREATE TABLE t (a text); DO $$BEGIN EXECUTE format('COMMENT ON TABLE t IS %L',"
                             " repeat('x', 1000000)); END$$")
                session.must("TABLE t")
            administrator.must("DROP DATABASE work WITH (FORCE)")
        assert batches_that_fit(administrator) > 150
