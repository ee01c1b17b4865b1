"""Statements and transactions of any size, each with the answer that it must give."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Work:
    """The first value of the last row of `sql` is `answer`."""

    sql: str
    answer: int
    setup: str = ""


def each(template: str, count: int, separator: str = ",") -> str:
    """The template for {i} from 1 to `count`; {p} is the number before."""
    return separator.join(template.format(i=i, p=i - 1) for i in range(1, count + 1))


def total(count: int) -> int:
    return count * (count + 1) // 2


def numbers(count: int, key: str = "") -> str:
    return f"CREATE TABLE t (a int {key}, b int); INSERT INTO t SELECT i, i FROM generate_series(1, {count}) i;"


def function(body: str, declarations: str = "") -> str:
    head = f"CREATE FUNCTION f() RETURNS int LANGUAGE plpgsql AS $$ DECLARE x int := 0; {declarations}"
    return f"{head} BEGIN {body} RETURN x; END $$; SELECT f()"


def in_transaction(statements: str, last: str = "SELECT count(*) FROM t") -> str:
    return f"BEGIN; {statements}; COMMIT; {last}"


def sliding(call: str, frame: str, count: int) -> str:
    return f"SELECT count(w) FROM (SELECT {call} OVER (ORDER BY i {frame}) w FROM generate_series(1, {count}) i) s"


COUNT = "SELECT count(*) FROM t"
INDEXED = "CREATE INDEX ON t (b);"

# For each shape, the largest size that people commonly send, and the work at a size.
SHAPES: dict[str, tuple[int, Callable[[int], Work]]] = {
    "sum-terms": (2_000, lambda n: Work(f"SELECT {each('a', n, '+')} FROM t", n, numbers(1))),
    "concatenation": (2_000, lambda n: Work(f"SELECT length({each('a::text', n, '||')}) FROM t", n, numbers(1))),
    "and-terms": (20_000, lambda n: Work(f"{COUNT} WHERE {each('a <> -{i}', n, ' AND ')}", 9, numbers(9))),
    "or-terms": (20_000, lambda n: Work(f"{COUNT} WHERE {each('a = {i}', n, ' OR ')}", n, numbers(n, "UNIQUE"))),
    "or-pairs": (
        5_000,
        lambda n: Work(f"{COUNT} WHERE {each('(a = {i} AND b = {i})', n, ' OR ')}", n, numbers(n, "UNIQUE")),
    ),
    "or-indexes": (
        5_000,
        lambda n: Work(each(COUNT + " WHERE a = {i} OR b = {i}", n, ";"), 1, numbers(n, "UNIQUE") + INDEXED),
    ),
    "in-list": (100_000, lambda n: Work(f"{COUNT} WHERE a IN ({each('{i}', n)})", n, numbers(n))),
    "in-list-indexed": (100_000, lambda n: Work(f"{COUNT} WHERE a IN ({each('{i}', n)})", n, numbers(n, "UNIQUE"))),
    "in-rows": (2_000, lambda n: Work(f"{COUNT} WHERE (a, b) IN ({each('({i},{i})', n)})", n, numbers(n, "UNIQUE"))),
    "array": (100_000, lambda n: Work(f"SELECT cardinality(ARRAY[{each('{i}', n)}])", n)),
    "insert-rows": (100_000, lambda n: Work(f"INSERT INTO t VALUES {each('({i},{i})', n)}; {COUNT}", n, numbers(0))),
    "union-all": (2_000, lambda n: Work(f"SELECT sum(a) FROM ({each('SELECT {i} a', n, ' UNION ALL ')}) s", total(n))),
    "union": (2_000, lambda n: Work(f"SELECT sum(a) FROM ({each('SELECT {i} a', n, ' UNION ')}) s", total(n))),
    "union-tables": (
        2_000,
        lambda n: Work(f"SELECT sum(a) FROM ({each('SELECT a FROM t', n, ' UNION ALL ')}) s", n, numbers(1)),
    ),
    "select-list": (1_600, lambda n: Work(f"SELECT {each('a + {p} c{i}', n)} FROM t", 1, numbers(1))),
    "aggregates": (1_600, lambda n: Work(f"SELECT {each('sum(a + {p})', n)} FROM t", 1, numbers(1))),
    "group-keys": (1_600, lambda n: Work(f"SELECT {each('a + {p}', n)} FROM t GROUP BY {each('a + {p}', n)}", 1,
                                         numbers(1))),
    "case": (20_000, lambda n: Work(f"SELECT CASE a {each('WHEN {i} THEN {i}', n, ' ')} END FROM t", 1, numbers(1))),
    "subqueries": (
        1_000,
        lambda n: Work(f"SELECT {each('(SELECT a FROM t u WHERE u.b = t.a + {p})', n)} FROM t", 1, numbers(1)),
    ),
    "common-tables": (
        2_000,
        lambda n: Work(f"WITH {each('c{i} AS (SELECT 1 a)', n)} SELECT {each('(TABLE c{i})', n, '+')}", n),
    ),
    "chained-tables": (
        500,
        lambda n: Work(f"WITH c0 AS (SELECT 0 a), {each('c{i} AS (SELECT a + 1 a FROM c{p})', n)} TABLE c{n}", n),
    ),
    "joins": (
        200,
        lambda n: Work(f"{COUNT} t0 {each('JOIN t t{i} ON t{i}.a = t{p}.b', n, ' ')}", 9, numbers(9, "UNIQUE")),
    ),
    "left-joins": (
        200,
        lambda n: Work(f"{COUNT} t0 {each('LEFT JOIN t t{i} ON t{i}.a = t0.b', n, ' ')}", 9, numbers(9, "UNIQUE")),
    ),
    "long-literal": (10_000_000, lambda n: Work(f"SELECT length('{'x' * n}')", n)),
    "statements": (20_000, lambda n: Work(f"{each('INSERT INTO t VALUES ({i})', n, ';')}; {COUNT}", n, numbers(0))),
    "updates-of-a-row": (
        10_000,
        lambda n: Work(function(f"FOR i IN 1..{n} LOOP UPDATE t SET b = i WHERE a = 1 RETURNING b INTO x; END LOOP;"),
                       n, numbers(1, "UNIQUE")),
    ),
    "savepoints": (
        10_000,
        lambda n: Work(in_transaction(each("SAVEPOINT s{i}; INSERT INTO t VALUES ({i})", n, ";")), n, numbers(0)),
    ),
    "rollbacks": (
        10_000,
        lambda n: Work(in_transaction(each("SAVEPOINT s; DELETE FROM t; ROLLBACK TO s", n, ";")), 1, numbers(1)),
    ),
    "tables": (
        2_000,
        lambda n: Work(in_transaction(each("CREATE TABLE t{i} (a serial PRIMARY KEY)", n, ";"),
                                      f"DROP TABLE {each('t{i}', n)}; SELECT 1"), 1),
    ),
    "truncations": (5_000, lambda n: Work(in_transaction(each("TRUNCATE t", n, ";")), 0, numbers(1, "UNIQUE"))),
    "enum-labels": (5_000, lambda n: Work("CREATE TYPE e AS ENUM (" + each("'{i}'", n) + "); "
                                          "SELECT cardinality(enum_range(NULL::e))", n)),
    "cursors": (5_000, lambda n: Work(in_transaction(each("DECLARE c{i} CURSOR FOR TABLE t", n, ";")), 1, numbers(1))),
    "prepared": (10_000, lambda n: Work(f"{each('PREPARE p{i} AS SELECT {i}', n, ';')}; EXECUTE p{n}", n)),
    "advisory-locks": (50_000, lambda n: Work("SELECT count(pg_advisory_lock(a)) FROM t", n, numbers(n))),
    "notifications": (50_000, lambda n: Work("LISTEN c; SELECT count(pg_notify('c', a::text)) FROM t", n, numbers(n))),
    "row-locks": (100_000, lambda n: Work("SELECT count(*) FROM (TABLE t FOR SHARE) s", n, numbers(n))),
    "function-body": (10_000, lambda n: Work(function(each("x := x + 1;", n, "\n")), n)),
    "variables": (5_000, lambda n: Work(function(each("x := x + v{i};", n, "\n"), each("v{i} int := 1;", n, "\n")), n)),
    "array-appends": (
        20_000,
        lambda n: Work(function(f"FOR i IN 1..{n} LOOP v[i] := i; END LOOP; x := v[{n}];", "v int[];"), n),
    ),
    "sliding-max": (20_000, lambda n: Work(sliding("max(i)", f"ROWS {n // 2} PRECEDING", n), n)),
    "shrinking-min": (
        20_000,
        lambda n: Work(sliding("min(i::text)", "ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING", n), n),
    ),
}
