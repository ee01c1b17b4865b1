"""pgwisp_set_clock, pgwisp_advance_clock and pgwisp_seed."""

import uuid
from datetime import date, datetime, timedelta, timezone

import psycopg
import pytest

from pools import Pool

NOON = datetime(2031, 5, 6, 12, 0, 1, 250000, timezone.utc)
CONTROLS = [
    "pgwisp_set_clock(NULL)",
    "pgwisp_advance_clock('1 day')",
    "pgwisp_seed(1)",
    "pgwisp_fail('x', '40001')",
    "pgwisp_pause('x')",
    "pgwisp_await_pause()",
    "pgwisp_resume()",
    "pgwisp_reset()",
]
GENERATORS = [
    "random()",
    "gen_random_uuid()",
    "uuid_generate_v1()",
    "uuid_generate_v1mc()",
    "uuid_generate_v4()",
    "gen_random_bytes(13)",
    "gen_salt('bf')",
    "pgp_sym_encrypt('text', 'key')",
    "(SELECT sum(x) FROM normal_rand(3, 0, 1) x)",
    "ARRAY(SELECT n FROM numbers TABLESAMPLE bernoulli(1))",
    "(SELECT md5(string_agg(n::text, ',')) FROM numbers TABLESAMPLE system(50))",
    "(SELECT md5(string_agg(n::text, ',')) FROM numbers TABLESAMPLE system_rows(1000))",
]


@pytest.fixture
def pool(open_pool):
    return open_pool("postgres")


def is_present(moment):
    return abs(moment - datetime.now(timezone.utc)) < timedelta(minutes=5)


def test_every_source_of_the_time_stands_still(pool):
    assert pool.value("SELECT pgwisp_set_clock(%s)", NOON) == NOON
    for source in "now() current_timestamp statement_timestamp() transaction_timestamp() clock_timestamp()".split():
        assert pool.value(f"SELECT {source}") == NOON
    assert pool.rows("SELECT 'now'::timestamptz, timeofday()::timestamptz") == [(NOON, NOON)]
    assert pool.rows("SELECT current_date, 'tomorrow'::date") == [(NOON.date(), date(2031, 5, 7))]
    assert pool.rows("SELECT localtime, current_time") == [(NOON.time(), NOON.timetz())]
    assert pool.value("SELECT age(timestamp '2031-05-01')") == timedelta(days=5)
    pool.rows("SELECT pgwisp_set_clock(NULL)")
    assert is_present(pool.value("SELECT now()")) and is_present(pool.value("SELECT clock_timestamp()"))


