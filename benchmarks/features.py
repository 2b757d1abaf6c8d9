"""Each feature through each interface that has it, at a usual size and at ten times that."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from compileall import compile_dir
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import httpx

from benchmarks.feature_list import FEATURES, Body
from benchmarks.memory import peak_megabytes
from benchmarks.tables import header, line
from benchmarks.timing import Work, seconds

PROJECT = Path(__file__).parents[1]


@dataclass
class FeatureRow:
    """Seconds at each size, by interface. Growth is Python's, which has no fixed cost to hide it."""

    HEADER: ClassVar[str] = header(
        ["Feature"], ["Size", "Python, ms", "HTTP, ms", "Command, ms", "Growth", "Peak, MB"]
    )

    title: str
    sizes: tuple[int, int]
    python: list[float]
    command: list[float]
    peak: float
    http: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        times = (
            " → ".join(f"{time * 1000:,.{int(time < 0.01)}f}" for time in interface)
            for interface in (self.python, self.http, self.command)
        )
        sizes, growth = " → ".join(f"{size:,}" for size in self.sizes), self.python[1] / self.python[0]
        return line(self.title, sizes, *times, f"{growth:.1f}×", f"{self.peak:.0f}")


def best(work: Work) -> float:
    return min(seconds(work) for _ in range(2))


def run_command(arguments: list[str], body: Body) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, "-m", "plystep_app", *arguments],
            input=json.dumps(body).encode(),
            capture_output=True,
            check=True,
            cwd=folder,
        )


def without_a_server(index: int) -> FeatureRow:
    """This runs in a process of its own, so that the peak is this feature's."""
    title, sizes, ways, make_body = FEATURES[index]
    bodies = list(map(make_body, sizes))
    command = [seconds(partial(run_command, ways.command(body), body)) for body in bodies if ways.command]
    python = [best(partial(ways.python, body)) for body in bodies]
    command_peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    return FeatureRow(title, sizes, python, command, max(command_peak, peak_megabytes(os.getpid())))


def rows(url: str) -> Iterator[FeatureRow]:
    # Compile the sources first, as an install does, so that no command is timed on that.
    for package in ("app", "search"):
        compile_dir(PROJECT / package, quiet=1)
    hooks = {"response": [httpx.Response.raise_for_status]}
    with (
        httpx.Client(base_url=f"{url}api/v1", trust_env=False, timeout=60, event_hooks=hooks) as api,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh,
    ):
        for index, (_, sizes, ways, make_body) in enumerate(FEATURES):
            row = fresh.submit(without_a_server, index).result()
            if ways.path:
                row.http = [best(partial(api.post, ways.path, json=make_body(size))) for size in sizes]
            yield row
