"""Text search: seeded random documents and queries give the same answers as in PostgreSQL."""

import random

import pytest

PIECES = [
    *"a b e x ab com The cats Running é Üb ж \u0301 中 1 23 1e5 4.5 0x".split(), *" " * 8,
    *"..--__//@@:~+&#;<>'\"\\=?!,\n",
    *"http:// .org :80 ../ <b> </b> <br/> <!-- --> <script> </script> <?xml <!D &amp; &#x1f; &#12;".split(), "<a ",
]
WORDS = ["cat", "cats", "dog", "do", "bird", "the", "a", "catalogue", "well-fed", "42"]
MARKS = ["", "", "", "", ":*", ":A", ":BD", ":*C"]
OPERATORS = ["&", "&", "|", "|", "<->", "<->", "<2>", "<0>"]
QUERY_PIECES = [*WORDS[:7], *"or OR - \" \" ' \\ ( ) ! & | < > <-> <3> : :* :a é".split(), *" " * 10]


def literal(text):
    return "'" + text.replace("'", "''") + "'"


def scrap(chance, pieces=PIECES):
    return literal("".join(chance.choices(pieces, k=chance.randint(0, 9))))


def expression(chance, depth=3, marks=MARKS):
    roll = chance.random()
    if depth == 0 or roll < 0.25:
        return chance.choice(WORDS) + chance.choice(marks)
    if roll < 0.37:
        return "!" + expression(chance, depth - 1, marks)
    both = f" {chance.choice(OPERATORS)} ".join(expression(chance, depth - 1, marks) for _ in range(2))
    return f"({both})" if roll < 0.8 else both


def vector(chance):
    def positions():
        return ",".join(f"{chance.randint(1, 9)}{chance.choice('ABCDDD')}" for _ in range(chance.randint(1, 3)))

    entries = [word if chance.random() < 0.1 else f"{word}:{positions()}" for word in chance.choices(WORDS, k=7)]
    return f"'{' '.join(entries[: chance.randint(0, 7)])}'::tsvector"


def parsing(chance):
    texts = ", ".join(f"({scrap(chance)})" for _ in range(10))
    return f"SELECT t, ARRAY(SELECT ts_parse('default', t)::text), to_tsvector('english', t) FROM (VALUES {texts}) v(t)"


def reading(chance):
    function = chance.choice(["to_tsquery", "plainto_tsquery", "phraseto_tsquery", *["websearch_to_tsquery"] * 3])
    text = scrap(chance, QUERY_PIECES)
    return chance.choice([
        f"SELECT {function}('english', {text})", f"SELECT {text}::tsquery",
        f"SELECT to_tsquery('english', '{expression(chance)}')",
        f"SELECT {scrap(chance, list('ab:::,123A*cD   ') + QUERY_PIECES[10:13])}::tsvector",
    ])


def matching(chance):
    divisors = chance.randrange(64)
    return (
        f"SELECT v @@ q, ts_rank(v, q, {divisors}), ts_rank_cd('{{0.3, 0.2, -1, 0.9}}', v, q, {divisors}), v || w, "
        f"sign(tsvector_cmp(v, w)), querytree(q), tsvectorsend(v), tsquerysend(q) "
        f"FROM (VALUES ({vector(chance)}, {vector(chance)}, '{expression(chance, 2)}'::tsquery)) AS s(v, w, q)"
    )


def phrases(chance):
    return "SELECT " + ", ".join(f"{vector(chance)} @@ '{expression(chance)}'" for _ in range(10))


def rewriting(chance):
    one, two, three = (f"'{expression(chance, depth, [''])}'::tsquery" for depth in (3, chance.randint(0, 1), 1))
    return (
        f"SELECT ts_rewrite({one}, {two}, {three}), ts_rewrite({one}, {two}, ''), tsquery_cmp({two}, {three}), "
        f"{one} @> {two}, ts_rewrite({one}, $$VALUES ({two}, {three}), ({three}, {two})$$)"
    )


