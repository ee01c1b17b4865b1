"""Slim zone files, which leave all that they can to the rule in their footer, give the same times as full ones."""

import shutil
import subprocess
from pathlib import Path

import pytest

ZIC = shutil.which("zic") or "/usr/sbin/zic"
TIMES = """
    SELECT name, moment AT TIME ZONE name, moment AT TIME ZONE 'UTC' AT TIME ZONE name
    FROM pg_timezone_names, unnest('{1800, 1944, 1996, 2007, 2023, 2031, 2050}'::int[]) y,
      unnest('{1, 4, 7, 11}'::int[]) m, make_timestamptz(y, m, 1, 1, 30, 0, 'UTC') moment
    WHERE name ~ '^[A-Z]' ORDER BY name, moment"""
CHANGES = """
    SELECT name, moment AT TIME ZONE name, moment AT TIME ZONE 'UTC' AT TIME ZONE name
    FROM unnest('{Europe/Lisbon, Europe/Dublin, America/Nuuk}'::text[]) name,
      unnest('{1996-03-30, 1996-10-26, 2024-03-30, 2024-10-26, 2040-03-24, 2040-10-27}'::timestamptz[]) start,
      generate_series(start, start + '48 hours', '30 minutes') moment ORDER BY name, moment"""
ABBREVIATIONS = "SELECT '2030-01-01 MSK'::timestamptz, '2012-01-01 MSK'::timestamptz, '2030-01-01 CLT'::timestamptz"


@pytest.mark.parametrize("form", ["slim", "fat"])
def test_zone_files(start_server, postgres, tmp_path, monkeypatch, form):
    subprocess.run([ZIC, "-b", form, "-d", tmp_path, "/usr/share/zoneinfo/tzdata.zi"], check=True)
    monkeypatch.setenv("TZDIR", str(tmp_path))
    with start_server().connect() as ours, postgres.connect() as theirs:
        for sql in (TIMES, CHANGES, ABBREVIATIONS):
            assert ours.must(sql).rows == theirs.must(sql).rows


def test_a_damaged_file_is_no_zone(start_server, tmp_path, monkeypatch):
    whole = Path("/usr/share/zoneinfo/Europe/Oslo").read_bytes()
    files = {"Whole": whole, "Empty": b"", "Cut": whole[:900], "Stateless": b"TZif" + bytes(40), "Text": b"# Oslo"}
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    monkeypatch.setenv("TZDIR", str(tmp_path))
    with start_server().connect() as connection:
        assert [connection.query(f"SET TIME ZONE '{name}'").sqlstate for name in files] == [""] + ["22023"] * 4


def test_without_tzdata_the_built_in_zones_serve(start_server, server, tmp_path, monkeypatch):
    monkeypatch.setenv("TZDIR", str(tmp_path))
    zones = "SELECT name, timestamptz '2021-07-01 12:00Z' AT TIME ZONE name FROM pg_timezone_names ORDER BY name"
    bare = start_server().psql(zones)
    assert "Asia/Tokyo|2021-07-01 21:00:00" in bare and bare == server.psql(zones)
