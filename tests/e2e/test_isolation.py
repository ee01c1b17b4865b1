"""PostgreSQL's isolation tester gives the same transcript of each spec in tests/isolation on both servers."""

import pytest

from harness.servers import POSTGRES_PROGRAMS, ROOT

pytestmark = pytest.mark.concurrent

TESTER = POSTGRES_PROGRAMS.parent / "lib/pgxs/src/test/isolation/isolationtester"
SPECS = sorted((ROOT / "tests" / "isolation").glob("*.spec"))


def transcript(server, spec):
    done = server.run(str(TESTER), "dbname=postgres", input=spec.read_bytes())
    return (done.stdout + done.stderr).decode().split("\nstarting permutation: ")


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.stem)
def test_the_transcripts_agree(start_server, postgres, spec):
    server = start_server("-c", "max_prepared_transactions=2")
    expected = transcript(postgres, spec)
    assert len(expected) > 1
    for ours, theirs in zip(transcript(server, spec), expected, strict=True):
        assert ours == theirs
