"""Regular expressions: seeded random ones find the same matches and groups as in PostgreSQL."""

import random

import pytest

ATOMS = ["a", "a", "b", "b", "c", "é", " ", ".", "[ab]", "[^a]", r"\w", r"\W", r"\s", r"[^\W1]", r"\n", "A"]
CONSTRAINTS = ["^", "$", r"\m", r"\M", r"\y", r"\Y", r"\A", r"\Z"]
QUANTIFIERS = ["", "", "", "", "*", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "{2,}"]


def pattern(chance, depth):
    def part():
        roll = chance.random()
        if roll < 0.1:
            return chance.choice(CONSTRAINTS)
        if depth > 0 and roll < 0.17:
            return f"({chance.choice(['?=', '?!', '?<=', '?<!'])}{pattern(chance, depth - 1)})"
        if depth > 0 and roll < 0.5:
            return f"({chance.choice(['', '', '?:'])}{pattern(chance, depth - 1)}){chance.choice(QUANTIFIERS)}"
        return chance.choice(ATOMS) + chance.choice(QUANTIFIERS)

    return "|".join("".join(part() for _ in range(chance.randint(1, 3))) for _ in range(chance.choice([1, 1, 1, 2])))


def query(chance):
    sizes = [0, 2, 5, 9, 14, chance.choice([20, 400])]
    texts = ", ".join("('" + "".join(chance.choices("aaabbcéA1 \n", k=size)) + "')" for size in sizes)
    arguments = f"t, '{pattern(chance, 2)}', '{chance.choice(['', '', 'i', 'n'])}"
    return (
        f"SELECT regexp_like({arguments}'), regexp_split_to_array({arguments}'), "
        f"ARRAY(SELECT regexp_matches({arguments}g')::text) FROM (VALUES {texts}) v(t)"
    )


@pytest.mark.parametrize("seed", range(2))
def test_random_patterns(connection, postgres, seed):
    chance = random.Random(seed)
    with postgres.connect() as real:
        for sql in (query(chance) for _ in range(200)):
            assert connection.must(sql).rows == real.must(sql).rows, sql


def test_a_search_takes_one_pass_where_postgresql_would_never_end(connection):
    counts = ", ".join(f"regexp_count(repeat('a ', 200000), '{each}')" for each in [r"a(?!.*z)", "a|a.*z", r"\s.*z"])
    assert list(connection.must(f"SELECT {counts}").rows[0]) == ["200000", "200000", "0"]
