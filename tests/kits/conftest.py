"""`scripts/test --kits` runs these, once it has filled dist/."""

import pytest


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("kit")


@pytest.fixture
def add(project):
    """Writes files into the project for one test, which must leave no server behind."""
    written = []

    def add_file(name, text):
        written.append(project.folder / name)
        written[-1].parent.mkdir(parents=True, exist_ok=True)
        written[-1].write_text(text)

    yield add_file
    for path in written:
        path.unlink(missing_ok=True)
    project.assert_no_server_is_left()
