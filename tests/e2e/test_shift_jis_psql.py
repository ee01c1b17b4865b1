"""psql works in Shift JIS."""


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
