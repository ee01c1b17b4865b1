"""Runs a SQL script, and writes down what a server answers in a form that two servers can share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from .connection import Outcome, Row
from .servers import DEFAULT_VERSION, Server
from .sqlscript import RECONNECT, Script, Statement
from .type_names import type_name

COMPARED = re.compile(r"^-- compare (messages|notices)$", re.M)
VERSION = re.compile(rb"^-- version (\d+)$", re.M)
# What pgwisp adds to a hint when another version has what was asked for.
VERSION_ADVICE = re.compile(r" ?(This is new in PostgreSQL|PostgreSQL \d+ is the last) .* --pg-version .*")
MESSAGE_FIELDS = {
    "D": "DETAIL", "H": "HINT", "s": "SCHEMA", "t": "TABLE", "c": "COLUMN", "d": "TYPE", "n": "CONSTRAINT"
}
ESCAPES = {code: f"\\x{code:02x}" for code in range(32)} | {ord("\n"): "\\n", ord("\t"): "\\t", ord("\r"): "\\r"}


def find_scripts(paths: Iterable[Path]) -> list[Path]:
    return [script for path in paths for script in (sorted(path.rglob("*.sql")) if path.is_dir() else [path])]


def expected_path(script: Path) -> Path:
    return script.with_suffix(".out")


def version_of(script: Path) -> int:
    """The major version of PostgreSQL that a script is for."""
    named = VERSION.search(script.read_bytes())
    return int(named[1]) if named else DEFAULT_VERSION


def _spell_value(value: str | None) -> str:
    """Quoted wherever the bare text could be taken for something else."""
    if value is None:
        return "NULL"
    if value in ("", "NULL") or value != value.strip() or value[0] == "'" or re.search(r"[\0-\x1f]| \| ", value):
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'").translate(ESCAPES) + "'"
    return value


def _spell_row(row: Row) -> str:
    return " | ".join(map(_spell_value, row)) or "()"


def _spell_report(fields: dict[str, str], with_messages: bool) -> Iterator[str]:
    yield f"{fields['V']} {fields['C']}" + (f": {fields['M']}" if with_messages else "")
    if with_messages:
        fields = {**fields, "H": VERSION_ADVICE.sub("", fields.get("H", ""))}
        yield from (f"{label}: {fields[letter]}" for letter, label in MESSAGE_FIELDS.items() if fields.get(letter))


def _spell_outcome(statement: Statement, outcome: Outcome, compared: list[str]) -> Iterator[str]:
    for notice in outcome.notices if compared else []:
        yield from _spell_report(notice, with_messages=True)
    if outcome.error:
        yield from _spell_report(outcome.error, "messages" in compared)
        return
    if outcome.columns and outcome.tags != ["EXPLAIN"]:
        yield "[" + " | ".join(f"{column.name} {type_name(column.type)}" for column in outcome.columns) + "]"
    if outcome.tags == ["EXPLAIN"]:
        yield from (str(row[0]) for row in outcome.rows)
        return
    rows = [_spell_row(row) for row in outcome.rows]
    yield from rows if statement.ordered else sorted(rows)
    yield from outcome.tags


def run_script(server: Server, path: Path) -> Iterator[tuple[str, Outcome]]:
    """Yields each statement's part of the transcript, and its outcome."""
    script = Script(path)
    compared = COMPARED.findall(script.text)
    connection = server.connect()
    try:
        for statement in script:
            if statement.sql == RECONNECT:
                connection.close()
                connection, outcome = server.connect(), Outcome()
            else:
                try:
                    outcome = connection.query(statement.sql, script.copy_data)
                except OSError as error:
                    raise ConnectionError(f"{error}, at: {statement.sql}") from error
            answer = "".join(f"  {line}\n" for line in _spell_outcome(statement, outcome, compared))
            yield f"{statement.sql}\n{answer}", outcome
    finally:
        connection.close()


def write_transcript(path: Path, parts: Iterable[str]) -> None:
    path.write_bytes("\n".join(parts).encode("utf-8", "surrogateescape"))


def read_transcript(path: Path) -> str:
    return path.read_bytes().decode("utf-8", "surrogateescape")
