"""What `cmake --install` puts in place works away from the checkout."""

import subprocess
from pathlib import Path

import pytest

from harness.servers import ROOT, default_binary

BUILD = Path(default_binary()).parent


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd="/", timeout=600).stdout


@pytest.fixture(autouse=True)
def skip_if_sanitized(server):
    if server.is_sanitized:
        pytest.skip("a sanitized build is not for installing")


def test_the_example_builds_against_the_installed_package(tmp_path):
    prefix, example = tmp_path / "prefix", tmp_path / "example"
    output_of("cmake", "--install", BUILD, "--prefix", prefix)
    output_of("cmake", "-GNinja", "-S", ROOT / "client/example", "-B", example, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", example)
    assert output_of(prefix / "bin/pgwisp", "run", "--", example / "pgwisp_client_example").startswith("Mars: 2\n")
