"""A server that lasts no longer than the process that started it."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from importlib import metadata
from pathlib import Path

from .database import Database
from .wire import Error

# Both end when their input does, as it does however this process ends. The second fails unless it is sent a line.
SERVE = 'echo "$DATABASE_URL"; while read -r _; do :; done'
SERVE_UNTIL_DONE = 'echo "$DATABASE_URL"; read -r _'
STALE_CACHE_SECONDS = 24 * 3600


def find_binary() -> str:
    """$PGWISP_BINARY, or else the program that came with this package, or else the one on the PATH."""
    if chosen := os.environ.get("PGWISP_BINARY"):
        return chosen
    with contextlib.suppress(metadata.PackageNotFoundError):
        for file in metadata.files("pgwisp") or []:
            if file.name == "pgwisp" and os.path.isfile(file.locate()):
                return os.path.normpath(file.locate())
    if found := shutil.which("pgwisp"):
        return found
    raise Error("pgwisp is not installed: put it on the PATH, or name it in PGWISP_BINARY")


def _digest(words: Iterable[str], paths: Iterable[Path]) -> str:
    digest = hashlib.sha256(repr(list(words)).encode())
    for path in paths:
        if not path.exists():
            raise Error(f"the input {path} does not exist")
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(os.fsencode(file.relative_to(path.parent)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:32]


class _Process:
    def __init__(self, command: Sequence[str], script: str) -> None:
        self._log = tempfile.TemporaryFile()
        # In a session of its own, it outlasts the Ctrl-C that makes the tests clean up.
        self._process = subprocess.Popen(
            [*command, "--", "/bin/sh", "-c", script],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, start_new_session=True,
        )
        assert self._process.stdout is not None
        self.url = self._process.stdout.readline().decode().strip()
        if not self.url:
            raise Error(f"pgwisp did not start:\n{self.stop()[1]}")

    def stop(self, line: bytes = b"") -> tuple[int, str]:
        """Its exit status and its standard error."""
        self._process.communicate(line)
        with self._log:
            self._log.seek(0)
            return self._process.returncode, self._log.read().decode(errors="replace")


class Server:
    """Starts pgwisp and migrates its database: first the `init` files or folders, then `migrate(url)`.

    With `inputs`, the files that decide what `migrate` does, the result is kept in `folder`, and later runs load it.
    `arguments` are further options of pgwisp.
    """

    def __init__(
        self,
        *,
        init: Iterable[str | os.PathLike[str]] = (),
        migrate: Callable[[str], object] | None = None,
        inputs: Iterable[str | os.PathLike[str]] = (),
        arguments: Iterable[str] = (),
        folder: str | os.PathLike[str] = ".pgwisp",
    ) -> None:
        binary, scripts, deciding = find_binary(), [Path(path) for path in init], [Path(path) for path in inputs]
        self._folder = Path(folder).absolute()
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / ".gitignore").write_text("*\n")
        self._command = [binary, "run", "--database", "test", "--fork-ttl", "1", *arguments]
        loading = [word for path in scripts for word in ("--init", str(path))]
        if deciding:
            built = os.stat(shutil.which(binary) or binary)
            key = [*self._command, str(built.st_size), str(built.st_mtime), os.environ.get("PGWISP_PG_VERSION", "")]
            saved = self._folder / f"migrated-{_digest(key, scripts + deciding)}.wisp"
            if not saved.exists():
                self._save(saved, loading, migrate)
            loading, migrate = ["--load", str(saved)], None
        failed = self._folder / "failed.wisp"
        self._process = _Process([*self._command, *loading, "--save-on-failure", str(failed)], SERVE)
        self.url = self._process.url
        #: With the name of a kept database after it, this opens that in psql once the run is over.
        self.look_command = shlex.join([*self._command, "--load", str(failed), "--", "psql"])
        #: What the server printed, such as the features that it lacked; empty until `stop`.
        self.log = ""
        try:
            if migrate:
                migrate(self.url)
        except BaseException:
            self.stop()
            raise

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def fork(self) -> Database:
        return Database(self.url)

    def stop(self) -> None:
        self.log = self._process.stop()[1]

    def _save(self, saved: Path, loading: list[str], migrate: Callable[[str], object] | None) -> None:
        for old in self._folder.glob("migrated-*.wisp"):
            with contextlib.suppress(FileNotFoundError):
                if old.stat().st_mtime < time.time() - STALE_CACHE_SECONDS:
                    old.unlink()
        process = _Process([*self._command, *loading, "--save", str(saved)], SERVE_UNTIL_DONE)
        try:
            if migrate:
                migrate(process.url)
        except BaseException:
            process.stop()
            raise
        status, log = process.stop(b"\n")
        if status != 0:
            raise Error(f"pgwisp did not save the migrated database:\n{log}")
