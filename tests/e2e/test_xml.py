"""libxml2 reads no files, keeps to the server's limits, and holds up no other session."""

import concurrent.futures

import pytest

from harness import messages

MANY_ELEMENTS = "('<r>' || repeat('<a/>', 3000) || '</r>')::xml"
CUBIC_PATH = "count(//a[count(//a[count(//a) > 1]) > 1])"


@pytest.mark.parametrize("doctype", ['[<!ENTITY e SYSTEM "{text}">]', 'SYSTEM "{dtd}"',
                                     '[<!ENTITY e ""> <!ENTITY % p SYSTEM "{dtd}"> %p;]'])
def test_external_entities_are_empty(connection, tmp_path, doctype):
    # Either file would make the document malformed if it were read.
    (tmp_path / "text").write_text("secret<")
    (tmp_path / "dtd").write_text('<!ENTITY e "secret"> <')
    document = f"<!DOCTYPE a {doctype.format(text=tmp_path / 'text', dtd=tmp_path / 'dtd')}><a>&e;</a>"
    sql = f"SELECT xpath('string(/a)', d), t.a FROM xmlparse(DOCUMENT '{document}') d," \
        " XMLTABLE('/' PASSING d COLUMNS a text) t"
    assert [list(row) for row in connection.must(sql).rows] == [['{""}', ""]]


@pytest.mark.parametrize("shape", ["DOCUMENT", "CONTENT"])
def test_a_byte_order_mark_is_named(connection, shape):
    outcome = connection.query(f"SELECT xmlparse({shape} '\ufeff<?xml version=\"1.0\"?><a/>')")
    assert "byte order mark" in outcome.error["H"]


def nested_entities(depth: int) -> str:
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(depth))
    return f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]><a>&e{depth};</a>'


EXPANDING = {
    "nested": nested_entities(12),
    "repeated": f'<!DOCTYPE a [<!ENTITY e "{"x" * 100_000}">]><a>{"&e;" * 100_000}</a>',
    "elements": f'<!DOCTYPE a [<!ENTITY e "{"<b/>" * 1000}">]><a>{"&e;" * 2000}</a>',
    "attributes": f'<!DOCTYPE a [<!ENTITY e "{"x" * 100_000}">]><a>' + '<b c="&e;"/>' * 50_000 + "</a>",
    "defaults": f'<!DOCTYPE a [<!ATTLIST b c CDATA "{"x" * 100_000}">]><a>{"<b/>" * 50_000}</a>',
}


@pytest.mark.parametrize("name", EXPANDING)
def test_expansion_is_bounded(connection, name):
    assert connection.query(f"SELECT xmlparse(DOCUMENT '{EXPANDING[name]}')").sqlstate in ("2200M", "54000")


def test_a_tree_counts_against_the_budget(start_server):
    with start_server("--max-memory", "128MB").connect() as connection:
        connection.must("CREATE TABLE t AS SELECT ('<r>' || repeat('<a/>', 3000000) || '</r>')::xml d")
        for _ in range(2):
            assert connection.query("SELECT xpath('count(//a)', d) FROM t").sqlstate == "53200"
        assert connection.must(f"SELECT xpath('count(//a)', {MANY_ELEMENTS})").rows[0][0] == "{3000}"


def test_a_long_path_can_time_out(connection):
    connection.must("SET statement_timeout = '100ms'")
    assert connection.query(f"SELECT xpath('{CUBIC_PATH}', {MANY_ELEMENTS})").sqlstate == "57014"


def test_the_steps_of_a_path_are_bounded(connection):
    assert connection.query(f"SELECT xpath('{CUBIC_PATH}', {MANY_ELEMENTS})").sqlstate == "54000"


def test_sessions_get_their_own_answers_and_errors(connect):
    def converse(connection, number: int) -> None:
        for size in (1, 20_000) * 5:
            items = f"repeat('<n{number}/>', {size})"
            counted = connection.must(f"SELECT xpath('count(//n{number})', ('<r>' || {items} || '</r>')::xml)")
            assert counted.rows[0][0] == f"{{{size}}}"
            assert f"open{number}" in connection.query(f"SELECT ({items} || '<open{number}></r>')::xml").error["D"]

    connections = [connect() for _ in range(6)]
    with concurrent.futures.ThreadPoolExecutor(len(connections)) as pool:
        list(pool.map(converse, connections, range(len(connections))))


@pytest.mark.parametrize("encoding", ["UTF8", "LATIN1"])
@pytest.mark.parametrize("value", [
    "<a>é</a>".encode(), '<?xml version="1.0" encoding="latin1"?><a>é</a>'.encode("latin1"),
    "<a>é</a>".encode("latin1"), b'<?xml version="1.0" encoding="none"?><a/>', b"<a>"])
def test_the_binary_form_declares_its_encoding(server, postgres, encoding, value):
    def answer(target):
        with target.connect(client_encoding=encoding) as connection:
            replies = connection.exchange(
                messages.parse("SELECT $1::xml"), messages.bind([value], formats=[1], result_formats=[1]),
                messages.execute(), messages.SYNC)
        return [(reply.kind, reply.body if reply.kind == b"D" else None) for reply in replies]

    assert answer(server) == answer(postgres)
