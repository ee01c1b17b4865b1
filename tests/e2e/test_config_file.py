"""`-c config_file`, with PostgreSQL's syntax."""

import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness.servers import POSTGRES_PROGRAMS, Pgwisp, Postgres, default_binary

FILES = {
    "main.conf": r"""
# Only the last value of a setting is checked.
Work_Mem = nonsense
Work_Mem 8MB  # no equals sign
   datestyle='iso, dmy'
TimeZone = Europe/Oslo
cursor_tuple_fraction = .25e0
extra_float_digits = -2
statement_timeout = 1min
lock_timeout = 0x10
app.note = 'it''s \'#\' \101\tb\\ é'
search_path = ''
application_name = 'from the file'
include 'parts/one.conf'
include_if_exists = 'missing.conf'
INCLUDE_DIR 'conf.d'
""",
    "parts/one.conf": "app.part = one\ninclude 'two.conf'\napp.order = part",
    "parts/two.conf": "\tapp.part\t=\ttwo\n",
    "conf.d/10.conf": "app.order = ten\n",
    "conf.d/9.conf": "app.order = nine\n",
    "conf.d/.hidden.conf": "nonsense",
    "conf.d/notes.txt": "nonsense",
}
SHOWN = """
    SELECT name, current_setting(name), source FROM unnest('{work_mem, DateStyle, cursor_tuple_fraction, search_path,
      extra_float_digits, statement_timeout, lock_timeout, application_name, app.note, app.part,
      app.order}'::text[]) name
    LEFT JOIN pg_settings USING (name) ORDER BY 1"""


def write(folder, files, save=str.encode):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(save(text))
    return f"config_file={folder / 'main.conf'}"


@pytest.fixture(scope="module")
def postgres_values():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        with Postgres(write(Path(name), FILES), "application_name=given") as postgres, postgres.connect() as session:
            postgres_rows = session.must(SHOWN).rows
    # The harness gives PostgreSQL this one on its command line.
    return [row if row[0] != "work_mem" else ["work_mem", "8MB", "configuration file"] for row in postgres_rows]


@pytest.mark.parametrize("ending, encoding", [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8")])
def test_values_are_postgresqls(start_server, postgres_values, tmp_path, ending, encoding):
    setting = write(tmp_path, FILES, lambda text: text.replace("\n", ending).encode(encoding))
    with start_server("-c", "application_name=given", "-c", setting).connect() as connection:
        assert connection.must(SHOWN).rows == postgres_values
        assert connection.value("SHOW TimeZone") == "Europe/Oslo"
        assert connection.value("SHOW config_file") == str(tmp_path / "main.conf")


def test_settings_that_stand_for_flags_yield_to_them(start_server, tmp_path):
    setting = write(tmp_path, {"main.conf": f"port = 1\nmax_connections = 7\nunix_socket_directories = '{tmp_path}'\n"
                                            "unix_socket_permissions = 0750\nhba_file = 'rules'"})
    server = start_server("-c", setting)
    assert server.psql("SHOW max_connections", "SHOW unix_socket_permissions", PGHOST=str(tmp_path)) == "7\n0750\n"
    assert (tmp_path / f".s.PGSQL.{server.port}").stat().st_mode & 0o777 == 0o750
    assert "hba_file has no effect" in server.log()


def test_every_line_of_postgresqls_sample_is_taken(tmp_path):
    share = subprocess.check_output([POSTGRES_PROGRAMS / "pg_config", "--sharedir"], text=True).strip()
    lines = re.findall(r"^#((?!include)\w+ = .*)", Path(share, "postgresql.conf.sample").read_text(), re.M)
    assert len(lines) > 250
    flags = "--host", "127.0.0.1", "--socket-dir", str(tmp_path), "-c", write(tmp_path, {"main.conf": "\n".join(lines)})
    with Pgwisp(*flags) as server:
        assert server.psql("SHOW max_connections", "SHOW ssl") == "100\noff\n"


@pytest.mark.parametrize(
    "text, complaint",
    [
        (b"\nno_such = 1", 'main.conf:2: unrecognized configuration parameter "no_such"'),
        (b"fsync = maybe", 'main.conf:1: parameter "fsync" requires a Boolean'),
        (b"work_mem = 8 MB", "main.conf:1: more text follows"),
        (b"work_mem = 1.5GB", "main.conf:1: write the value 1.5GB in single quotes"),
        (b'TimeZone = "UTC"', "in single quotes"),
        (b"work_mem = # none", "the value is missing"),
        (b"app.a = 'open\\", "no closing quote"),
        ("work_mem =\u00a08MB".encode(), "no-break space"),
        (b"[section]", "expected NAME = VALUE"),
        (b"app.a = 'caf\xe9'", "not in UTF-8"),
        ("fsync = off".encode("utf-16"), "UTF-16"),
        (b"include 'gone.conf'", "main.conf:1: could not read"),
        (b"include_dir 'gone'", "main.conf:1: could not read"),
        (b"include 'main.conf'", "does one include itself?"),
        (b"include '/dev/zero'", "is larger than"),
        (b"transform_null_equals = on", "main.conf:1: pgwisp does not support"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, complaint):
    command = [default_binary(), "run", "-c", write(tmp_path, {"main.conf": text}, bytes), "--", "true"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and complaint in done.stderr
