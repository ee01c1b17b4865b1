"""Real drivers send and receive every type, in text and in binary, and get what PostgreSQL gives them."""

import asyncio

import asyncpg
import psycopg
import pytest

SCHEMA = """
CREATE TYPE mood AS ENUM ('sad', 'happy');
CREATE TYPE pair AS (number int, words text[]);
CREATE DOMAIN positive AS numeric(6, 2) CHECK (VALUE > 0);
CREATE EXTENSION citext;
CREATE EXTENSION cube;
"""
SAMPLES = {
    "bool": ["t", "f"],
    "int2": ["-32768", "7"],
    "int4": ["2147483647", "-1"],
    "int8": ["-9223372036854775808", "0"],
    "oid": ["4294967295"],
    "float4": ["1.5", "-Infinity", "1.25e-20"],
    "float8": ["0.1", "Infinity", "-1.7976931348623157e308"],
    "numeric": ["0.00", "-12345678901234567890.000000001", "1e-30", "10000"],
    "text": ["", "naïve 日本語 \"quoted\" \\"],
    "varchar(8)": ["short"],
    "char(6)": ["ab", ""],
    "name": ["a_name"],
    '"char"': ["x"],
    "bytea": ["\\x", "\\x00ff5c27"],
    "bit(5)": ["10110"],
    "varbit": ["1", "101010101"],
    "date": ["2024-02-29", "0001-01-01"],
    "time": ["00:00", "23:59:59.999999"],
    "timetz": ["12:34:56.5+05:30"],
    "timestamp": ["1999-12-31 23:59:59.000001"],
    "timestamptz": ["2024-03-10 02:30-08"],
    "interval": ["3 days 04:05:06.7", "-1 day +2 hours"],
    "uuid": ["a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"],
    "inet": ["192.168.0.1/24", "::ffff:1.2.3.4"],
    "cidr": ["10.1.0.0/16", "2001:db8::/32"],
    "macaddr": ["08:00:2b:01:02:03"],
    "macaddr8": ["08:00:2b:01:02:03:04:05"],
    "point": ["(1.5,-2)"],
    "lseg": ["[(1,2),(3,4)]"],
    "line": ["{1,-1,0.5}"],
    "box": ["(1,4),(3,2)", "(0,0),(0,0)"],
    "path": ["[(1,2),(3,4)]", "((1,2))"],
    "polygon": ["((0,0),(1,1),(2,0))"],
    "circle": ["<(1,2),3>"],
    "money": ["-1234.56"],
    "pg_lsn": ["FF000016/B374D848"],
    "cube": ["(1,2)", "(3,4),(0,5)", "()"],
    "json": ['{"b": [1, null], "a": "é"}'],
    "jsonb": ['{"b": [1.5, null], "aa": "é"}', "true"],
    "jsonpath": ["$.a[*] ? (@ > 1)"],
    "int4range": ["[1,5]", "empty"],
    "xml": ["<a b=\"1\">é</a>"],
    "int8range": ["(,9)"],
    "numrange": ["(1.5,2.50]"],
    "daterange": ["[2024-01-01,)"],
    "tsrange": ["[2024-01-01 10:00,2024-01-02)"],
    "tstzrange": ["(,2024-01-02 00:00+00]"],
    "mood": ["happy"],
    "pair": ['(1,"{a,NULL}")', "(,)"],
    "positive": ["12.5"],
    "citext": ["MiXed"],
}


def literals(type_name):
    """Each sample, NULL, and an array of them all."""
    quoted = [f"$${sample}$$" for sample in SAMPLES[type_name]] + ["NULL"]
    yield from ((f"{literal}::{type_name}", type_name) for literal in quoted)
    yield f"ARRAY[{', '.join(quoted)}]::{type_name}[]", f"{type_name}[]"


CASES = [case for type_name in SAMPLES for case in literals(type_name)]


def through_psycopg(server, binary):
    """Each value as the driver reads it, and as the server prints it once the driver has sent it back."""
    with psycopg.connect(host="127.0.0.1", port=server.port, user="postgres", autocommit=True) as connection:
        connection.execute(SCHEMA)
        raw = connection.pgconn
        for literal, type_name in CASES:
            if binary and type_name.startswith(("mood[", "pair", "positive[", "citext[", "cube[")):
                value = None  # these bytes hold OIDs that differ between servers
            else:
                value = connection.cursor(binary=binary).execute(f"SELECT {literal}").fetchone()[0]
            sent = raw.exec_params(f"SELECT {literal}".encode(), [], result_format=int(binary)).get_value(0, 0)
            back = raw.exec_params(f"SELECT $1::{type_name}".encode(), [sent], param_formats=[int(binary)])
            yield literal, value, back.error_message, back.get_value(0, 0)


async def through_asyncpg(server):
    connection = await asyncpg.connect(host="127.0.0.1", port=server.port, user="postgres")
    await connection.execute(SCHEMA)
    seen = []
    for literal, type_name in CASES:
        if type_name in ("pair[]", "point[]", "lseg[]", "line[]", "box[]", "path[]", "polygon[]", "circle[]"):
            continue  # asyncpg takes a list of records or shapes for an array of two dimensions
        value = await connection.fetchval(f"SELECT {literal}")
        shown = repr(getattr(value, "points", value))
        seen.append((literal, shown, await connection.fetchval(f"SELECT $1::{type_name}::text", value)))
    await connection.close()
    return seen


async def through_asyncpg_as_text(server):
    connection = await asyncpg.connect(host="127.0.0.1", port=server.port, user="postgres")
    seen = []
    for type_name in ["int4", "numeric", "date", "interval", "uuid", "jsonb", "inet", "bytea"]:
        await connection.set_type_codec(type_name, schema="pg_catalog", encoder=str, decoder=str, format="text")
        seen += [await connection.fetchval(f"SELECT $1::{type_name}", sample) for sample in SAMPLES[type_name]]
    await connection.close()
    return seen


@pytest.mark.parametrize("binary", [False, True])
def test_psycopg_round_trips_every_type(server, postgres, binary):
    assert list(through_psycopg(server, binary)) == list(through_psycopg(postgres, binary))


@pytest.mark.parametrize("client", [through_asyncpg, through_asyncpg_as_text])
def test_asyncpg_round_trips_every_type(server, postgres, client):
    assert asyncio.run(client(server)) == asyncio.run(client(postgres))


def test_asyncpg_sends_a_multirange(server, postgres):
    """It is not among the samples, since asyncpg takes an array of multiranges for one of two dimensions."""

    async def answer(target):
        connection = await asyncpg.connect(host="127.0.0.1", port=target.port, user="postgres")
        ranges = [asyncpg.Range(8, None), asyncpg.Range(empty=True), asyncpg.Range(1, 3), asyncpg.Range(3, 5)]
        row = await connection.fetchrow("SELECT $1::int4multirange, $1::text", ranges)
        await connection.close()
        return tuple(row)

    assert asyncio.run(answer(server)) == asyncio.run(answer(postgres))
