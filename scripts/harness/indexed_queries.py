"""Seeded random queries over skewed tables that are large enough to be sampled, with every kind of index.

Each shape comes several times with other values, as it does from an application, and rows change in between.
No query can fail, or has an answer that depends on the plan.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

TABLES = {"large": 3000, "medium": 500, "tiny": 20}
COLUMNS = """id int PRIMARY KEY, tenant int NOT NULL, ref int8, rank int2, status text NOT NULL, name text,
    code varchar(20), price numeric(8, 2), at timestamptz, day date, flag bool, tags int[], doc jsonb, span int4range"""
STATUSES = ["paid", "open", "failed", "absent"]
INDEXES = [
    "(tenant)",
    "(ref)",
    "(status)",
    "(rank DESC NULLS LAST)",
    "(tenant, ref)",
    "(tenant, status, at DESC)",
    "(rank, id)",
    "(rank NULLS FIRST, price DESC)",
    "(at, id)",
    "(at DESC)",
    "(day)",
    "(price)",
    "(flag, day)",
    "(name)",
    "(name text_pattern_ops)",
    "(code varchar_pattern_ops, id)",
    '(name COLLATE "C" DESC)',
    "(lower(name))",
    "((rank + tenant))",
    "((doc ->> 'kind'))",
    "(ref) INCLUDE (status)",
    "(ref) WHERE status = 'open'",
    "(at) WHERE flag",
    "(price) WHERE rank > 5",
    "(tenant, id) WHERE day IS NULL",
    "(id) WHERE status IN ('open', 'failed')",
    "USING hash (ref)",
    "USING hash (name)",
    "USING brin (at, day)",
    "USING gin (tags)",
    "USING gin (doc)",
    "USING gin (doc jsonb_path_ops)",
    "USING gin (tags, doc) WHERE flag",
    "USING gist (span)",
    "USING spgist (span)",
]
SORT_KEYS = ["tenant", "ref", "rank", "status", "name", "price", "at", "day", "flag", "lower({}.name)"]
ORDERINGS = ["<", "<=", ">", ">="]
RANGE_OPERATORS = ["&&", "@>", "<@", "<<", ">>", "&<", "&>", "-|-", "="]


@dataclass(frozen=True)
class Statement:
    text: str
    is_ordered: bool = False


class IndexedGenerator:
    """`shape` makes the choices that a repeated query repeats, and `values` the others."""

    def __init__(self, seed: int) -> None:
        self.shape = random.Random(seed)
        self.values = random.Random(-seed - 1)
        self.next_id = max(TABLES.values()) + 1

    def one(self, *makers: Callable[[], str]) -> str:
        return self.shape.choice(makers)()

    def rows(self, first: int, last: int) -> str:
        def spread(limit: int) -> str:
            return f"(n * {self.values.randrange(10**5, 10**6)}::int8 % 1000003 % {limit})::int"

        def skewed(limit: int) -> str:
            return f"({limit} / (1 + {spread(limit)}) + {spread(2)} * {spread(2)} * {spread(limit)})"

        def or_null(value: str, one_in: int) -> str:
            return f"CASE WHEN {spread(one_in)} > 0 THEN {value} END"

        name = f"(ARRAY['ab', 'Ab', 'a_', 'b%', 'é', ''])[1 + {spread(6)}] || {spread(300)}"
        document = f"'kind', 'k' || {skewed(6)}, 'size', {spread(40)}, 'f' || {spread(9)}, ARRAY[{spread(5)}]"
        values = [
            f"n, {skewed(4)}, {or_null(skewed(500), 10)}, {or_null(spread(12), 4)}",
            f"CASE WHEN {spread(200)} = 0 THEN 'failed' WHEN {spread(10)} = 0 THEN 'open' ELSE 'paid' END",
            f"{or_null(name, 20)}, {or_null(name, 3)}, {or_null(spread(400) + ' / 4.0', 15)}",
            or_null("timestamptz '2024-01-01 00:00+00' + n / 3 * interval '2 hours'", 30),
            or_null(f"date '2024-01-01' + {spread(90)}", 3),
            or_null(f"{spread(8)} = 0", 10),
            or_null(f"(ARRAY[{skewed(30)}, {spread(100)}, {spread(5)}])[1:{spread(4)}]", 10),
            or_null(f"jsonb_build_object({document})", 10),
            or_null(f"int4range({or_null('n % 200', 40)}, {or_null('n % 200 + ' + spread(9), 40)})", 10),
        ]
        return f"SELECT {', '.join(values)} FROM generate_series({first}, {last}) n"

    def schema(self) -> Iterator[str]:
        yield f"SET TimeZone = '{self.shape.choice(['UTC', 'America/New_York'])}'"
        for table, size in TABLES.items():
            yield f"DROP TABLE IF EXISTS {table}"
            yield f"CREATE TABLE {table} ({COLUMNS})"
            yield f"INSERT INTO {table} {self.rows(1, size)}"
            for index in self.shape.sample(INDEXES, self.shape.randrange(4, 16)):
                yield f"CREATE INDEX ON {table} {index}"
            if self.shape.random() < 0.7:
                yield f"ANALYZE {table}"

    def integer(self, limit: int) -> int:
        """Small ones are the common values of the skewed columns."""
        return self.values.randrange(self.values.choice([min(4, limit), limit]))

    def number(self, limit: int) -> str:
        value = self.integer(limit)
        return f"{value}{self.shape.choice([*[''] * 5, '::int8', '.5', '::float8', ' + 1'])}"

    def moment(self) -> str:
        day = f"2024-{self.values.randrange(1, 5):02}-{self.values.randrange(1, 29):02}"
        return self.shape.choice([f"'{day}'", f"date '{day}'", f"timestamp '{day} 04:00'", f"timestamptz '{day}'"])

    def word(self) -> str:
        digits = str(self.values.randrange(300))[: self.values.randrange(4)]
        return self.values.choice(["ab", "Ab", "a_", "a", "é", ""]) + digits

    def status(self) -> str:
        return f"'{self.values.choice(STATUSES)}'"

    def column(self, table: str) -> tuple[str, Callable[[], str]]:
        """An indexed value, and what makes those that it can be compared with."""
        choices: list[tuple[str, Callable[[], str]]] = [
            (f"{table}.id", lambda: self.number(3000)),
            (f"{table}.tenant", lambda: self.number(8)),
            (f"{table}.ref", lambda: self.number(600)),
            (f"{table}.rank", lambda: self.number(self.values.choice([13, 13, 13, 70000]))),
            (f"{table}.rank + {table}.tenant", lambda: self.number(16)),
            (f"{table}.price", lambda: self.number(100)),
            (f"{table}.status", self.status),
            (f"{table}.at", self.moment),
            (f"{table}.day", self.moment),
            (f"{table}.name", lambda: f"'{self.word()}'"),
            (f"{table}.code", lambda: f"'{self.word()}'"),
            (f"lower({table}.name)", lambda: f"'{self.word()}'"),
            (f"{table}.doc ->> 'kind'", lambda: f"'k{self.integer(9)}'"),
        ]
        return self.shape.choice(choices)

    def comparison(self, table: str) -> str:
        column, value = self.column(table)
        negation = self.shape.choice(["", "", "", "NOT"])
        return self.one(
            *[lambda: f"{column} = {value()}"] * 3,
            lambda: f"{column} {self.shape.choice([*ORDERINGS, '<>'])} {value()}",
            lambda: f"{value()} {self.shape.choice(ORDERINGS)} {column}",
            lambda: f"{column} {negation} BETWEEN {value()} AND {value()}",
            lambda: f"{column} {negation} IN ({value()}, {value()}, {self.shape.choice([value(), value(), 'NULL'])})",
            lambda: f"{column} IS {negation} NULL",
        )

    def row_comparison(self, table: str) -> str:
        operator = self.shape.choice([*ORDERINGS, "="])
        return self.one(
            lambda: f"({table}.at, {table}.id) {operator} ({self.moment()}, {self.number(3000)})",
            lambda: f"({table}.rank, {table}.id) {operator} ({self.number(13)}, {self.number(3000)})",
            lambda: f"({table}.rank, {table}.price) {operator} ({self.number(13)}, {self.number(100)})",
            lambda: f"({table}.tenant, {table}.ref) {operator} ({self.number(8)}, nullif({self.integer(600)}, 3))",
            lambda: f"({table}.tenant, {table}.ref) IN "
            + f"({', '.join(f'({self.integer(8)}, {self.integer(600)})' for _ in range(3))})",
        )

    def pattern(self, table: str) -> str:
        column = self.shape.choice([f"{table}.name", f"{table}.code", f"lower({table}.name)"])
        return self.one(
            *[lambda: f"{column} LIKE '{self.word()}{self.values.choice(['%', '%', '_%', '%1', ''])}'"] * 3,
            lambda: f"{column} LIKE 'b\\%{self.integer(30)}%'",
            lambda: f"{column} ILIKE '{self.word()}%'",
            lambda: f"{column} ~ '^{self.word()}{self.values.choice(['', '$', '1?', '1*', '1|7$', '[12]'])}'",
            lambda: f"starts_with({column}, '{self.word()}')",
        )

    def containment(self, table: str) -> str:
        def array() -> str:
            return f"ARRAY[{', '.join(str(self.integer(100)) for _ in range(self.values.randrange(4)))}]::int[]"

        def span() -> str:
            first = self.integer(220)
            return f"int4range({self.values.choice([*[first] * 7, 'NULL'])}, {first + self.values.randrange(12)})"

        key = f"f{self.integer(10)}"
        document = self.values.choice(
            [f'{{"kind": "k{self.integer(9)}"}}', f'{{"size": {self.integer(40)}.0}}', f'{{"{key}": [1]}}', "{}"]
        )
        return self.one(
            lambda: f"{table}.tags {self.shape.choice(['@>', '&&', '<@', '='])} {array()}",
            lambda: f"{table}.doc @> '{document}'",
            lambda: f"{table}.doc ? '{key}'",
            lambda: f"{table}.doc {self.shape.choice(['?|', '?&'])} ARRAY['{key}', 'f{self.integer(10)}']",
            lambda: f"{table}.span {self.shape.choice(RANGE_OPERATORS)} {span()}",
            lambda: f"{table}.span @> {self.integer(220)}",
        )

    def condition(self, table: str, depth: int = 2) -> str:
        simple = [
            *[lambda: self.comparison(table)] * 6,
            lambda: self.row_comparison(table),
            lambda: self.pattern(table),
            lambda: self.containment(table),
            lambda: self.containment(table),
            lambda: self.shape.choice([f"{table}.flag", f"NOT {table}.flag", f"{table}.flag IS NOT TRUE"]),
            lambda: self.shape.choice([f"{table}.status = 'open'", f"{table}.rank > 7", f"{table}.day IS NULL"]),
        ]
        nested = [
            *[lambda: f"({self.condition(table, depth - 1)} AND {self.condition(table, depth - 1)})"] * 7,
            *[lambda: f"({self.condition(table, depth - 1)} OR {self.condition(table, depth - 1)})"] * 2,
        ]
        return self.one(*simple, *(nested if depth > 0 else []))

    def table(self) -> str:
        return self.shape.choice(["large", "large", "medium", "medium", "tiny"])

    def link(self, left: str, right: str) -> str:
        """No row has more than a few partners on one of the sides."""
        key = self.shape.choice([f"{left}.ref = {right}.id", f"{left}.id = {right}.ref", f"{left}.id = {right}.id"])
        return self.one(
            *[lambda: key] * 3,
            lambda: f"{key} AND {left}.tenant = {right}.tenant",
            lambda: f"{left}.name = {right}.name",
            lambda: f"{left}.day = {right}.day AND {left}.rank = {right}.rank",
            lambda: f"{key} AND {self.condition(right, 0)}",
            lambda: f"(({key} AND {self.condition(left, 0)} AND {self.condition(right, 0)})"
            + f" OR ({key} AND {self.condition(left, 0)} AND {self.condition(right, 0)}))",
        )

    def source(self) -> tuple[str, list[str]]:
        """A FROM and a WHERE, and the names of the tables."""
        names = ["a", "b", "c"][: self.shape.choice([1, 1, 1, 2, 2, 3])]
        text = self.one(
            *[self.table] * 6,
            lambda: f"(SELECT DISTINCT ON (ref) * FROM {self.table()} ORDER BY ref, id)",
            lambda: f"(SELECT * FROM {self.table()} WHERE id % 2 = 0 UNION ALL SELECT * FROM large WHERE id % 2 = 1)",
        )
        text += " a"
        for position, name in enumerate(names[1:]):
            kind = self.shape.choice(["INNER", "INNER", "LEFT"])
            joined = self.table() if position == 0 else self.shape.choice(["medium", "tiny"])
            link = self.link("a", name) if position == 0 else f"{self.shape.choice('ab')}.ref = c.id"
            text += f" {kind} JOIN {joined} {name} ON {link}"
        conditions = [self.condition(name, 3 - len(names)) for name in names if self.shape.random() < 0.8]
        if self.shape.random() < 0.15:
            negation = self.shape.choice(["", "NOT"])
            exists = f"{negation} EXISTS (SELECT FROM {self.table()} e WHERE {self.link('a', 'e')})"
            conditions.append(self.shape.choice([exists, f"({self.condition('a', 0)} OR {exists})"]))
        return f"FROM {text} WHERE {' AND '.join(conditions) or 'true'}", names

    def sort_key(self, table: str) -> str:
        key = self.shape.choice(SORT_KEYS)
        return key.format(table) if "{" in key else f"{table}.{key}"

    def query(self) -> Statement:
        rest, names = self.source()
        read = names[: self.shape.randrange(1, len(names) + 1)]
        key = self.sort_key(self.shape.choice(read))
        direction = self.shape.choice(["", "", "DESC", "DESC", "NULLS FIRST", "DESC NULLS LAST"])
        ids = [f"{name}.id" for name in read]
        keys = [key, self.sort_key("a")][: self.shape.choice([0, 1, 1, 2])] + ids
        order = ", ".join(f"{each} {direction if self.shape.random() < 0.8 else ''}" for each in keys)
        limit = f"LIMIT {self.shape.choice([1, 5, 20])} OFFSET {self.shape.choice([0, 0, 3])}"
        window = f"row_number() OVER (PARTITION BY {key} ORDER BY {', '.join(ids)}) n"
        totals = Statement(f"SELECT count(*), {', '.join(f'sum({each})' for each in ids)} {rest}")
        page = Statement(f"SELECT {', '.join(ids)} {rest} ORDER BY {order} {limit}", True)
        return self.shape.choice(
            [
                *[totals] * 4,
                *[page] * 4,
                Statement(f"SELECT min(a.at), max(a.{self.shape.choice(['ref', 'rank', 'name', 'id'])}) {rest}"),
                Statement(f"SELECT {key}, count(*) {rest} GROUP BY 1 ORDER BY 1 {direction} {limit}", True),
                Statement(f"SELECT DISTINCT {key} {rest} ORDER BY 1 {direction} {limit}", True),
                Statement(f"SELECT sum(id * n) FROM (SELECT a.id, {window} {rest}) numbered"),
            ]
        )

    def write(self) -> Statement:
        table = self.table()
        rows = f"{self.condition(table, 1)} AND id % 3 = {self.values.randrange(3)}"
        first = self.next_id
        self.next_id += TABLES[table] // 8
        return Statement(
            self.one(
                lambda: f"UPDATE {table} SET status = {self.status()}, ref = ref + 1, tags = tags[2:] WHERE {rows}",
                lambda: f"DELETE FROM {table} WHERE {rows}",
                lambda: f"INSERT INTO {table} {self.rows(first, self.next_id - 1)}",
            )
            + " RETURNING id"
        )

    def statements(self) -> Iterator[Statement]:
        while True:
            if self.shape.random() < 0.08:
                yield self.write()
            start = self.shape.getstate()
            for _ in range(self.values.randrange(1, 4)):
                self.shape.setstate(start)
                yield self.query()