def test_time_uuids_have_the_frozen_time_and_differ(pool):
    pool.rows('CREATE EXTENSION "uuid-ossp"')
    made = []
    for _ in range(3):
        pool.rows("SELECT pgwisp_set_clock(%s)", NOON)
        made.append(uuid.UUID(pool.value("SELECT uuid_generate_v1()::text")))
    start = datetime(1582, 10, 15, tzinfo=timezone.utc)
    assert len(set(made)) == 3
    assert {start + timedelta(microseconds=each.time // 10) for each in made} == {NOON}


def test_newer_generators_obey_too(start_server):
    pool = Pool(start_server("--pg-version", "18"), "postgres")
    query = "SELECT uuidv7()::text, uuidv4(), random(1, 1000000000), random_normal(), array_shuffle('{%s}'::int[])"

    def draws():
        pool.rows("SELECT pgwisp_set_clock(%s), pgwisp_seed(1)", NOON)
        return [pool.rows(query % ",".join(map(str, range(20))))[0] for _ in range(4)]

    first = draws()
    assert first == draws() == sorted(first)
    assert all(len(set(map(str, column))) == 4 for column in zip(*first))
    assert pool.value("SELECT uuid_extract_timestamp(uuidv7())") == NOON
    pool.rows("SELECT pgwisp_advance_clock('-1 hour')")
    assert pool.value("SELECT uuid_extract_timestamp(uuidv7('1 day'))") == NOON + timedelta(hours=23)


def test_the_clock_advances_by_the_calendar(pool):
    assert is_present(pool.value("SELECT pgwisp_advance_clock('1 day')") - timedelta(days=1))
    pool.rows("SELECT pgwisp_set_clock('2032-01-31Z')")
    assert pool.value("SELECT pgwisp_advance_clock('1 month')::date") == date(2032, 2, 29)
    assert pool.value("SELECT pgwisp_advance_clock('-1 day')::date") == date(2032, 2, 28)
    for call in ("set_clock('infinity')", "set_clock('10000-01-01Z')", "advance_clock('-2500 years')"):
        assert pool.sqlstate(f"SELECT pgwisp_{call}") == "22008"
    assert pool.sqlstate("SELECT pgwisp_advance_clock(NULL)") == "22004"
    assert pool.value("SELECT current_date") == date(2032, 2, 28)
    assert pool.value("SELECT pgwisp_set_clock('0001-01-01Z')::text") == "0001-01-01 00:00:00+00"


def test_an_open_transaction_follows_and_does_not_undo_it(pool):
    with pool.cursor() as cursor:
        cursor.execute("SELECT now()")
        pool.rows("SELECT pgwisp_set_clock(%s)", NOON)
        cursor.execute("SELECT now()")
        assert cursor.fetchone() == (NOON,)
        cursor.execute("SELECT pgwisp_advance_clock('1 hour')")
    assert pool.value("SELECT now()") == NOON + timedelta(hours=1)


def test_timeouts_keep_real_time(pool):
    pool.rows("SELECT pgwisp_set_clock('2001-01-01Z')")
    assert pool.sqlstate("SET LOCAL statement_timeout = 20; SELECT pg_sleep(600)") == "57014"
    assert pool.sqlstate("SET LOCAL statement_timeout = 20; SELECT pg_sleep_until(now() + '1 hour')") == "57014"


def test_a_fork_starts_with_its_origins_clock_and_then_has_its_own(pool, open_pool):
    earlier = open_pool("postgres~earlier")
    pool.rows("SELECT pgwisp_set_clock(%s)", NOON)
    later = open_pool("postgres~later")
    later.rows("SELECT pgwisp_advance_clock('1 day')")
    assert [each.value("SELECT now()") for each in (pool, later)] == [NOON, NOON + timedelta(days=1)]
    assert is_present(earlier.value("SELECT now()"))


def test_no_kept_plan_keeps_an_old_today(start_server):
    server = start_server("--threads", "1")
    server.psql(
        "CREATE TABLE days AS SELECT date '2030-01-01' + n AS day FROM generate_series(0, 9) n",
        "CREATE FUNCTION in_sql() RETURNS date VOLATILE LANGUAGE sql AS $$ SELECT 1; SELECT date 'today' $$",
        "CREATE FUNCTION inlined() RETURNS date STABLE LANGUAGE sql AS $$ SELECT date 'today' $$",
        "CREATE FUNCTION in_plpgsql() RETURNS date LANGUAGE plpgsql AS $$ BEGIN RETURN date 'today'; END $$",
    )
    queries = ["SELECT date 'today'", "SELECT day FROM days WHERE day = 'today'", "EXECUTE today"]
    queries += ["SELECT in_sql()", "SELECT inlined()", "SELECT in_plpgsql()", "SELECT current_date"]
    forks = [psycopg.connect(Pool(server, f"postgres~{name}").url, autocommit=True) for name in "ab"]
    for fork in forks:
        fork.execute("PREPARE today AS SELECT date 'today'")
        fork.execute("SELECT day FROM days WHERE day = '2030-01-01'", prepare=True)
    for step in range(6):
        fork, today = forks[step % 2], date(2030, 1, 1 + step)
        fork.execute("SELECT pgwisp_set_clock(%s)", [today])
        for query in queries:
            for prepare in (True, False):
                assert fork.execute(query, prepare=prepare).fetchall() == [(today,)], query


def test_every_generator_repeats(pool):
    for name in ("uuid-ossp", "pgcrypto", "tablefunc", "tsm_system_rows"):
        pool.rows(f'CREATE EXTENSION "{name}"')
    pool.rows("CREATE TABLE numbers AS SELECT generate_series(1, 20000) n")
    pool.rows("SELECT pgwisp_set_clock(%s)", NOON)

    def draws(seed, generator):
        pool.rows("SELECT pgwisp_seed(%s)", seed)
        return [pool.value(f"SELECT ({generator})::text") for _ in range(3)]

    for generator in GENERATORS:
        first = draws(7, generator)
        assert draws(7, generator) == first, generator
        assert len({*first, *draws(8, generator), *draws(None, generator), *draws(None, generator)}) == 12, generator


def test_forks_go_on_from_their_origins_draws(pool, open_pool):
    pool.rows("SELECT pgwisp_seed(1)")
    used = pool.value("SELECT gen_random_uuid()")
    first, second = (open_pool(f"postgres~{name}").value("SELECT gen_random_uuid()") for name in "ab")
    assert first == second == pool.value("SELECT gen_random_uuid()") != used


def test_setseed_holds_until_the_next_seed(pool):
    own = pool.value("SELECT setseed(0.5); SELECT random()")
    shared = pool.value("SELECT pgwisp_seed(1); SELECT random()")
    assert pool.value("SELECT setseed(0.5); SELECT random()") == own
    assert pool.value("SELECT setseed(0.5); SELECT pgwisp_seed(1); SELECT random()") == shared != own


def test_the_servers_secrets_do_not_repeat(connection, connect):
    verifiers, keys = set(), set()
    for name in ("ann", "bob", "eve"):
        connection.must(f"SELECT pgwisp_seed(1); CREATE USER {name} PASSWORD 'same'")
        verifiers.add(connection.value(f"SELECT rolpassword FROM pg_authid WHERE rolname = '{name}'"))
        keys.add(connect().secret)
    assert len(verifiers) == len(keys) == 3


def test_controls_need_the_owner(pool, open_pool):
    pool.rows("CREATE USER owner; CREATE USER guest")
    pool.rows("CREATE DATABASE app OWNER owner")
    guest, owner = open_pool("app~test", user="guest"), open_pool("app~test", user="owner")
    for call in CONTROLS:
        assert guest.sqlstate(f"SELECT {call}") == "42501"
    assert owner.value("SELECT pgwisp_set_clock(%s)", NOON) == guest.value("SELECT now()")


def test_a_dump_shows_no_control(server):
    server.psql("SELECT pgwisp_seed(1), pgwisp_set_clock(now())")
    assert b"pgwisp_" not in server.run("pg_dump").stdout
