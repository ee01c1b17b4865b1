"""psql's commands, and pg_dump, print what they print from PostgreSQL."""

import re

SCHEMA = """
CREATE ROLE clerk LOGIN CONNECTION LIMIT 3;
CREATE SCHEMA archive AUTHORIZATION clerk;
CREATE TYPE mood AS ENUM ('sad', 'fine');
CREATE TYPE point_in_time AS (day date, note text);
CREATE DOMAIN amount AS numeric(9,2) DEFAULT 0 CHECK (VALUE >= 0);
CREATE TABLE customer (
  id serial PRIMARY KEY, name varchar(40) COLLATE "C" NOT NULL UNIQUE, feeling mood DEFAULT 'fine', tags text[]);
CREATE TABLE "order" (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, customer int REFERENCES customer ON DELETE CASCADE,
  net amount, gross numeric GENERATED ALWAYS AS (net * 1.2) STORED, placed timestamptz DEFAULT now(),
  CHECK (placed > '2000-01-01')) WITH (fillfactor = 90);
CREATE TABLE archive.old (id int);
CREATE INDEX ON "order" (customer, placed DESC) WHERE net > 0;
CREATE INDEX ON customer (lower(name));
CREATE VIEW totals AS SELECT name, sum(net) FROM customer c LEFT JOIN "order" o ON o.customer = c.id GROUP BY name;
CREATE MATERIALIZED VIEW names AS SELECT name FROM customer;
CREATE FUNCTION twice(n int DEFAULT 1) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT n * 2';
COMMENT ON TABLE customer IS 'who buys';
COMMENT ON COLUMN customer.name IS 'as on the invoice';
GRANT SELECT, UPDATE (name) ON customer TO clerk;
INSERT INTO customer (name, tags) VALUES ('山田', '{a,"b c"}');
INSERT INTO "order" (customer, net, placed) VALUES (1, 9.5, '2020-02-02');
"""

COMMANDS = r"""
\l
\d
\dt
\dt archive.*
\di
\dv
\ds
\dn+
\du
\df
\dT
\dD
\dp
\dx
\d customer
\d+ customer
\d "order"
\d+ totals
\d names
\d customer_id_seq
\d customer_lower_idx
\d point_in_time
\sv totals
\sf twice
""".strip().splitlines()


def test_describing_commands_print_as_from_postgres(server, postgres):
    for each in (server, postgres):
        each.psql(SCHEMA)
    for command in COMMANDS:
        assert server.psql(command, options="") == postgres.psql(command, options=""), command


def dump(server):
    text = server.run("pg_dump").stdout.decode()
    return re.sub(r"^(-- Dumped from|\\restrict|\\unrestrict).*\n", "", text, flags=re.M)


def test_a_dump_is_as_from_postgres_and_restores(server, postgres, start_server):
    for each in (server, postgres):
        each.psql(SCHEMA)
    expected = dump(postgres)
    assert dump(server) == expected
    restored = start_server()
    restored.psql("CREATE ROLE clerk")
    restored.run("psql", "-Xq", "-vON_ERROR_STOP=1", input=expected.encode())
    assert dump(restored) == expected


def run_in_shift_jis(server, script):
    done = server.run("psql", "-XqAt", "-vON_ERROR_STOP=1", input=script.encode("cp932"), PGCLIENTENCODING="SJIS")
    return done.stdout.decode("cp932")


def test_japanese_text_survives_a_shift_jis_client(server, connection):
    text = "表示能力 ｻﾝﾌﾟﾙ ソ"  # the second bytes of three of these are backslashes
    script = f"CREATE TABLE 住所 (名前 text); INSERT INTO 住所 VALUES (E'{text}'); SELECT 名前, length(名前) FROM 住所;"
    assert run_in_shift_jis(server, script) == f"{text}|{len(text)}\n"
    assert connection.value("SELECT 名前 FROM 住所") == text


def test_a_shift_jis_client_reads_a_join_of_catalogs(server, connection):
    connection.must("CREATE TABLE 住所 ()")
    classes, operators = (int(connection.value(f"SELECT count(*) FROM {table}")) for table in ("pg_class", "pg_amop"))
    rows = [line.split("|") for line in run_in_shift_jis(server, "SELECT * FROM pg_class, pg_amop;").splitlines()]
    assert len(rows) == classes * operators > 10000
    assert sum(row[1] == "住所" for row in rows) == operators
