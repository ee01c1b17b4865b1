"""Cloning databases, and the forks that connecting to `source~name` makes."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg2
import pytest

from harness.connection import ServerError
from pools import Pool, eventually


def database_names(connection):
    return {name for [name] in connection.must("SELECT datname FROM pg_database").rows}


def refusal(server, database, **settings):
    with pytest.raises(ServerError) as raised:
        server.connect(database, **settings)
    return raised.value.sqlstate


@pytest.fixture
def app(connect, connection):
    connection.must("CREATE DATABASE app")
    app = connect("app")
    app.must("CREATE TABLE t (id serial PRIMARY KEY, v int); INSERT INTO t (v) VALUES (10), (20)")
    return app


def test_connections_with_one_name_share_one_fork(app, connect):
    first, second, other = connect("app~one"), connect("app~one"), connect("app~two")
    assert first.value("INSERT INTO t (v) VALUES (30) RETURNING id") == "3"
    assert other.value("INSERT INTO t (v) VALUES (40) RETURNING id") == "3"
    assert [each.value("SELECT sum(v) FROM t") for each in (app, second, other)] == ["30", "60", "70"]
    assert second.value("SELECT current_database()") == "app~one"


def test_a_fork_of_a_fork_starts_from_its_own_source(app, connect):
    connect("app~one").must("ALTER TABLE t ADD COLUMN w int DEFAULT 1")
    assert connect("app~one~deeper").value("SELECT sum(w) FROM t") == "2"
    assert connect("app~new~deeper").query("SELECT w FROM t").sqlstate == "42703"


def test_a_clone_leaves_out_temporary_tables(app, connect):
    app.must("CREATE TEMP TABLE scratch (id serial PRIMARY KEY)")
    assert connect("app~one").value("SELECT count(*) FROM pg_class WHERE relname LIKE 'scratch%'") == "0"
    assert app.value("INSERT INTO scratch DEFAULT VALUES RETURNING id") == "1"


def test_bad_fork_names_are_refused(app, server):
    assert refusal(server, "missing~one") == "3D000"
    assert refusal(server, "app~") == "3D000"
    assert refusal(server, "app~" + "x" * 60) == "42622"
    assert refusal(server, "template0~one") == "55000"


def test_a_fork_needs_the_right_to_connect_to_its_source(app, connect, server):
    app.must("CREATE USER guest")
    connect("app~early", user="guest")
    app.must("REVOKE CONNECT ON DATABASE app FROM PUBLIC")
    assert refusal(server, "app~early", user="guest") == "42501"
    assert refusal(server, "app~late", user="guest") == "42501"
    assert "app~late" not in database_names(app)


def test_a_fork_expires_only_while_it_is_unused(start_server):
    server = start_server("--fork-ttl", "1")
    with server.connect() as watcher, server.connect("postgres~held"):
        server.connect("postgres~left").close()
        eventually(lambda: "postgres~left" not in database_names(watcher))
        assert "postgres~held" in database_names(watcher)


def test_a_name_that_comes_back_after_its_fork_expired_gets_a_warning(start_server, capfd):
    server = start_server("--fork-ttl", "100ms")
    pool = Pool(server, "postgres~idle")
    pool.rows("CREATE TABLE t ()")
    assert capfd.readouterr().err == ""  # where libpq prints the warnings of a login
    pool.engine.dispose()
    with server.connect() as watcher:
        eventually(lambda: "postgres~idle" not in database_names(watcher))
    with pool.cursor(), pool.cursor():
        warning, hint = capfd.readouterr().err.splitlines()
    assert 'WARNING:  fork "postgres~idle" had expired' in warning and "--fork-ttl" in hint
    assert server.log().count('fork "postgres~idle" had expired') == 1


def test_a_fork_name_in_a_start_up_option_gets_a_warning(server, open_pool, capfd):
    def notices(database, query):
        psycopg2.connect(open_pool(database).url + query).close()
        return capfd.readouterr().err.splitlines()

    assert notices("postgres", "?application_name=shop") == notices("postgres~one", "?application_name=a~one") == []
    warning, _ = notices("postgres", "?application_name=shop~one")
    assert '"application_name" has a "~" in it, but database "postgres" is not a fork' in warning
    assert server.log().count('has a "~"') == 1


@pytest.mark.concurrent
@pytest.mark.parametrize("end", ["COMMIT", "ROLLBACK"])
def test_a_fork_has_nothing_of_open_transactions(app, connect, open_pool, end):
    app.must("ALTER TABLE t ADD span int4range DEFAULT '[1,2)', ADD tags int[] DEFAULT '{1}'; CREATE TABLE doomed ()")
    app.must("CREATE INDEX ON t USING gist (span); CREATE INDEX ON t USING gin (tags); CREATE INDEX ON t ((v + 1))")
    reader, changer = connect("app"), connect("app")
    reader.must("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
    app.must("UPDATE t SET v = v + 1")
    app.must("BEGIN; UPDATE t SET v = 0 WHERE id = 1; DELETE FROM t; INSERT INTO t SELECT generate_series(3, 500)")
    changer.must("BEGIN; DROP TABLE doomed; CREATE TABLE fresh (id serial PRIMARY KEY)")
    app.must("CREATE INDEX pending ON t (v)")
    fork = open_pool("app~one")
    for session in (app, changer, reader):
        session.must(end)

    fork.rows("SELECT FROM doomed; CREATE TABLE fresh (); CREATE INDEX pending ON t (v)")
    for condition in ("true", "id > 0", "span && '[1,5)'", "tags @> '{1}'", "v + 1 > 0"):
        rows = fork.rows(f"SET LOCAL enable_seqscan = off; SELECT id, v FROM t WHERE {condition} ORDER BY id")
        assert rows == [(1, 11), (2, 21)]
    fork.rows("UPDATE t SET v = 1; INSERT INTO t VALUES (3, 1)")
    assert fork.value("SELECT sum(v) FROM t") == 3
    assert app.value("SELECT count(*) FROM t") == ("498" if end == "COMMIT" else "2")


def test_a_fork_has_the_latest_counters_of_an_origin_that_committed_nothing(app, connect):
    for drawn in (3, 4):
        assert app.value("SELECT nextval('t_id_seq')") == str(drawn)
        assert connect(f"app~{drawn}").value("SELECT nextval('t_id_seq')") == str(drawn + 1)


@pytest.mark.concurrent
def test_forks_amid_commits_are_whole(app, server):
    app.must("CREATE TABLE u AS SELECT 0 AS v; CREATE TABLE bulk AS SELECT 0 AS v FROM generate_series(1, 9000)")
    done = threading.Event()
    changes = [
        "UPDATE t SET v = v + 1; UPDATE u SET v = v - 2",
        "DROP TABLE IF EXISTS w; CREATE TABLE w (v int PRIMARY KEY); INSERT INTO w VALUES (0)",
        "UPDATE bulk SET v = v + 1",
    ]
    app.must(changes[1])

    def repeat(change):
        with server.connect("app") as writer:
            while not done.is_set():
                writer.must(change)

    with ThreadPoolExecutor() as threads:
        writers = [threads.submit(repeat, change) for change in changes]
        try:
            for number in range(40):
                with server.connect(f"app~{number}") as fork:
                    assert fork.value("SELECT sum(v) FROM (SELECT v FROM t UNION ALL TABLE u) every") == "30"
                    assert fork.value("SELECT count(*) FROM w WHERE v = 0") == "1"
                    assert fork.must("SELECT count(*) FROM bulk GROUP BY v").rows == [["9000"]]
        finally:
            done.set()
        for writer in writers:
            writer.result()


@pytest.mark.concurrent
def test_a_clone_waits_for_open_transactions_and_then_gives_up(app, connect, connection):
    app.must("BEGIN; INSERT INTO t (v) VALUES (30)")
    assert connection.query("CREATE DATABASE copy TEMPLATE app").sqlstate == "55006"
    connection.start("CREATE DATABASE copy TEMPLATE app")
    app.must("COMMIT")
    assert not connection.finish().error
    assert connect("copy").value("SELECT sum(v) FROM t") == "60"


@pytest.mark.concurrent
def test_racing_connections_make_one_fork(app, server):
    def insert(_):
        with server.connect("app~raced") as racer:
            return racer.value("INSERT INTO t (v) VALUES (0) RETURNING id")

    with ThreadPoolExecutor(8) as pool:
        assert sorted(map(int, pool.map(insert, range(8)))) == list(range(3, 11))


@pytest.mark.concurrent
def test_force_ends_the_connections_of_a_dropped_database(app, connection):
    app.start("SELECT pg_sleep(600)")
    connection.must("DROP DATABASE app WITH (FORCE)")
    assert app.finish().sqlstate == "57P01"
    assert "app" not in database_names(connection)


def test_a_template_cannot_be_dropped(connection):
    connection.must("CREATE DATABASE snapshot")
    connection.must("ALTER DATABASE snapshot IS_TEMPLATE true")
    assert connection.query("DROP DATABASE snapshot").sqlstate == "42809"
    updated = connection.must("UPDATE pg_database SET datistemplate = false WHERE datname = 'snapshot'")
    assert updated.tags == ["UPDATE 1"]
    connection.must("DROP DATABASE snapshot")


def change_at_random(chance, session, rows):
    """Makes one change in the database, and returns its model's rows afterwards."""
    low = chance.randrange(3000)
    keys = range(low, low + chance.choice([1, 20, 700]))
    between = f"BETWEEN {keys[0]} AND {keys[-1]}"
    value = chance.randrange(1000)
    sql, after = chance.choices(
        [
            (
                f"INSERT INTO t SELECT k, {value} FROM generate_series({keys[0]}, {keys[-1]}) k ON CONFLICT DO NOTHING",
                dict.fromkeys(keys, value) | rows,
            ),
            (f"UPDATE t SET v = {value} WHERE k {between}", {k: value if k in keys else v for k, v in rows.items()}),
            (f"DELETE FROM t WHERE k {between}", {k: v for k, v in rows.items() if k not in keys}),
            ("BEGIN; DELETE FROM t; ROLLBACK", rows),
            ("ALTER TABLE t ALTER v TYPE int USING v + 1", {k: v + 1 for k, v in rows.items()}),
            ("VACUUM", rows),
            ("TRUNCATE t", {}),
        ],
        weights=[10, 8, 5, 2, 1, 2, 1],
    )[0]
    session.must(sql)
    return after


@pytest.mark.parametrize("seed", [1, 2])
def test_no_change_leaks_between_forks(seed, connect, connection):
    chance = random.Random(seed)
    connection.must("CREATE DATABASE root")
    sessions, models = {"root": connect("root")}, {"root": dict.fromkeys(range(1500), 0)}
    sessions["root"].must("CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t SELECT generate_series(0, 1499), 0")

    def check(name):
        for query in ("SELECT k, v FROM t", "SELECT k, v FROM t WHERE k >= 0 ORDER BY k"):
            assert sorted((int(k), int(v)) for k, v in sessions[name].must(query).rows) == sorted(models[name].items())

    for step in range(150):
        name, action = chance.choice(sorted(sessions)), chance.random()
        if action < 0.15 and len(name) < 50:
            fork = f"{name}~{step}"
            sessions[fork], models[fork] = connect(fork), models[name]
        elif action < 0.23 and len(sessions) > 1:
            check(name)
            sessions.pop(name).close()
            connection.must(f'DROP DATABASE "{name}"')
        else:
            models[name] = change_at_random(chance, sessions[name], models[name])
        if step % 5 == 0:
            check(chance.choice(sorted(sessions)))
    for name in sessions:
        check(name)
