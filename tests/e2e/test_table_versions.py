"""What 16, 17 and 18 added to tables, as each one's own psql and pg_dump show it."""

import pytest

from harness.servers import Postgres, postgres_programs

ADDITIONS = {
    16: """
        CREATE TABLE note (id int PRIMARY KEY, body text STORAGE EXTERNAL NOT NULL, size int CHECK (size > 0));
        CREATE STATISTICS ON id, size FROM note;
        CREATE TABLE sum (a int, b int GENERATED ALWAYS AS (a + 1) STORED) PARTITION BY LIST (a);
        CREATE TABLE sum_one PARTITION OF sum (b GENERATED ALWAYS AS (a + 10) STORED) FOR VALUES IN (1);
        INSERT INTO sum VALUES (1);
        CREATE TABLE amount (a int, b int GENERATED ALWAYS AS (a + 1) STORED);
        CREATE TABLE amount_heir (b int GENERATED ALWAYS AS (a + 2) STORED) INHERITS (amount);
    """,
    17: """
        CREATE TABLE event (id int GENERATED ALWAYS AS IDENTITY, kind int) PARTITION BY LIST (kind) USING heap;
        CREATE TABLE event_one PARTITION OF event FOR VALUES IN (1);
        INSERT INTO event_one (kind) VALUES (1);
        CREATE DOMAIN required AS int NOT NULL;
        CREATE DOMAIN named AS int CONSTRAINT given NOT NULL CHECK (VALUE > 0);
        COMMENT ON CONSTRAINT given ON DOMAIN named IS 'always';
        ALTER TABLE amount ALTER b SET EXPRESSION AS (a * 3);
    """,
    18: """
        CREATE TABLE item (
            a int CONSTRAINT own NOT NULL, b int NOT NULL NO INHERIT, c int, d int GENERATED ALWAYS AS (a * 2) NOT NULL,
            e int CHECK (e > 0) NOT ENFORCED REFERENCES note NOT ENFORCED);
        INSERT INTO item (a, b, e) VALUES (1, 2, -1);
        CREATE TABLE item_heir (CONSTRAINT mine NOT NULL a) INHERITS (item);
        ALTER TABLE item ADD NOT NULL c NOT VALID;
        COMMENT ON CONSTRAINT own ON item IS 'kept';
        CREATE TABLE room (id int4range, open daterange, PRIMARY KEY (id, open WITHOUT OVERLAPS))
            PARTITION BY LIST (id);
        CREATE TABLE room_all PARTITION OF room DEFAULT;
        CREATE TABLE stay (room int4range, during daterange, FOREIGN KEY (room, PERIOD during) REFERENCES room);
        ALTER TABLE event ADD FOREIGN KEY (kind) REFERENCES note NOT VALID;
        CREATE PUBLICATION all_of_it FOR TABLE amount WITH (publish_generated_columns = stored);
    """,
}


def run(server, version, program, *arguments, **options):
    return server.run(str(postgres_programs(version) / program), *arguments, **options).stdout.decode()


def load(server, version, script):
    run(server, version, "psql", "-Xq", "-vON_ERROR_STOP=1", input=script.encode())


def dump(server, version):
    lines = run(server, version, "pg_dump").splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(("-- Dumped", "\\restrict", "\\unrestrict")))


@pytest.mark.parametrize("version", ADDITIONS)
def test_psql_and_pg_dump_show_what_they_show_of_postgres(start_server, version):
    if not postgres_programs(version).exists():
        pytest.skip(f"needs PostgreSQL {version}")
    script = "".join(text for since, text in ADDITIONS.items() if since <= version)
    ours, restored = (start_server("--pg-version", str(version)) for _ in range(2))
    with Postgres("shared_buffers=32MB", programs=postgres_programs(version)) as theirs:
        for server in (ours, theirs):
            load(server, version, script)
        describe = ("psql", "-X", "-c", r"\d+ public.*", "-c", r"\dD+")
        assert run(ours, version, *describe) == run(theirs, version, *describe)
        assert dump(ours, version) == dump(theirs, version)
    load(restored, version, dump(ours, version))
    assert dump(restored, version) == dump(ours, version)
