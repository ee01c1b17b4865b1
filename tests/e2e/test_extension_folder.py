"""`--extension-dir`: extensions that are written in SQL."""

import subprocess

import pytest

from harness.servers import default_binary

GUARD = '\\echo Use "CREATE EXTENSION" to load this file. \\quit\n'
FILES = {
    "units.control": "# Lengths.\ncomment = 'metres and miles'\ndefault_version = '1.2'\nrelocatable = true\n",
    "units--1.0.sql": GUARD + """CREATE DOMAIN metres AS numeric CHECK (VALUE >= 0);
CREATE TABLE unit (id serial PRIMARY KEY, name text, is_standard boolean DEFAULT false);
INSERT INTO unit (name, is_standard) VALUES ('Ångström', true);
INSERT INTO unit (name, is_standard) SELECT 'after ' || count(*), true FROM unit;
SELECT pg_extension_config_dump('unit', 'WHERE NOT is_standard');
GRANT SELECT ON unit TO PUBLIC;
CREATE FUNCTION poem() RETURNS text LANGUAGE sql AS $$ SELECT 'two
lines' $$;
CREATE FUNCTION old() RETURNS int RETURN 1;
""",
    "units--1.0--1.1.sql": "DROP FUNCTION old(); CREATE TYPE span AS (low metres, high metres);",
    "units--1.1--1.2.sql": "DO $$ BEGIN CREATE VIEW names AS SELECT name FROM unit; END $$;",
    "maps.control": "default_version = '1'\nrequires = 'units, citext'\nschema = 'Atlas'\ntrusted = true\n",
    "maps--1.sql": "CREATE TABLE road (name citext, length metres);"
    "CREATE FUNCTION home() RETURNS text LANGUAGE sql AS $$ SELECT '@extschema@ @extowner@' $$;",
}
MEMBERS = """SELECT pg_describe_object(classid, objid, 0) FROM pg_depend, pg_extension e
    WHERE refobjid = e.oid AND deptype = 'e' AND extname = 'units' ORDER BY 1"""


def write(folder, files, mark="", newline="\n"):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else (mark + text.replace("\n", newline)).encode())


@pytest.fixture
def server(start_server, tmp_path):
    write(tmp_path, FILES)
    return start_server("--extension-dir", str(tmp_path))


def column(connection, query):
    return [value for (value,) in connection.must(query).rows]


