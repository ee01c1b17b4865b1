"""ON CONFLICT finds a partial index for just those random conditions for which PostgreSQL does."""

import random

import pytest

TABLE = "CREATE TABLE t (id int, n int, m bigint, s varchar(9), flag bool)"
COMPARISONS = ["=", "=", "<>", "<", "<=", ">", ">="]


def leaf(chance, column):
    symbol, negation = chance.choice(COMPARISONS), chance.choice(["", "NOT"])
    if column == "flag":
        truth = chance.choice(["true", "false"])
        tests = [f"flag IS {negation} {truth}", f"flag IS {negation} NULL"]
        return chance.choice(["flag", f"flag = {truth}", f"{truth} <> flag", *tests])
    values = ["1", "2", "3", "2::bigint", "1 + 1"] if column == "n" else ["'a'", "'b'", "'a'::varchar", "'b' || ''"]
    value, other = chance.choices(values, k=2)
    forms = [f"{column} {symbol} {value}", f"{value} {symbol} {column}", f"{column} IS {negation} NULL"]
    forms += [f"{column} {negation} IN ({value}, {other})", f"{column} {negation} BETWEEN {value} AND {other}"]
    forms += [f"n {symbol} m", f"m {symbol} n", "abs(n) > 1"] if column == "n" else [f"s {negation} LIKE 'a%'"]
    return chance.choice(forms)


def condition(chance, columns, depth=2):
    if depth == 0 or chance.random() < 0.6:
        return leaf(chance, chance.choice(columns))
    left, right = (condition(chance, columns, depth - 1) for _ in range(2))
    return chance.choice([f"({left} AND {right})", f"({left} OR {right})", f"NOT ({left})"])


@pytest.mark.parametrize("columns", [["n"], ["s"], ["flag"], ["n", "s"]], ids="-".join)
def test_a_predicate_follows_as_in_postgres(columns, connection, postgres):
    chance, differences, proofs = random.Random(1), [], 0
    with postgres.connect() as reference:
        for _ in range(40):
            predicate = condition(chance, columns)
            for side in (connection, reference):
                side.must(f"DROP TABLE IF EXISTS t; {TABLE}; CREATE UNIQUE INDEX ON t (id) WHERE {predicate}")
            for _ in range(25):
                sql = f"INSERT INTO t VALUES (1) ON CONFLICT (id) WHERE {condition(chance, columns)} DO NOTHING"
                ours, theirs = (side.query(sql).sqlstate for side in (connection, reference))
                proofs += not theirs
                if ours != theirs:
                    differences.append(f"{predicate}: {sql}: {ours} for {theirs}")
    assert not differences, "\n".join(differences[:20])
    assert proofs > 20