def headlines(chance):
    words = [*WORDS, *"river stone of it <i> 3.5 example.com/a mountain, valley.".split() * 2]
    document = " ".join(chance.choices(words, k=chance.choice([0, 3, 12, 40, 150])))
    least = chance.randint(1, 6)
    options = (
        f"MinWords={least}, MaxWords={least + chance.randint(1, 6)}, ShortWord={chance.randint(0, 4)}, "
        f"MaxFragments={chance.choice([0, 0, 1, 3])}, HighlightAll={chance.random() < 0.1}"
    )
    return f"SELECT ts_headline('{document}', to_tsquery('{expression(chance, 2)}'), '{options}')"


@pytest.mark.parametrize("make", [parsing, reading, matching, phrases, rewriting, headlines])
def test_random_statements(connection, postgres, make):
    chance = random.Random(1)
    with postgres.connect() as real:
        for sql in (make(chance) for _ in range(300)):
            ours, theirs = connection.query(sql), real.query(sql)
            assert (ours.sqlstate, ours.rows) == (theirs.sqlstate, theirs.rows), sql


def test_an_index_finds_what_a_scan_does(connection):
    chance = random.Random(2)
    connection.must("CREATE TABLE doc (id serial, words tsvector); CREATE INDEX ON doc USING gin (words)")
    connection.must("INSERT INTO doc (words) VALUES (NULL), " + ", ".join(f"({vector(chance)})" for _ in range(300)))
    connection.must("SET enable_seqscan = off")
    wide = " | ".join(f"{one} & {other}" for one, other in zip(WORDS[:5], WORDS[5:]))
    for query in ["", wide, *(expression(chance, marks=chance.choice([MARKS, [""]])) for _ in range(200))]:
        sql = f"SELECT id FROM doc WHERE words @@ '{query}' ORDER BY id"
        assert connection.must(sql).rows == connection.must(sql.replace("words", "words || ''")).rows, query


def test_values_come_back_from_the_binary_format(server):
    script = "CREATE TABLE t (v tsvector, q tsquery, c regconfig)"
    server.run("psql", "-c", script, "-c", "INSERT INTO t VALUES ('é:1A,7 b', '!é:*AB <3> (b | c) & d', 'german')")
    data = server.run("psql", "-c", "COPY t TO STDOUT (FORMAT binary)").stdout
    server.run("psql", "-c", "COPY t FROM STDIN (FORMAT binary)", input=data)
    with server.connect() as connection:
        first, second = connection.must("TABLE t").rows
    assert list(first) == list(second) == ["'b' 'é':1A,7", "!'é':*AB <3> ( 'b' | 'c' ) & 'd'", "german"]


def test_unaccent_changes_the_same_characters(connection, postgres):
    sql = (
        "CREATE EXTENSION unaccent; SELECT n, unaccent(chr(n)) FROM generate_series(1, 131071) n "
        "WHERE n NOT BETWEEN 55296 AND 57343 AND unaccent(chr(n)) <> chr(n)"
    )
    with postgres.connect() as real:
        assert connection.must(sql).rows == real.must(sql).rows


@pytest.mark.parametrize("piece", ["a_", "/.", "/~", "<!--", "1.", "a-1-", "&a", "<a '"])
def test_the_parser_does_not_read_a_stretch_again_for_each_token(connection, piece):
    connection.must("SET statement_timeout = '60s'")
    sql = f"SELECT sum(length(token)) >= 200000 FROM ts_parse('default', repeat({literal(piece)}, 100000))"
    assert connection.must(sql).rows[0][0] == "t"


@pytest.mark.parametrize(
    "sql, sqlstate",
    [
        ("SELECT repeat('(', 1000000)::tsquery", "54001"),
        ("SELECT (repeat('a & ', 600000) || 'a')::tsquery", "54000"),
        ("SELECT to_tsvector(repeat('a.bc@', 1000000))", "54001"),
        ("CREATE TEXT SEARCH DICTIONARY d (template = synonym, synonyms = synonym_sample)", "0A000"),
        ("CREATE TEXT SEARCH DICTIONARY d (template = simple, stopwords = klingon)", "0A000"),
        ("DROP TEXT SEARCH CONFIGURATION english", "0A000"),
        ("SELECT to_tsvector('nepali', 'a')", "0A000"),
    ],
)
def test_refusals(connection, sql, sqlstate):
    assert connection.query(sql).sqlstate == sqlstate
