"""scripts/score counts what docs/compatibility.md says that it does."""

import subprocess

from harness.servers import ROOT

SCRIPT = """
SELECT * FROM shared;
SELECT 1 / 0;
COPY shared FROM stdin;
2
\\.
\\c
SELECT sum(n), current_database() FROM shared;
SELECT version();
SELECT gen_random_uuid();
EXPLAIN SELECT 1;
SELECT :variable;
"""


def score(*arguments):
    return subprocess.run([ROOT / "scripts" / "score", *arguments], capture_output=True, text=True, timeout=300)


def test_a_folder_is_scored(tmp_path):
    (tmp_path / "prelude.sql").write_text("CREATE TABLE shared AS SELECT 1 AS n;")
    (tmp_path / "queries").mkdir()
    (tmp_path / "queries" / "mixed.sql").write_text(SCRIPT)
    (tmp_path / "queries" / "starts_afresh.sql").write_text("TABLE shared; SELECT 1; SELECT 2;")
    done = score(tmp_path / "queries", "--show", "5")
    assert (done.returncode, done.stdout.splitlines()[2:]) == (0, ["| 2 in `queries` | 87.5% of 8 |"])
    assert done.stderr.split() == "mixed 80.0% of 5 SELECT version(); starts_afresh 100.0% of 3".split()


def test_a_folder_without_scripts_is_refused(tmp_path):
    done = score(tmp_path)
    assert done.returncode == 2 and "no .sql files" in done.stderr
