"""What recorded answers cannot show of the functions and collations that PostgreSQL 16 to 18 add."""

import pytest

LOOSE = "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)"


@pytest.fixture
def newest(start_server):
    connection = start_server("--pg-version", "18").connect()
    yield connection
    connection.close()


def with_rules(rules):
    return f"CREATE COLLATION ruled (provider = icu, locale = 'und', rules = $${rules}$$)"


@pytest.mark.parametrize(
    "rules", ["&a < b " * 3000, "&a <" + "ǻ" * 12, "&a < '" + "K;" * 20 + "'", "&a <" + "\\;" * 40], ids=range(4)
)
def test_rules_that_would_compile_for_ever_are_refused(newest, rules):
    assert newest.query(with_rules(rules)).sqlstate == "54000"


def test_long_lists_of_letters_are_taken(newest):
    newest.must(with_rules("&z <* æøðþßłđħŋŧœƒ # àáâãäåèéêëìíîï\n < ǻ < ǖǘ"))
    assert newest.must("SELECT 'z' < 'æ' COLLATE ruled, 'ƒ' < 'ǻ' COLLATE ruled").rows == [["t", "t"]]


@pytest.mark.parametrize("search", ["{} LIKE '%b%'", "replace({}, 'b', 'c')", "strpos({}, 'b')"])
def test_a_search_under_a_nondeterministic_collation_can_be_stopped(newest, search):
    newest.must(LOOSE)
    newest.must("SET statement_timeout = '50ms'")
    assert newest.query("SELECT " + search.format("repeat('a', 100000) COLLATE loose")).sqlstate == "57014"


def test_a_timeout_in_a_domain_s_check_is_no_invalid_input(newest):
    newest.must("CREATE DOMAIN slow AS int CHECK (pg_sleep(VALUE) IS NULL)")
    newest.must("SET statement_timeout = '50ms'")
    assert newest.query("SELECT pg_input_is_valid('100', 'slow')").sqlstate == "57014"


@pytest.mark.parametrize(
    "options, expected",
    [
        ("LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C'", ["STRAßE é", "f"]),
        ("LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8'", ["STRAßE É", "f"]),
        ("LOCALE_PROVIDER builtin BUILTIN_LOCALE 'PG_UNICODE_FAST'", ["STRASSE É", "f"]),
        ("LOCALE_PROVIDER icu ICU_LOCALE 'und' ICU_RULES '&a < g'", ["STRASSE É", "t"]),
    ],
)
def test_a_database_follows_its_provider(start_server, options, expected):
    server = start_server("--pg-version", "18")
    first = server.connect()
    first.must(f"CREATE DATABASE other TEMPLATE template0 {options}")
    second = server.connect(database="other")
    assert second.must("SELECT upper('straße é'), 'g' < 'b'").rows == [expected]
    first.close()
    second.close()
