"""The Python examples of the docs, run as the docs say."""

import re
import subprocess
import sys

import pytest

from harness.servers import ROOT, default_binary

# A URL with a query must work too.
RUN_PYTEST = 'DATABASE_URL="${DATABASE_URL%%\\?*}?sslmode=disable" "$0" -m pytest -q -p no:cacheprovider'


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.S | re.M)


def passed_tests(folder, schema):
    (folder / "schema.sql").write_text(schema)
    command = [default_binary(), "run", "--database", "app", "--init", "schema.sql", "--", "sh", "-c", RUN_PYTEST]
    done = subprocess.run([*command, sys.executable], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return int(re.search(r"(\d+) passed", done.stdout)[1])


@pytest.mark.concurrent
def test_the_controls_work_as_shown(tmp_path):
    code = "\n\n".join(blocks("controls.md", "python"))
    (tmp_path / "test_page.py").write_text(code)
    assert passed_tests(tmp_path, blocks("controls.md", "sql")[0]) == code.count("def test_") >= 6


def test_the_recipe_gives_each_test_a_fork(tmp_path):
    [conftest] = [code for code in blocks("recipes.md", "python") if "def db()" in code]
    (tmp_path / "conftest.py").write_text(conftest)
    test = "def test_{}(db):\n    assert db.execute('DELETE FROM people').rowcount == 1\n    db.commit()\n"
    (tmp_path / "test_people.py").write_text(test.format("first") + test.format("second"))
    assert passed_tests(tmp_path, "CREATE TABLE people AS SELECT 'ann' AS name") == 2
