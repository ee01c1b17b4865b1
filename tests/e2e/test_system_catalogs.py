"""Every system relation has PostgreSQL's shape, can be read, and gives the same rows by key as by a scan."""

import pytest

RELATIONS = """SELECT c.oid, format('%s.%s', nspname, relname) FROM pg_class c
               JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid < 16384 AND relkind IN ('r', 'v')
               AND relname !~ '^pgwisp_'"""
COLUMNS = """SELECT attname, format_type(atttypid, atttypmod), attnotnull FROM pg_attribute
             WHERE attrelid = '{}'::regclass AND attnum > 0 ORDER BY attnum"""
KIND, NAME, OID = 18, 19, 26
SCHEMA = """
CREATE TYPE mood AS ENUM ('fine');
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TABLE a (id serial PRIMARY KEY, b mood DEFAULT 'fine', c positive, UNIQUE (c) INCLUDE (b));
CREATE TABLE b (a int REFERENCES a CHECK (a > 0));
CREATE VIEW v AS SELECT * FROM a;
COMMENT ON COLUMN a.b IS 'a comment';
"""


def test_relations_have_the_columns_of_postgres(connection, postgres):
    relations = connection.must(RELATIONS).rows
    assert len(relations) > 90
    with postgres.connect() as reference:
        for oid, name in relations:
            ours, theirs = (each.must(COLUMNS.format(name)).rows for each in (connection, reference))
            for column in theirs:
                column[1] = column[1] if connection.value(f"SELECT to_regtype('{column[1]}')") else "text"
            assert ours == theirs, name
            assert int(oid) >= 12000 or oid == reference.value(f"SELECT '{name}'::regclass::oid")


def test_a_key_finds_the_rows_that_a_scan_does(connection):
    connection.must(SCHEMA)
    refused = []
    for _, name in connection.must(RELATIONS).rows:
        if name.endswith(("pg_locks", "pg_stat_activity", "pg_timezone_names", ".parameters")):
            continue
        everything = connection.query(f"SELECT * FROM {name}")
        if everything.error:
            refused.append(everything.sqlstate)
        for position, column in enumerate(everything.columns):
            values = [row[position] for row in everything.rows if row[position] is not None]
            if column.type != KIND and (position >= 6 or column.type not in (NAME, OID)):
                continue
            for value in {*values[:1], *values[-2:]}:
                found = connection.must(f"""SELECT * FROM {name} WHERE "{column.name}" = '{value}'""").rows
                expected = [row for row in everything.rows if row[position] == value]
                assert sorted(found, key=repr) == sorted(expected, key=repr), f"{name}.{column.name} = {value}"
    assert set(refused) == {"0A000"} and len(refused) <= 14


QUERIES = [
    "SELECT id, a.n FROM a FULL JOIN b USING (id)",
    "SELECT j.id, b.m FROM (a JOIN b USING (id)) j, b WHERE j.n < b.m",
    "SELECT * FROM (SELECT * FROM a, b) s(x, y) NATURAL JOIN b",
    "SELECT * FROM (SELECT a.id, b.id FROM a, b) s",
    "SELECT sum(n) OVER (w ROWS 1 PRECEDING), make_interval(days => n) FROM a WINDOW w AS (ORDER BY id)",
    "SELECT id, n, count(*) FROM a GROUP BY id, CUBE (n, id + 1)",
    "SELECT g, (SELECT max(id) FROM a WHERE id < g) FROM ROWS FROM (generate_series(1, 3), unnest('{5}'::int[])) r(g)",
]


@pytest.mark.parametrize("query", QUERIES)
def test_a_view_means_the_same_when_it_is_spelled_differently(connection, query):
    connection.must("CREATE TABLE a AS SELECT id, id * 2 AS n FROM generate_series(1, 3) id")
    connection.must("CREATE TABLE b AS SELECT id::int8, id * 3 AS m FROM generate_series(2, 4) id")
    expected = connection.must(query)
    connection.must(f"CREATE VIEW v ({', '.join(f'c{n}' for n in range(len(expected.columns)))}) AS {query}")
    for pretty in ("false", "true"):
        definition = connection.value(f"SELECT pg_get_viewdef('v', {pretty})")
        assert sorted(connection.must(definition).rows, key=repr) == sorted(expected.rows, key=repr) != []


@pytest.mark.parametrize("change", ["ALTER TABLE b RENAME x TO z", "ALTER TABLE a ADD y int"])
def test_a_view_with_using_reads_back_after_its_columns_change(connection, change):
    connection.must("CREATE TABLE a AS SELECT 1 AS id, 2 AS x; CREATE TABLE b AS SELECT *, 3 AS y FROM a")
    connection.must("CREATE VIEW v AS SELECT * FROM a JOIN b USING (id, x) JOIN b c USING (id, x, y)")
    connection.must(change)
    assert connection.must(connection.value("SELECT pg_get_viewdef('v')")).rows == [["1", "2", "3"]]
