"""The npm packages: their command, and their set-up for Vitest, Jest and node:test."""

import pytest
from example_project import DIST, MACHINE, VERSION, Project

FAILING = 'test("fails", async () => { await issue("KEPT"); throw new Error("on purpose"); });'


@pytest.fixture(scope="module")
def project(scratch):
    project = Project("node", scratch)
    platform = {"x86_64": "x64", "aarch64": "arm64"}[MACHINE]
    packages = [DIST / f"pgwisp-{VERSION}.tgz", DIST / f"pgwisp-linux-{platform}-{VERSION}.tgz"]
    project.run("npm", "install", "--no-audit", "--ignore-scripts", "--save-dev", *packages)
    project.put_first_on_path(project.folder / "node_modules/.bin")
    project.variables["NO_COLOR"] = "1"
    return project


def test_the_command(project):
    assert project.run("npx", "--no", "--", "pgwisp", "run", "--", "psql", "-XAtc", "SELECT 1") == "1\n"
    project.run("pgwisp", "run", "--", "sh", "-c", "exit 7", status=7)


def test_the_example(project, add):
    output = project.run("npm", "test")
    assert "Tests  7 passed" in output and "3 passed, 3 total" in output and "pass 4" in output


def test_a_file_of_node_test_needs_no_wrapper(project, add):
    assert "pass 3" in project.run("node", "node-test/coupons.test.mjs")


@pytest.mark.parametrize(
    "file, head, command",
    [
        ("vitest/f.test.mjs", 'import { test } from "vitest"; import { issue } from "../coupons.cjs";', "vitest run"),
        ("jest/f.test.cjs", 'const { issue, pool } = require("../coupons.cjs"); afterAll(() => pool.end());', "jest"),
        (
            "node-test/f.test.mjs",
            'import test from "node:test"; import { useSharedDatabase } from "pgwisp/node-test";'
            'await useSharedDatabase(); const { issue } = await import("../coupons.cjs");',
            "with-pgwisp node --test",
        ),
    ],
)
def test_a_failure_says_how_to_look_at_its_data(project, add, file, head, command):
    add(file, head + FAILING)
    assert project.look(project.run(*command.split(), file, status=1), "SELECT code FROM coupon") == "KEPT"


def test_migrations_run_again_only_when_an_input_changes(project, add):
    add("cached.mjs", """
import pg from "pg";
import { start } from "pgwisp";
async function run(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}
const migrate = (url) => (console.log("MIGRATING"), run(url, "CREATE TABLE migrated ()"));
const server = await start({ migrate, inputs: ["input.txt"] });
await run((await server.fork()).url, "TABLE migrated");
""")
    add("input.txt", "1")
    assert [project.run("node", "cached.mjs") for _ in range(2)] == ["MIGRATING\n", ""]
    add("input.txt", "2")
    assert project.run("node", "cached.mjs") == "MIGRATING\n"


def test_a_bad_file_is_named(project, add):
    add("migrations/2_bad.sql", "SELECT 1 / 0;")
    assert "2_bad.sql:1" in project.run("with-pgwisp", "true", status=1)


def test_a_killed_run_leaves_no_server(project, add):
    project.run("node", "-e", 'require("pgwisp").fork().then(() => process.kill(process.pid, 9))', status=-9)
