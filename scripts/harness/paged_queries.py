"""Seeded random queries that search, group and page through tables large enough for their indexes to pay.

Each has an ORDER BY of all its outputs, so the order of the rows is compared too.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from .connection import Connection

TABLES = {"p": 400, "q": 1200}
#: For each column, its type and the expression that makes a value of a whole number.
COLUMNS = {
    "a": ("int", "{} % 150"),
    "b": ("int8", "{} % 6"),
    "s": ("text", "left(md5(({} % 300)::text), 3)"),
    "d": ("date", "date '2024-03-01' + {} % 90"),
    "t": ("timestamptz", "timestamptz '2024-03-01' + {} % 360 * interval '6 hours'"),
    "f": ("bool", "{} % 40 = 0"),
}
KEYS = ["id", *COLUMNS]
DIRECTIONS = ["", "", "", " DESC", " DESC", " NULLS FIRST", " DESC NULLS LAST"]
INEQUALITIES = ["<", "<=", ">", ">="]
WINDOW_CALLS = ["rank()", "dense_rank()", "count(*)", "sum(a)", "max(s)", "percent_rank()"]
TIE_FREE_WINDOW_CALLS = ["row_number()", "lag(a)", "lead(s, 2)", "last_value(b)", *WINDOW_CALLS]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.indexes: list[list[tuple[str, str]]] = [[("id", "")]]

    def schema(self) -> Iterator[str]:
        for _ in range(5):
            keys = self.random.sample(KEYS, self.random.choice([1, 1, 2, 3]))
            self.indexes.append([(key, self.random.choice(DIRECTIONS)) for key in keys])
        for table, size in TABLES.items():
            columns = ", ".join(f"{name} {type_}" for name, (type_, _) in COLUMNS.items())
            numbers = (f"(hashtext(n || '{table}{name}') & 65535)" for name in COLUMNS)
            values = ", ".join(
                f"CASE WHEN n % {17 + place} > 0 THEN {make.format(number)} END"
                for place, ((_, make), number) in enumerate(zip(COLUMNS.values(), numbers))
            )
            yield f"DROP TABLE IF EXISTS {table}"
            yield f"CREATE TABLE {table} (id int PRIMARY KEY, {columns})"
            yield f"INSERT INTO {table} SELECT n * 389 % {size}, {values} FROM generate_series(1, {size}) n"
            for index in self.indexes[1:]:
                partial = " WHERE b > 1" if self.random.random() < 0.1 else ""
                yield f"CREATE INDEX ON {table} ({', '.join(key + order for key, order in index)}){partial}"
        yield "SET TimeZone = 'Europe/Paris'"

    def value(self, key: str) -> str:
        number = self.random.randrange(400)
        if self.random.random() < 0.03:
            return "NULL"
        if key in ("d", "t"):
            return f"({COLUMNS['t'][1].format(number)})::{self.random.choice(['date', 'timestamp', 'timestamptz'])}"
        value = f"({COLUMNS[key][1].format(number)})" if key in COLUMNS else str(number)
        return f"({value} + {self.random.choice(['0.0', '0.5'])})" if key == "a" and number % 4 == 0 else value

    def condition(self, alias: str) -> str:
        keys = [key for key, _ in self.random.choice(self.indexes)] + ["id"]
        first, second = (f"{alias}.{key}" for key in keys[:2])
        one, other, third = self.value(keys[0]), self.value(keys[0]), self.value(keys[1])
        sign = self.random.choice(INEQUALITIES)
        prefix = f"{self.random.randrange(256):x}"
        return self.random.choice(
            [
                f"{first} = {one}",
                f"{first} {sign} {one}",
                f"{first} = {one} AND {second} {sign} {third}",
                f"{first} BETWEEN {one} AND {other}",
                f"{first} IN ({one}, {other})",
                f"{first} IS {self.random.choice(['', 'NOT '])}NULL",
                f"({first}, {second}) {sign} ({one}, {third})",
                f"({first}, {second}) IN (({one}, {third}), ({other}, {third}))",
                f"({first} {sign} {one} OR ({first} = {other} AND {second} {sign} {third}))",
                f"{alias}.s LIKE '{prefix}%'",
                f"{alias}.s ~ '^{prefix}?'",
                f"{self.random.choice(['', 'NOT '])}{alias}.f",
                f"{alias}.b > 2",
            ]
        )

    def where(self, alias: str) -> str:
        return " AND ".join(self.condition(alias) for _ in range(self.random.choice([0, 0, 1, 1, 2]))) or "true"

    def order(self) -> list[tuple[str, str]]:
        """Every column once, beginning as an index does, forwards or backwards."""
        opposites = {"": " DESC", " DESC": "", " NULLS FIRST": " DESC NULLS LAST", " DESC NULLS LAST": " NULLS FIRST"}
        index = self.random.choice(self.indexes)
        keys = index[:self.random.randint(1, 3)]
        if self.random.random() < 0.4:
            keys = [(key, opposites[order]) for key, order in keys]
        rest = [key for key in self.random.sample(KEYS, len(KEYS)) if key not in dict(keys)]
        return keys + [(key, self.random.choice(DIRECTIONS)) for key in rest]

    def rows(self, order: list[tuple[str, str]], depth: int) -> str:
        """Something for FROM with all the columns."""
        table = self.random.choice(list(TABLES))
        if depth == 0:
            return table
        inner = self.rows(order, depth - 1)
        by_all = listed(order)
        return self.random.choice(
            [
                table,
                f"(SELECT * FROM {inner} x UNION ALL SELECT * FROM {table} x WHERE {self.where('x')})",
                f"(SELECT * FROM {inner} x WHERE {self.where('x')} UNION SELECT * FROM {table})",
                f"(SELECT * FROM {inner} x ORDER BY {by_all} LIMIT 100)",
                f"(SELECT DISTINCT ON ({order[0][0]}) * FROM {inner} x ORDER BY {by_all})",
                f"(SELECT x.id, x.a, y.b, y.s, x.d, x.t, x.f FROM {inner} x"
                f" {self.random.choice(['', 'LEFT '])}JOIN q y ON y.{self.random.choice(['id', 'a'])} = x.id)",
            ]
        )

    def query(self) -> str:
        order = self.order()
        source = f"{self.rows(order, self.random.choice([0, 0, 1, 1, 2]))} r WHERE {self.where('r')}"
        leading = order[:self.random.randint(1, 3)]
        keys = ", ".join(key for key, _ in leading)
        has_ties = self.random.random() < 0.5 or not source.startswith(tuple(TABLES))
        call = self.random.choice(WINDOW_CALLS if has_ties else TIE_FREE_WINDOW_CALLS)
        divides = self.random.random() < 0.5
        window = f"PARTITION BY {order[0][0]} " if divides else ""
        window += f"ORDER BY {listed((leading if has_ties else order)[divides:] or order[1:2])}"
        windowed = f"SELECT *, {call} OVER ({window}) AS w FROM {source}"
        query = self.random.choice(
            [
                *[f"SELECT * FROM {source} ORDER BY {listed(order)}"] * 3,
                f"SELECT {keys}, count(*), min(s), sum(DISTINCT b) FROM {source}"
                f" GROUP BY {keys} ORDER BY {listed(leading)}",
                f"SELECT DISTINCT {keys} FROM {source} ORDER BY {listed(leading)}",
                f"SELECT {self.random.choice(['min', 'max'])}({order[0][0].replace('f', 'a')}) FROM {source}",
                f"{windowed} ORDER BY {listed(order)}",
                f"SELECT * FROM ({windowed}) v WHERE {self.where('v')} ORDER BY {listed(order)}",
            ]
        )
        return query + self.random.choice(["", " LIMIT 1", " LIMIT 7", " LIMIT 7 OFFSET 40", " LIMIT 150"])


def listed(order: list[tuple[str, str]]) -> str:
    return ", ".join(key + direction for key, direction in order)


def differences(connections: Sequence[Connection], seed: int, count: int) -> Iterator[str]:
    """Runs `count` queries on the data of one seed, and yields those on which the two servers differ."""
    generator = Generator(seed)
    schema = ";".join(generator.schema())
    for connection in connections:
        connection.must(schema)
    for _ in range(count):
        query = generator.query()
        for connection in connections:
            connection.start(query)
        ours, reference = (connection.finish() for connection in connections)
        if ours.rows != reference.rows or ours.error or reference.error:
            got, wanted = (outcome.error or outcome.rows[:9] for outcome in (ours, reference))
            yield f"seed {seed}: {query}\n  got  {got}\n  want {wanted}"
