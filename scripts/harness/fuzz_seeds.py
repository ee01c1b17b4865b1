"""Inputs for the fuzzers to start from, in the forms that tests/fuzz/targets.cpp describes."""

import re
import struct
from collections.abc import Callable, Iterator

from . import messages
from .servers import ROOT
from .sqlscript import Script

MAX_SIZE = 4096
VALUES = {
    "bool": "t", "int2": "-12", "int4": "12", "int8": "12", "oid": "7", "float4": "1.5e3", "float8": "-1.25e-3",
    "numeric": "123.4500", "text": "é", "varchar": "a", "bpchar": "a  ", "name": "n", "char": "c", "bytea": r"\x00ff",
    "bit": "101", "varbit": "x1f", "date": "2024-02-29 BC", "time": "12:34:56.789", "timetz": "1:02 pm +05:30",
    "timestamp": "Jan 8 1999 04:05:06", "timestamptz": "2024-03-10 02:30 America/New_York", "tid": "(1,2)",
    "interval": "1 year 2 mons -3 days 04:05:06.5 ago", "json": '{"a": [1, null]}', "jsonb": r'{"a": [1e2, "\u00e9"]}',
    "jsonpath": '$.a[1 to last] ? (@ > 1 && @.b like_regex "x")', "uuid": "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
    "point": "(1.5,-2e3)", "lseg": "[(0,0),(1,NaN)]", "box": "((1,2),(3,4))", "line": "{1,-1,0}", "circle": "<(1,2),3>",
    "path": "[(0,0),(1,1),(2,0)]", "polygon": "(0,0,1,1,2,0)", "money": "($1,234.567)", "pg_lsn": "16/B374D848",
    "cube": "[(1,-2.5e1),(inf,4)]", "_box": "{(1,2),(3,4);NULL}",
    "inet": "::ffff:1.2.3.4/120", "cidr": "10.1/16", "macaddr": "08:00:2b:01:02:03", "macaddr8": "08002b0102030405",
    "int4range": "[1,5]", "numrange": "(1.5,)", "daterange": "empty", "tstzrange": "[2024-01-01,infinity)",
    "regclass": "public.t", "regtype": "numeric(3,1)[]", "regprocedure": "abs(int)", "int2vector": "1 2", "xid8": "9",
    "tsvector": "'it''s':1A,3 b", "tsquery": "!a:*B & (b <2> 'c d' | e)", "regconfig": "pg_catalog.english",
    "_int4": "[0:1][1:1]={{1},{NULL}}", "_text": r'{"a\"b",c}', "mood": "sad", "pair": '(1,"{a,b}")',
    "_pair": '{"(1,{})"}', "floats": "[1,2)", "positive": "1.5", "pg_snapshot": "10:20:12,15",
    "hstore": r'a=>1, "b\"" => NULL', "ltree": "a.é.c_1", "lquery": "!a|b*@.*{1,2}.c%", "ltxtquery": "!a* & (b@ | c)",
    "query_int": "1 & !(2 | -3)",
    "vector": "[1, -2.5e3,0x1p-140]", "halfvec": "[65504,6e-8]", "sparsevec": "{3:1.5, 1:-2}/5",
    "int4multirange": '{[1,3), empty, ("5",)}',
    "xml": '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><a b="">&e;</a>',
    "isbn": "0-393-04002-X!", "ismn13": "M-1234-5678-?", "ean13": "9771436452008",
}
ROW = ["3", "three", "abc", "2.50", "2024-01-01 00:00+00", "[1]", "(1,{})"]


def _scripts() -> Iterator[list[str]]:
    for path in sorted((ROOT / "tests/sql").rglob("*.sql")):
        yield [statement.sql.rstrip(";") for statement in Script(path)]


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _statements() -> Iterator[bytes]:
    """Runs of neighbouring statements, each after as many of its script's definitions as they name."""
    for script in _scripts():
        for start in range(0, len(script), 10):
            run = script[start : start + 10]
            for earlier in reversed(script[:start]):
                made = re.match(r"(?:CREATE (?:\w+ )?(?:TABLE|TYPE|DOMAIN|VIEW|FUNCTION)|INSERT INTO) (\w+)", earlier)
                if made and any(made[1] in statement for statement in run):
                    run.insert(0, earlier)
            yield _encoded(";\n\n".join(run))[:MAX_SIZE]


def _literals() -> Iterator[bytes]:
    return (_encoded(statement) for script in _scripts() for statement in script[::20])


