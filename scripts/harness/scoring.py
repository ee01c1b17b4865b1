"""Measures how many statements of a psql script pgwisp answers as PostgreSQL does."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .connection import Connection, Outcome
from .servers import Pgwisp, Postgres, Server, ServerFailure
from .sqlscript import RECONNECT, Script, Statement
from .type_names import type_name

PRELUDE = "prelude.sql"
# PostgreSQL's scripts count on both.
DATABASE, TIME_ZONE = "regression", "America/Los_Angeles"
STATEMENT_SECONDS = 60
SHOWS_A_PLAN = re.compile(r"^explain\b|\b(explain_\w+|check_estimated_rows|hash_join_batches)\(", re.I)
PSQL_VARIABLE = 'syntax error at or near ":"'


class Answer(NamedTuple):
    """What two servers must share. Of a failure, that is only the SQLSTATE."""

    sqlstate: str = ""
    columns: tuple[tuple[str, str], ...] = ()
    rows: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    @staticmethod
    def of(statement: Statement, outcome: Outcome) -> Answer:
        if outcome.error:
            return Answer(outcome.sqlstate)
        columns = tuple((column.name, type_name(column.type)) for column in outcome.columns)
        rows = [repr(row) for row in outcome.rows]
        return Answer("", columns, tuple(rows if statement.ordered else sorted(rows)), tuple(outcome.tags))


@dataclass
class Step:
    statement: Statement
    copy_data: list[bytes] = field(default_factory=list)
    expected: Answer = Answer()
    counts: bool = False


@dataclass
class Score:
    agreed: int = 0
    total: int = 0
    different: list[str] = field(default_factory=list)
    failure: str = ""  # how pgwisp crashed or stalled; the statements from there on differ


class _Client:
    """A session in a new database, which follows a script's reconnections."""

    def __init__(self, server: Server) -> None:
        if isinstance(server, Postgres):
            server.reset()
        with server.connect() as admin:
            admin.must(f"CREATE DATABASE {DATABASE}")
        self.server = server
        self.connection = self._connect()

    def _connect(self) -> Connection:
        return self.server.connect(DATABASE, timeout=STATEMENT_SECONDS, TimeZone=TIME_ZONE)

    def __enter__(self) -> _Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def run(self, statement: Statement, copy_data: Callable[[], bytes]) -> Outcome:
        if statement.sql != RECONNECT:
            return self.connection.query(statement.sql, copy_data)
        self.connection.close()
        self.connection = self._connect()
        return Outcome()


def scripts_in(folder: Path) -> list[Path]:
    return [script for script in sorted(folder.glob("*.sql")) if script.name != PRELUDE]


def _with_prelude(script: Path) -> list[Path]:
    preludes = [folder / PRELUDE for folder in script.resolve().parents[:2]]
    return [prelude for prelude in preludes if prelude.exists()][:1] + [script]


def _record_step(client: _Client, script: Script, statement: Statement) -> Step:
    step = Step(statement)

    def read_copy_data() -> bytes:
        step.copy_data.append(script.copy_data())
        return step.copy_data[-1]

    outcome = client.run(statement, read_copy_data)
    step.expected = Answer.of(statement, outcome)
    is_for_psql = statement.sql == RECONNECT or outcome.error.get("M") == PSQL_VARIABLE
    step.counts = not is_for_psql and not SHOWS_A_PLAN.search(statement.sql)
    return step


def _agreements(server: Server, steps: list[Step]) -> Iterator[bool]:
    with _Client(server) as client:
        for step in steps:
            data = iter(step.copy_data)
            outcome = client.run(step.statement, lambda: next(data, b""))
            yield Answer.of(step.statement, outcome) == step.expected


def _record(reference: Postgres, path: Path) -> list[Step]:
    """Runs the script twice, since what PostgreSQL does not repeat cannot count."""
    steps = []
    with _Client(reference) as client:
        for part in _with_prelude(path):
            script = Script(part)
            for statement in script:
                steps.append(_record_step(client, script, statement))
                steps[-1].counts &= part == path
    for repeats, step in zip(_agreements(reference, steps), steps):
        step.counts &= repeats
    return steps


def score_script(reference: Postgres, path: Path, binary: str | None = None) -> Score:
    steps = _record(reference, path)
    score = Score(total=sum(step.counts for step in steps))
    server = Pgwisp(binary=binary)
    try:
        with server:
            for agrees, step in zip(_agreements(server, steps), steps):
                score.agreed += step.counts and agrees
                if step.counts and not agrees:
                    score.different.append(step.statement.sql)
    except (OSError, ServerFailure) as error:
        score.failure = str(error)
    return score
