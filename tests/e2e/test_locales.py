"""The C library's locales. The expected values are PostgreSQL's with glibc 2.36, whose locales need not be here."""

import pytest

# Each in order, with | between the texts.
ORDERS = {
    "en_US": [
        "Ann|Anna|Ann Marie|Ann-Marie|AnnMarie|de la Cruz|Delacruz|De La Cruz|Emile|Émile|Oberon|O'Brien|Zoe|Иван",
        "120 Elm Rd|12 A Main St|#12 Main St|1-2 Main St|12 Main St|1 Main St",
        "user|User|user-1|user_1|user1|user10|user_2|user_id|userid|users|_z",
        "-|$9|1|a$b|aa|a b|a+b|a~b|ab|ab-|A_B|AB|a-c",
    ],
    "cs_CZ": ["cena|hora|chata|zima|1"],
    "de_DE": ["Mueller|Muller|Müller|Strasse|Straße"],
    "en_CA": ["Ann|ann|Bob"],
    "es_MX": ["Ana Sofía|Anabel|Ana-María|Nuno|Nuño"],
    "pl_PL": ["Jan Zych|Janina|Lucjan|Łucja"],
    "ru_RU": ["Zoe|Ель|Иван"],
    "sv_SE": ["Zoe|Åsa|Ärla|Örjan"],
}
LETTERS = "SELECT lower('ÉI'), upper('éi'), initcap('éa'), 'É' ILIKE 'é', 'é' ~ '\\w', 'É' ~* 'é', 'a' < 'B'"


@pytest.mark.parametrize("locale", ORDERS)
def test_text_sorts_as_in_glibc(start_server, locale):
    with start_server("--locale", f"{locale}.utf8").connect() as connection:
        for order in ORDERS[locale]:
            texts = f"string_to_table($q${order}$q$, '|')"
            assert connection.value(f"SELECT string_agg(t, '|' ORDER BY t, md5(t)) FROM {texts} t") == order


@pytest.mark.parametrize(
    "options, expected",
    [
        ("LC_COLLATE 'C'", "éi ÉI Éa t t t f"),
        ("LC_CTYPE 'C'", "Éi éI éA f f f f"),
        ("LC_COLLATE 'en_US.utf8' LC_CTYPE 'C'", "Éi éI éA f f f t"),
        ("LC_COLLATE 'C' LC_CTYPE 'tr_TR.utf8'", "éı Éİ Éa t t t f"),
        ("LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'en'", "éi ÉI Éa t t t t"),
    ],
)
def test_lc_ctype_decides_letters_and_lc_collate_order(connection, connect, options, expected):
    connection.must(f"CREATE DATABASE other TEMPLATE template0 {options}")
    assert " ".join(connect("other").must(LETTERS).rows[0]) == expected
