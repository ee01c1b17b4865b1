"""`--save`, `--load` and `--save-on-failure`."""

import os
import re
import resource
import shlex
import signal
import struct
import subprocess
import time
import zlib

import psycopg
import pytest

from harness.saved_states import check_script, differences, dump
from harness.servers import POSTGRES_PROGRAMS, ROOT, Pgwisp, ServerFailure, default_binary
from harness.transcript import version_of

SAMPLES = sorted((ROOT / "tests/saved").glob("format_*.wisp"))
SAMPLE = (ROOT / "tests/saved/format_1.wisp").read_bytes()
HEADER_SIZE = 31
PSQL = [str(POSTGRES_PROGRAMS / "psql"), "-XAtq", "-vON_ERROR_STOP=1"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "app.wisp"


def run(flags, *statements, **options):
    """`pgwisp run`, with psql for its command."""
    command = [default_binary(), "run", *map(str, flags), "--", *PSQL, *(f"-c{each}" for each in statements)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def answer(flags, *statements):
    done = run(flags, *statements)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def frames_of(data):
    frames, at = [], HEADER_SIZE
    while at < len(data):
        length = re.match(rb"[\x80-\xff]*.", data[at : at + 10], re.S)[0]
        size = sum((byte & 127) << 7 * place for place, byte in enumerate(length))
        frames.append(data[at + len(length) : at + len(length) + size])
        at += len(length) + size + 4
    return frames


def number_bytes(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + number_bytes(number >> 7)


def sealed(frames, version=1):
    """A file as docs/saved-state.md describes it."""
    body = b""
    for number, frame in enumerate(frames):
        body += number_bytes(len(frame)) + frame + struct.pack("!I", zlib.crc32(frame, number))
    header = b"\x89pgwisp\r\n\x1a\n" + struct.pack("!IIQ", version, 15, HEADER_SIZE + len(body))
    return header + struct.pack("!I", zlib.crc32(header)) + body


def edited(data, frame, old, new):
    frames = frames_of(data)
    assert old in frames[frame]
    frames[frame] = frames[frame].replace(old, new, 1)
    return sealed(frames)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_holds_what_its_script_makes(start_server, sample):
    script = sample.with_suffix(".sql")
    version = version_of(script)
    loaded = start_server("--pg-version", str(version), "--load", str(sample))
    made = start_server("--pg-version", str(version), "--init", str(script))
    assert "warning" not in loaded.log()
    assert differences(dump(made, version), dump(loaded, version)) == []
    with loaded.connect() as one, made.connect() as other:
        readable = "SELECT oid::regclass FROM pg_class WHERE oid >= 16384 AND relkind IN ('r', 'v') ORDER BY relname"
        relations = other.must(readable).rows
        assert relations == one.must(readable).rows != []
        for (relation,) in relations:
            assert one.query(f"TABLE {relation}").rows == other.must(f"TABLE {relation}").rows, relation


def test_every_built_in_that_a_release_has_had_is_still_found():
    assert answer(["--load", ROOT / "tests/saved/own_built_ins.wisp"], "SELECT count(*) FROM built_ins") == ["1"]


def test_every_feature_is_as_it_was_after_a_load():
    assert list(check_script(ROOT / "tests/e2e/every_feature.sql", stops=1)) == []


@pytest.mark.parametrize("script", ["saved/format_1", "saved/format_1_version_18", "sql/types/shape_text"])
def test_a_script_goes_on_after_each_load(script):
    assert list(check_script(ROOT / "tests" / f"{script}.sql", stops=6, is_quick=True)) == []


def test_a_migration_runs_once_for_many_jobs(file):
    schema = """CREATE TABLE account (id serial PRIMARY KEY, email text NOT NULL);
                CREATE UNIQUE INDEX ON account (lower(email)); INSERT INTO account (email) VALUES ('A@x')"""
    answer(["--user", "owner", "--database", "app", "--save", file], schema)
    for _ in range(2):
        insert = "INSERT INTO account (email) VALUES ('b@x') RETURNING id, current_user, current_database()"
        assert answer(["--load", file], insert) == ["2|owner|app"]
    with Pgwisp("--load", str(file), "--password", "new") as server:
        url = f"postgresql://owner:new@127.0.0.1:{server.port}/app~test"
        with psycopg.connect(url) as one, psycopg.connect(url) as other:
            one.execute("INSERT INTO account (email) VALUES ('c@x')")
            one.commit()
            assert other.execute("SELECT id FROM account").fetchall() == [(1,), (2,)]
            with pytest.raises(psycopg.errors.UniqueViolation):
                other.execute("INSERT INTO account (email) VALUES ('a@X')")


def test_many_rows_keep_their_order_and_their_indexes(file):
    summary = [
        "SELECT md5(string_agg(t::text, '')) FROM t",
        "SET enable_seqscan = off",
        "SELECT md5(string_agg(id::text, '')) FROM (SELECT id FROM t ORDER BY word) sorted",
        "SELECT count(*) FROM t WHERE tags @> '{3}'",
    ]
    schema = """CREATE TABLE t (id int PRIMARY KEY, word text UNIQUE, tags int[]); CREATE INDEX ON t USING gin (tags);
                INSERT INTO t SELECT n, md5(n::text), ARRAY[n % 7] FROM generate_series(1, 45000) n;
                UPDATE t SET tags = '{}' WHERE id % 100 = 0; DELETE FROM t WHERE id % 99 = 0"""
    assert answer(["--save", file], schema, *summary) == answer(["--load", file], *summary)
    assert "out of memory" in run(["--load", file, "--max-memory", "4MB"], "SELECT").stderr
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)
    assert "fails its checksum" in run(["--load", file], "SELECT").stderr


def test_a_failed_run_keeps_its_forks(file, tmp_path):
    failed = tmp_path / "failed.wisp"
    flags = ["--save", file, "--save-on-failure", failed]
    work = ["CREATE TABLE big AS SELECT generate_series(1, 20000) AS n", "CREATE TABLE t (id serial PRIMARY KEY)"]
    work += ["CREATE TABLE gone ()", "CREATE TYPE mood AS ENUM ('fine')"]
    for fork in range(5):
        work += [rf"\c postgres~{fork}", f"INSERT INTO t SELECT FROM generate_series(1, {fork})", "DROP TABLE gone"]
    work += ["CREATE INDEX ON big (n)", "ALTER TYPE mood ADD VALUE 'low'"]
    done = run(flags, *work, "SELECT 1 / 0")
    assert done.returncode == 1 and str(failed) in done.stderr and not file.exists()
    with Pgwisp("--load", str(failed), "--fork-ttl", "0") as server:
        state = "SELECT (SELECT count(*) FROM t), nextval('t_id_seq'), to_regclass('gone'), count(*) FROM big"
        assert server.psql(state, PGDATABASE="postgres~3") == "3|4||20000\n"
        assert server.psql("DELETE FROM big", state, PGDATABASE="postgres~2") == "2|3||0\n"
        time.sleep(0.2)
        assert server.psql(state, PGDATABASE="postgres~3") == "3|5||20000\n"
        assert server.psql(state, "SELECT enum_range(NULL::mood)") == "0|1|gone|20000\n{fine}\n"
        assert server.psql("SELECT 'low'::mood, n FROM big WHERE n = 7", PGDATABASE="postgres~4") == "low|7\n"

    size = failed.stat().st_size
    failed.unlink()
    answer(flags, *work)
    assert not failed.exists() and size < 2.5 * file.stat().st_size
    assert answer(["--load", file], "SELECT count(*) FROM pg_database") == ["3"]


def test_a_kept_copy_is_saved_though_the_run_passes(file):
    work = [r"\c postgres~one", "CREATE TABLE t AS SELECT 7", "SELECT pgwisp_keep()", "DROP TABLE t", r"\c postgres"]
    done = run(["--save-on-failure", file, "--fork-ttl", "0"], *work, "SELECT pg_sleep(0.2)")
    assert done.returncode == 0 and "kept_1" in done.stdout
    with Pgwisp("--load", str(file)) as server:
        assert server.psql("TABLE t", "SELECT pgwisp_keep()", PGDATABASE="kept_1") == "7\nkept_2\n"


def test_a_failed_init_script_is_kept(file, tmp_path):
    (tmp_path / "init.sql").write_text("CREATE TABLE t AS SELECT 7;\nSELECT 1 / 0;\n")
    assert run(["--init", tmp_path / "init.sql", "--save-on-failure", file], "SELECT").returncode == 1
    assert answer(["--load", file], "TABLE t") == ["7"]


def test_only_what_is_committed_is_saved(file):
    with Pgwisp("--save", str(file), "-c", "max_prepared_transactions=1") as server:
        server.psql("CREATE TABLE t AS SELECT 1 AS n", "BEGIN", "INSERT INTO t VALUES (2)", "PREPARE TRANSACTION 'p'")
        unfinished = server.connect()
        unfinished.must("CREATE TEMPORARY TABLE passing ()")
        unfinished.must("BEGIN; DELETE FROM t; CREATE TABLE u ()")
        last_id = unfinished.value("SELECT txid_current()")
        server.stop(signal.SIGTERM)
        assert "prepared transactions are not saved" in server.log()
        unfinished.close()
    others = "SELECT count(*) FROM pg_class WHERE relname IN ('u', 'passing')"
    assert answer(["--load", file], "TABLE t", others, f"SELECT txid_current() > {last_id}") == ["1", "0", "t"]


def test_a_closed_database_and_a_dropped_one_stay_so(file):
    closed = ["CREATE DATABASE shut", r"\c shut", "CREATE TABLE t AS SELECT 7", "DROP EXTENSION plpgsql"]
    closed += [r"\c template1"]
    answer(["--save", file], *closed, "ALTER DATABASE shut ALLOW_CONNECTIONS false", "DROP DATABASE postgres")
    flags = ["--load", file, "--database", "template1"]
    assert "not currently accepting" in run(flags, r"\c shut").stderr
    opened = ["ALTER DATABASE shut ALLOW_CONNECTIONS true", r"\c shut", "TABLE t", "SELECT count(*) FROM pg_extension"]
    assert answer(flags, *opened, "SELECT count(*) FROM pg_database") == ["7", "0", "3"]


def test_an_index_finds_its_functions_or_is_left_invalid(file):
    answer(
        ["--save", file],
        """CREATE SCHEMA app; SET search_path = app;
           CREATE TABLE divisor AS SELECT 1 AS n; CREATE TABLE t AS SELECT 6 AS n;
           CREATE FUNCTION share(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1 / n FROM divisor';
           CREATE UNIQUE INDEX by_share ON t (share(n))""",
    )
    valid = "SELECT indisvalid FROM pg_index WHERE indexrelid = 'app.by_share'::regclass"
    assert answer(["--load", file, "--save", file], valid, "UPDATE app.divisor SET n = 0") == ["t"]
    mend = ["SET search_path = app", "UPDATE divisor SET n = 1", "REINDEX INDEX by_share", valid]
    done = run(["--load", file], valid, "TABLE app.t", *mend, "INSERT INTO t VALUES (6)")
    assert done.stdout.split() == ["f", "6", "t"]
    assert re.search('"by_share".* is invalid.*division by zero(.|\n)*duplicate key', done.stderr)


def test_built_ins_are_found_by_name(file):
    answer(["--save", file], "CREATE EXTENSION pgcrypto; CREATE VIEW v AS SELECT digest('a'::text, 'md5')")
    assert answer(["--load", file], "SELECT length(digest) FROM v") == ["16"]
    data = file.read_bytes()
    file.write_bytes(edited(data, -1, b"\6digest", b"\5crypt"))
    assert "crypt('a'" in " ".join(answer(["--load", file], "SELECT pg_get_viewdef('v')"))
    file.write_bytes(edited(data, -1, b"\6digest", b"\6ingest"))
    assert "function ingest(text,text), which this pgwisp lacks" in run(["--load", file], "SELECT").stderr


def test_an_object_makes_way_for_a_newer_built_in_type(file):
    """The table is given the OID of citext, as it could have been by a release that lacked that type."""
    [taken] = answer([], "CREATE EXTENSION citext", "SELECT 'citext'::regtype::oid")
    many_oids = "SELECT count(lo_create(0)) FROM generate_series(1, 300)"
    schema = "CREATE TABLE t (id serial PRIMARY KEY, r regclass DEFAULT 't'); INSERT INTO t DEFAULT VALUES"
    _, old = answer(["--save", file], many_oids, schema, "SELECT 't'::regclass::oid")
    frames = frames_of(file.read_bytes())
    for spell in (number_bytes, lambda oid: struct.pack("!I", oid)):
        frames[1:-1] = [frame.replace(spell(int(old)), spell(int(taken))) for frame in frames[1:-1]]
    file.write_bytes(sealed(frames))
    work = ["CREATE EXTENSION citext", "ALTER TABLE t ADD c citext", "INSERT INTO t (c) VALUES ('A')"]
    assert answer(["--load", file], *work, f"SELECT *, r::oid NOT IN ({old}, {taken}) FROM t") == ["1|t||t", "2|t|A|t"]


def test_a_member_that_a_file_lacks_keeps_its_default(file):
    publication = "CREATE PUBLICATION feed WITH (publish = '', publish_via_partition_root)"
    answer(["--save", file, "-c", "wal_level=logical"], publication)
    flags = "SELECT pubinsert, pubtruncate, pubviaroot FROM pg_publication"
    assert answer(["--load", file], flags) == ["f|f|t"]
    frames = frames_of(file.read_bytes())
    count = frames[0].index(b"record Publication") + len(b"record Publication")
    frames[0] = frames[0][:count] + bytes([frames[0][count] - 1]) + frames[0][count + 1 :]
    frames[0] = frames[0].replace(b"\x0ftruncates: bool", b"")
    frames[1:] = [re.sub(rb"(feed.*?\x00)\x00\x02", b"\\1\x02", frame, count=1, flags=re.S) for frame in frames[1:]]
    file.write_bytes(sealed(frames))
    assert answer(["--load", file], flags) == ["f|t|t"]


def test_the_clock_and_the_seed_go_on(file):
    controls = "SELECT pgwisp_set_clock('2001-02-03'), pgwisp_seed(7), gen_random_uuid()"
    draw = "SELECT current_date, gen_random_uuid()"
    answer(["--save", file], controls)
    assert answer(["--load", file], draw) == answer([], controls, draw)[-1:]


def test_the_vocabulary_says_what_a_number_means(file):
    answer(["--save", file], "CREATE VIEW v AS SELECT least(1, 2) AS n")
    file.write_bytes(edited(file.read_bytes(), 0, b"\x08greatest\x05least", b"\x05least\x08greatest"))
    assert answer(["--load", file], "TABLE v") == ["2"]


def flipped(offset):
    return SAMPLE[:offset] + bytes([SAMPLE[offset] ^ 16]) + SAMPLE[offset + 1 :]


REFUSED = {
    "empty": (b"", "the file is empty"),
    "cut header": (SAMPLE[:20], "truncated"),
    "cut end": (SAMPLE[:-1], f"truncated: it has {len(SAMPLE) - 1} of its {len(SAMPLE)} bytes"),
    "longer": (SAMPLE + b"\n", "bytes have been added"),
    "header": (flipped(14), "header fails its checksum"),
    "vocabulary": (flipped(100), "frame 0 fails its checksum"),
    "middle": (flipped(len(SAMPLE) // 2), "fails its checksum"),
    "end": (flipped(len(SAMPLE) - 1), "fails its checksum"),
    "no frames": (sealed([]), "a frame is missing"),
    "newer format": (sealed(frames_of(SAMPLE), version=2), "a newer pgwisp wrote it, in format 2"),
    "newer member": (edited(SAMPLE, 0, b"forces_row", b"favors_row"), 'no "favors_row_security: bool" in "record Rel'),
    "to LF": (SAMPLE.replace(b"\r\n", b"\n"), "line ends have been converted"),
    "to CRLF": (SAMPLE.replace(b"\n", b"\r\n"), "line ends have been converted"),
    "as text": (SAMPLE.decode(errors="replace").encode(), "converted as if it were text"),
    "gzip": (zlib.compress(SAMPLE, wbits=31), "gzip"),
    "LFS": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "SQL": (b"CREATE TABLE t ();\n", "SQL goes to --init"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_whole_with_the_cause(file, name):
    data, cause = REFUSED[name]
    file.write_bytes(data)
    done = run(["--load", file, "--save", file, "--save-on-failure", file], "SELECT 'ran'")
    assert (done.returncode, done.stdout, file.read_bytes()) == (1, "", data)
    assert done.stderr.startswith(f"pgwisp: cannot load {file}: ") and cause in done.stderr


@pytest.mark.parametrize(
    "flags, status, complaint",
    [
        ("--load app.wisp --pg-version 17", 1, "saved with --pg-version 15, and this server has 17"),
        ("--load app.wisp --user nobody", 1, 'no role "nobody"'),
        ("--load app.wisp --database missing", 1, 'no database "missing"'),
        ("--load app.wisp --locale en_US.utf8", 1, "--locale cannot change"),
        ("--load missing", 1, "cannot load missing: No such file"),
        ("--load .", 1, "not a regular file"),
        ("--save missing/app.wisp", 1, "cannot save missing/app.wisp: No such file"),
        ("--save-on-failure .", 1, "not a regular file"),
        ("--save ''", 2, "needs the name of a file"),
    ],
)
def test_flags_that_cannot_work_stop_the_command_from_running(file, flags, status, complaint):
    file.write_bytes(SAMPLE)
    done = run(shlex.split(flags), "SELECT 'ran'", cwd=file.parent)
    assert (done.returncode, done.stdout) == (status, "")
    assert complaint in done.stderr


def test_a_save_that_fails_leaves_the_old_file(file):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    file.write_bytes(b"old")
    done = run(["--save", file], "CREATE TABLE t AS SELECT generate_series(1, 9999)", preexec_fn=limit_files)
    assert done.returncode == 1 and f"cannot save {file}: File too large" in done.stderr
    assert file.read_bytes() == b"old" and os.listdir(file.parent) == [file.name]


def test_a_save_goes_through_a_link_and_keeps_permissions(file, tmp_path):
    file.touch(0o600)
    (tmp_path / "link").symlink_to(file)
    answer(["--save", tmp_path / "link"], "CREATE TABLE t AS SELECT 7")
    assert answer(["--load", file], "TABLE t") == ["7"] and file.stat().st_mode & 0o777 == 0o600


def test_a_plain_server_has_nothing_that_can_fail(file):
    with pytest.raises(ServerFailure, match="needs something that can fail"), Pgwisp("--save-on-failure", str(file)):
        pass
