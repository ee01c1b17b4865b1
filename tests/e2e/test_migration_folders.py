"""`--init` on the folders of migration tools, and on the other kinds of path."""

import gzip
import json
import subprocess

import pytest

from harness.servers import POSTGRES_PROGRAMS, VERSIONS, Postgres, default_binary, postgres_programs

TRAIL = "SELECT string_agg(step, ' ' ORDER BY id) FROM trail"
# These show whether there is a transaction around them.
WRAPPED = "LOCK trail;"
UNWRAPPED = "CREATE INDEX CONCURRENTLY ON trail (id);"
WRONG = "SELECT 1 / 0;"


def step(name):
    return f"INSERT INTO trail (step) VALUES ('{name}');"


def journal(*tags):
    return json.dumps({"dialect": "postgresql", "entries": [{"idx": 0, "tag": tag} for tag in tags]}, indent=2)


def write(folder, files, mark="", newline="\n"):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = (mark + content.replace("\n", newline)).encode()
        (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)


@pytest.fixture
def load(tmp_path):
    def run(files, *arguments, sql=TRAIL, stdin=b"", **saving):
        write(tmp_path, {"trail.sql": "CREATE TABLE trail (id serial, step text);"})
        write(tmp_path / "db", files, **saving)
        command = [default_binary(), "run", "--init", "trail.sql", *(arguments or ["db"])]
        command += ["--", POSTGRES_PROGRAMS / "psql", "-XAtc", sql]
        done = subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, timeout=60)
        return done.returncode, done.stdout.decode().strip(), done.stderr.decode()

    return run


LAYOUTS = {
    "prisma": {
        "migration_lock.toml": 'provider = "postgresql"\n',
        "0_init/migration.sql": WRAPPED + step("a"),
        "20240101000000_enum/migration.sql": f"BEGIN;\n{step('b')}\nCOMMIT;\n",
        "20240102000000_index/migration.sql": UNWRAPPED + step("c"),
        "20240102000000_index/down.sql": WRONG,
    },
    "diesel": {
        "00000000000000_diesel_initial_setup/up.sql": WRAPPED + step("a"),
        "00000000000000_diesel_initial_setup/down.sql": WRONG,
        "20240101000000_old_style/up.sql": step("b"),
        "2024-02-01-000000_index/up.sql": UNWRAPPED + step("c"),
        "2024-02-01-000000_index/metadata.toml": "# An index\nrun_in_transaction = false # needed\n",
    },
    "drizzle": {
        "meta/_journal.json": journal("0000_first", "0001_zebra", "0001_ant"),
        "meta/0000_snapshot.json": "{}",
        "0000_first.sql": f"LOCK trail\n--> statement-breakpoint\n{step('a')}--> statement-breakpoint\n",
        "0001_ant.sql": step("c"),
        "0001_zebra.sql": step("b"),
    },
    "drizzle 1.0": {
        "20250101000000_first/migration.sql": f"{step('a')}--> statement-breakpoint\n{step('b')}",
        "20250101000000_first/snapshot.json": "{}",
        "20250102000000_second/migration.sql": step("c"),
    },
    "golang-migrate": {
        "1_first.up.sql": WRAPPED + step("a"),
        "1_first.down.sql": WRONG,
        "2_index.up.sql": UNWRAPPED,
        "000003_second.up.sql": step("b"),
        "10_third.up.sql": step("c"),
        "10_third.down.sql": "",
    },
    "sqlx": {
        "20240101000000_first.sql": WRAPPED + step("a"),
        "20240102000000_second.up.sql": "-- no-transaction\n" + UNWRAPPED + step("b"),
        "20240102000000_second.down.sql": WRONG,
        "20240103000000_third.sql": step("c"),
    },
    "goose": {
        "1_first.sql": f"-- +goose Up\n{WRAPPED}{step('a')}\n\n-- +goose Down\n{WRONG}\n",
        "2_body.sql": "-- A routine\n-- +goose up\n-- +goose StatementBegin\n"
        f"DO $$ BEGIN\n{step('b')}\nEND $$\n-- +goose StatementEnd\nSELECT 1;\n"
        f"-- +goose DOWN\n-- +goose StatementBegin\n{WRONG}\n-- +goose StatementEnd\n",
        "10_index.sql": f"-- +goose NO TRANSACTION\n-- +goose Up\n{UNWRAPPED}{step('c')}\n-- +goose Down",
    },
    "dbmate": {
        "001_first.sql": f"-- migrate:up\n{WRAPPED}{step('a')[:-1]}\n\n-- migrate:down\n{WRONG}\n",
        "002_two_parts.sql": f"-- migrate:up\n{WRAPPED}{step('b')}\n-- migrate:down\n{WRONG}\n"
        f"-- migrate:up transaction:false\n{UNWRAPPED}{step('c')}\n-- migrate:down transaction:false\n{WRONG}",
    },
    "flyway": {
        "V1__first.sql": WRAPPED + step("a"),
        "U1__first.sql": WRONG,
        "later/V1_2__index.sql": UNWRAPPED,
        "V1.10__second.sql": step("b"),
        "V2__skipped.sql": WRONG,
        "V2__skipped.sql.conf": "shouldExecute=false\n",
        "R__view.sql": step("c"),
        "afterMigrateError.sql": WRONG,
    },
    "plain": {"1_first.sql": UNWRAPPED + step("a"), "2_shut.down.sql": step("b"), "3_last.sql.gz": step("c")},
}


