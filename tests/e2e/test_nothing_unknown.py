"""Whatever PostgreSQL 15 has either works, or raises 0A000 in words that a user understands."""

import re
from pathlib import Path

import pytest

from harness import messages

STATEMENTS = (Path(__file__).parent / "every_statement.txt").read_text()
INTERNAL_WORDS = re.compile(r"[a-z]Stmt|node kind|at byte")
SETUP = """
    CREATE TYPE mood AS ENUM ('sad');
    CREATE TABLE one (value int)"""
# A NULL of the type, or of one that a pseudo-type stands for.
VALUE_FUNCTION = """
    CREATE FUNCTION value(type regtype) RETURNS text RETURN 'NULL::' || CASE
      WHEN type::text ~ '^any.*multirange' THEN 'int4multirange'
      WHEN type::text ~ '^any.*range' THEN 'int4range'
      WHEN type::text ~ '^any(compatible)?array' THEN 'int[]'
      WHEN type::text = 'anyenum' THEN 'mood'
      WHEN type::text ~ '^"?any' THEN 'int'
      WHEN type::text = 'record' THEN 'one'
      ELSE (SELECT format('%s.%I', typnamespace::regnamespace, typname) FROM pg_type WHERE oid = type) END"""
# Each makes a statement for every object of its kind.
USES = {
    "types": """SELECT format('SELECT NULL::pg_catalog.%I', typname) FROM pg_type
                WHERE typnamespace = 'pg_catalog'::regnamespace""",
    "functions": """
        SELECT format('SELECT %s.%I(%s) %s', pronamespace::regnamespace, proname,
                      array_to_string(arguments[:coalesce(direct, pronargs)], ', '),
                      CASE WHEN direct IS NOT NULL THEN format('WITHIN GROUP (ORDER BY %s)', arguments[pronargs])
                           WHEN prokind = 'w' THEN 'OVER ()' END)
        FROM pg_proc,
             LATERAL (SELECT ARRAY(SELECT value(type) FROM unnest(proargtypes) type)) given(arguments),
             LATERAL (SELECT max(aggnumdirectargs) FROM pg_aggregate WHERE aggfnoid = oid AND aggkind <> 'n') a(direct)
        WHERE oid < 16384 AND 'internal'::regtype <> ALL (proargtypes)""",
    "operators": """SELECT concat_ws(' ', 'SELECT', value(nullif(oprleft, 0)), oprname, value(oprright))
                    FROM pg_operator""",
    "casts": "SELECT 'SELECT (' || value(castsource) || ')' || substr(value(casttarget), 5) FROM pg_cast",
    "relations": """SELECT format('SELECT %s FROM %s.%I', string_agg(quote_ident(attname), ', '),
                                  relnamespace::regnamespace, relname)
                    FROM pg_class JOIN pg_attribute ON attrelid = oid
                    WHERE relkind IN ('r', 'v') AND attnum > 0 GROUP BY relnamespace, relname""",
}


def is_clear_refusal(error):
    return error["C"] == "0A000" and not INTERNAL_WORDS.search(error["M"])


def parse_error(connection, statement):
    """The statement is only parsed, so no function is called."""
    replies = connection.exchange(messages.parse(statement) + messages.SYNC)
    return next((messages.read_fields(reply.body) for reply in replies if reply.kind == b"E"), None)


@pytest.mark.parametrize("kind", USES)
def test_objects_are_known(kind, connection, postgres):
    connection.must(SETUP)
    with postgres.connect() as reference:
        reference.must(f"{SETUP}; {VALUE_FUNCTION}")
        statements = [row[0] for row in reference.must(USES[kind]).rows if not parse_error(reference, row[0])]
    assert len(statements) > 150
    errors = {statement: parse_error(connection, statement) for statement in statements}
    assert {sql: error["M"] for sql, error in errors.items() if error and not is_clear_refusal(error)} == {}


def test_settings_are_known(connection, postgres):
    with postgres.connect() as reference:
        names = [row[0] for row in reference.must("SELECT name FROM pg_settings").rows]
    assert len(names) > 300
    assert [name for name in names if connection.query(f"SHOW {name}").error] == []


def test_statements_are_known(start_server):
    """Once one of a paragraph has been refused, the others may miss its object."""
    connection = start_server("-c", "max_prepared_transactions=1").connect()
    faults = {}
    for group in STATEMENTS.split("\n\n"):
        has_refusal = False
        for statement in group.splitlines():
            error = connection.query(statement).error
            is_excused = has_refusal and error.get("C") in ("42704", "42883")
            if error and not is_clear_refusal(error) and not is_excused:
                faults[statement] = error["M"]
            has_refusal = has_refusal or bool(error)
    connection.close()
    assert faults == {}


def test_every_command_of_the_manual_is_tried(server):
    lines = server.psql("\\h").splitlines()[1:]
    second_column = lines[0].rstrip().rindex("  ") + 2
    commands = [part for line in lines for part in (line[:second_column], line[second_column:]) if part.strip()]
    assert len(commands) > 180
    patterns = {command: "^" + r"\b.*\b".join(command.split()) for command in commands}
    assert [command for command, pattern in patterns.items() if not re.search(pattern, STATEMENTS, re.M)] == []
