"""Random expressions get the same type, value or SQLSTATE from pgwisp as from PostgreSQL.

For a longer search, set $PGWISP_ROUNDS to the number of seeds to try.
"""

import os

from random_expressions import Generator

EXPRESSIONS_PER_ROUND = 100


def answer(connection, sql):
    outcome = connection.query(sql)
    return outcome.sqlstate or (outcome.columns, outcome.rows)


def test_random_expressions_agree_with_postgresql(connection, postgres):
    differences = []
    with postgres.connect() as reference:
        for seed in range(int(os.environ.get("PGWISP_ROUNDS", "30"))):
            generator = Generator(seed)
            settings = generator.settings()
            connection.must(settings)
            reference.must(settings)
            for _ in range(EXPRESSIONS_PER_ROUND):
                sql = f"select {generator.expression()} as value"
                ours, theirs = answer(connection, sql), answer(reference, sql)
                if ours != theirs:
                    differences.append(f"{settings};\n{sql}\n  pgwisp:     {ours}\n  PostgreSQL: {theirs}")
    assert not differences, "\n".join(differences[:10])
