import pytest
from harness.paged_queries import differences


@pytest.mark.parametrize("seed", range(4))
def test_paged_queries_answer_as_postgres_does(connection, postgres, seed):
    with postgres.connect() as reference:
        assert list(differences([connection, reference], seed, 100)) == []


@pytest.mark.parametrize("seed, row_order", [(4, "reverse"), (5, "shuffle")])
def test_no_row_order_changes_a_page(connection, postgres, seed, row_order):
    connection.must(f"SET pgwisp.row_order = {row_order}")
    with postgres.connect() as reference:
        assert list(differences([connection, reference], seed, 100)) == []
