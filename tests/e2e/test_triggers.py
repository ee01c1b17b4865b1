"""Triggers in dumps, in psql, in forks, between sessions and on the wire."""

import re
import time

import pytest

SCHEMA = """
CREATE TABLE accounts (id int PRIMARY KEY, balance int NOT NULL, version int NOT NULL DEFAULT 0);
CREATE TABLE cards (account int REFERENCES accounts ON DELETE CASCADE);
CREATE TABLE audit (entry text);
CREATE VIEW rich AS SELECT id, balance / 100 AS hundreds FROM accounts;
CREATE FUNCTION count_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN NEW.version := OLD.version + TG_ARGV[0]::int; RETURN NEW; END $$;
CREATE FUNCTION note_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN INSERT INTO public.audit VALUES (concat_ws(' ', TG_NAME, OLD, NEW)); RETURN coalesce(NEW, OLD); END $$;
CREATE FUNCTION note_total() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN INSERT INTO public.audit SELECT 'added ' || sum(balance) FROM added; RETURN NULL; END $$;
CREATE TRIGGER versioned BEFORE UPDATE OF balance ON accounts FOR EACH ROW
  WHEN (OLD.* IS DISTINCT FROM NEW.*) EXECUTE FUNCTION count_version(1, 'it''s');
CREATE TRIGGER totalled AFTER INSERT ON accounts REFERENCING NEW TABLE AS added EXECUTE FUNCTION note_total();
CREATE CONSTRAINT TRIGGER closed AFTER DELETE ON cards FROM accounts INITIALLY DEFERRED
  FOR EACH ROW EXECUTE FUNCTION note_row();
CREATE TRIGGER "In place" INSTEAD OF UPDATE ON rich FOR EACH ROW EXECUTE FUNCTION note_row();
CREATE TRIGGER off AFTER UPDATE ON accounts FOR EACH ROW EXECUTE FUNCTION note_row();
CREATE TRIGGER replicated AFTER UPDATE ON accounts FOR EACH ROW EXECUTE FUNCTION note_row();
ALTER TABLE accounts DISABLE TRIGGER off, ENABLE REPLICA TRIGGER replicated;
COMMENT ON TRIGGER versioned ON accounts IS 'counts changes';
INSERT INTO accounts VALUES (1, 100), (2, 200);
INSERT INTO cards VALUES (1), (2);
"""
WORK = [
    "INSERT INTO accounts VALUES (3, 5), (4, 6)",
    "UPDATE accounts SET balance = 200",
    "UPDATE rich SET hundreds = 9 WHERE id = 2",
    "DELETE FROM accounts WHERE id = 1",
    "SELECT * FROM accounts ORDER BY id",
    "SELECT * FROM audit ORDER BY entry",
]


def dump(server, *options):
    text = server.run("pg_dump", *options).stdout.decode()
    return re.sub(r"^(-- Dumped from|\\restrict|\\unrestrict).*\n", "", text, flags=re.M)


def restore(server, script):
    server.run("psql", "-Xq", "-vON_ERROR_STOP=1", input=script.encode())


@pytest.mark.parametrize("direction", ["from postgres", "to postgres"])
def test_a_dump_restores_and_behaves_the_same(server, postgres, direction):
    source, target = (postgres, server) if direction == "from postgres" else (server, postgres)
    source.psql(SCHEMA)
    restore(target, dump(source))
    assert dump(target) == dump(source)
    assert target.psql(*WORK) == source.psql(*WORK)


def test_a_data_dump_can_switch_the_triggers_off(server, start_server):
    server.psql(SCHEMA)
    restored = start_server()
    restore(restored, dump(server, "--schema-only"))
    restore(restored, dump(server, "--data-only", "--disable-triggers"))
    assert restored.psql("SELECT * FROM audit") == "added 300\n"


