"""The jar, with Flyway and JUnit's parallel execution."""

import pytest
from example_project import DIST, VERSION, Project

MAVEN = ("mvn", "--batch-mode", "--no-transfer-progress")


@pytest.fixture(scope="module")
def project(scratch):
    project = Project("java", scratch)
    kit = DIST / f"pgwisp-junit-{VERSION}"
    project.run(*MAVEN, "install:install-file", f"-Dfile={kit}.jar", f"-DpomFile={kit}.pom")
    return project


def write_test(add, body):
    add("src/test/java/coupons/MoreTest.java", f"""package coupons;
class MoreTest {{
  @org.junit.jupiter.api.extension.RegisterExtension
  static final pgwisp.junit.Pgwisp PGWISP = CouponsTest.PGWISP;
  @org.junit.jupiter.api.Test
  void more(javax.sql.DataSource source) throws Exception {{ {body} }}
}}""")


def test_the_example_migrates_once(project, add):
    first, second = (project.run(*MAVEN, "test") for _ in range(2))
    assert "Tests run: 10, Failures: 0" in first and first.count("Successfully applied 1 migration") == 1
    assert "Tests run: 10, Failures: 0" in second and "Successfully applied" not in second


def test_a_failure_says_how_to_look_at_its_data(project, add):
    write_test(add, 'new Coupons(source).issue("KEPT"); throw new AssertionError("on purpose");')
    assert project.look(project.run(*MAVEN, "test", "-Dtest=MoreTest", status=1), "SELECT code FROM coupon") == "KEPT"


def test_a_killed_run_leaves_no_server(project, add):
    write_test(add, 'new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor(); Thread.sleep(60000);')
    assert "Process Exit Code: 137" in project.run(*MAVEN, "test", "-Dtest=MoreTest", status=1)
