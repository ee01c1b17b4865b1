"""Flags, and `pgwisp run`."""

import re
import signal
import subprocess

import pytest

from harness.servers import POSTGRES_PROGRAMS, ROOT, default_binary

PSQL = str(POSTGRES_PROGRAMS / "psql")


def pgwisp(*arguments):
    return subprocess.run([default_binary(), *arguments], capture_output=True, text=True, timeout=60)


def test_help_and_version():
    assert re.fullmatch(r"pgwisp \d+\.\d+\.\d+\n", pgwisp("--version").stdout)
    flags = set(re.findall(r"--[a-z-]+", pgwisp("--help").stdout))
    assert "--port" in flags
    for page in ("options.md", "pgwisp.1"):
        assert flags <= set(re.findall(r"--[a-z-]+", (ROOT / "docs" / page).read_text().replace("\\-", "-")))


@pytest.mark.parametrize(
    "arguments, status, complaint",
    [
        ("--port 70000", 2, "--port"),
        ("--unknown", 2, "--unknown"),
        ("run", 2, "-- COMMAND"),
        ("-c fsync", 2, "NAME=VALUE"),
        ("--auth md5", 2, "--password"),
        ("--tls-cert a", 2, "--tls-key"),
        ("-c ssl=on", 2, "--tls-cert"),
        ("-c ssl=true", 2, "ssl_cert_file"),
        ("--port 0 -c config_file=/missing", 1, "/missing: No such file"),
        ("--port 0 --tls-cert /missing --tls-key /missing", 1, "/missing: No such file"),
        ("--port 0 -c no_such_setting=1", 1, "no_such_setting"),
        ("--port 0 --locale nonsense_XY.1", 1, "nonsense_XY"),
        ("--port 0 --host 0.0.0.0", 1, "--auth trust"),
        ("--port 0 -c listen_addresses=*", 1, "--auth trust"),
        ("run -- /missing", 127, "/missing"),
    ],
)
def test_a_bad_command_line_is_explained(arguments, status, complaint):
    done = pgwisp(*arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert complaint in done.stderr


def test_a_busy_port_is_explained(server):
    done = pgwisp("--port", str(server.port))
    assert done.returncode == 1
    assert f"port {server.port}: Address already in use" in done.stderr


def test_the_printed_command_connects():
    command = [default_binary(), "--port", "0", "--user", "it's me", "--log-level", "off"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            psql = server.stdout.readline().removeprefix("Connect with: ").strip()
            assert subprocess.check_output(f"{psql} -XAtc 'SELECT current_user'", shell=True) == b"it's me\n"
        finally:
            server.terminate()
    assert server.returncode == 0


def test_run_sets_the_environment_and_passes_the_status_on():
    script = 'for to in "" "$DATABASE_URL"; do "$0" -XAtc "SELECT current_user, current_database()" "$to"; done; exit 7'
    done = pgwisp("run", "--user", "a@b", "--database", "my app", "--password", "p:/%", "--", "sh", "-c", script, PSQL)
    assert (done.returncode, done.stdout, done.stderr) == (7, "a@b|my app\n" * 2, "")


def test_run_forwards_signals_and_serves_until_the_command_ends():
    script = """trap '"$0" -XAtc "SELECT 42"; kill -KILL $$' TERM; echo ready; while sleep 0.01; do :; done"""
    with subprocess.Popen([default_binary(), "run", "--", "sh", "-c", script, PSQL], stdout=subprocess.PIPE) as runner:
        assert runner.stdout.readline() == b"ready\n"
        runner.terminate()
        assert runner.stdout.read() == b"42\n"
    assert runner.returncode == 128 + signal.SIGKILL


def test_settings_and_statement_logging():
    settings = "-c fsync=off -c shared_buffers=1GB -c max_connections=3 -c TimeZone=Asia/Tokyo -c log_statement=all"
    done = pgwisp("run", *settings.split(), "--", PSQL, "-XAt", "-c", "SHOW max_connections", "-c", "SHOW\nTimeZone")
    assert done.stdout == "3\nAsia/Tokyo\n"
    assert "statement: SHOW\\nTimeZone" in done.stderr


def test_the_memory_budget_fails_a_statement_and_not_the_server(start_server):
    with start_server("--max-memory", "32MB").connect() as connection:
        assert connection.query("SELECT length(repeat('x', 100000000))").sqlstate == "53200"
        assert connection.value("SELECT 1") == "1"


def test_the_unix_socket_replaces_a_stale_one_and_is_removed(tmp_path):
    flags = ["run", "--host", "", "--socket-dir", str(tmp_path), "--"]
    assert pgwisp(*flags, "sh", "-c", "kill -KILL $PPID").returncode == -signal.SIGKILL
    assert [path.name for path in tmp_path.iterdir()] == [".s.PGSQL.5432"]
    assert pgwisp(*flags, PSQL, "-XAtc", "SELECT 1").stdout == "1\n"
    assert list(tmp_path.iterdir()) == []


def test_the_init_program_runs_before_tcp_opens(tmp_path):
    program = tmp_path / "seed"
    program.write_text(f"#!/bin/sh\n! {PSQL} -h 127.0.0.1 -c '' && {PSQL} -Xqc 'CREATE TABLE t AS SELECT 5'\n")
    program.chmod(0o755)
    flags = ["run", "--socket-dir", str(tmp_path), "--init-program"]
    assert pgwisp(*flags, str(program), "--", PSQL, "-XAtc", "TABLE t").stdout == "5\n"
    assert pgwisp(*flags, "false", "--", "true").returncode == 1
