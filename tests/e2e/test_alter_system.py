"""ALTER SYSTEM and pg_reload_conf."""

import pytest


def test_a_reload_changes_the_values_that_came_from_the_server(start_server):
    server = start_server("-c", "lock_timeout=5s")
    with server.connect() as admin, server.connect() as plain, server.connect() as choosy:
        choosy.must("SET TimeZone = 'Asia/Tokyo'")
        plain.must("BEGIN; SET LOCAL TimeZone = 'Europe/Oslo'")
        admin.must("ALTER SYSTEM SET TimeZone = 'America/Lima'")
        admin.must("ALTER SYSTEM SET lock_timeout = '1s'")
        assert admin.value("SHOW TimeZone") == "UTC"
        assert admin.value("SELECT pg_reload_conf()") == "t"
        assert admin.value("SELECT '2024-01-01 00:00+00'::timestamptz") == "2023-12-31 19:00:00-05"
        assert admin.value("SELECT source FROM pg_settings WHERE name = 'TimeZone'") == "configuration file"
        assert admin.value("SHOW lock_timeout") == "5s"
        assert plain.value("SHOW TimeZone") == "Europe/Oslo"
        assert plain.value("ROLLBACK; SHOW TimeZone") == "America/Lima"
        assert choosy.value("SHOW TimeZone") == "Asia/Tokyo"
        assert choosy.value("RESET TimeZone; SHOW TimeZone") == "America/Lima"
        assert server.psql("SHOW TimeZone").strip() == "America/Lima"
        admin.must("ALTER SYSTEM RESET ALL")
        admin.must("SELECT pg_reload_conf()")
        assert [one.value("SHOW TimeZone") for one in (admin, plain, choosy)] == ["UTC"] * 3


def test_a_backslash_in_a_nonstandard_string_is_warned_of(connection):
    connection.must("ALTER SYSTEM SET standard_conforming_strings = off")
    connection.must("SELECT pg_reload_conf()")
    outcome = connection.must(r"SELECT 'a\tb\t', E'\t'")
    assert outcome.rows == [["a\tb\t", "\t"]]
    assert [notice["C"] for notice in outcome.notices] == ["22P06"]


def test_a_setting_for_the_start_waits(connection):
    connection.must("ALTER SYSTEM SET max_prepared_transactions = 5")
    connection.must("SELECT pg_reload_conf()")
    waiting = connection.must("SELECT name, setting FROM pg_settings WHERE pending_restart").rows
    assert waiting == [["max_prepared_transactions", "0"]]


@pytest.mark.parametrize(
    "statements",
    [
        ["ALTER SYSTEM SET no_such = 1"],
        ["ALTER SYSTEM SET app.unknown = 1"],
        ["ALTER SYSTEM SET work_mem = 'much'"],
        ["ALTER SYSTEM SET work_mem = 1, 2"],
        ["ALTER SYSTEM SET server_version = '1'"],
        ["ALTER SYSTEM SET transaction_isolation = serializable"],
        ["ALTER SYSTEM SET search_path = E'a\\nb'"],
        ["BEGIN", "ALTER SYSTEM RESET ALL"],
        ["SET ROLE pg_monitor", "ALTER SYSTEM RESET work_mem"],
        ["SET ROLE pg_monitor", "SELECT pg_reload_conf()"],
    ],
)
def test_refusals(server, postgres, statements):
    def refusal(running):
        with running.connect() as connection:
            return [connection.query(statement).sqlstate for statement in statements][-1]

    assert refusal(server) == refusal(postgres) != ""
