"""Passwords and TLS, with real psql."""

import contextlib
import socket
import ssl
import struct
import subprocess

import pytest

from harness import messages
from harness.connection import HOST, Channel

PASSWORD = "pässword Ⅸ"
SSL_REQUEST = messages.message(b"", struct.pack("!i", 80877103))
STARTUP = messages.startup({"user": "postgres"})


def make_certificate(path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -sha384 -nodes -subj /CN=localhost"
    files = ["-out", path, "-keyout", path.with_suffix(".key")]
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    return path


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls") / "server.pem")


@pytest.fixture
def tls_flags(certificate):
    return "--tls-cert", str(certificate), "--tls-key", str(certificate.with_suffix(".key"))


def try_login(server, password, user="postgres", **variables):
    """What psql prints, on either stream."""
    arguments = ["-XAtw", "-U", user, "-c", "SELECT 'in'"]
    done = server.run("psql", *arguments, check=False, PGPASSWORD=password, **variables)
    return (done.stdout + done.stderr).decode()


def encrypted(raw, certificate, protocols=()):
    context = ssl.create_default_context(cafile=certificate)
    if protocols:
        context.set_alpn_protocols(protocols)
    return context.wrap_socket(raw, server_hostname="localhost")


@pytest.mark.parametrize("flags, request_code", [((), 10), (("--auth", "md5"), 5), (("--auth", "password"), 3)])
def test_each_method_lets_in_and_keeps_out(start_server, certificate, tls_flags, flags, request_code):
    server = start_server("--password", PASSWORD, "--log-level", "debug", *flags, *tls_flags)
    verified = {"PGHOST": "localhost", "PGHOSTADDR": HOST, "PGSSLMODE": "verify-full", "PGSSLROOTCERT": certificate}
    for transport in ({"PGSSLMODE": "disable"}, verified):
        assert try_login(server, PASSWORD, **transport) == "in\n"
        refusal = try_login(server, "wrong guess", **transport)
        assert 'password authentication failed for user "postgres"' in refusal
        assert try_login(server, PASSWORD, "nobody", **transport) == refusal.replace('"postgres"', '"nobody"')
    for user in ("postgres", "nobody"):
        with contextlib.closing(Channel(server.port)) as channel:
            [request] = channel.exchange(messages.startup({"user": user}), until=b"R")
            assert request.body[:4] == struct.pack("!i", request_code)
    assert "ssword Ⅸ" not in server.log() and "wrong guess" not in server.log()


def test_passwords_are_prepared_as_libpq_does(start_server):
    server = start_server("--password", PASSWORD)
    # Prohibited or of mixed directions only before normalising, or only after; mapped; newer than Unicode 3.2.
    passwords = ["a\u0340", "a\u2135", "\u05d0\u2122\u05d0", "\ufe70", "\u05d0\u2168"]
    passwords += ["a\u200bb", "\u00ad", "\u2168\u1d2c"]
    for number, password in enumerate(passwords):
        server.psql(f"CREATE USER u{number} PASSWORD '{password}'", PGPASSWORD=PASSWORD)
        assert try_login(server, password, f"u{number}") == "in\n", ascii(password)


@pytest.mark.parametrize(
    "switch, in_file, is_on",
    [("", False, True), ("ssl=true", False, True), ("ssl=off", False, False), ("", True, False), ("ssl=1", True, True)],
)
def test_settings_turn_tls_on(start_server, certificate, tmp_path, switch, in_file, is_on):
    settings = {"ssl_cert_file": certificate, "ssl_key_file": certificate.with_suffix(".key")}
    if in_file:
        (tmp_path / "tls.conf").write_text("".join(f"{name} = '{path}'\n" for name, path in settings.items()) + switch)
        settings, switch = {"config_file": tmp_path / "tls.conf"}, ""
    server = start_server(*(f"-c{name}={path}" for name, path in settings.items()), "-c", switch or "fsync=off")
    assert (try_login(server, "", PGSSLMODE="require") == "in\n") == is_on
    assert server.psql("SHOW ssl") == ("on\n" if is_on else "off\n")


def test_tls_versions_and_ciphers(start_server, tls_flags):
    cipher = "ECDHE-ECDSA-AES128-GCM-SHA256"
    server = start_server(*tls_flags, "-c", "ssl_max_protocol_version=tlsv1.2", "-c", f"ssl_ciphers={cipher}")
    assert f"protocol: TLSv1.2, cipher: {cipher}" in server.psql("\\conninfo", PGSSLMODE="require")
    own_row = "SELECT ssl, version, cipher FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    assert server.psql(own_row, PGSSLMODE="require").strip() == f"t|TLSv1.2|{cipher}"
    server = start_server(*tls_flags, "-c", "ssl_min_protocol_version=TLSv1.3")
    assert "protocol version" in try_login(server, "", PGSSLMODE="require", PGSSLMAXPROTOCOLVERSION="TLSv1.2")


def test_a_client_certificate_is_checked_if_it_is_given(start_server, certificate, tls_flags, tmp_path):
    stranger = make_certificate(tmp_path / "stranger.pem")
    server = start_server(*tls_flags, "-c", f"ssl_ca_file={certificate}")
    assert try_login(server, "", PGSSLMODE="require") == "in\n"
    for shown, is_known in ((certificate, True), (stranger, False)):
        files = {"PGSSLCERT": shown, "PGSSLKEY": shown.with_suffix(".key")}
        assert (try_login(server, "", PGSSLMODE="require", **files) == "in\n") == is_known


def test_channel_binding(start_server, tls_flags):
    server = start_server("--password", PASSWORD, *tls_flags)
    assert try_login(server, PASSWORD, PGCHANNELBINDING="require") == "in\n"
    assert "authentication failed" in try_login(server, "wrong", PGCHANNELBINDING="require")
    assert try_login(server, PASSWORD, PGCHANNELBINDING="disable") == "in\n"


def test_roles_log_in_by_their_attributes(start_server):
    server = start_server("--password", PASSWORD)
    server.psql(
        "CREATE ROLE ann LOGIN PASSWORD 'a'",
        "CREATE ROLE expired LOGIN PASSWORD 'a' VALID UNTIL '2001-01-01'",
        "CREATE ROLE barred PASSWORD 'a'",
        "CREATE ROLE blank LOGIN",
        PGPASSWORD=PASSWORD,
    )
    assert try_login(server, "a", "ann") == "in\n"
    assert "authentication failed" in try_login(server, "a", "expired")
    assert "authentication failed" in try_login(server, "a", "blank")
    assert "not permitted to log in" in try_login(server, "a", "barred")
    server.psql("ALTER ROLE ann PASSWORD 'b'", PGPASSWORD=PASSWORD)
    assert "authentication failed" in try_login(server, "a", "ann")


def test_a_costly_verifier_stalls_nobody(start_server):
    server = start_server("--password", PASSWORD, "--auth", "password", "--threads", "1")
    key = "A" * 43 + "="
    server.psql(f"CREATE ROLE ann LOGIN PASSWORD 'SCRAM-SHA-256$2000000000:AAAA${key}:{key}'", PGPASSWORD=PASSWORD)
    with contextlib.closing(Channel(server.port)) as channel:
        channel.exchange(messages.startup({"user": "ann"}), until=b"R")
        channel.send(messages.message(b"p", b"guess\0"))
        assert try_login(server, PASSWORD, PGCONNECT_TIMEOUT="30") == "in\n"


def test_a_query_in_place_of_a_password_is_refused(start_server):
    with contextlib.closing(Channel(start_server("--password", PASSWORD).port)) as channel:
        channel.exchange(STARTUP, until=b"R")
        [refusal] = channel.exchange(messages.query("SELECT 1"), until=b"E")
        assert messages.read_fields(refusal.body)["C"] == "08P01"


def test_the_socket_can_be_trusted_alone(start_server, tmp_path):
    server = start_server("--password", PASSWORD, "--socket-dir", str(tmp_path), "--socket-auth", "trust")
    assert try_login(server, "", PGHOST=str(tmp_path)) == "in\n"
    assert "no password supplied" in try_login(server, "")


def test_large_messages_cross_tls_both_ways(start_server, tls_flags):
    text = b"0123456789" * 1_000_000
    done = start_server(*tls_flags).run("psql", "-XAt", input=b"SELECT '%s'" % text, PGSSLMODE="require")
    assert done.stdout == text + b"\n"


@pytest.mark.parametrize("protocols, first_reply", [(["other", "postgresql"], b"R"), ([], b"E")])
def test_direct_tls_needs_alpn(start_server, certificate, tls_flags, protocols, first_reply):
    with encrypted(socket.create_connection((HOST, start_server(*tls_flags).port)), certificate, protocols) as client:
        client.sendall(STARTUP)
        assert client.recv(1) == first_reply


def test_plain_bytes_behind_an_ssl_request_are_refused(start_server, certificate, tls_flags):
    with socket.create_connection((HOST, start_server(*tls_flags).port)) as raw:
        raw.sendall(SSL_REQUEST + STARTUP)
        assert raw.recv(1) == b"S"
        with encrypted(raw, certificate) as client:
            client.sendall(STARTUP)
            assert b"C08P01" in client.recv(1000)


def test_loopback_can_have_a_method_of_its_own(start_server):
    server = start_server("--password", "secret", "--loopback-auth", "trust")
    assert server.psql("SELECT 1") == "1\n"
    with socket.create_connection((HOST, server.port), source_address=("127.0.0.2", 0)) as other:
        start_up = b"\0\3\0\0user\0postgres\0\0"
        other.sendall((len(start_up) + 4).to_bytes(4, "big") + start_up)
        assert b"SCRAM-SHA-256" in other.recv(1000)
