"""The image stands in for postgres:15."""

import gzip

import pytest

READY = "database system is ready to accept connections"
ORDER = "SELECT string_agg(w, '' ORDER BY w) FROM (VALUES ('b'), ('A'), ('a'), ('B')) v(w)"
SCRIPTS = "/docker-entrypoint-initdb.d"


@pytest.fixture
def folder(tmp_path):
    tmp_path.chmod(0o755)
    return tmp_path


def test_defaults(engine, start):
    container = start(POSTGRES_PASSWORD="secret").wait_until_ready()
    assert container.psql_from_outside("postgres:secret/postgres", ORDER).stdout == "aAbB\n"
    assert container.execute("sh", "-c", "pg_isready -q && psql -Atc 'SELECT 1'") == "1\n"
    assert container.execute("psql", "-h", "127.0.0.1", "-wAtc", "SELECT 1") == "1\n"
    output, errors = container.logs()
    assert output.count(READY) == errors.count(READY) == 1
    assert "PostgreSQL init process complete; ready for start up." in output
    container.execute(*engine.configuration()["Healthcheck"]["Test"][1:])
    assert "processed: 40/40" in container.execute("sh", "-c", "pgbench -iq 2>&1 && pgbench -c 4 -t 10")

    assert engine.configuration()["StopSignal"] == "SIGINT"
    container.interrupt()
    assert container.process.wait(30) == 0
    assert "secret" not in container.log()


def test_a_wrong_password_is_refused(start):
    # Under buildah the outside is loopback too, which is trusted unless this says otherwise.
    container = start(POSTGRES_PASSWORD="secret", POSTGRES_INITDB_ARGS="--auth-host=scram-sha-256").wait_until_ready()
    assert "authentication failed" in container.psql_from_outside("postgres:wrong/postgres", "SELECT").stderr


def test_the_zone_the_locale_the_version_and_the_spellings_of_options(start):
    variables = {"POSTGRES_PASSWORD": "secret", "TZ": "Asia/Tokyo", "LANG": "C", "PGWISP_PG_VERSION": "17"}
    shown = "current_setting('TimeZone'), current_setting('max_connections'), current_setting('jit')"
    sql = f"SELECT {shown}, current_setting('server_version_num')::int / 10000, ({ORDER})"
    container = start("--jit=off", "-N200", "--threads=1", **variables).wait_until_ready()
    assert container.psql_from_outside("postgres:secret/postgres", sql).stdout == "Asia/Tokyo|200|off|17|ABab\n"
    container = start("--timezone=UTC", POSTGRES_INITDB_ARGS="--locale-provider=icu --icu-locale=en-US", **variables)
    assert container.wait_until_ready().psql_from_outside("postgres:secret/postgres", sql).stdout.startswith("UTC|")
    assert container.psql_from_outside("postgres:secret/postgres", ORDER).stdout == "aAbB\n"


def test_init_scripts_have_what_the_official_ones_have(start, folder):
    (folder / "1.sh").write_text(
        """file_env OWNER nobody; test -d "$PGDATA"
        "${psql[@]}" -c "CREATE TABLE seen AS SELECT '$OWNER $(id -un) $(psql -Atc 'SELECT current_database()')'"\n"""
    )
    container = start(mounts={SCRIPTS: folder}, POSTGRES_DB="app", POSTGRES_HOST_AUTH_METHOD="trust").wait_until_ready()
    assert container.psql_from_outside("postgres/app", "TABLE seen").stdout == "nobody postgres postgres\n"
    assert container.execute("id", "-un") == "root\n"


def test_the_snapshots_of_testcontainers(start):
    container = start(POSTGRES_USER="test", POSTGRES_PASSWORD="test").wait_until_ready()
    container.execute("psql", "-U", "test", "-c", "CREATE TABLE migrated ()")
    for sql in 2 * [
        "UPDATE pg_database SET datistemplate = FALSE WHERE datname = 'snapshot'",
        "DROP DATABASE IF EXISTS snapshot",
        "CREATE DATABASE snapshot WITH TEMPLATE test OWNER test",
        "ALTER DATABASE snapshot WITH is_template = TRUE",
        "DROP DATABASE test WITH (FORCE)",
        "CREATE DATABASE test WITH TEMPLATE snapshot OWNER test",
    ]:
        container.execute("psql", "-v", "ON_ERROR_STOP=1", "-U", "test", "-d", "postgres", "-c", sql)
    assert container.psql_from_outside("test:test/test", "SELECT count(*) FROM migrated").stdout == "0\n"


def test_variables_from_files_and_the_command(start, folder):
    for name, value in {"user": "ann", "password": "p$(w)", "database": "app"}.items():
        (folder / name).write_text(f"{value}\n")
    container = start(
        *"postgres -c fsync=off --application_name=named -N 7".split(),
        mounts={"/secrets": folder},
        POSTGRES_USER_FILE="/secrets/user",
        POSTGRES_PASSWORD_FILE="/secrets/password",
        POSTGRES_DB_FILE="/secrets/database",
        POSTGRES_HOST_AUTH_METHOD="md5",
        POSTGRES_INITDB_ARGS="--data-checksums -E UTF8 --locale='C'",
    ).wait_until_ready()
    sql = f"SELECT current_user, current_setting('max_connections'), ({ORDER})"
    assert container.psql_from_outside("ann:p$(w)/app", sql).stdout == "ann|7|ABab\n"


def test_init_scripts_run_in_order_before_tcp_opens(start, folder):
    (folder / "1.sql").write_text("CREATE TABLE steps (name text); INSERT INTO steps VALUES ('sql');")
    (folder / "2.sql.gz").write_bytes(gzip.compress(b"INSERT INTO steps VALUES ('gz');"))
    (folder / "3.sh").write_text(
        """pg_isready -q -h 127.0.0.1 || psql -U "$POSTGRES_USER" -c "INSERT INTO steps VALUES ('$POSTGRES_DB')"\n"""
    )
    container = start(mounts={SCRIPTS: folder}, POSTGRES_USER="ann", POSTGRES_HOST_AUTH_METHOD="trust")
    assert container.wait_until_ready().psql_from_outside("ann/ann", "TABLE steps").stdout == "sql\ngz\nann\n"


def test_the_version_is_chosen_before_the_scripts_run(start, folder):
    (folder / "1.sql").write_text("CREATE TABLE seen AS SELECT current_setting('server_version') LIKE '18.%'")
    container = start(mounts={SCRIPTS: folder}, POSTGRES_HOST_AUTH_METHOD="trust", PGWISP_PG_VERSION="18")
    assert container.wait_until_ready().psql_from_outside("postgres/postgres", "TABLE seen").stdout == "t\n"


def test_a_failing_script_stops_the_container(start, folder):
    (folder / "bad.sql").write_text("SELECT 1;\nSELECT 1 / 0;\n")
    container = start(mounts={SCRIPTS: folder}, POSTGRES_PASSWORD="secret")
    assert container.process.wait(120) != 0
    assert "bad.sql:2" in container.log()


def test_it_needs_a_password_or_explicit_trust(start):
    container = start()
    assert container.process.wait(120) != 0
    assert "set POSTGRES_PASSWORD" in container.log()
