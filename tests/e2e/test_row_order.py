"""pgwisp.row_order."""

import pytest

MODES = ["reverse", "shuffle"]
# The planner orders the rows of small and of large tables in different ways.
SIZES = [30, 600]
SCHEMA = """
    CREATE TABLE t (id int PRIMARY KEY, g int, k int);
    INSERT INTO t SELECT n, n / 6, n % 5 FROM generate_series(0, {size} - 1) n;
    CREATE INDEX ON t (k);
    CREATE TABLE u AS SELECT DISTINCT g FROM t;
    CREATE VIEW sorted AS SELECT id FROM t ORDER BY id;
    CREATE FUNCTION in_order() RETURNS SETOF int LANGUAGE sql AS 'SELECT id FROM t ORDER BY id';
"""
# The same rows come in another order.
REORDERED = [
    "SELECT id FROM t",
    "SELECT id FROM t WHERE k = 1",
    "SELECT id FROM t WHERE id < 9",
    "SELECT id FROM t JOIN u USING (g)",
    "SELECT id FROM t FULL JOIN u USING (g)",
    "SELECT id FROM t WHERE g IN (TABLE u)",
    "SELECT a, b FROM generate_series(1, 3) a, generate_series(1, 3) b",
    "SELECT id FROM (SELECT min(g) FROM u) one, t",
    "SELECT id FROM (SELECT g FROM u LIMIT 1000) s JOIN t USING (g)",
    "SELECT g FROM t GROUP BY g",
    "SELECT k, count(*) FROM t GROUP BY k",
    "SELECT k, count(*) FROM t GROUP BY ROLLUP (k)",
    "SELECT * FROM (SELECT g, count(*) FROM t GROUP BY g) s",
    "SELECT n % 5 FROM generate_series(1, 20) n GROUP BY 1",
    "SELECT DISTINCT g FROM t",
    "SELECT DISTINCT ON (k) k FROM t",
    "SELECT id FROM t UNION SELECT g FROM u",
    "SELECT id FROM t UNION ALL SELECT g FROM u",
    "SELECT id FROM t INTERSECT SELECT g FROM u",
    "SELECT id FROM t EXCEPT ALL SELECT g FROM u",
    "WITH w AS MATERIALIZED (SELECT id FROM t) TABLE w",
    "WITH RECURSIVE r AS (SELECT 0 id UNION SELECT t.id FROM t JOIN r ON g = r.id) TABLE r",
    "SELECT id, rank() OVER (ORDER BY g) FROM t",
    "SELECT * FROM in_order() a JOIN u ON a = g",
    "UPDATE t SET k = k RETURNING id",
    "SELECT id FROM t FOR UPDATE",
]
# The first column keeps its order, and the rest does not.
TIED = [
    "SELECT g, id FROM t ORDER BY g",
    "SELECT k, id FROM t ORDER BY k DESC",
    "SELECT k, id FROM t ORDER BY k LIMIT 4",
    "SELECT g, id FROM t ORDER BY g OFFSET 1 LIMIT 4",
    "SELECT k, id FROM t ORDER BY k FETCH FIRST 1 ROW WITH TIES",
    "SELECT k, id FROM t ORDER BY k, g / 1000",
    "SELECT n % 2, n FROM generate_series(1, 12) n ORDER BY 1",
    "SELECT g, id FROM (SELECT * FROM t ORDER BY g, id) s ORDER BY g",
    "SELECT count(*), g FROM t GROUP BY g ORDER BY 1",
    "SELECT DISTINCT ON (k) k, id FROM t ORDER BY k",
    "SELECT rank() OVER (ORDER BY g), id FROM t ORDER BY g",
    "SELECT id, row_number() OVER (ORDER BY k) FROM t ORDER BY id",
    "SELECT id, row_number() OVER (PARTITION BY g) FROM t ORDER BY id",
    "SELECT id, lag(id) OVER () FROM t ORDER BY id",
    "SELECT 1, id FROM t LIMIT 3",
    "SELECT 1, id FROM (SELECT id FROM t OFFSET 2 LIMIT 3) s ORDER BY id",
    "SELECT g, (SELECT id FROM t WHERE t.g = u.g LIMIT 1) FROM u ORDER BY g",
    "SELECT 1, string_agg(id::text, ',') FROM t",
    "SELECT 1, array_agg(id ORDER BY k) FROM t",
    "SELECT 1, array_agg(n ORDER BY n % 2) FROM generate_series(1, 6) n",
    "SELECT k, json_agg(id) FROM t GROUP BY k ORDER BY k",
    "SELECT 1, ARRAY(SELECT id FROM t)",
]
KEPT = [
    "SELECT id FROM t ORDER BY id DESC",
    "SELECT id FROM t ORDER BY k, id OFFSET 3 LIMIT 9",
    "SELECT id FROM t ORDER BY k DESC, id FOR UPDATE LIMIT 3",
    "SELECT id FROM sorted WHERE id > 2 LIMIT 5",
    "WITH w AS MATERIALIZED (SELECT id FROM t ORDER BY id DESC) TABLE w",
    "SELECT array_agg(id) FROM sorted",
    "SELECT id, row_number() OVER () FROM sorted",
    "SELECT k, array_agg(id) FROM (SELECT * FROM t ORDER BY k, id) s GROUP BY k ORDER BY k",
    "SELECT k, array_agg(id ORDER BY id), min(id), count(DISTINCT g) FROM t GROUP BY k ORDER BY k",
    "SELECT min(id), max(id) FROM t",
    "SELECT ARRAY(SELECT id FROM t ORDER BY id)",
    "SELECT DISTINCT ON (k) id FROM t ORDER BY k, id DESC",
    "SELECT DISTINCT k FROM t ORDER BY k",
    "SELECT id FROM t UNION SELECT -g FROM u ORDER BY 1",
    "SELECT id, sum(id) OVER (PARTITION BY k ORDER BY id), rank() OVER (ORDER BY g) FROM t ORDER BY id",
    "SELECT bool_and(a = b) FROM (SELECT row_number() OVER (ORDER BY k) a, "
    "count(*) OVER (ORDER BY k ROWS UNBOUNDED PRECEDING) b FROM t) s",
    "SELECT count(DISTINCT s.id) FROM u, (SELECT id FROM t LIMIT 1) s",
    "SELECT id, unnest('{3,1,2}'::int[]) FROM t ORDER BY id",
    "SELECT unnest('{3,1,2}'::int[]) FROM t",
    "SELECT string_agg(x, '') FROM unnest('{c,a,b}'::text[]) x",
    "SELECT * FROM generate_series(1, 1000000000000) LIMIT 3",
    "SELECT * FROM in_order()",
    "INSERT INTO t VALUES (-1), (-3), (-2) RETURNING id",
    "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r LIMIT 5",
    "SELECT nspname FROM pg_namespace",
]


