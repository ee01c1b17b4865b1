"""The archives and the Debian package."""

import json
import subprocess

from example_project import DIST, MACHINE, ROOT, VERSION

from harness.servers import POSTGRES_PROGRAMS


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd="/", timeout=600).stdout


def answer_of(program, sql="SELECT 2::numeric ^ 64"):
    return output_of(program, "run", "--host", "localhost", "--", POSTGRES_PROGRAMS / "psql", "-XAtc", sql).strip()


def unpacked(name, folder):
    output_of("tar", "-C", folder, "-xzf", DIST / f"{name}.tar.gz")
    return folder / name


def test_the_program_needs_no_library_and_has_its_notices(tmp_path):
    folder = unpacked(f"pgwisp-{VERSION}-linux-{MACHINE}", tmp_path)
    assert "no dynamic section" in output_of("readelf", "--dynamic", folder / "pgwisp")
    assert answer_of(folder / "pgwisp").startswith(str(2**64))
    notices = (folder / "NOTICES").read_text()
    assert all(name in notices for name in ("libgmp10", "libicu", "libpg-query", "Snowball", "LESSER GENERAL PUBLIC"))


def test_the_program_passes_the_sql_tests(tmp_path):
    program = unpacked(f"pgwisp-{VERSION}-linux-{MACHINE}", tmp_path) / "pgwisp"
    assert " 0 failed" in output_of(ROOT / "scripts/replay", "--server", program)


def test_the_program_can_be_linked_again(tmp_path):
    output_of(unpacked(f"pgwisp-{VERSION}-relink-linux-{MACHINE}", tmp_path) / "link", tmp_path / "relinked")
    assert answer_of(tmp_path / "relinked").startswith(str(2**64))


def test_the_debian_package(tmp_path):
    package = DIST / f"pgwisp_{VERSION}_{output_of('dpkg', '--print-architecture').strip()}.deb"
    assert output_of("dpkg-deb", "--field", package, "Depends").strip() == ""
    output_of("dpkg-deb", "--extract", package, tmp_path)
    assert (tmp_path / "usr/share/man/man1/pgwisp.1.gz").exists()
    assert answer_of(tmp_path / "usr/bin/pgwisp", "SELECT 1") == "1"


def test_the_manifests_have_the_version():
    assert json.loads((ROOT / "package.json").read_text())["version"] == VERSION
    assert f"<version>{VERSION}</version>" in (ROOT / "kits/java/pom.xml").read_text()
