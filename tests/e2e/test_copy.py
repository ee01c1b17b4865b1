"""COPY FROM accepts and refuses just what PostgreSQL does, however the data is cut into messages."""

import random
import struct

import pytest

from harness import messages

SIGNATURE = b"PGCOPY\n\xff\r\n\0"
BOM = b"\xef\xbb\xbf"


def copy_in(connection, statement, pieces):
    connection.exchange(messages.query(statement), until=b"G")
    connection.send(*map(messages.copy_data, pieces), messages.COPY_DONE)
    return connection.finish()


def copy_out(connection, statement):
    return [body for kind, body in connection.exchange(messages.query(statement)) if kind == b"d"]


def cut(data, generator):
    cuts = sorted(generator.choices(range(len(data) + 1), k=generator.choice([0, 1, 3, len(data)])))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)])]


def load_and_dump(connection, options, pieces):
    connection.must("TRUNCATE pairs")
    outcome = copy_in(connection, f"COPY pairs FROM STDIN ({options})", pieces)
    error = [outcome.error.get(field) for field in "CMW"]
    return error, outcome.tags, copy_out(connection, f"COPY pairs TO STDOUT ({options})")


@pytest.mark.parametrize(
    "options, separator, extras",
    [
        ("FORMAT text", b"\t", [b"\\", b"\\N", b"\\1", b"\\x4", b"\\x", b"\\303\\251", "é".encode(), b"\xc3"]),
        ("FORMAT csv", b",", [b'"', b'"', b'""', b"\\", "é".encode()]),
        ("FORMAT csv, ESCAPE '\\', NULL 'a', HEADER", b",", [b'"', b'"', b"\\", b'\\"', b"\\\\"]),
        ("DELIMITER '|', ENCODING 'SJIS'", b"|", ["表".encode("sjis"), "ポ".encode("sjis"), b"\\", b"\xb1"]),
        ("FORMAT csv, DELIMITER '|', ENCODING 'SJIS'", b"|", ["表".encode("sjis"), "ポ".encode("sjis"), b'"']),
    ],
)
def test_random_data_is_read_as_postgresql_reads_it(connection, postgres, options, separator, extras):
    generator = random.Random(options)

    def field():
        rare = [b"\n", b"\r", b"\r\n", b"\\.", b".", separator] if generator.random() < 0.2 else []
        return b"".join(generator.choices([b"a", b"b" * 15, *extras, *rare], k=generator.randrange(4)))

    with postgres.connect() as reference:
        for each in (connection, reference):
            each.must("CREATE TABLE pairs (a text, b text)")
        for _ in range(300):
            ending = generator.choice([b"\n", b"\n", b"\r\n", b"\r"])
            data = ending.join(field() + separator + field() for _ in range(generator.randrange(4)))
            data += generator.choice([b"", ending, ending + b"\\." + ending + b"ignored", ending + b"\\.", b"\\.\n"])
            ours = load_and_dump(connection, options, cut(data, generator))
            theirs = load_and_dump(reference, options, [data])
            if theirs[0][0] == "22021":  # The message shows as many bytes as had arrived.
                ours[0][1] = theirs[0][1]
            assert ours == theirs, data


def test_binary_data_survives_a_round_trip_in_single_bytes(connection, postgres):
    with postgres.connect() as reference:
        for each in (connection, reference):
            each.must("CREATE TABLE t (a int, b text, c numeric, d int[], e char(3))")
            assert copy_out(each, "COPY t TO STDOUT (FORMAT binary)") == [SIGNATURE + bytes(8) + b"\xff\xff"]
        reference.must("INSERT INTO t VALUES (1, 'é', 1.50, '{1,NULL}', 'x'), (NULL, '', NULL, '{}', NULL)")
        sent = copy_out(reference, "COPY t TO STDOUT (FORMAT binary)")
    pieces = [bytes([byte]) for byte in b"".join(sent)]
    assert copy_in(connection, "COPY t FROM STDIN (FORMAT binary)", pieces).tags == ["COPY 2"]
    assert copy_out(connection, "COPY t TO STDOUT (FORMAT binary)") == sent


def test_damaged_binary_data_fails_as_in_postgresql(connection, postgres):
    whole = SIGNATURE + struct.pack("!ii2shiih", 0, 2, b"xx", 1, 4, 7, -1)
    damaged = [whole[:size] for size in range(len(whole))] + [whole + b"x"]
    damaged += [whole[:at] + byte + whole[at + 1 :] for at in range(len(whole)) for byte in (b"\x01", b"\xff")]
    with postgres.connect() as reference:
        for each in (connection, reference):
            each.must("CREATE TABLE t (a int)")
        for data in damaged:
            ours, theirs = (copy_in(each, "COPY t FROM STDIN BINARY", [data]) for each in (connection, reference))
            assert [ours.error.get(field) for field in "CMW"] == [theirs.error.get(field) for field in "CMW"], data
            assert ours.tags == theirs.tags


