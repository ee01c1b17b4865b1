"""Seeded queries such as ORMs send to the small, new tables of a test, for comparing the order of two servers' rows.

SQL leaves that order open, but suites rely on it. The tables are never analysed, as those of a test are not.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .connection import Connection

#: Each table, and the tables that it refers to by a column named `TABLE_id`.
PARENTS: dict[str, list[str]] = {
    "publisher": [],
    "author": [],
    "tag": [],
    "book": ["author", "publisher"],
    "review": ["book", "author"],
    "book_tag": ["book", "tag"],
}
SPARE_TYPES = ["text", "varchar(20)", "varchar(255)", "timestamptz", "numeric(10,2)", "int", "jsonb", "date", "uuid"]
NAMES = "pia abe quin zed mo lou kim ada rex bo ivy sam eve tom gus uma ned joy cal fay".split()
STATES = ["new", "open", "done"]
SHAPES = ["table"] * 4 + ["join"] * 3 + ["left join"] * 2 + ["subquery"]
STAGES = ["plain"] * 10 + ["ties"] * 3 + ["limit", "distinct", "group"] * 2 + ["union"]


@dataclass(frozen=True)
class Use:
    """A table under an alias."""

    table: str
    alias: str


@dataclass(frozen=True)
class Comparison:
    kind: str
    query: str
    is_same_order: bool
    #: False only if the rows differ although no LIMIT leaves a choice of them.
    is_right: bool


@dataclass
class Generator:
    """Every table has id, name, state, score and active, besides its references and some columns that stay NULL."""

    random: random.Random
    sizes: dict[str, int] = field(default_factory=dict)
    aliases: int = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def schema(self) -> Iterator[str]:
        yield f"DROP TABLE IF EXISTS {', '.join(PARENTS)}"
        key, indexes_references = self.random.choice(["int", "bigint"]), self.chance(0.75)
        for table, parents in PARENTS.items():
            text = self.random.choice(["text", "varchar", "varchar(50)", "varchar(100)", "varchar(255)"])
            columns = [f"id {key} PRIMARY KEY", f"name {text} {'UNIQUE' if self.chance(0.3) else ''}"]
            columns += [f"state {self.random.choice(['text', 'varchar(20)'])}", "score int", "active boolean NOT NULL"]
            columns += [f"{parent}_id {key} REFERENCES {parent}" for parent in parents]
            columns += [f"spare{n} {self.random.choice(SPARE_TYPES)}" for n in range(self.random.randrange(4))]
            yield f"CREATE TABLE {table} ({', '.join(columns)})"
            indexed = [f"{parent}_id" for parent in parents if indexes_references]
            for column in indexed + [column for column in ("state", "score") if self.chance(0.15)]:
                yield f"CREATE INDEX ON {table} ({column})"
            self.sizes[table] = self.random.randrange(6, 16) if parents else self.random.randrange(3, 7)
            yield from self.rows(table)

    def rows(self, table: str) -> Iterator[str]:
        ids = list(range(1, self.sizes[table] + 1))
        if self.chance(0.2):  # as the keys of fixtures are
            self.random.shuffle(ids)
        for key, name in zip(ids, self.random.sample(NAMES, len(ids))):
            values = [str(key), f"'{name}'", f"'{self.random.choice(STATES)}'"]
            values += ["NULL" if self.chance(0.1) else str(self.random.randrange(5)), str(self.chance(0.7))]
            values += ["NULL" if self.chance(0.1) else self.key_of(parent) for parent in PARENTS[table]]
            yield f"INSERT INTO {table} VALUES ({', '.join(values)})"

    def key_of(self, table: str) -> str:
        return str(self.random.randrange(self.sizes[table]) + 1)

    def use(self, table: str | None = None) -> Use:
        self.aliases += 1
        return Use(table or self.random.choice(list(PARENTS)), f"t{self.aliases}")

    def related(self, use: Use) -> tuple[Use, str]:
        """A parent or a child of the table, and the condition that links them."""
        children = [table for table, parents in PARENTS.items() if use.table in parents]
        other = self.use(self.random.choice(PARENTS[use.table] + children))
        child, parent = (other, use) if other.table in children else (use, other)
        return other, " = ".join(self.random.sample([f"{child.alias}.{parent.table}_id", f"{parent.alias}.id"], 2))

    def filter(self, use: Use) -> str:
        target = self.random.choice(PARENTS[use.table] + [use.table])
        key = f"{use.alias}.id" if target == use.table else f"{use.alias}.{target}_id"
        keys = ", ".join(self.key_of(target) for _ in range(self.random.randrange(2, 6)))
        names = ", ".join(f"'{name}'" for name in self.random.sample(NAMES, self.random.randrange(3, 9)))
        state = f"{use.alias}.state = '{self.random.choice(STATES)}'"
        score = f"{use.alias}.score {self.random.choice(['>', '>=', '<', '=', '<>'])} {self.random.randrange(1, 4)}"
        return self.random.choice(
            [
                *[f"{key} = {self.key_of(target)}", f"{key} IN ({keys})", state, score] * 2,
                f"{use.alias}.name IN ({names})",
                f"{use.alias}.name LIKE '%{self.random.choice('aeo')}%'",
                f"{use.alias}.active",
                f"{use.alias}.score IS NOT NULL",
                f"{key} > 1",
                f"({state} OR {score})",
            ]
        )

    def filters(self, uses: Sequence[Use]) -> list[str]:
        return [self.filter(self.random.choice(uses)) for _ in range(self.random.choice([0, 0, 1, 1, 1, 2]))]

    def membership(self, use: Use) -> str:
        other, link = self.related(use)
        source, filters = f"{other.table} {other.alias}", self.filters([other])
        if self.chance(0.6):
            negation = "NOT " if self.chance(0.3) else ""
            return f"{negation}EXISTS (SELECT 1 FROM {source}{where([link, *filters])})"
        outer, inner = sorted(link.split(" = "), key=lambda side: side.startswith(f"{other.alias}."))
        return f"{outer} IN (SELECT {inner} FROM {source}{where(filters)})"

    def source(self, shape: str) -> tuple[list[Use], str]:
        """The tables, and all from FROM to the end of WHERE."""
        uses = [self.use()]
        text = f"FROM {uses[0].table} {uses[0].alias}"
        for position in range(self.random.choice([1, 1, 1, 2, 2, 3]) if "join" in shape else 0):
            other, link = self.related(self.random.choice(uses))
            is_left = shape == "left join" and (position == 0 or self.chance(0.7))
            text += f" {'LEFT' if is_left else 'INNER'} JOIN {other.table} {other.alias} ON {link}"
            uses.append(other)
        conditions = self.filters(uses[:1] if shape == "left join" and self.chance(0.7) else uses)
        return uses, text + where(conditions + ([self.membership(uses[0])] if shape == "subquery" else []))

    def column(self, uses: Sequence[Use]) -> str:
        use = self.random.choice(uses)
        return f"{use.alias}.{self.random.choice(['state', 'score', *(f'{p}_id' for p in PARENTS[use.table])])}"

    def query(self) -> tuple[str, str]:
        """The name of a kind of query, and one of that kind."""
        self.aliases = 0
        shape = self.random.choice(SHAPES)
        stage = self.random.choice(STAGES)
        uses, source = self.source(shape)
        first, column = uses[0].alias, self.column(uses)
        outputs = ", ".join(f"{use.alias}.*" for use in (uses if self.chance(0.5) else uses[:1]))
        limit = f" LIMIT {self.random.choice([1, 3, 5, 21])}"
        if stage == "ties":
            order = f"{column} {self.random.choice(['ASC', 'DESC'])}"
            text = f"SELECT {outputs} {source} ORDER BY {order}{limit if self.chance(0.3) else ''}"
        elif stage == "distinct":
            text = f"SELECT DISTINCT {self.random.choice([column, f'{first}.id, {first}.name'])} {source}"
        elif stage == "group":
            key = self.random.choice([column, f"{first}.id"])
            text = f"SELECT {key}, count(*) {source} GROUP BY {key}"
        elif stage == "union":
            (other, *_), rest = self.source("table")
            text = f"SELECT {first}.id, {first}.name {source} UNION SELECT {other.alias}.id, {other.alias}.name {rest}"
        else:
            text = f"SELECT {outputs} {source}{limit if stage == 'limit' else ''}"
        return f"{shape}, {stage}", text


def where(conditions: Sequence[str]) -> str:
    return f" WHERE {' AND '.join(conditions)}" if conditions else ""


def comparisons(connections: Sequence[Connection], seed: int, count: int) -> Iterator[Comparison]:
    """Compares `count` queries on the tables of one seed. Those whose rows can have only one order are left out."""
    generator = Generator(random.Random(seed))
    schema = ";".join(generator.schema())
    for connection in connections:
        connection.must(schema)
    while count > 0:
        kind, query = generator.query()
        for connection in connections:
            connection.start(query)
        ours, reference = (connection.finish() for connection in connections)
        is_limited = " LIMIT " in query
        has_same_rows = sorted(ours.rows, key=repr) == sorted(reference.rows, key=repr)
        is_right = not ours.error and not reference.error and len(ours.rows) == len(reference.rows)
        is_right = is_right and (has_same_rows or is_limited)
        if is_right and len(set(map(repr, reference.rows))) < (1 if is_limited else 2):
            continue
        count -= 1
        yield Comparison(kind, query, ours.rows == reference.rows, is_right)