@pytest.mark.parametrize("mark, newline", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_an_extension_installs_however_it_was_saved(connection, tmp_path, mark, newline):
    write(tmp_path, FILES, mark, newline)
    connection.must("CREATE EXTENSION units")
    assert column(connection, "SELECT poem()") == ["two\nlines"]
    assert column(connection, "TABLE names") == ["Ångström", "after 1"]
    assert column(connection, MEMBERS) == [
        "function poem()", "sequence unit_id_seq", "table unit", "type metres", "type span", "view names"
    ]


def test_versions_are_reached_by_their_update_scripts(connection):
    connection.must("CREATE EXTENSION units VERSION '1.0'; SELECT old()")
    assert connection.query("DROP FUNCTION old()").sqlstate == "2BP01"
    connection.must("ALTER EXTENSION units UPDATE TO '1.1'")
    assert connection.query("SELECT old()").sqlstate == "42883"
    assert connection.query("ALTER EXTENSION units UPDATE TO '1.0'").sqlstate == "22023"
    versions = "SELECT version, installed FROM pg_available_extension_versions WHERE name = 'units' ORDER BY 1"
    assert connection.must(versions).rows == [["1.0", "f"], ["1.1", "t"], ["1.2", "f"]]
    paths = "SELECT path FROM pg_extension_update_paths('units') ORDER BY source, target"
    assert column(connection, paths) == ["1.0--1.1", "1.0--1.1--1.2", None, "1.1--1.2", None, None]
    connection.must("ALTER EXTENSION units UPDATE; CREATE SCHEMA away; ALTER EXTENSION units SET SCHEMA away")
    assert connection.must("SELECT count(*), NULL::away.span FROM away.names").rows == [["2", None]]
    connection.must("DROP EXTENSION units; DROP SCHEMA away")


def test_cascade_installs_what_is_required(connection):
    assert connection.query("CREATE EXTENSION maps").sqlstate == "42704"
    assert connection.query("CREATE EXTENSION maps SCHEMA public").sqlstate == "0A000"
    connection.must("CREATE SCHEMA base; CREATE EXTENSION maps SCHEMA base CASCADE")
    places = "SELECT extname || ' ' || extnamespace::regnamespace FROM pg_extension WHERE oid >= 16384 ORDER BY 1"
    assert column(connection, places) == ["citext base", 'maps "Atlas"', "units base"]
    assert column(connection, "SHOW search_path") == ['"$user", public']
    assert connection.query("DROP EXTENSION units").sqlstate == "2BP01"
    connection.must("DROP SCHEMA base CASCADE")
    assert column(connection, places) == []


def test_a_trusted_script_runs_as_a_superuser(connection):
    connection.must("CREATE ROLE guest; GRANT CREATE ON DATABASE postgres TO guest; CREATE EXTENSION citext")
    assert connection.query("SET LOCAL ROLE guest; CREATE EXTENSION units").sqlstate == "42501"
    connection.must("CREATE EXTENSION units; SET ROLE guest; CREATE EXTENSION maps")
    owner = """SELECT "Atlas".home(), relowner::regrole, current_user FROM pg_class WHERE relname = 'road'"""
    assert connection.must(owner).rows == [['"Atlas" guest', "postgres", "guest"]]


def test_a_dump_has_the_extension_and_the_rows_that_users_added(server, connection):
    connection.must("CREATE EXTENSION units; INSERT INTO unit (name) VALUES ('league')")
    dump = server.run("pg_dump").stdout.decode()
    assert "CREATE EXTENSION IF NOT EXISTS units" in dump and "league" in dump
    assert not any(word in dump for word in ("Ångström", "CREATE TABLE", "metres AS", "GRANT"))


@pytest.mark.parametrize(
    "control, script, sqlstate, words",
    [
        ("", "CREATE TABLE t ();\n\nSELECT 1 / 0;", "22012", "near line 3"),
        ("", "CREATE TABLE t ();\nSELEC", "42601", "near line 2"),
        ("", "CREATE TABLE t (); COMMIT", "0A000", "transaction control"),
        ("", "CREATE EXTENSION citext", "0A000", "nested"),
        ("", "CREATE OR REPLACE FUNCTION mine() RETURNS int RETURN 2", "55000", "not a member"),
        ("", "CREATE FUNCTION f() RETURNS int LANGUAGE c AS 'MODULE_PATHNAME'", "0A000", "loads no libraries"),
        ("", "SELECT 'é'".encode("latin-1"), "22021", "Save bad--1.sql as UTF-8"),
        ("", "SELECT 1".encode("utf-16"), "58030", "UTF-16"),
        ("requires = bad", "", "42P19", "cyclic"),
        ("colour = red", "", "42601", "colour"),
        ("comment = two words", "", "42601", "bad.control:2"),
        ("trusted = perhaps", "", "22023", "trusted"),
    ],
)
def test_a_faulty_extension_names_the_cause_and_leaves_nothing(connection, tmp_path, control, script, sqlstate, words):
    write(tmp_path, {"bad.control": f"default_version = '1'\n{control}", "bad--1.sql": script})
    connection.must("CREATE FUNCTION mine() RETURNS int RETURN 1")
    outcome = connection.query("CREATE EXTENSION bad CASCADE")
    assert outcome.sqlstate == sqlstate
    assert words in " ".join(outcome.error.values())
    connection.must("CREATE TABLE t (); DROP TABLE t")
    assert column(connection, "SELECT extname FROM pg_extension") == ["plpgsql"]


def test_a_script_may_be_in_the_encoding_that_its_control_file_names(connection, tmp_path):
    script = "CREATE VIEW v AS SELECT 'é'".encode("latin-1")
    write(tmp_path, {"old.control": "default_version = '1'\nencoding = latin1", "old--1.sql": script})
    assert column(connection, "CREATE EXTENSION old; TABLE v") == ["é"]


def test_a_missing_folder_stops_the_server(tmp_path):
    command = [default_binary(), "--extension-dir", tmp_path / "missing"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2 and "--extension-dir" in result.stderr