def _bodies() -> Iterator[bytes]:
    for script in _scripts():
        for statement in script:
            yield from (_encoded(body) for body in re.findall(r"\$\$(.*\bBEGIN\b.*)\$\$", statement, re.S | re.I))


def _messages() -> Iterator[bytes]:
    select = messages.parse("SELECT *, $2 FROM t WHERE id >= $1", "s", [23, 1700]) + messages.describe(b"S", "s")
    bind = messages.bind([b"1", b"2.5"], statement="s", portal="p", result_formats=[1])
    in_parts = messages.execute("p", 1) + messages.FLUSH + messages.execute("p")
    yield select + bind + messages.describe(b"P", "p") + in_parts
    yield select + bind + messages.close(b"S", "s") + messages.SYNC + messages.query("BEGIN; TABLE t; SELECT 1 / 0")
    yield messages.query("COPY t (id) FROM STDIN") + messages.copy_data(b"5\n") + messages.copy_fail("no")
    yield messages.message(b"F", struct.pack("!IHHHi", 1, 1, 1, 1, 1) + b"a\0\1")
    yield messages.startup({"user": "postgres", "options": "-c DateStyle=SQL", "client_encoding": "SJIS"}) + select
    yield struct.pack("!II", 8, 80877103) + struct.pack("!IIII", 16, messages.CANCEL_REQUEST, 1, 2)


def _copies() -> Iterator[bytes]:
    yield b"\n" + "\t".join(ROW).encode() + b"\n4\ta\\tb\\x41\\101" + b"\t\\N" * 5 + b"\n\\.\n"
    quoted_row = ",".join(f'"{value}"' for value in ROW).encode()
    yield b"(FORMAT csv, HEADER, NULL 'x', FORCE_NULL (word))\nh\r\n" + quoted_row + b"\r\n"
    yield b"(FORMAT csv, DELIMITER ';', ESCAPE '\\', ENCODING 'SJIS')\n5;\"\x95\\\\\"\";;;;;\n"
    binary_row = struct.pack("!hii", 7, 4, 9) + struct.pack("!i", 1) + b"a" + struct.pack("!i", -1) * 5
    yield b"(FORMAT binary)\nPGCOPY\n\xff\r\n\0" + bytes(8) + binary_row + b"\xff\xff"


def _encodings() -> Iterator[bytes]:
    codecs = {"SJIS": "cp932", "EUC_JP": "euc_jp", "GBK": "gbk", "BIG5": "big5", "UHC": "cp949", "EUC_KR": "euc_kr"}
    codecs |= {"LATIN1": "latin1", "WIN1252": "cp1252", "UTF8": "utf8", "SQL_ASCII": "utf8"}
    for name, codec in codecs.items():
        for used in (codec, "utf8"):
            yield f"{name}\n".encode() + ("some plain text, 日本 ｶﾅ é" * 3).encode(used, errors="ignore")


def _values() -> Iterator[bytes]:
    for name, text in VALUES.items():
        for value in (text.encode(), bytes(4), bytes(8), bytes(16), b"\1" + text.encode()):
            yield f"{name}\n".encode() + value
    yield b"_int4\n" + struct.pack("!7i", 1, 0, 23, 1, 1, 4, 9)
    yield b"pair\n" + struct.pack("!6i", 2, 23, 4, 9, 1009, -1)
    yield b"numeric\n" + struct.pack("!6h", 2, 0, 0, 4, 12, 3400)
    yield b"int4range\n\2" + struct.pack("!4i", 4, 1, 4, 5)
    yield b"path\n" + struct.pack("!bi2d", 1, 1, 1, 2)
    yield b"polygon\n" + struct.pack("!i2d", 1, 1, 2)
    yield b"cube\n" + struct.pack("!i2d", 1, 1, 2)
    yield b"vector\n" + struct.pack("!2h2f", 2, 0, 1, -2)
    yield b"halfvec\n" + struct.pack("!2h2e", 2, 0, 1, -2)
    yield b"sparsevec\n" + struct.pack("!5i2f", 5, 2, 0, 0, 3, 1, -2)
    yield b"inet\n\2\30\0\4\1\2\3\4"


def _states() -> Iterator[bytes]:
    sample = (ROOT / "tests/saved/format_1.wisp").read_bytes()
    for offset in range(0, len(sample), 97):
        yield struct.pack("!I", offset << 8 | sample[offset] ^ 1)


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    "copy": _copies,
    "encodings": _encodings,
    "literals": _literals,
    "messages": _messages,
    "plpgsql": _bodies,
    "statements": _statements,
    "states": _states,
    "values": _values,
}
