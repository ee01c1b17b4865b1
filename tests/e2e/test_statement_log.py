"""What the server's log says of statements."""


def test_log_statement_takes_the_kinds_that_it_names(start_server):
    server = start_server("-c", "log_statement=mod")
    with server.connect() as connection:
        for sql in ("CREATE TABLE logged (n int)", "INSERT INTO logged\nVALUES (1)", "SELECT 'quiet' FROM logged"):
            connection.must(sql)
    assert "statement: CREATE TABLE logged (n int)" in server.log()
    assert r"statement: INSERT INTO logged\nVALUES (1)" in server.log()
    assert "quiet" not in server.log()


def test_slow_statements_are_logged_with_their_duration(server, connection):
    connection.must("SET log_min_duration_statement = 5")
    connection.must("SELECT pg_sleep(0.01)")
    assert "ms  statement: SELECT pg_sleep(0.01)" in server.log()


def test_no_password_is_logged(start_server):
    server = start_server("-c", "log_statement=all", "-c", "log_min_duration_statement=0")
    with server.connect() as connection:
        connection.must("CREATE ROLE alice PASSWORD 'hunter2'")
        connection.must("ALTER ROLE alice password /* new */ $$hunter2$$")
        assert connection.query("CREATE ROLE alice PASSWORD 'hunter2'").sqlstate == "42710"
        assert connection.query("ALTER ROLE alice PASSWORD hunter2").sqlstate == "42601"
        assert connection.query("ALTER ROLE alice PASWORD 'hunter2'").sqlstate == "42601"
    assert "CREATE ROLE alice PASSWORD" in server.log()
    assert "hunter2" not in server.log()
