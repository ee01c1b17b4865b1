"""The build takes libpg_query 18, and no other."""

import subprocess

import pytest

from harness.servers import ROOT


@pytest.mark.parametrize("header, complaint", [
    (None, "has no include/pg_query.h"),
    ('#define PG_MAJORVERSION "17"\n', "is version 17"),
    ('#define PG_MAJORVERSION "19"\n', "is version 19"),
    ('#define PG_MAJORVERSION "18"\n', "lacks one of them"),
])
def test_a_copy_that_does_not_fit_is_refused(tmp_path, header, complaint):
    if header:
        (tmp_path / "include").mkdir()
        (tmp_path / "include/pg_query.h").write_text(header)
    (tmp_path / "CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.25)\nproject(user NONE)\ninclude("{ROOT}/cmake/libpg_query.cmake")\n')
    command = ["cmake", "-GNinja", "-S", tmp_path, "-B", tmp_path / "build", f"-DPGWISP_PG_QUERY_PREFIX={tmp_path}"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode != 0
    assert complaint in " ".join(result.stderr.split())