def test_psql_describes_triggers_as_from_postgres(server, postgres):
    for each in (server, postgres):
        each.psql(SCHEMA, "CREATE TABLE loose (account int REFERENCES accounts)")
        each.psql("ALTER TABLE loose DISABLE TRIGGER ALL")
    for command in (r"\d accounts", r"\d cards", r"\d rich", r"\d loose", r"\dd"):
        ours, theirs = (re.sub(r"_\d+", "_N", each.psql(command, options="")) for each in (server, postgres))
        assert ours == theirs, command


def test_a_fork_has_its_own_triggers_and_functions(connect, connection):
    connection.must("CREATE DATABASE app")
    source = connect("app")
    source.must(SCHEMA)
    kept, dropped, replaced = connect("app~kept"), connect("app~dropped"), connect("app~replaced")
    dropped.must("DROP TRIGGER versioned ON accounts")
    replaced.must(
        "CREATE OR REPLACE FUNCTION count_version() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN NEW.version := -1; RETURN NEW; END'"
    )
    update = "UPDATE accounts SET balance = 0 WHERE id = 1 RETURNING version"
    assert [each.value(update) for each in (source, kept, dropped, replaced)] == ["1", "1", "0", "-1"]
    kept.must("INSERT INTO accounts VALUES (3, 7)")
    assert [each.value("SELECT count(*) FROM audit") for each in (source, kept)] == ["1", "2"]


def test_a_cached_plan_notices_a_new_trigger(connect):
    writer, other = connect(), connect()
    writer.must(SCHEMA + "PREPARE add (int) AS INSERT INTO cards VALUES ($1)")
    writer.must("EXECUTE add(1)")
    other.must("CREATE TRIGGER issued AFTER INSERT ON cards FOR EACH ROW EXECUTE FUNCTION note_row()")
    writer.must("EXECUTE add(2)")
    assert writer.must("SELECT * FROM audit WHERE entry LIKE 'issued%'").rows == [["issued (2)"]]


@pytest.mark.concurrent
@pytest.mark.parametrize("condition, seen", [("true", [["early (1,101,1) (1,111,1)"]]), ("balance = 100", [])])
def test_a_before_trigger_waits_for_the_row_and_sees_its_newest_version(connect, condition, seen):
    first, second, watcher = connect(), connect(), connect()
    first.must(SCHEMA)
    first.must("CREATE TRIGGER early BEFORE UPDATE ON accounts FOR EACH ROW EXECUTE FUNCTION note_row()")
    first.must("BEGIN; UPDATE accounts SET balance = balance + 1 WHERE id = 1; DELETE FROM audit")
    second.start(f"UPDATE accounts SET balance = balance + 10 WHERE id = 1 AND {condition}")
    deadline = time.monotonic() + 30
    while watcher.value(f"SELECT pg_blocking_pids({second.pid}) = '{{}}'") == "t":
        assert time.monotonic() < deadline
    first.must("COMMIT")
    assert second.finish().tags == [f"UPDATE {len(seen)}"]
    assert watcher.must("SELECT * FROM audit").rows == seen


def test_no_returned_row_comes_before_the_error_of_its_statement(connection):
    connection.must(SCHEMA)
    outcome = connection.query("INSERT INTO cards VALUES (1), (99) RETURNING *")
    assert (outcome.sqlstate, outcome.rows) == ("23503", [])


def test_queued_events_count_against_the_memory_budget(start_server):
    with start_server("--max-memory", "32MB").connect() as connection:
        connection.must("CREATE TABLE t (id int)")
        connection.must("CREATE FUNCTION pass() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'")
        insert = "INSERT INTO t SELECT generate_series(1, 50000)"
        connection.must(f"{insert}; TRUNCATE t")
        for number in range(20):
            connection.must(f"CREATE TRIGGER t{number} AFTER INSERT ON t FOR EACH ROW EXECUTE FUNCTION pass()")
        assert connection.query(insert).sqlstate == "53200"
        assert connection.must("INSERT INTO t VALUES (1)").tags == ["INSERT 0 1"]
