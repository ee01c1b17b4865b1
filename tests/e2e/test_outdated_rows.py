"""A row that outlives a change of one of its fields' types is refused. PostgreSQL 15 misreads it, or crashes."""

import pytest

HELD = "CREATE TABLE t (a int, b text, c text[]); INSERT INTO t VALUES (1, 'x', '{y}')"
CHANGES = ["ALTER b TYPE bigint USING 1", "ALTER a TYPE int[] USING '{1}'", "ALTER c TYPE int[] USING '{1}'"]
READERS = [
    "PERFORM to_jsonb(list)",
    "PERFORM to_json(wrapped)",
    "PERFORM (list[1]).*",
    "PERFORM * FROM unnest(list)",
    "PERFORM jsonb_populate_record(list[1], '{}')",
    "INSERT INTO t SELECT (list[1]).*",
    "single := list[1]",
    "FETCH rows INTO wrapped; PERFORM to_json(wrapped)",
]


def block(change, reader):
    return f"""DO $$ DECLARE list t[] := ARRAY(SELECT t FROM t); single t; wrapped record;
               rows CURSOR FOR SELECT unnest(list);
               BEGIN SELECT t AS r INTO wrapped FROM t; OPEN rows; ALTER TABLE t {change}; {reader}; END $$"""


@pytest.mark.parametrize("change", CHANGES)
def test_a_row_in_a_variable_is_not_read_as_the_new_type(connection, change):
    connection.must(HELD)
    for reader in READERS:
        assert connection.query(block(change, reader)).sqlstate == "22P07", reader


def test_nor_is_it_compared_with_a_newer_row(connection):
    connection.must(HELD)
    assert connection.query(block(CHANGES[0], "PERFORM list[1] = t FROM t")).sqlstate == "22P07"


@pytest.mark.parametrize("change", CHANGES)
def test_nor_is_a_row_that_its_own_query_holds(connection, change):
    connection.must(HELD)
    alter = f"ALTER TABLE t {change}"
    connection.must(f"CREATE FUNCTION altered(t[]) RETURNS t[] LANGUAGE sql AS $$ {alter}; SELECT $1 $$")
    assert connection.query("SELECT to_json(altered(ARRAY['(1,x,{y})'::t]))").sqlstate == "22P07"


def test_a_row_stays_readable_when_its_fields_are_stored_alike(connection):
    connection.must(HELD)
    for reader in READERS[:5]:
        connection.must(block("ALTER b TYPE varchar(5)", reader))
        connection.must("ALTER TABLE t ALTER b TYPE text")
