"""Each layer includes only the layers beneath it, so no two include each other."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SQL = "syntax context bind deparse rewrite eval plan exec output statements routines commands system session"
STACK = ["base", "runtime", "conversion", "protocol", "types", "storage", "catalog"]
STACK += [*(f"sql/{folder}" for folder in SQL.split()), "extensions", "saved", "server"]
ALLOWED = {layer: set(STACK[: depth + 1]) for depth, layer in enumerate(STACK)}
ALLOWED["client"] = {"base", "runtime", "protocol", "client"}


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]


def includes(folder):
    pattern = re.compile(r'^#\s*include\s*(["<])([^">]+)', re.M)
    return [(path.relative_to(ROOT), *found) for path in sources(folder) for found in pattern.findall(path.read_text())]


def layer_of(path):
    return next((layer for layer in ALLOWED if Path(path).is_relative_to(layer)), None)


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_layer_includes_only_those_beneath_it(layer):
    ours = [(path, header) for path, mark, header in includes(layer) if mark == '"' or (ROOT / header).exists()]
    assert ours
    assert [f"{path}: {header}" for path, header in ours if layer_of(header) not in ALLOWED[layer]] == []


def test_every_file_of_sql_is_in_a_layer():
    assert [path for path in sources("sql") if layer_of(path.relative_to(ROOT)) is None] == []


def test_the_build_links_the_layers_in_this_order():
    declared = re.findall(r"^pgwisp_layer\((\S+)", (ROOT / "CMakeLists.txt").read_text(), re.M)
    assert [*declared, "server"] == STACK


def test_no_extension_includes_another():
    crossing = [
        f"{path}: {header}"
        for path, _, header in includes("extensions")
        if len(path.parts) > 2 and len(Path(header).parts) > 2 and layer_of(header) == "extensions"
        if Path(header).parts[1] != path.parts[1]
    ]
    assert crossing == []


def test_only_the_session_names_its_state():
    users = {layer_of(path.relative_to(ROOT)) for path in sources("sql") if "SessionState" in path.read_text()}
    assert users == {"sql/session"}


def test_only_the_parser_sees_libpg_query():
    users = {path for layer in ALLOWED for path, _, header in includes(layer) if header.startswith("pg_query")}
    assert users and all(path.is_relative_to("sql/syntax") for path in users)


def test_only_the_runtime_makes_calls_that_only_linux_has():
    headers = r"<(linux/.*|malloc|sched|sys/(epoll|eventfd|inotify|prctl|sendfile|signalfd|syscall|timerfd))\.h>"
    linux = re.compile(headers + r'|\b(MADV_\w+|POLLRDHUP|pthread_\w+_np)\b|"/(proc|sys)/')
    paths = [path for layer in ALLOWED for path in sources(layer)]
    assert {path.relative_to(ROOT).parts[0] for path in paths if linux.search(path.read_text())} == {"runtime"}
