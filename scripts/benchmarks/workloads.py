"""The server workloads: output, char(n), transactions, bulk work and the life of a test database."""

from __future__ import annotations

from harness.servers import Pgwisp, Postgres, Server

from .jobs import Job, Workload, drain, pgbench, sql


def copy_in(server: Server) -> object:
    with server.connect() as connection:
        connection.must("TRUNCATE loaded")
        return connection.must("COPY loaded FROM STDIN (FORMAT csv)", lambda: CSV).tags


def cold_start(server: Server) -> None:
    assert isinstance(server, (Pgwisp, Postgres))
    fresh = Postgres(programs=server.programs) if isinstance(server, Postgres) else Pgwisp(binary=server.binary)
    with fresh as started:
        sql("SELECT 1")(started)


def connect(server: Server) -> None:
    for _ in range(100):
        sql("SELECT 1")(server)


def clone(server: Server) -> object:
    """One test's life: a private copy of the seeded schema, one write, and the drop."""
    sql("CREATE DATABASE test TEMPLATE seeded")(server)
    rows = sql("INSERT INTO t0 (name) VALUES ('new') RETURNING id", database="test")(server)
    sql("DROP DATABASE test WITH (FORCE)")(server)
    return rows


def migrate(server: Server) -> None:
    sql("CREATE DATABASE migrated")(server)
    sql(*SCHEMA, database="migrated")(server)
    sql("DROP DATABASE migrated WITH (FORCE)")(server)


def seed(server: Server) -> None:
    sql("CREATE DATABASE seeded")(server)
    rows = [f"INSERT INTO t{n} (name) SELECT 'row ' || i FROM generate_series(1, 1000) i" for n in range(100)]
    sql(*SCHEMA, *rows, database="seeded")(server)


def schema_of(tables: int) -> list[str]:
    return [
        statement
        for n in range(tables)
        for statement in (
            f"CREATE TABLE t{n} (id bigserial PRIMARY KEY, name text NOT NULL UNIQUE, parent bigint,"
            " created timestamptz NOT NULL DEFAULT now())",
            f"CREATE INDEX ON t{n} (parent)",
            f"ALTER TABLE t{n} ADD FOREIGN KEY (parent) REFERENCES t{max(n - 1, 0)} (id)",
        )
    ]


SCHEMA = schema_of(100)
CSV = "".join(f"{i},{i * 7919 % 100003},customer {i},{i % 1000}.25\n" for i in range(300_000)).encode()
CLASS_COLUMNS = ", ".join(
    ["(16384 + i)::oid AS id", "('relation_' || i)::name AS name", "(i * 1.5)::float4 AS tuples"]
    + [f"(i * {n})::oid AS o{n}" for n in range(11)]
    + [f"i % {n + 2} = 0 AS b{n}" for n in range(9)]
    + [f"'r'::\"char\" AS c{n}" for n in range(3)]
    + [f"(i % {n + 9})::int2 AS s{n}" for n in range(4)]
    + [f"NULL::text AS n{n}" for n in range(3)]
)
AMOP_COLUMNS = ", ".join(
    [f"(i * {n + 3})::oid AS a{n}" for n in range(7)] + ["(i % 5)::int2 AS k", "'s'::\"char\" AS p"]
)
INT_COLUMNS = ", ".join(f"((i::int8 * {n * 7919 + 13}) % {10 ** (n % 9 + 1)})::int4 AS c{n}" for n in range(10))

FIXTURES: dict[str, Job] = {
    "catalog": sql(
        f"CREATE TABLE classes AS SELECT {CLASS_COLUMNS} FROM generate_series(1, 400) i",
        f"CREATE TABLE amops AS SELECT {AMOP_COLUMNS} FROM generate_series(1, 945) i",
    ),
    "japanese": sql(
        "CREATE TABLE japanese AS SELECT i, '山田太郎' || i AS name,"
        " '東京都千代田区丸の内' || i % 97 || '丁目 ｻﾝﾌﾟﾙ ビル、表示能力の検証用データ' AS address"
        " FROM generate_series(1, 500000) i"
    ),
    "ints": sql(f"CREATE TABLE ints AS SELECT {INT_COLUMNS} FROM generate_series(1, 1000000) i"),
    "padded": sql(
        "CREATE TABLE sbtest (id int PRIMARY KEY, blank char(120) NOT NULL DEFAULT '', word char(120))",
        "INSERT INTO sbtest (id, word) SELECT i, md5(i::text) FROM generate_series(1, 100000) i",
    ),
    "accounts": pgbench("-i -s 10 -q"),
    "loaded": sql("CREATE TABLE loaded (id int PRIMARY KEY, k int, name text, price numeric(10,2))"),
    "seeded": seed,
    "none": sql(),
}


def range_sort(column: str) -> Job:
    query = f"SELECT {column} FROM sbtest WHERE id BETWEEN :a AND :a + 99 ORDER BY {column}"
    return pgbench("-n -M prepared -c 4 -t 2500", f"\\set a random(1, 99900)\n{query};\n")


LOOKUP = "\\set a random(1, 1000000)\nSELECT abalance FROM pgbench_accounts WHERE aid = :a;\n"
PIPELINE = f"\\startpipeline\n{LOOKUP * 50}\\endpipeline\n"
REPORT = (
    "SELECT b.bid, count(*), sum(a.aid), max(a.aid % 977) FROM pgbench_accounts a JOIN pgbench_branches b USING (bid)"
    " WHERE a.aid % 3 <> 0 GROUP BY b.bid ORDER BY b.bid"
)

TABLE: list[tuple[str, str, Job, str, float]] = [
    ("out-sjis-join", "catalog", drain("SELECT * FROM classes, amops", encoding="SJIS"), "cpu", 12),
    ("out-sjis-text", "japanese", drain("SELECT * FROM japanese", encoding="SJIS"), "cpu", 7),
    ("out-ints-text", "ints", drain("SELECT * FROM ints"), "cpu", 5),
    ("out-ints-binary", "ints", drain("SELECT * FROM ints", binary=True), "cpu", 10),
    ("out-copy-binary", "ints", drain("COPY ints TO STDOUT (FORMAT binary)"), "cpu", 10),
    ("out-accounts", "accounts", drain("SELECT * FROM pgbench_accounts"), "cpu", 6),
    ("char-sort-blank", "padded", range_sort("blank"), "cpu", 5),
    ("char-sort-words", "padded", range_sort("word"), "cpu", 6),
    ("oltp-select", "accounts", pgbench("-n -S -c 4 -t 5000"), "cpu", 5),
    ("oltp-select-prepared", "accounts", pgbench("-n -S -M prepared -c 4 -t 5000"), "cpu", 3),
    ("oltp-pipeline", "accounts", pgbench("-n -M prepared -c 4 -t 500", PIPELINE), "cpu", 8),
    ("oltp-tpcb", "accounts", pgbench("-n -c 4 -t 1000"), "cpu", 5),
    ("oltp-tpcb-prepared", "accounts", pgbench("-n -M prepared -c 4 -t 1000"), "cpu", 3),
    ("bulk-copy-in", "loaded", copy_in, "cpu", 3),
    ("bulk-report", "accounts", sql(REPORT), "cpu", 3),
    ("life-start", "none", cold_start, "wall", 60),
    ("life-connect", "none", connect, "wall", 8),
    ("life-clone", "seeded", clone, "wall", 50),
    ("life-migrate", "none", migrate, "wall", 15),
]
WORKLOADS = [Workload(name, FIXTURES[fixture], job, measure, target) for name, fixture, job, measure, target in TABLE]
