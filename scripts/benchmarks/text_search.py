"""Making tsvectors of 100,000 articles, and searching them."""

from __future__ import annotations

import itertools
import random

from harness.servers import Server

from .jobs import Job, Workload, sql

DATABASE = "text_search"
ARTICLES = 100_000
COMMON = "the of and to a in that is was for with as on by at from".split()
ENDINGS = ["", "", "s", "ed", "ing", "ation", "ly"]


def make_stems() -> list[str]:
    syllables = [start + vowel for start in "b c d f g l m n p r s t st tr".split() for vowel in "aeiou"]
    stems = ["".join(parts) for parts in itertools.product(syllables, syllables, "mnrt")]
    return random.Random(1).sample(stems, 8000)


STEMS = make_stems()


def job(*statements: str) -> Job:
    return sql(*statements, database=DATABASE)


def insertions() -> list[str]:
    """Articles of 40 words. As in prose, a third are stop words, and a word's frequency falls with its rank."""
    chance = random.Random(2)
    words = [stem + ending for stem in STEMS for ending in chance.sample(ENDINGS, 3)]
    shares = list(itertools.accumulate(1 / rank for rank in range(10, len(words) + 10)))

    def sentence() -> str:
        chosen = chance.choices(words, cum_weights=shares, k=7) + chance.choices(COMMON, k=3)
        return " ".join(chance.sample(chosen, len(chosen))).capitalize() + "."

    rows = [f"({number}, '{' '.join(sentence() for _ in range(4))}')" for number in range(ARTICLES)]
    return [f"INSERT INTO articles VALUES {', '.join(rows[at : at + 1000])}" for at in range(0, ARTICLES, 1000)]


def fixture(server: Server) -> None:
    sql(f"CREATE DATABASE {DATABASE}")(server)
    job(
        "CREATE TABLE articles (id int PRIMARY KEY, body text,"
        " words tsvector GENERATED ALWAYS AS (to_tsvector('english', body)) STORED)",
        *insertions(),
        "CREATE INDEX ON articles USING gin (words)",
        "VACUUM ANALYZE",
    )(server)


def ranked(function: str, search: str) -> str:
    query = f"websearch_to_tsquery('english', '{search}')"
    return f"SELECT id FROM articles WHERE words @@ {query} ORDER BY {function}(words, {query}) DESC, id LIMIT 10"


SEARCHES = [
    form.format(STEMS[rank], STEMS[rank + 1])
    for rank in range(0, 200, 4)
    for form in ("{}", "{} {}", "{} or {}", '"{} {}"', "{} -{}")
]
JOBS = {
    "text-vectors": job("SELECT sum(length(to_tsvector('english', body))) FROM articles"),
    "text-rank": job(*(ranked("ts_rank", search) for search in SEARCHES)),
    "text-rank-covers": job(*(ranked("ts_rank_cd", search) for search in SEARCHES)),
}
WORKLOADS = [Workload(name, fixture, each, "cpu", 2) for name, each in JOBS.items()]
