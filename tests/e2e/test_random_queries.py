import pytest
from harness.random_queries import differences


@pytest.mark.parametrize("seed", range(4))
def test_random_queries_answer_as_postgres_does(connection, postgres, seed):
    with postgres.connect() as reference:
        assert list(differences([connection, reference], seed, 250)) == []


@pytest.mark.parametrize("seed, row_order", [(4, "reverse"), (5, "shuffle")])
def test_no_row_order_changes_an_answer(connection, postgres, seed, row_order):
    connection.must(f"SET pgwisp.row_order = {row_order}")
    with postgres.connect() as reference:
        assert list(differences([connection, reference], seed, 250)) == []
