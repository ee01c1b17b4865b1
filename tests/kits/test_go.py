"""The Go module, with the program from the archive on the PATH."""

import pytest
from example_project import DIST, MACHINE, VERSION, Project


@pytest.fixture(scope="module")
def project(scratch):
    project = Project("go", scratch)
    for name in (f"pgwisptest-{VERSION}", f"pgwisp-{VERSION}-linux-{MACHINE}"):
        project.run("tar", "-C", scratch, "-xzf", DIST / f"{name}.tar.gz")
    project.put_first_on_path(scratch / name)
    project.variables["GOCACHE"] = project.run("go", "env", "GOCACHE").strip()
    project.variables["XDG_CACHE_HOME"] = str(scratch / "cache")
    project.run("go", "mod", "edit", "-replace", f"pgwisp/pgwisptest={scratch}/pgwisptest-{VERSION}")
    return project


def write_test(add, imports, body):
    add("more_test.go", f'package coupons\nimport ({imports}; "testing"; "pgwisp/pgwisptest")\n'
        f"func TestMore(t *testing.T) {{\n{body}\n}}")


def test_the_example(project, add):
    project.run("go", "vet")
    assert project.run("go", "test", "-count=1", "-v").count("--- PASS") == 11


def test_a_failure_says_how_to_look_at_its_data(project, add):
    write_test(add, '"errors"', 'issued(t, pgwisptest.New(t)); t.Fatal(errors.New("on purpose"))')
    output = project.run("go", "test", "-run", "More", status=1)
    project.assert_no_server_is_left()
    assert project.look(output, "SELECT code FROM coupon") == "WELCOME"


def test_migrations_run_again_only_when_an_input_changes(project, add):
    write_test(add, '"fmt"', """
server := pgwisptest.Server{Init: []string{"migrations"}, Inputs: []string{"input.txt"}}
server.Migrate = func(string) error { fmt.Println("MIGRATING"); return nil }
issued(t, server.New(t))""")
    add("input.txt", "1")
    assert [project.run("go", "test", "-run", "More").count("MIGRATING") for _ in range(2)] == [1, 0]
    add("input.txt", "2")
    assert "MIGRATING" in project.run("go", "test", "-run", "More")


def test_a_killed_run_leaves_no_server(project, add):
    write_test(add, '"syscall"', "pgwisptest.New(t); syscall.Kill(syscall.Getpid(), 9)")
    assert "killed" in project.run("go", "test", "-run", "More", status=1)
