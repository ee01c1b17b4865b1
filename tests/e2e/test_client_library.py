"""The C++ client, against pgwisp and real PostgreSQL."""

from pathlib import Path

import pytest

from harness.servers import default_binary

PLANETS = b"Mars: 2\nPlanet Nine: unknown\n"


def run_built(server, name, login="postgres", **options):
    url = f"postgresql://{login}@127.0.0.1:{server.port}/postgres"
    return server.run(str(Path(default_binary()).with_name(name)), DATABASE_URL=url, **options)


@pytest.mark.parametrize("kind", ["server", "postgres"])
def test_its_own_tests_pass(request, kind):
    assert b"[  PASSED  ]" in run_built(request.getfixturevalue(kind), "client_connection_test").stdout


@pytest.mark.parametrize("method", ["scram-sha-256", "md5", "password"])
def test_it_logs_in_by_each_method(start_server, method):
    server = start_server("--auth", method, "--password", "p@ss")
    assert run_built(server, "pgwisp_client_example", "postgres:p%40ss").stdout == PLANETS
    assert b"authentication failed" in run_built(server, "pgwisp_client_example", "postgres:no", check=False).stderr
    assert b"asks for a password" in run_built(server, "pgwisp_client_example", check=False).stderr
