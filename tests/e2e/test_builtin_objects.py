"""Whatever built-in pgwisp and PostgreSQL both have, they describe alike, OID and all."""

import struct

import pytest

from harness import messages

INT4PL = 177
# pgwisp numbers from here the helpers that PostgreSQL lacks.
FIRST_OWN_OID, LAST_OWN_OID = 7000, 9999
# The first column says which object a row is of.
DESCRIPTIONS = {
    "functions": "SELECT proname || '(' || proargtypes::text || ')', oid, prorettype, proleakproof FROM pg_proc",
    "operators": """SELECT concat_ws(' ', oprleft, oprname, oprright), oid, oprcode::oid, oprresult, oprcom, oprnegate,
                    oprcanmerge, oprcanhash FROM pg_operator""",
    "casts": "SELECT castsource || ' ' || casttarget, oid, castcontext FROM pg_cast",
    "classes": "SELECT opcmethod || opcname, oid, opcfamily, opcintype, opcdefault, opckeytype FROM pg_opclass",
    "aggregates": "SELECT aggfnoid::oid, aggkind, aggnumdirectargs, aggsortop FROM pg_aggregate",
    "types": """SELECT typname, oid, typinput::oid, typoutput::oid, typreceive::oid, typsend::oid, typmodin::oid,
                typmodout::oid, typbyval, typalign, typstorage FROM pg_type WHERE oid < 10000""",
}
EXTENSION_OPERATORS = """SELECT oid::regoperator::text, oprnegate::regoperator::text, oprcom::regoperator::text,
                         oprcanmerge, oprcanhash FROM pg_operator WHERE oprleft = 'citext'::regtype"""


def described(connection, query):
    return {row[0]: row[1:] for row in connection.must(query).rows}


def judged_differently(queries, connection, postgres):
    """The queries that one server refuses and the other runs."""

    def fails(each, query):
        return any(reply.kind == b"E" for reply in each.exchange(messages.query(query)))

    with postgres.connect() as reference:
        return [query for query in queries if fails(connection, query) != fails(reference, query)]


@pytest.mark.parametrize("kind", DESCRIPTIONS)
def test_built_ins_are_those_of_postgres(kind, connection, postgres):
    ours = described(connection, DESCRIPTIONS[kind])
    with postgres.connect() as reference:
        theirs = described(reference, DESCRIPTIONS[kind])
    helpers = {name: ours.pop(name) for name in ours.keys() - theirs.keys()}
    assert len(ours) > 100
    assert {name: (row, theirs[name]) for name, row in ours.items() if row != theirs[name]} == {}
    assert kind == "functions" or not helpers
    assert all(FIRST_OWN_OID <= int(row[0]) <= LAST_OWN_OID for row in helpers.values())


def test_the_operators_of_an_extension_are_linked_as_in_postgres(connection, postgres):
    with postgres.connect() as reference:
        for each in (connection, reference):
            each.must("CREATE EXTENSION citext")
        ours, theirs = (described(each, EXTENSION_OPERATORS) for each in (connection, reference))
    assert len(ours) > 20
    assert ours == {name: theirs[name] for name in ours}


def test_no_two_objects_that_are_found_by_oid_alone_share_one(connection):
    connection.must('CREATE EXTENSION citext; CREATE EXTENSION pgcrypto; CREATE EXTENSION "uuid-ossp"')
    tables = "proc operator type class collation namespace authid database extension".split()
    oids = " UNION ALL ".join(f"SELECT oid FROM pg_{table}" for table in tables)
    assert connection.must(f"SELECT oid FROM ({oids}) every GROUP BY oid HAVING count(*) > 1").rows == []


def test_types_sort_and_hash_as_in_postgres(connection, postgres):
    uses = [
        "SELECT x FROM one ORDER BY x",
        "SELECT x FROM one GROUP BY x",
        "WITH RECURSIVE r AS (SELECT x FROM one UNION SELECT x FROM r) SELECT * FROM r",
    ]
    types = connection.must("SELECT oid::regtype FROM pg_type WHERE typtype IN ('b', 'r') AND oid < 10000").rows
    assert len(types) > 100

    queries = [use.replace("one", f"(SELECT NULL::{name} AS x) one") for (name,) in types for use in uses]
    assert judged_differently(queries, connection, postgres) == []


def test_rows_are_compared_by_the_operators_of_btree_classes(connection, postgres):
    operators = connection.must(
        """SELECT oprleft::regtype, oprname, oprright::regtype FROM pg_operator JOIN pg_type t ON t.oid = oprleft
           WHERE oprname IN ('=', '<>', '<', '>=', '~~', '@>') AND typtype = 'b'"""
    ).rows
    assert len(operators) > 100
    queries = [f"SELECT (NULL::{a}, NULL::{a}) {symbol} (NULL::{b}, NULL::{b})" for a, symbol, b in operators]
    assert judged_differently(queries, connection, postgres) == []


def test_a_function_call_message_takes_the_oid_of_postgres(connection):
    arguments = struct.pack("!HhH", 1, 1, 2) + struct.pack("!iiii", 4, 40, 4, 2)
    replies = connection.exchange(messages.message(b"F", struct.pack("!I", INT4PL) + arguments + b"\0\1"))
    assert (replies[0].kind, replies[0].body) == (b"V", struct.pack("!ii", 4, 42))
