"""Seeded random conversations, answered alike by pgwisp and PostgreSQL."""

import random

import pytest

from harness import messages
from harness.messages import SYNC, bind, close, describe, execute, parse, query

SETUP = """
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TABLE t (id int PRIMARY KEY, small smallint, big bigint, price numeric(4, 1), code varchar(3), p positive);
INSERT INTO t SELECT n, n, n, n, n, n FROM generate_series(1, 5) n
"""

LITERALS = (
    *"0 1 2 3 -1 -0 -2 007 32768 2147483647 -2147483648 2147483649 -9223372036854775808 1.5 -.25 2. 1e3 1e-2".split(),
    *("'1'", "'2'", "' 3'", "''", "'a''b'", "'long'", "'--'", "'1.5'", "- 2", "+2", "NULL"),
)
SHAPES = (
    "SELECT id FROM t WHERE id = {} OR price < {} ORDER BY id",
    "SELECT id, {} FROM t WHERE small BETWEEN {} AND {} ORDER BY id",
    "SELECT id FROM t WHERE id IN ({}, {}) AND code <> {} ORDER BY id",
    "SELECT count(*) FROM t a JOIN t b ON a.id = {} WHERE EXISTS (SELECT FROM t WHERE big > {} AND id = b.id)",
    "SELECT id FROM t WHERE big - {} >= {}::int2 ORDER BY id",
    "SELECT * FROM (VALUES ({}), ({})) v",
    "UPDATE t SET small = {}, code = {} WHERE id = 1 RETURNING small, code",
    "UPDATE t SET big = id * {}, price = {} WHERE id = 2 RETURNING big, price",
    "UPDATE t SET p = {} WHERE id = 3 RETURNING p",
    "INSERT INTO t (id, price) VALUES ({}, {}) ON CONFLICT (id) DO UPDATE SET small = {} RETURNING *",
)


def literal_queries(chance):
    """Each shape comes often enough for most of its texts to meet a cached plan."""
    for _ in range(40):
        shape, literals = chance.choice(SHAPES), chance.choices(LITERALS, k=3)
        for _ in range(12):
            literals[chance.randrange(3)] = chance.choice(LITERALS)
            sql = shape.format(*literals)
            yield [query(sql)] if chance.random() < 0.7 else [parse(sql), bind(), describe(b"P"), execute(), SYNC]


STATEMENTS = (
    *("BEGIN", "BEGIN", "COMMIT", "ROLLBACK", "COMMIT AND CHAIN", "SAVEPOINT a", "RELEASE a", "ROLLBACK TO a", ""),
    *("SELECT id, big FROM t ORDER BY id", "UPDATE t SET big = big + 1", "SELECT 1 / (id - id) FROM t WHERE id = 1"),
    *("SET application_name = 'one'", "SET LOCAL application_name = 'two'", "RESET ALL", "SHOW application_name"),
    *("DECLARE p SCROLL CURSOR WITH HOLD FOR SELECT id, big FROM t ORDER BY id", "MOVE 2 p", "CLOSE p", "CLOSE ALL"),
    *("DEALLOCATE ALL", "DISCARD ALL", "SET TRANSACTION READ ONLY", "LOCK t"),
)


def protocol_rounds(chance):
    for _ in range(300):
        if chance.random() < 0.4:
            yield [query(";".join(chance.choices(STATEMENTS, k=chance.choice((1, 1, 2, 3)))))]
            continue
        sent = []
        for _ in range(chance.randint(1, 3)):
            sql, statement, portal = chance.choice(STATEMENTS), chance.choice(("", "", "s")), chance.choice(("", "q"))
            steps = [close(b"S", statement), parse(sql, statement), describe(b"S", statement)]
            steps += [close(b"P", portal), bind([], statement, portal), describe(b"P", portal)]
            sent += [*steps, execute(portal, chance.choice((0, 0, 2)))]
        yield [*sent, SYNC]


def comparable(reply):
    if reply.kind in b"EN":
        return reply.kind, messages.read_fields(reply.body)["C"]
    if reply.kind == b"T":
        return reply.kind, [(column.name, column.type) for column in messages.read_columns(reply.body)]
    return reply


def outcome(replies):
    """Leaves out what only leads up to an error, as the two servers compute constants at different steps."""
    is_failure = any(reply.kind == b"E" for reply in replies)
    return [comparable(reply) for reply in replies if not (is_failure and reply.kind in b"2T")]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("conversation", [literal_queries, protocol_rounds])
def test_replies_are_those_of_postgres(conversation, seed, connection, postgres):
    with postgres.connect() as reference:
        for side in (connection, reference):
            side.must(SETUP)
        for sent in conversation(random.Random(seed)):
            assert outcome(connection.exchange(*sent)) == outcome(reference.exchange(*sent)), sent
