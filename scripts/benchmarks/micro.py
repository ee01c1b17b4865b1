"""Runs the Google Benchmark program, whose benchmarks are named "idea/case/way"."""

from __future__ import annotations

import collections
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


def report(program: Path, database_url: str, rounds: int) -> Iterator[str]:
    """A Markdown table of pgwisp's processor time in each case, and how many times more the other ways take."""
    options = ["format=json", "min_time=0.05", f"repetitions={max(rounds, 2)}", "report_aggregates_only=true"]
    command = [str(program), *(f"--benchmark_{option}" for option in options)]
    output = subprocess.run(command, env={"DATABASE_URL": database_url}, check=True, stdout=subprocess.PIPE).stdout
    cases: dict[tuple[str, str], dict[str, float]] = collections.defaultdict(dict)
    for run in json.loads(output)["benchmarks"]:
        if run.get("error_occurred"):
            raise RuntimeError(f"{run['name']}: {run['error_message']}")
        if run["aggregate_name"] == "median":
            idea, case, way = run["run_name"].split("/")[:3]
            cases[idea, case][way] = run["cpu_time"] * NANOSECONDS[run["time_unit"]]
    yield "| Idea | Case | pgwisp, ns | The other ways take |"
    yield "|---|---|--:|---|"
    for (idea, case), times in cases.items():
        ours = times.pop("pgwisp")
        others = ", ".join(f"{way} {time / ours:.1f}x" for way, time in times.items())
        yield f"| {idea} | {case} | {ours:.1f} | {others} |"
