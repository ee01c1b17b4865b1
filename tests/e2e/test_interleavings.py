"""Random interleavings of two transactions block, fail and answer just where they do in PostgreSQL."""

import contextlib
import os
import random
import select

import pytest

pytestmark = pytest.mark.concurrent

SCENARIOS = int(os.environ.get("PGWISP_SCENARIOS", "40"))
SCHEMA = """
    CREATE TABLE parents (id int PRIMARY KEY, value int);
    CREATE TABLE children (id int PRIMARY KEY, parent int REFERENCES parents {})
"""
RESET = """
    TRUNCATE parents, children;
    INSERT INTO parents VALUES (1, 0), (2, 0);
    INSERT INTO children VALUES (1, 1)
"""
STATEMENTS = [
    "SELECT * FROM parents ORDER BY id",
    "SELECT * FROM parents WHERE id = {a} FOR {strength}",
    "SELECT * FROM parents WHERE id = {a} AND value = 0 FOR {strength} NOWAIT",
    "SELECT * FROM parents ORDER BY id LIMIT 1 FOR {strength} SKIP LOCKED",
    "UPDATE parents SET value = value + 1 WHERE id = {a} RETURNING *",
    "UPDATE parents SET value = value + 10 WHERE id = {a} AND value = 0 RETURNING *",
    "UPDATE parents SET id = {b} WHERE id = {a}",
    "DELETE FROM parents WHERE id = {a} RETURNING *",
    "INSERT INTO parents VALUES ({b}, 5)",
    "INSERT INTO parents VALUES ({b}, 5) ON CONFLICT DO NOTHING",
    "INSERT INTO parents VALUES ({b}, 5) ON CONFLICT (id) DO UPDATE SET value = parents.value + 100 RETURNING *",
    "INSERT INTO children VALUES ({b}, {a})",
    "UPDATE children SET parent = {b} WHERE id = 1",
    "DELETE FROM children WHERE id = {a}",
    "SAVEPOINT s",
    "ROLLBACK TO s",
]
STRENGTHS = ["KEY SHARE", "SHARE", "NO KEY UPDATE", "UPDATE"]


class Stage:
    """Two sessions on one server, and a third that watches them."""

    def __init__(self, stack, server, actions):
        self.watcher, *self.sessions = (stack.enter_context(server.connect()) for _ in range(3))
        self.watcher.must(SCHEMA.format(actions))
        self.waiting = None

    def settle(self, index):
        session = self.sessions[index]
        while not select.select([session.socket], [], [], 0.001)[0]:
            if self.watcher.value(f"SELECT cardinality(pg_blocking_pids({session.pid}))") != "0":
                if self.waiting in (None, index):
                    self.waiting = index
                    return "waits"
        self.waiting = None if self.waiting == index else self.waiting
        outcome = session.finish()
        return (outcome.sqlstate, outcome.error["M"]) if outcome.error else (outcome.tags, outcome.rows)

    def step(self, index, statement):
        other = self.waiting
        # The second to wait is the one who finds a deadlock. In a failed transaction this fails, and nothing waits.
        self.sessions[index].query(f"SET deadlock_timeout = '{'1h' if other is None else '1ms'}'")
        self.sessions[index].start(statement)
        return self.settle(index), None if other is None else self.settle(other)


def script(generator):
    def statement():
        values = {"a": generator.choice([1, 1, 2]), "b": generator.randint(1, 3)}
        return generator.choice(STATEMENTS).format(strength=generator.choice(STRENGTHS), **values)

    level = generator.choice(["READ COMMITTED", "REPEATABLE READ"])
    body = [statement() for _ in range(generator.randint(1, 4))]
    return [f"BEGIN ISOLATION LEVEL {level}; SAVEPOINT s", *body, generator.choice(["COMMIT", "COMMIT", "ROLLBACK"])]


@pytest.mark.parametrize("actions", ["", "ON DELETE CASCADE ON UPDATE CASCADE", "DEFERRABLE INITIALLY DEFERRED"])
def test_interleavings_agree_with_postgresql(server, postgres, actions):
    generator = random.Random(actions)
    with contextlib.ExitStack() as stack:
        ours, theirs = Stage(stack, server, actions), Stage(stack, postgres, actions)
        for _ in range(SCENARIOS):
            scripts, history = [script(generator), script(generator)], []
            ours.watcher.must(RESET)
            theirs.watcher.must(RESET)
            while ready := [index for index in (0, 1) if scripts[index] and index != theirs.waiting]:
                index = generator.choice(ready)
                history.append((index, scripts[index].pop(0)))
                assert ours.step(*history[-1]) == theirs.step(*history[-1]), history
            contents = "SELECT * FROM parents UNION ALL SELECT -id, parent FROM children ORDER BY 1"
            assert ours.watcher.must(contents).rows == theirs.watcher.must(contents).rows, history
