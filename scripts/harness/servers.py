"""Throwaway pgwisp and PostgreSQL servers, on free loopback ports."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from .connection import HOST, Connection, ServerError

ROOT = Path(__file__).resolve().parents[2]
POSTGRES_PROGRAMS = Path(os.environ.get("PG_BINDIR", "/usr/lib/postgresql/15/bin"))
VERSIONS = (15, 16, 17, 18)
DEFAULT_VERSION = VERSIONS[0]
LOCALE = "C.UTF-8"
START_SECONDS = STOP_SECONDS = 30
SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|FATAL): \w+Sanitizer|: runtime error: ")


class ServerFailure(Exception):
    """A server did not start, crashed, would not stop, or logged a sanitizer's report."""


def default_binary() -> str:
    """$PGWISP, or else the pgwisp that was built last."""
    built = sorted(ROOT.glob("build*/pgwisp"), key=lambda path: path.stat().st_mtime)
    return os.environ.get("PGWISP") or str(built[-1] if built else ROOT / "build" / "pgwisp")


def postgres_programs(version: int) -> Path:
    """Where that version's programs are, if it is installed: $PG18_BINDIR and the like, or else /opt/pg18/bin."""
    if version == DEFAULT_VERSION:
        return POSTGRES_PROGRAMS
    return Path(os.environ.get(f"PG{version}_BINDIR", f"/opt/pg{version}/bin"))


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


