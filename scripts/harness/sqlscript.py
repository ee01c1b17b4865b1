"""Cuts a psql script into statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

RECONNECT = "\\connect"

_TOKEN = re.compile(
    r"""(?P<comment>--[^\n]*) | (?P<block>/\*) | (?P<dollar>\$(?:[^\W\d]\w*)?\$)
      | (?P<escaped>[eE]'(?:[^'\\]|\\.|'')*') | (?P<quote>') | (?P<name>"[^"]*")
      | (?P<word>[^\W\d][\w$]*) | (?P<joined>\\;) | (?P<command>\\[^\n]*) | (?P<mark>[();])""",
    re.X | re.S,
)
_PLAIN_STRING = re.compile(r"'[^']*'")
_ESCAPED_STRING = re.compile(r"'(?:[^'\\]|\\.)*'", re.S)
_BLOCK_MARK = re.compile(r"/\*|\*/")
_END_OF_DATA = re.compile(r"^\\\.$", re.M)
_SENDING_COMMAND = re.compile(r"\\(g|gx|gset|gexec|gdesc|crosstabview)\b")


class Statement(NamedTuple):
    sql: str
    ordered: bool = False  # it has a top-level ORDER BY


@dataclass
class _Pending:
    """The statement that is being read."""

    sql: str = ""
    words: list[str] = field(default_factory=list)
    parentheses: int = 0
    blocks: int = 0  # BEGIN ATOMIC, and CASE inside it
    ordered: bool = False

    def add_word(self, word: str) -> None:
        self.words.append(word)
        if self.parentheses > 0:
            return
        self.ordered |= self.words[-2:] == ["order", "by"]
        if self.words[0] == "create" and {"function", "procedure"} & set(self.words[:4]):
            self.blocks += word == "begin" or (self.blocks > 0 and word == "case")
            self.blocks -= self.blocks > 0 and word == "end"


class Script:
    """Yields statements. Of psql's commands only \\c (a new session in the same database), \\g and its
    relatives, and `\\copy TABLE from 'FILE'` do anything; the others are skipped."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        self.text = path.read_text("utf-8", "surrogateescape")
        self.at = 0
        self.backslash_strings = False
        self.copy_file: Path | None = None

    def copy_data(self) -> bytes:
        """The data of the COPY FROM STDIN just yielded; call it only once the server asks."""
        if self.copy_file:
            return self.copy_file.read_bytes()
        start = self.text.find("\n", self.at) + 1
        end = _END_OF_DATA.search(self.text, start)
        self.at = end.end() if end else len(self.text)
        return self.text[start : end.start() if end else None].encode("utf-8", "surrogateescape")

    def _skip(self, token: re.Match[str]) -> None:
        """Moves past the token, and past the rest of a string or block comment that it opens."""
        self.at = token.end()
        if token.lastgroup == "dollar":
            end = self.text.find(token[0], self.at)
            self.at = len(self.text) if end < 0 else end + len(token[0])
        elif token.lastgroup == "quote":
            string = (_ESCAPED_STRING if self.backslash_strings else _PLAIN_STRING).match(self.text, token.start())
            self.at = string.end() if string else len(self.text)
        elif token.lastgroup == "block":
            depth = 1
            while depth and (mark := _BLOCK_MARK.search(self.text, self.at)):
                depth += 1 if mark[0] == "/*" else -1
                self.at = mark.end()

    def _run_command(self, command: str) -> Iterator[Statement]:
        if re.match(r"\\c(onnect)?\b", command):
            yield Statement(RECONNECT)
        elif (copy := re.match(r"\\copy (\w+) from '(.+)'$", command)) and (self.folder / copy[2]).is_file():
            self.copy_file = self.folder / copy[2]
            yield Statement(f"COPY {copy[1]} FROM STDIN")
            self.copy_file = None

    def _finish(self, pending: _Pending) -> Iterator[Statement]:
        if pending.words[:1] in (["set"], ["reset"]) and "standard_conforming_strings" in pending.words:
            self.backslash_strings = pending.words[-1] == "off"
        if pending.words:
            yield Statement(pending.sql.strip(), pending.ordered)

    def __iter__(self) -> Iterator[Statement]:
        pending = _Pending()
        while token := _TOKEN.search(self.text, self.at):
            kind, text = token.lastgroup, token[0]
            pending.sql += self.text[self.at : token.start()]
            self._skip(token)
            if kind == "joined":
                pending.sql += ";"
            elif kind != "command" and (pending.words or kind not in ("comment", "block")):
                pending.sql += self.text[token.start() : self.at]

            if kind == "word":
                pending.add_word(text.lower())
            elif text in ("(", ")"):
                pending.parentheses = max(0, pending.parentheses + (1 if text == "(" else -1))
            elif _SENDING_COMMAND.match(text) or (text == ";" and pending.parentheses == pending.blocks == 0):
                yield from self._finish(pending)
                pending = _Pending()
            elif kind == "command":
                yield from self._run_command(text)
        pending.sql += self.text[self.at :]
        yield from self._finish(pending)
