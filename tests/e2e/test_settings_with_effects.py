"""Settings whose effects a recorded script cannot show, since they need a server's start or a locale of the host's."""

import pytest


def test_the_size_of_a_shown_query(start_server):
    sql = f"SELECT length(query) FROM pg_stat_activity WHERE pid = pg_backend_pid() -- {'x' * 3000}"
    assert start_server().psql(sql) == "1023\n"
    assert start_server("-c", "track_activity_query_size=2kB").psql(sql) == "2047\n"


def test_the_locale_of_the_official_image(connection):
    sql = "SELECT to_char(1234.5, 'L9G999D99') || to_char(date '2020-03-01', ' TMMonth')"
    assert connection.value(sql) == "  1,234.50 March"
    for category in ("monetary", "numeric", "time"):
        connection.must(f"SET lc_{category} = 'en_US.utf8'")
    assert connection.value(sql) == "$ 1,234.50 March"


@pytest.mark.parametrize(
    "setting, call",
    [
        ("lc_monetary", "to_char(1, 'L9')"),
        ("lc_numeric", "to_char(1.5, '9D9')"),
        ("lc_numeric", "to_number('1.000', '9g999')"),
        ("lc_time", "to_char(now(), 'TMDay')"),
        ("lc_time", "to_date('Mai', 'TMMonth')"),
    ],
)
def test_a_template_that_needs_another_locale_is_refused(connection, setting, call):
    connection.must(f"SET {setting} = 'de_DE.UTF-8'")
    error = connection.query(f"SELECT {call}").error
    assert error["C"] == "0A000" and setting in error["M"]
    assert connection.value("SELECT to_char(1234.5, '9,999.9') || to_char(date '2020-03-01', ' Mon')") == " 1,234.5 Mar"