class Server:
    """A server process that lives for one `with` block, and must end it cleanly."""

    name: str
    # Where `run` finds PostgreSQL's programs.
    programs = POSTGRES_PROGRAMS
    process: subprocess.Popen[bytes]

    def __init__(self) -> None:
        self.port = free_port()
        self.log_file = tempfile.TemporaryFile("a+b")

    def launch(self) -> subprocess.Popen[bytes]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        try:
            socket.create_connection((HOST, self.port)).close()
        except OSError:
            return False
        return True

    def __enter__(self) -> Self:
        self.process = self.launch()
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise ServerFailure(f"{self.name} did not start:\n{self.log()}")
            time.sleep(0.001)
        return self

    def __exit__(self, *_: object) -> None:
        with self.log_file:
            self.stop()

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        self.process.send_signal(how)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(STOP_SECONDS)
        self.process.kill()
        status, log = self.process.wait(), self.log()
        if status != 0 or SANITIZER_REPORT.search(log):
            raise ServerFailure(f"{self.name} ended with status {status}:\n{log[-20000:]}")

    def log(self) -> str:
        self.log_file.seek(0)
        return self.log_file.read().decode(errors="replace")

    def connect(self, database: str = "postgres", **settings: Any) -> Connection:
        return Connection(self.port, database, **settings)

    def environment(self, database: str = "postgres") -> dict[str, str]:
        """For libpq's programs; the caller's own PG variables are left out."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        ours = {"PGHOST": HOST, "PGPORT": str(self.port), "PGUSER": "postgres", "PGDATABASE": database}
        return {**inherited, **ours, "LC_ALL": LOCALE}

    def run(
        self, program: str, *arguments: str | bytes, input: bytes = b"", check: bool = True, **variables: str
    ) -> subprocess.CompletedProcess[bytes]:
        """Runs a client program against the server."""
        path = self.programs / program
        command = [str(path) if path.exists() else program, *arguments]
        environment = {**self.environment(), **variables}
        done = subprocess.run(command, input=input, env=environment, capture_output=True, timeout=600)
        if check and done.returncode != 0:
            raise RuntimeError(f"{program} failed:\n{(done.stdout + done.stderr).decode(errors='replace')[-4000:]}")
        return done

    def psql(self, *commands: str, options: str = "-At", **variables: Any) -> str:
        """What psql prints for the commands, all of which must succeed."""
        arguments = [argument for command in commands for argument in ("-c", command)]
        return self.run("psql", "-Xq", "-vON_ERROR_STOP=1", *options.split(), *arguments, **variables).stdout.decode()

    def _read_proc(self, name: str) -> list[str]:
        """One /proc file of the server, and of each child that still lives."""
        pid, texts = self.process.pid, []
        for each in (pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
            with contextlib.suppress(OSError):
                texts.append(Path(f"/proc/{each}/{name}").read_text())
        return texts

    def cpu_seconds(self) -> float:
        """User and system time of the server and its children, living or reaped."""
        ticks = sum(int(count) for stat in self._read_proc("stat") for count in stat.rsplit(")", 1)[1].split()[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    def resident_mib(self, kind: str = "Pss") -> float:
        """Proportional set size of the server and its children. `Pss_Anon` leaves out code and shared memory."""
        lines = "".join(self._read_proc("smaps_rollup")).splitlines()
        return sum(int(line.split()[1]) for line in lines if line.startswith(f"{kind}:")) / 1024


class Pgwisp(Server):
    name = "pgwisp"

    def __init__(self, *flags: str, binary: str | None = None) -> None:
        super().__init__()
        self.binary = binary or default_binary()
        self.flags = flags
        if not os.access(self.binary, os.X_OK):
            raise ServerFailure(f"{self.binary} is not built")

    def launch(self) -> subprocess.Popen[bytes]:
        command = [self.binary, "--port", str(self.port), *self.flags]
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=self.log_file, stderr=self.log_file)

    @property
    def is_sanitized(self) -> bool:
        """Whether a sanitizer is linked in, which makes figures of memory meaningless."""
        return bool(re.search(r"lib[at]san", self._read_proc("maps")[0]))


class Postgres(Server):
    """PostgreSQL as tuned for tests: no durability, no JIT, and data in memory where there is room."""

    TUNING = (
        "fsync=off synchronous_commit=off full_page_writes=off wal_level=minimal max_wal_senders=0 "
        "max_wal_size=4GB shared_buffers=1GB work_mem=64MB jit=off unix_socket_directories= "
        f"listen_addresses={HOST} timezone=UTC"
    ).split()

    def __init__(self, *settings: str, programs: Path = POSTGRES_PROGRAMS) -> None:
        super().__init__()
        self.programs = programs
        self.settings = [*self.TUNING, *settings]
        self.version = subprocess.check_output([programs / "postgres", "-V"], text=True).split()[2]
        self.name = f"PostgreSQL {self.version}"

    def launch(self) -> subprocess.Popen[bytes]:
        roomy = os.path.isdir("/dev/shm") and shutil.disk_usage("/dev/shm").free > 6 << 30
        self.folder = tempfile.TemporaryDirectory(prefix="postgres-", dir="/dev/shm" if roomy else None)
        options: dict[str, Any] = {"stdout": self.log_file, "stderr": self.log_file, "cwd": "/"}
        if os.geteuid() == 0:
            shutil.chown(self.folder.name, "postgres")
            options["user"] = "postgres"
        data = ["-D", self.folder.name]
        layout = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale", LOCALE, "--no-sync"]
        if subprocess.run([self.programs / "initdb", *data, *layout], **options).returncode != 0:
            raise ServerFailure(f"initdb failed:\n{self.log()}")
        settings = [f"--{setting}" for setting in self.settings]
        return subprocess.Popen([self.programs / "postgres", *data, "-p", str(self.port), *settings], **options)

    def is_ready(self) -> bool:
        try:
            self.connect().close()
        except (OSError, ServerError):
            return False
        return True

    def __exit__(self, *_: object) -> None:
        with self.folder:
            super().__exit__()

    def reset(self) -> None:
        """Drops all that was made, so that the server is as new."""
        with self.connect("template1") as admin:
            made = "SELECT quote_ident(datname) FROM pg_database WHERE datname NOT IN ('template0', 'template1')"
            for (database,) in admin.must(made).rows:
                admin.must(f"ALTER DATABASE {database} IS_TEMPLATE false")
                admin.must(f"DROP DATABASE {database} WITH (FORCE)")
            for (role,) in admin.must("SELECT oid::regrole FROM pg_roles WHERE oid >= 16384").rows:
                admin.must(f"DROP OWNED BY {role}; DROP ROLE {role}")
            admin.must("ALTER ROLE postgres RESET ALL")
            admin.must("CREATE DATABASE postgres")
