"""An example, copied out of the checkout to be given its kit from dist/."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from harness.servers import POSTGRES_PROGRAMS, ROOT

DIST = ROOT / "dist"
MACHINE = os.uname().machine
VERSION = re.search(r"project\(pgwisp VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]


class Project:
    """A copy of an example. Its commands see nothing of the checkout."""

    def __init__(self, name, scratch):
        self.folder = shutil.copytree(ROOT / "examples" / name, scratch / f"my {name}")
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith(("PG", "PYTEST"))}
        self.variables["PATH"] += f":{POSTGRES_PROGRAMS}"

    def run(self, *command, status=0):
        done = subprocess.run(
            command, cwd=self.folder, env=self.variables, text=True, timeout=900,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def put_first_on_path(self, folder):
        self.variables["PATH"] = f"{folder}:{self.variables['PATH']}"

    def look(self, output, sql):
        """Follows the advice that a failed test has printed."""
        command = re.search(r"To look at what .*? committed: (.*? psql [\w~]+)", output)
        assert command, output
        return self.run("sh", "-c", f'{command[1]} -XAtc "$0"', sql).strip()

    def servers(self):
        """The servers that were started from this folder."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                folder, program = (process / "cwd").readlink(), (process / "exe").readlink()
                if folder == self.folder and program.name.startswith("pgwisp"):
                    found.append(process)
            except OSError:
                continue
        return found

    def assert_no_server_is_left(self):
        deadline = time.monotonic() + 30
        while self.servers():
            assert time.monotonic() < deadline
            time.sleep(0.02)
