"""pgvector under every version: its binary formats, its dumps, and that searches are exact."""

import math
import random
import struct

import pytest

from harness.servers import VERSIONS

COPY_START = b"PGCOPY\n\xff\r\n\0" + bytes(8)
SCHEMA = """
CREATE EXTENSION vector;
CREATE TABLE item (id int, v vector(3), h halfvec(2), s sparsevec(9));
CREATE INDEX by_angle ON item USING hnsw (v vector_cosine_ops) WITH (m = 8);
CREATE INDEX by_length ON item USING ivfflat (v) WITH (lists = 2);
INSERT INTO item VALUES (1, '[1,2.5,3]', '[0.1,-2]', '{2:1,9:-3}/9'), (2, NULL, NULL, NULL)"""


def copy_value(connection, type_name, value):
    connection.must(f"CREATE EXTENSION vector; CREATE TABLE one (v {type_name})")
    data = COPY_START + struct.pack("!hi", 1, len(value)) + value + b"\xff\xff"
    return connection.query("COPY one FROM STDIN (FORMAT binary)", lambda: data)


@pytest.mark.parametrize(
    "type_name, value, text",
    [
        ("vector(2)", struct.pack("!2h2f", 2, 0, 1.5, -2), "[1.5,-2]"),
        ("halfvec", struct.pack("!2h3e", 3, 0, 65504, -(2**-24), 0), "[65504,-5.9604645e-08,0]"),
        ("sparsevec", struct.pack("!5i2f", 7, 2, 0, 0, 6, 1.5, -2), "{1:1.5,7:-2}/7"),
    ],
)
def test_binary_values_are_read_and_sent(connection, type_name, value, text):
    assert copy_value(connection, type_name, value).sqlstate == ""
    sent = f"encode({type_name.removesuffix('(2)')}_send(v), 'hex')"
    assert connection.must(f"SELECT v, {sent} FROM one").rows == [[text, value.hex()]]


@pytest.mark.parametrize(
    "type_name, value, sqlstate",
    [
        ("vector", struct.pack("!2h", 0, 0), "22000"),
        ("vector", struct.pack("!2h", -1, 0), "22000"),
        ("vector", struct.pack("!2h", 16001, 0), "54000"),
        ("vector", struct.pack("!2hf", 1, 1, 1), "22000"),
        ("vector", struct.pack("!2hf", 2, 0, 1), "08P01"),
        ("vector", struct.pack("!2h2f", 1, 0, 1, 1), "22P03"),
        ("vector", struct.pack("!2hf", 1, 0, math.nan), "22000"),
        ("vector(2)", struct.pack("!2hf", 1, 0, 1), "22000"),
        ("halfvec", struct.pack("!2he", 1, 0, math.inf), "22000"),
        ("sparsevec", struct.pack("!3i", 5, -1, 0), "22000"),
        ("sparsevec", struct.pack("!3i", 5, 6, 0), "54000"),
        ("sparsevec", struct.pack("!3i", 10**9, 10**9, 0), "54000"),
        ("sparsevec", struct.pack("!4if", 5, 1, 0, 5, 1), "22000"),
        ("sparsevec", struct.pack("!4if", 5, 1, 0, 4, 0), "22000"),
        ("sparsevec", struct.pack("!5i2f", 5, 2, 0, 3, 1, 1, 1), "22000"),
    ],
)
def test_bad_binary_values_are_refused(connection, type_name, value, sqlstate):
    assert copy_value(connection, type_name, value).sqlstate == sqlstate


@pytest.mark.parametrize("version", VERSIONS)
def test_a_search_finds_the_nearest_whatever_the_index(start_server, version):
    chance = random.Random(version)
    target, *points = ([chance.randrange(-99, 100) for _ in range(21)] for _ in range(400))
    nearest = sorted(range(len(points)), key=lambda key: math.dist(points[key], target))[:60]
    with start_server("--pg-version", str(version)).connect() as connection:
        connection.must("CREATE EXTENSION vector; CREATE TABLE item (id int, v vector(21))")
        connection.must("INSERT INTO item VALUES " + ",".join(f"({key}, '{each}')" for key, each in enumerate(points)))
        connection.must("CREATE INDEX near ON item USING hnsw (v vector_l2_ops); SET hnsw.ef_search = 1")
        query = f"SELECT id FROM item ORDER BY v <-> '{target}' LIMIT 60"
        for scans in ("on", "off"):
            connection.must(f"SET enable_seqscan = {scans}")
            assert [int(key) for (key,) in connection.must(query).rows] == nearest
        assert " on near " in str(connection.must(f"EXPLAIN {query}").rows)


def test_a_dump_has_the_indexes_and_loads_again(start_server, tmp_path):
    server = start_server()
    server.psql(SCHEMA)
    assert '"by_angle" hnsw (v vector_cosine_ops) WITH (m=\'8\')' in server.psql(r"\d item", options="")
    dump = server.run("pg_dump").stdout.decode()
    assert "CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;" in dump
    assert "CREATE INDEX by_angle ON public.item USING hnsw (v public.vector_cosine_ops) WITH (m='8');" in dump
    assert "CREATE INDEX by_length ON public.item USING ivfflat (v) WITH (lists='2');" in dump
    assert "ACCESS METHOD" not in dump and "STORAGE" not in dump
    (tmp_path / "dump.sql").write_text(dump)
    rows = start_server("--init", str(tmp_path / "dump.sql")).psql("TABLE item ORDER BY id")
    assert rows == "1|[1,2.5,3]|[0.099975586,-2]|{2:1,9:-3}/9\n2|||\n"