def answer(pool, query, mode):
    with pool.cursor() as cursor:
        cursor.execute(f"SET LOCAL pgwisp.row_order = '{mode}'")
        cursor.execute(query)
        return cursor.fetchall()


@pytest.fixture(params=SIZES)
def pool(request, open_pool):
    pool = open_pool("postgres")
    pool.rows(SCHEMA.format(size=request.param))
    return pool


@pytest.mark.parametrize("mode", MODES)
def test_open_orders_are_disturbed(pool, mode):
    for query in REORDERED:
        natural, disturbed = answer(pool, query, "natural"), answer(pool, query, mode)
        assert disturbed != natural and sorted(disturbed, key=repr) == sorted(natural, key=repr), query
    for query in TIED:
        natural, disturbed = answer(pool, query, "natural"), answer(pool, query, mode)
        assert disturbed != natural and [row[0] for row in disturbed] == [row[0] for row in natural], query


@pytest.mark.parametrize("mode", MODES)
def test_fixed_orders_are_kept(pool, mode):
    for query in KEPT:
        assert answer(pool, query, mode) == answer(pool, query, "natural"), query


def test_reverse_is_the_natural_order_backwards(pool):
    for query in ("TABLE t", "SELECT id FROM t JOIN u USING (g)", "SELECT id FROM t UNION ALL TABLE u"):
        assert answer(pool, query, "reverse") == answer(pool, query, "natural")[::-1], query


def test_a_chain_of_common_tables_is_planned_in_one_pass(pool):
    links = "".join(f", w{n + 1} AS (SELECT id FROM w{n} a JOIN w{n} b USING (id))" for n in range(50))
    query = f"WITH w0 AS (SELECT id FROM t WHERE id < 3){links} SELECT id FROM w50 ORDER BY id"
    assert answer(pool, query, "reverse") == [(0,), (1,), (2,)]


def test_a_shuffle_follows_the_seed(pool):
    def shuffled(seed):
        pool.rows("SELECT pgwisp_seed(%s)", seed)
        return answer(pool, "TABLE t", "shuffle")

    assert shuffled(1) == shuffled(1) != shuffled(2) != shuffled(None) == shuffled(None)


def test_it_can_hold_for_a_whole_pool(connection, open_pool):
    connection.must("CREATE TABLE t AS VALUES (1), (2), (3)")
    pool = open_pool("postgres~test", options="-c pgwisp.row_order=reverse")
    assert [pool.column("TABLE t") for _ in range(3)] == [[3, 2, 1]] * 3
    assert connection.must("TABLE t").rows == [["1"], ["2"], ["3"]]
    assert pool.column("EXPLAIN (COSTS OFF) TABLE t") == ["Reverse", "  ->  Seq Scan on t"]
    assert pool.sqlstate("SET pgwisp.row_order = backwards") == "22023"
