import pytest
from harness.random_queries import differences


@pytest.mark.parametrize("seed", range(4))
def test_random_queries_answer_as_postgres_does(connection, postgres, seed):
    with postgres.connect() as reference:
        assert list(differences([connection, reference], seed, 250)) == []