@pytest.mark.parametrize("mark, newline", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
@pytest.mark.parametrize("tool", LAYOUTS)
def test_a_folder_runs_as_its_tool_runs_it(load, tool, mark, newline):
    assert load(LAYOUTS[tool], mark=mark, newline=newline) == (0, "a b c", "")


def test_flyway_orders_versions_baselines_and_callbacks(load):
    names = "V1__old V2.0__old B1__old B2__base V2_1__a V2.1.1__b V10__c R__b_c R__a 0_roles seed"
    names += " beforeMigrate afterMigrate__2 afterMigrate__1 afterVersioned beforeClean"
    _, trail, _ = load({f"{name}.sql": step(name) for name in names.split()})
    assert trail == (
        "0_roles beforeMigrate B2__base V2_1__a V2.1.1__b V10__c afterVersioned R__a R__b_c"
        " afterMigrate__1 afterMigrate__2 seed"
    )


def test_a_migration_that_cannot_be_one_transaction_does_nothing_twice(load):
    enum = "ALTER TYPE mood ADD VALUE 'new';" + step("a") + "SELECT 'new'::mood;" + step("b")
    files = {"1_type.up.sql": "CREATE TYPE mood AS ENUM ();", "2_value.up.sql": enum}
    assert load(files, sql="SELECT id, step FROM trail ORDER BY id") == (0, "1|a\n2|b", "")


def test_annotations_count_only_where_they_are_comments(load):
    script = "COPY trail (step) FROM stdin;\nit's\n-- +goose Down\n\\.\n" + step("\n-- migrate:down\n") + step("end")
    files = {"seed.sql": "-- +goose is not used here\n" + script}
    assert load(files) == (0, "it's -- +goose Down \n-- migrate:down\n end", "")


DEFERRED = "ALTER TABLE trail ADD UNIQUE (step) DEFERRABLE INITIALLY DEFERRED;"


@pytest.mark.parametrize(
    "files, complaint",
    [
        ({"1.sql": f"-- +goose Up\n\n{UNWRAPPED}"}, "1.sql:3: ERROR 25001"),
        ({"1.sql": f"-- migrate:up\n-- migrate:down\nDROP x;\n-- migrate:up\n{WRONG}"}, "1.sql:5: ERROR 22012"),
        ({"1_a/up.sql": UNWRAPPED}, "up.sql:1: ERROR 25001"),
        ({"1.up.sql": f"BEGIN;\n{UNWRAPPED}\nCOMMIT;"}, "1.up.sql:2: ERROR 25001"),
        ({"1.up.sql": DEFERRED + step("a") + step("a")}, "1.up.sql:1: ERROR 23505"),
        ({"1.sql": "-- +goose Up\n-- +goose Dwon\n"}, "1.sql:2: goose has no such annotation"),
        ({"1.sql": "-- +goose Up\n-- +goose ENVSUB ON\n"}, "1.sql:2: pgwisp does not support ENVSUB"),
        ({"meta/_journal.json": "<<<<<<< HEAD"}, "_journal.json is not a journal"),
        ({"meta/_journal.json": journal("0000_lost")}, "0000_lost.sql: No such file"),
        ({"h2/V1__a.sql": "", "pg/V1__a.sql": ""}, "have the same version"),
        ({"1_a/up.sql": "", "1_a/metadata.toml": "run_in_transaction = 0"}, "only true or false"),
        ({"1.sql": "\n\\ir lost.sql"}, "1.sql:2: could not read db/lost.sql"),
        ({"1.sql": "\\ir 1.sql"}, "include each other more than 16 deep"),
        ({"1.sql": "\\ir parts/a.sql", "parts/a.sql": "\n\n" + WRONG}, "db/parts/a.sql:3: ERROR 22012"),
    ],
)
def test_a_fault_is_named(load, files, complaint):
    status, trail, errors = load(files)
    assert (status, trail) == (1, "")
    assert complaint in errors


@pytest.mark.parametrize(
    "files, warning",
    [
        ({"README.md": ""}, "no file ran from db"),
        ({"meta/_journal.json": journal(), "0000_stray.sql": WRONG}, "0000_stray.sql was not run"),
        ({"V1__a.sql": step("${who}")}, "V1__a.sql may have a placeholder"),
        ({"1.sql": "", "2_data.go": ""}, "2_data.go was not run"),
        ({"1_a/migration.sql": "", "2_b/notes.txt": ""}, "2_b was not run"),
        ({"seed.sql": "", "1_a/up.sql": WRONG}, "subfolders of db were not run"),
    ],
)
def test_what_is_left_out_is_warned_of(load, files, warning):
    status, _, errors = load(files)
    assert status == 0
    assert errors.startswith("pgwisp: warning: ") and warning in errors


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_several_paths_and_standard_input(load, pack):
    files = {"z.sql.gz": step("a"), "1.down.sql": WRONG, "1.up.sql": step("c")}
    arguments = ["db/z.sql.gz", "-", "--init", "db/1.down.sql", "db/1.up.sql"]
    assert load(files, *arguments, stdin=pack(step("b").encode()))[:2] == (0, "a b c")


def test_a_file_that_unpacks_past_the_budget_is_named(load):
    status, _, errors = load({}, "-", "--max-memory", "64MB", stdin=gzip.compress(b" " * (1 << 20)) * 256)
    assert (status, errors) == (1, "pgwisp: could not read <stdin>: it does not fit in --max-memory\n")


def test_included_files_share_the_session(load):
    files = {
        "main.sql": "BEGIN;\n\\i db/parts/one.sql\n\\include_relative 'parts/the end.sql';\nCOMMIT;",
        "parts/one.sql": f"{WRAPPED}{step('a')}\n\\ir data.sql.gz\n",
        "parts/data.sql.gz": "COPY trail (step) FROM stdin;\nb\n\\.\n",
        "parts/the end.sql": step("c"),
    }
    assert load(files) == (0, "a b c", "")


NEWER_DUMP = """\\restrict abc
SET transaction_timeout = 0;
INSERT INTO public.trail (step) VALUES ('a');
SELECT * FROM pg_catalog.pg_restore_relation_stats(
    'version', '180000'::integer, 'schemaname', 'public', 'relname', 'trail', 'relpages', '1'::integer
);
\\unrestrict abc
"""


@pytest.mark.parametrize("version", VERSIONS)
def test_what_a_newer_dump_adds_is_passed_over(load, version):
    assert load({"dump.sql": NEWER_DUMP}, "db", "--pg-version", str(version)) == (0, "a", "")


@pytest.mark.skipif(not postgres_programs(18).exists(), reason="needs PostgreSQL 18")
def test_a_dump_of_the_newest_server_loads_into_the_oldest(load):
    programs = postgres_programs(18)
    with Postgres(programs=programs) as newest:
        newest.psql("CREATE TABLE t (id serial PRIMARY KEY, a text NOT NULL); INSERT INTO t VALUES (7, 'x'); ANALYZE")
        dump = newest.run(str(programs / "pg_dump"), "--statistics", "--compress=gzip").stdout
    assert load({}, "-", stdin=dump, sql="TABLE t") == (0, "7|x", "")
