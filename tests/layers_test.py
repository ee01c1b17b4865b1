"""Each layer includes only the layers beneath it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
STACK = ["base", "runtime", "conversion", "protocol", "types", "storage", "catalog", "sql", "extensions", "server"]
ALLOWED = {layer: set(STACK[: depth + 1]) for depth, layer in enumerate(STACK)}
ALLOWED["client"] = {"base", "runtime", "protocol", "client"}


def includes(folder):
    sources = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]
    pattern = re.compile(r'^#\s*include\s*(["<])([^">]+)', re.M)
    return [(path.relative_to(ROOT), *found) for path in sources for found in pattern.findall(path.read_text())]


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_layer_includes_only_those_beneath_it(layer):
    ours = [(path, header) for path, mark, header in includes(layer) if mark == '"' or (ROOT / header).exists()]
    assert [f"{path}: {header}" for path, header in ours if header.split("/")[0] not in ALLOWED[layer]] == []


def test_only_the_parser_sees_libpg_query():
    users = {path for layer in ALLOWED for path, _, header in includes(layer) if header.startswith("pg_query")}
    assert users and all(path.is_relative_to("sql/syntax") for path in users)


def test_only_the_runtime_makes_calls_that_only_linux_has():
    headers = r"<(linux/.*|malloc|sched|sys/(epoll|eventfd|inotify|prctl|sendfile|signalfd|syscall|timerfd))\.h>"
    linux = re.compile(headers + r'|\b(MADV_\w+|POLLRDHUP|pthread_\w+_np)\b|"/(proc|sys)/')
    sources = [path for layer in ALLOWED for path in (ROOT / layer).rglob("*") if path.suffix in (".h", ".cpp")]
    assert {path.relative_to(ROOT).parts[0] for path in sources if linux.search(path.read_text())} == {"runtime"}
