"""Long batches of look-ups, whose rows the server fetches ahead, are answered as if it did not."""

import struct

import pytest

from harness import messages

SCHEMA = """
    CREATE TABLE t AS SELECT i AS id, 'key ' || i AS name, 0 AS hits FROM generate_series(1, 20000) i;
    CREATE UNIQUE INDEX by_id ON t (id);
    CREATE INDEX ON t (name)
"""
STATEMENTS = {
    "id": "SELECT name, hits FROM t WHERE id = $1",
    "name": "SELECT id, $1::text FROM t WHERE name = $2",
    "hit": "UPDATE t SET hits = hits + 1 WHERE id = $1",
    "unindex": "DROP INDEX by_id",
    "empty": "TRUNCATE t",
    "forget": "DEALLOCATE id",
}


def run(statement, *values, formats=()):
    return messages.bind(statement=statement, values=list(values), formats=formats) + messages.execute()


LOOK_UPS = [
    message
    for id in range(-500, 21000, 997)
    for message in (run("id", b"%d" % id), run("hit", b"%d" % id), run("name", None, b"key %d" % id))
]
ODDITIES = {
    "none": b"",
    "null": run("id", None),
    "binary": run("id", struct.pack("!i", 7), formats=[1]),
    "not a number": run("id", b"seven"),
    "short binary": run("id", b"\1", formats=[1]),
    "bad encoding": run("name", None, b"\xff"),
    "too few values": run("name", b"one"),
    "unknown statement": run("missing", b"1"),
    "cut short": messages.message(b"B", b"\0id\0\0"),
    "index dropped": run("unindex") + messages.SYNC,
    "table emptied": run("empty") + messages.SYNC,
    "statement dropped": run("forget"),
}


def replies(server, oddity):
    with server.connect() as session:
        session.must(SCHEMA)
        session.exchange(*(messages.parse(sql, name=name) for name, sql in STATEMENTS.items()), messages.SYNC)
        received = session.exchange(*LOOK_UPS, oddity, *LOOK_UPS, messages.SYNC)
        if oddity.endswith(messages.SYNC):
            received += session.exchange()
        return [(kind, messages.read_fields(body)["C"] if kind == b"E" else body) for kind, body in received]


@pytest.mark.parametrize("oddity", ODDITIES.values(), ids=ODDITIES.keys())
def test_a_batch_is_answered_as_by_postgres(server, postgres, oddity):
    assert replies(server, oddity) == replies(postgres, oddity)
