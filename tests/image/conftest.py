"""Containers of the image pgwisp:test, under the engine that $PGWISP_ENGINE names. scripts/test-image runs these."""

import contextlib
import json
import os
import signal
import subprocess
import tempfile
import time
import uuid

import pytest

from harness.servers import POSTGRES_PROGRAMS, free_port

IMAGE = "pgwisp:test"
READY = "database system is ready to accept connections"


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=300).stdout


class Container:
    def __init__(self, command, variables, mounts):
        self.name, self.port = f"pgwisp-test-{uuid.uuid4().hex}", free_port()
        self.streams = [tempfile.TemporaryFile("a+") for _ in range(2)]
        variables = {"PGPORT": self.port, **variables}
        self.flags = [f"--env={name}={value}" for name, value in variables.items()]
        self.flags += [f"--volume={source}:{target}" for target, source in mounts.items()]
        self.process = subprocess.Popen(
            self.run_command(command), stdin=subprocess.DEVNULL, stdout=self.streams[0], stderr=self.streams[1]
        )

    def logs(self):
        """Its standard output and its standard error."""
        return [os.pread(stream.fileno(), 1 << 20, 0).decode() for stream in self.streams]

    def log(self):
        return "".join(self.logs())

    def wait_until_ready(self):
        """Waits as Testcontainers does, for the second announcement."""
        deadline = time.monotonic() + 120
        while self.log().count(READY) < 2:
            assert self.process.poll() is None and time.monotonic() < deadline, self.log()
            time.sleep(0.05)
        return self

    def psql_from_outside(self, login, sql):
        url = f"postgresql://{login.replace('/', f'@127.0.0.1:{self.port}/')}"
        return subprocess.run([POSTGRES_PROGRAMS / "psql", "-XAtw", url, "-c", sql], capture_output=True, text=True)


class DockerContainer(Container):
    @staticmethod
    def configuration():
        return json.loads(output_of("docker", "image", "inspect", IMAGE))[0]["Config"]

    def run_command(self, command):
        published = f"--publish=127.0.0.1:{self.port}:{self.port}"
        return ["docker", "run", "--name", self.name, published, *self.flags, IMAGE, *command]

    def execute(self, *command):
        return output_of("docker", "exec", self.name, *command)

    def interrupt(self):
        output_of("docker", "stop", self.name)

    def remove(self):
        output_of("docker", "rm", "--force", self.name)


class BuildahContainer(Container):
    @staticmethod
    def configuration():
        return json.loads(output_of("buildah", "inspect", "--type", "image", IMAGE))["Docker"]["config"]

    def run_command(self, command):
        output_of("buildah", "from", "--name", self.name, IMAGE)
        configuration = self.configuration()
        # It shares the machine's network, so it is kept to loopback.
        command = [*configuration["Entrypoint"], *(command or configuration["Cmd"]), "-h", "127.0.0.1"]
        return ["buildah", "run", *self.flags, self.name, *command]

    def execute(self, *command):
        return output_of("buildah", "run", *self.flags, self.name, *command)

    def interrupt(self):
        """Signals the server itself, the last of a chain of children: buildah would kill it."""
        pid = self.process.pid
        while children := subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split():
            pid = int(children[0])
        os.kill(pid, signal.SIGINT)

    def remove(self):
        if self.process.poll() is None:
            self.interrupt()
            self.process.wait(60)
        output_of("buildah", "rm", self.name)


@pytest.fixture
def engine():
    return {"docker": DockerContainer, "buildah": BuildahContainer}[os.environ["PGWISP_ENGINE"]]


@pytest.fixture
def start(engine):
    with contextlib.ExitStack() as containers:

        def start_container(*command, mounts=None, **variables):
            container = engine(command, variables, mounts or {})
            containers.callback(container.remove)
            return container

        yield start_container
