"""Seeded random queries over small tables full of NULLs and duplicates, for comparing two servers.

No query can fail, or has an answer that depends on the plan.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from .connection import Connection
from .indexed_queries import IndexedGenerator, Statement

TABLES = {"t0": 0, "t1": 6, "t2": 12, "t3": 25}
INDEXES = ["(a)", "(b DESC, a)", "(s)", "((a + b))", "(a NULLS FIRST, s) WHERE b > 1"]
COMPARISONS = ["=", "=", "=", "<>", "<", "<=", ">", ">="]
WORDS = ["''", "'a'", "'ab'", "'b'", "'ba'"]
FRAMES = [
    "",
    "RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING",
    "GROUPS BETWEEN CURRENT ROW AND 1 FOLLOWING EXCLUDE TIES",
    "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW",
]


@dataclass(frozen=True)
class Scope:
    """The integer and text values that an expression may read."""

    numbers: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()

    def __add__(self, other: Scope) -> Scope:
        return Scope(self.numbers + other.numbers, self.texts + other.texts)


class Generator:
    """Every table and subquery has the integer columns a and b, and the text column s."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.aliases = 0
        self.relations = list(TABLES)

    def one(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def number_literal(self) -> str:
        return "NULL::int" if self.chance(0.15) else str(self.random.randrange(6))

    def text_literal(self) -> str:
        return ("NULL" if self.chance(0.15) else self.random.choice(WORDS)) + "::text"

    def schema(self, indexed: bool) -> Iterator[str]:
        for table, size in TABLES.items():
            yield f"DROP TABLE IF EXISTS {table}"
            yield f"CREATE TABLE {table} (id int {'PRIMARY KEY' if indexed else ''}, a int, b int8, s text)"
            for row in range(size):
                values = f"{row}, {self.number_literal()}, {self.number_literal()}, {self.text_literal()}"
                yield f"INSERT INTO {table} VALUES ({values})"
            for index in self.random.sample(INDEXES, 3) if indexed else ():
                yield f"CREATE INDEX ON {table} {index}"

    def number(self, scope: Scope, depth: int) -> str:
        if depth <= 0 or self.chance(0.6):
            return self.random.choice(scope.numbers) if scope.numbers and self.chance(0.85) else self.number_literal()

        def operand() -> str:
            return self.number(scope, depth - 1)

        return self.one(
            lambda: f"({operand()} {self.random.choice('+-')} {operand()})",
            lambda: f"{self.random.choice(['coalesce', 'nullif', 'greatest'])}({operand()}, {operand()})",
            lambda: f"CASE WHEN {self.condition(scope, depth - 1)} THEN {operand()} ELSE {operand()} END",
            lambda: f"length({self.text(scope)})",
            lambda: f"(SELECT {self.random.choice(['max(a)', 'count(*)'])} FROM ({self.query(scope, depth - 1)}) q)",
        )

    def text(self, scope: Scope) -> str:
        value = self.random.choice(scope.texts) if scope.texts and self.chance(0.8) else self.text_literal()
        return f"coalesce({value}, 'b')" if self.chance(0.1) else value

    def correlated(self, scope: Scope, depth: int) -> str:
        """A scalar subquery that reads the scope, with a value that is held inline or borrowed on its way."""
        tables, own = self.joins(scope, 0, self.random.choice([1, 1, 2]))
        key = self.random.choice(own.numbers)
        value = self.random.choice([f"max({key})", "count(*)", f"min({key}::numeric)", f"length(max({own.texts[0]}))"])
        link = self.equality(own, scope, depth - 1) if self.chance(0.8) else f"{own.texts[0]} = {self.text(scope)}"
        return f"(SELECT {value} FROM {tables} WHERE {link})::int"

    def equality(self, left: Scope, right: Scope, depth: int) -> str:
        """One that a hash table can answer, with a subquery on either side or both."""
        sides = [
            self.correlated(scope, depth) if depth > 0 and self.chance(0.5) else self.column(scope)
            for scope in self.random.sample([left, right], 2)
        ]
        return " = ".join(sides)

    def column(self, scope: Scope) -> str:
        return self.random.choice(scope.numbers) if scope.numbers else self.number_literal()

    def membership(self, scope: Scope, depth: int) -> str:
        tables, own = self.joins(scope, 0, 1)
        value = self.correlated(scope, depth) if self.chance(0.4) else self.column(scope)
        output = self.correlated(own + scope if self.chance(0.3) else own, depth)
        return self.one(
            lambda: f"{value} IN (SELECT {output} FROM {tables})",
            lambda: f"EXISTS (SELECT FROM {tables} WHERE {self.equality(scope, own, depth)})",
        )

    def condition(self, scope: Scope, depth: int) -> str:
        def number() -> str:
            return self.number(scope, depth - 1)

        def comparison() -> str:
            return f"{number()} {self.random.choice(COMPARISONS)} {number()}"

        def subquery(columns: str) -> str:
            return f"(SELECT {columns} FROM ({self.query(scope, depth - 1)}) q)"

        negation = self.random.choice(["", "NOT"])
        simple = [
            *[comparison] * 4,
            lambda: f"{self.text(scope)} {self.random.choice(COMPARISONS)} {self.text(scope)}",
            lambda: f"{number()} IS {negation} NULL",
            lambda: f"{number()} IS {negation} DISTINCT FROM {number()}",
            lambda: f"{number()} {negation} IN ({self.number_literal()}, {self.number_literal()}, {number()})",
            lambda: f"{number()} BETWEEN {self.number_literal()} AND {number()}",
            lambda: f"({number()}, {number()}) {self.random.choice(COMPARISONS)} ({number()}, {number()})",
        ]
        nested = [
            *[lambda: f"({self.condition(scope, depth - 1)} AND {self.condition(scope, depth - 1)})"] * 3,
            lambda: f"({self.condition(scope, depth - 1)} OR {self.condition(scope, depth - 1)})",
            lambda: f"NOT ({self.condition(scope, depth - 1)})",
            lambda: f"{negation} EXISTS ({self.query(scope, depth - 1)})",
            lambda: f"{number()} {negation} IN {subquery('a')}",
            lambda: f"{negation} {self.membership(scope, depth)}",
            lambda: self.equality(scope, scope, depth),
            lambda: f"({number()}, {self.text(scope)}) {negation} IN {subquery('b, s')}",
            lambda: f"{number()} {self.random.choice(COMPARISONS)} {'ALL' if negation else 'ANY'} {subquery('b')}",
        ]
        return self.one(*simple, *(nested if depth > 0 else []))

    def source(self, outer: Scope, depth: int, lateral: Scope = Scope()) -> tuple[str, Scope]:
        self.aliases += 1
        alias = f"x{self.aliases}"
        if depth > 0 and self.chance(0.3):
            relation = f"{'LATERAL ' if lateral.numbers else ''}({self.query(outer + lateral, depth - 1)})"
        else:
            relation = self.random.choice(self.relations[1:] if self.chance(0.9) else self.relations)
        numbers = (f"{alias}.a", f"{alias}.b", *([f"{alias}.id"] if relation in TABLES else []))
        return f"{relation} {alias}", Scope(numbers, (f"{alias}.s",))

    def joins(self, outer: Scope, depth: int, count: int) -> tuple[str, Scope]:
        if count == 1:
            return self.source(outer, depth)
        left_count = self.random.randrange(1, count)
        left, left_scope = self.joins(outer, depth, left_count)
        kind = self.random.choice(["INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL"])
        if count - left_count == 1 and kind in ("INNER", "LEFT") and self.chance(0.3):
            right, right_scope = self.source(outer, depth, left_scope)
        else:
            right, right_scope = self.joins(outer, depth, count - left_count)
        scope = left_scope + right_scope
        condition = self.equality(left_scope, right_scope, depth if self.chance(0.3) else 0)
        if kind != "FULL" and self.chance(0.4):  # PostgreSQL takes only equalities in a full join
            more = self.condition(scope + outer, depth - 1)
            condition = f"{condition} AND {more}" if self.chance(0.8) else more
        return f"({left} {kind} JOIN {right} ON {condition})", scope

    def aggregate(self, scope: Scope) -> str:
        value = self.random.choice(scope.numbers)
        call = self.random.choice(["count(*)", f"count(DISTINCT {value})", f"min({value})", f"max({value})"])
        return f"{call} FILTER (WHERE {self.condition(scope, 0)})" if self.chance(0.2) else call

    def grouped(self, scope: Scope, rest: str) -> str:
        key, text = self.random.choice(scope.numbers), self.random.choice(scope.texts)
        if self.chance(0.3):
            return f"SELECT {self.aggregate(scope)} a, {self.aggregate(scope)} b, max({text}) s {rest}"
        sets = self.random.choice(["", "", "ROLLUP", "CUBE"])
        if sets:  # PostgreSQL 15 does not sort by a column that WHERE fixes, even where a grouping set nulls it
            key, text = f"({key} + 0)", f"({text} || '')"
        keys = f"{sets} ({key}, {text})"
        visible = Scope((key, self.aggregate(scope)), (text,))
        having = f"HAVING {self.condition(visible, 0)}" if self.chance(0.4) else ""
        return f"SELECT {key} a, {self.aggregate(scope)} b, {text} s {rest} GROUP BY {keys} {having}"

    def window(self, scope: Scope) -> str:
        value, partition, order = (self.random.choice(scope.numbers) for _ in range(3))
        call = self.random.choice(["rank()", "dense_rank()", f"count({value})", f"max({value})"])
        direction = self.random.choice(["", "DESC", "NULLS FIRST"])
        return f"{call} OVER (PARTITION BY {partition} ORDER BY {order} {direction} {self.random.choice(FRAMES)})"

    def select(self, outer: Scope, depth: int) -> str:
        tables, own = self.joins(outer, depth, self.random.choice([1, 1, 2, 2, 3, 4] if depth > 1 else [1, 1, 2]))
        scope = own + outer if self.chance(0.7) else own
        rest = f"FROM {tables}" + (f" WHERE {self.condition(scope, depth)}" if self.chance(0.7) else "")
        if self.chance(0.25):
            return self.grouped(own, rest)
        second = self.window(own) if self.chance(0.1) else self.number(scope, depth)
        distinct = "DISTINCT" if self.chance(0.15) else ""
        return f"SELECT {distinct} {self.number(scope, depth)} a, {second} b, {self.text(scope)} s {rest}"

    def query(self, outer: Scope = Scope(), depth: int = 2) -> str:
        if depth > 0 and self.chance(0.12):
            operation = self.random.choice(["UNION", "INTERSECT", "EXCEPT"]) + self.random.choice(["", " ALL"])
            query = f"({self.query(outer, depth - 1)}) {operation} ({self.query(outer, depth - 1)})"
        elif depth > 0 and self.chance(0.08):
            name, body = f"w{len(self.relations)}", self.query(outer, depth - 1)
            self.relations.append(name)
            query = f"WITH {name} AS {self.random.choice(['', 'MATERIALIZED'])} ({body}) {self.select(outer, depth)}"
            self.relations.pop()
        else:
            query = self.select(outer, depth)
        if not self.chance(0.15):
            return query
        keys = (f"{key} {self.random.choice(['', 'DESC', 'NULLS FIRST'])}" for key in self.random.sample("123", 3))
        return f"{query} ORDER BY {', '.join(keys)} LIMIT {self.random.randrange(8)} OFFSET {self.random.randrange(3)}"


def workload(seed: int) -> tuple[str, Iterator[Statement]]:
    """Seeds take turns at small tables with no indexes, the same with indexes, and large skewed tables."""
    if seed % 3 == 2:
        skewed = IndexedGenerator(seed)
        return ";".join(skewed.schema()), skewed.statements()
    generator = Generator(seed)
    return ";".join(generator.schema(indexed=seed % 3 == 1)), map(Statement, iter(generator.query, None))


def differences(connections: Sequence[Connection], seed: int, count: int) -> Iterator[str]:
    """Runs `count` queries on the data of one seed, and yields those on which the two servers differ.

    A query that the second server, the reference, refuses is replaced by another.
    """
    schema, statements = workload(seed)
    for connection in connections:
        connection.must(schema)
    while count > 0:
        statement = next(statements)
        query = statement.text
        for connection in connections:
            connection.start(query)
        ours, reference = (connection.finish() for connection in connections)
        if reference.sqlstate == "0A000":
            continue
        count -= 1
        answers = [
            (
                outcome.sqlstate,
                [column.type for column in outcome.columns],
                outcome.rows if statement.is_ordered else sorted(outcome.rows, key=repr),
            )
            for outcome in (ours, reference)
        ]
        if answers[0] != answers[1] or reference.error:
            yield f"seed {seed}: {query}\n  got  {ours.error or answers[0]}\n  want {reference.error or answers[1]}"
