"""Searches of 100,000 names by their trigrams."""

from __future__ import annotations

from harness.servers import Server

from .jobs import Job, Workload, sql

DATABASE = "trigrams"
# Syllables make some trigrams far more common than others, as they are in real names.
CONSONANTS = "bcdfghjklmnnprrssttvwz"
VOWELS = "aaeeeiioouy"
ENDINGS = "     lnrst"


def letter(letters: str, byte: str) -> str:
    return f"substr('{letters}', get_byte(b, {byte}) % {len(letters)} + 1, 1)"


SYLLABLE = f"{letter(CONSONANTS, 'k')} || {letter(VOWELS, 'k + 4')} || rtrim({letter(ENDINGS, 'k + 8')})"
DEFINITIONS = [
    "CREATE EXTENSION pg_trgm",
    f"CREATE FUNCTION word(seed int) RETURNS text RETURN (SELECT initcap(string_agg({SYLLABLE}, '' ORDER BY k))"
    " FROM decode(md5(seed::text), 'hex') b, generate_series(0, 1 + seed % 3) k)",
    "CREATE TABLE people (id int PRIMARY KEY, name text)",
    "INSERT INTO people SELECT i, word(i % 3001) || ' ' || word(5000 + i) FROM generate_series(1, 100000) i",
    "CREATE INDEX ON people USING gin (name gin_trgm_ops)",
    "VACUUM ANALYZE",
]


def fixture(server: Server) -> None:
    sql(f"CREATE DATABASE {DATABASE}")(server)
    sql(*DEFINITIONS, database=DATABASE)(server)


def for_some_names(statement: str) -> Job:
    """The statement may have a `name` with one letter wrong, or the `start` and `end` of a surname."""

    def job(server: Server) -> object:
        with server.connect(DATABASE) as connection:
            names = connection.must(
                "SELECT overlay(name PLACING 'x' FROM 3), left(split_part(name, ' ', 2), 4), right(name, 5)"
                " FROM people WHERE id IN (SELECT generate_series(2, 100000, 249)) ORDER BY id"
            ).rows
            return [
                connection.must(statement.format(name=name, start=start, end=end)).rows for name, start, end in names
            ]

    return job


JOBS = {
    "trigram-similar": "SELECT id FROM people WHERE name % '{name}' ORDER BY name <-> '{name}', id LIMIT 10",
    "trigram-word": "SELECT id FROM people WHERE '{name}' <% name ORDER BY id",
    "trigram-like": "SELECT id FROM people WHERE name ILIKE '%{end}%' ORDER BY id",
    "trigram-regex": "SELECT id FROM people WHERE name ~ '{start}.*[aeiou]$' ORDER BY id",
}
WORKLOADS = [Workload(name, fixture, for_some_names(each), "cpu", 2) for name, each in JOBS.items()]