@pytest.mark.parametrize(
    "options, data, place, hint",
    [
        ("FORMAT csv", BOM + b"1,pen,2\n", "line 1, column id", "byte-order mark"),
        ("FORMAT csv", BOM + b"id,name,price\n1,pen,2\n", "line 1, column id", "HEADER option skips both"),
        ("FORMAT csv, HEADER match", BOM + b"id,name,price\n", "line 1", "byte-order mark"),
        ("FORMAT csv", b"1;pen;2,5\n", "line 1, column id", "DELIMITER ';'"),
        ("FORMAT csv", b"1\tpen\t2\n", "line 1, column id", r"DELIMITER E'\t'"),
        ("FORMAT text", b'1,"pen, blue",2\n', "line 1, column id", "FORMAT csv"),
        ("FORMAT text", b'"1"\t"pen"\t"2"\n', "line 1, column id", "FORMAT csv"),
        ("FORMAT csv", b"ID,Name,Price\n1,pen,2\n", "line 1, column id", "Add the HEADER option"),
        ("FORMAT csv", b"Nummer,Artikel,Preis\n1,pen,2\n", "line 1, column id", "add the HEADER option"),
        ("FORMAT csv", b"Stock 2024\n1,pen,2\n", "line 1, column id", "title"),
        ("FORMAT csv, HEADER", b"Stock\nid,name,price\n1,pen,2\n", "line 2, column id", "title above it"),
        ("FORMAT csv", b"sep=;\n1;pen;2\n", "line 1, column id", '"sep=" line'),
        ("FORMAT csv", b"1,pen,2\n\n", "line 2", "blank"),
        ("FORMAT csv", b"1,pen,2\n,,\n", "line 2", "blank"),
        ("FORMAT csv", b"1,2\n", "line 1", "2 fields for 3 columns"),
        ("FORMAT csv, HEADER", b"Name,ID,Price\npen,1,2\n", "line 2, column id", "another order"),
        ("FORMAT csv", b"1,pen,2,\n", "line 1", "ends with a separator"),
        ("FORMAT csv", "1,pen,2\n2,鉛筆,3\n".encode("sjis"), "line 2", "ENCODING 'SJIS'"),
        ("FORMAT csv", "1,えんぴつ,3\n".encode("euc_jp"), "line 1", "ENCODING 'EUC_JP'"),
        ("FORMAT csv, ENCODING 'SJIS'", "1,あ,3\n".encode(), "line 1", "ENCODING 'UTF8'"),
        ("FORMAT csv", "1,crème,3\n".encode("cp1252"), "line 1", "ENCODING 'WIN1252'"),
        ("FORMAT csv", "1,pen,2\n".encode("utf-16"), "line 1", "UTF-16"),
        ("FORMAT csv", b"1,pen,2\n2,ink,cheap\n", "line 2, column price", None),
    ],
)
def test_an_error_names_its_place_and_its_likely_cause(connection, options, data, place, hint):
    connection.must("CREATE TABLE stock (id int PRIMARY KEY, name text, price numeric)")
    error = copy_in(connection, f"COPY stock FROM STDIN ({options})", [data]).error
    assert error["W"].startswith(f"COPY stock, {place}")
    assert hint in error["H"] if hint else "H" not in error
    assert connection.value("SELECT count(*) FROM stock") == "0"


def test_a_byte_order_mark_in_a_text_value_is_loaded_with_a_warning(connection):
    connection.must("CREATE TABLE names (name text)")
    [warning] = copy_in(connection, "COPY names FROM STDIN", [BOM + b"ann\n"]).notices
    assert (warning["V"], "byte-order mark" in warning["M"]) == ("WARNING", True)
    assert connection.value("SELECT length(name) FROM names") == "4"


@pytest.mark.parametrize("statement", ["COPY t FROM 'data.csv'", "COPY t TO PROGRAM 'true'"])
def test_files_and_programs_on_the_server_are_refused(connection, statement):
    connection.must("CREATE TABLE t (a int)")
    outcome = connection.query(statement)
    assert (outcome.sqlstate, "\\copy" in outcome.error["H"]) == ("0A000", True)
