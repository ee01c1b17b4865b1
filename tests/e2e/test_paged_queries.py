import pytest
from harness.paged_queries import differences


@pytest.mark.parametrize("seed", range(4))
def test_paged_queries_answer_as_postgres_does(connection, postgres, seed):
    with postgres.connect() as reference:
        assert list(differences([connection, reference], seed, 100)) == []
