"""For a schema with every feature, psql and pg_dump print what they print from PostgreSQL, and dumps move both ways.

Each version that is installed is compared through its own programs.
"""

import re
from pathlib import Path

import pytest

from harness.servers import VERSIONS, Postgres, postgres_programs

SCHEMA = Path(__file__).with_name("every_feature.sql").read_bytes()
ROLES = "CREATE ROLE clerk; CREATE ROLE staff"
OWN_SCHEMAS = ("public", "archive")
LISTS = r"\d \d+ \dt+ \di \di+ \dv+ \dm+ \ds+ \df \df+ \dT \dT+ \dD+ \dO+ \dP+ \dPn \dp \dd".split()
COMMANDS = [
    *r"\l \l+ \du \du+ \dn+ \ddp \dx \drds".split(),
    *(f"{command} {schema}.*" for command in LISTS for schema in OWN_SCHEMAS),
    *LISTS,
    r"\dx+ uuid-ossp",
    *r"\dF \dF+ \dFd+ \dFp \dFt+".split(),
    *r"\da,\dC+ badge,\do+ *.= badge,\dAc+ btree badge,\dAf+ btree badge,\dAo+ btree badge*,\dAp+ * badge*".split(","),
    *r"\dew+ \des+ \deu+ \det+ \dE+ \dy+ \dRp \dRp+ \db \dL+ \dX \dl+ \dRs+ \dc+".split(),
    r"\dconfig+ log_statement",
    r"\sv totals",
    r"\sv archive.ranked",
    r"\sv agenda_days",
    r"\sf spread",
    r"\sf record_visit",
]
SIZE = re.compile(r"(?<=\|)\d+ (bytes|kB|MB)(?=\|)")


def run_script(server, script):
    server.run("psql", "-Xq", "-vON_ERROR_STOP=1", input=script)


@pytest.fixture(scope="module", params=VERSIONS)
def reference(request):
    programs = postgres_programs(request.param)
    if not programs.is_dir():
        pytest.skip(f"PostgreSQL {request.param} is not installed")
    with Postgres("shared_buffers=32MB", programs=programs) as running:
        yield running


@pytest.fixture
def start_alike(start_server, reference):
    def start():
        server = start_server("--pg-version", reference.version.split(".")[0])
        server.programs = reference.programs
        return server

    return start


@pytest.fixture
def both(start_alike, reference):
    reference.reset()
    server, postgres = start_alike(), reference
    # Not every build has ICU.
    has_icu = postgres.psql("SELECT count(*) FROM pg_collation WHERE collname = 'und-x-icu'") != "0\n"
    for each in (server, postgres):
        run_script(each, SCHEMA if has_icu else re.sub(rb"\(provider = icu, .*\)", b"(locale = 'C')", SCHEMA))
    return server, postgres


def test_describing_commands_print_as_from_postgres(both):
    for command in COMMANDS:
        ours, theirs = (SIZE.sub("SIZE", each.psql(command, options="-A")) for each in both)
        assert ours.splitlines() == theirs.splitlines(), command


def dump(server, *options, program="pg_dump"):
    text = server.run(program, *options).stdout.decode()
    return re.sub(r"^(-- Dumped from|\\restrict|\\unrestrict).*\n", "", text, flags=re.M)


@pytest.mark.parametrize(
    "options", ["", "--schema-only --clean --if-exists --create", "--data-only --column-inserts", "--table=customer"]
)
def test_a_dump_is_as_from_postgres(both, options):
    ours, theirs = (dump(each, *options.split()) for each in both)
    assert ours == theirs
    assert "customer" in ours


def test_the_roles_are_dumped_as_from_postgres(both):
    ours, theirs = (dump(each, "--globals-only", program="pg_dumpall") for each in both)
    assert ours == theirs
    assert "GRANT staff TO clerk" in ours


def restore_with_psql(source, target):
    script = source.run("pg_dump").stdout
    return lambda: run_script(target, script)


def restore_with_pg_restore(source, target):
    archive = source.run("pg_dump", "--format=custom").stdout
    return lambda: target.run("pg_restore", "--exit-on-error", "--dbname=postgres", input=archive)


@pytest.mark.parametrize("prepare", [restore_with_psql, restore_with_pg_restore])
def test_dumps_restore_in_both_directions(both, start_alike, prepare):
    server, postgres = both
    fresh = start_alike()
    into_pgwisp, into_postgres = prepare(postgres, fresh), prepare(server, postgres)
    expected = dump(postgres, "--data-only")
    postgres.reset()
    for each in (fresh, postgres):
        each.psql(ROLES)
    into_pgwisp()
    into_postgres()
    assert dump(fresh) == dump(postgres)
    assert dump(fresh, "--data-only") == expected
