"""The heaviest requests known, each to a new server, with its worker's peak memory against 1 GB."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import httpx
import psutil

from benchmarks.memory import peak_megabytes
from benchmarks.tables import header, line
from plystep_harness.inputs import MIDDLEGAME, chain, named_chain, nested_list, open_grid, shared_names
from plystep_harness.notations import NOTATIONS
from plystep_harness.server import server_process

MOST_MEGABYTES = 1_000
# The name that takes most memory: one emoji makes Python hold a whole text at four bytes a
# character, and each "<" grows when it is escaped.
COSTLY_NAME = "😀" + "<" * 197


def valued_chain(levels: int) -> dict[str, Any]:
    return {"value": levels % 7, "children": [valued_chain(levels - 1)]} if levels else {"value": 1}


def alphabeta(**fields: Any) -> dict[str, Any]:
    return {"algorithm": "alphabeta", **fields}


def mcts(iterations: int, **fields: Any) -> dict[str, Any]:
    return {"algorithm": "mcts", "iterations": iterations, "events": iterations <= 10_000, **fields}


REQUESTS: dict[str, tuple[str, Callable[[], dict[str, Any]]]] = {
    "Reading 100,000 nodes as lines": (
        "trees/parse",
        lambda: {"text": NOTATIONS["lines"](nested_list(100_000))},
    ),
    "Reading 4 MB of short lines": ("trees/parse", lambda: {"text": "A: 1\n" * 660_000}),
    "Reading 4 MB of leaves on one line": ("trees/parse", lambda: {"text": "A\n B: " + "1 " * 1_990_000}),
    "Naming the root of 99,000 leaves, 200 levels down": (
        "trees/edit",
        lambda: {"text": str(chain(199, [1] * 99_000)), "action": "name", "to": "A"},
    ),
    "Minimax on shared nodes with long names": ("traces", lambda: {"tree": shared_names(15, "\1" * 58)}),
    "Alpha-beta on 99,999 leaves, best order, with a table": (
        "traces",
        lambda: alphabeta(tree=list(range(99_999)), order="best", table=True),
    ),
    "Deepening on 499 chains of 200, best order": (
        "traces",
        lambda: alphabeta(tree=[valued_chain(199)] * 499, order="best", budget=2_000_000),
    ),
    "Nim to the end, best order, with a table": (
        "traces",
        lambda: alphabeta(game="nim", position="7 7 7 8", depth=29, order="best", table=True),
    ),
    "Chess, deepening with a table": (
        "traces",
        lambda: alphabeta(game="chess", position=MIDDLEGAME, budget=200_000, order="heuristic", table=True),
    ),
    "16 MCTS searches of 315 × 315 leaves": (
        "traces",
        lambda: mcts(12_500, tree=[list(range(315))] * 315, searches=16),
    ),
    "MCTS on Nim with a table, 200,000 iterations": (
        "traces",
        lambda: mcts(200_000, game="nim", position="7 7 7 8", table=True),
    ),
    "MCTS on chess, 10,000 iterations": ("traces", lambda: mcts(10_000, game="chess")),
    "The last part of 200,000 iterations of MCTS": (
        "traces",
        lambda: mcts(200_000, game="connect4") | {"events": True, "around": 10**9},
    ),
    "Backgammon from the start, to depth 4": (
        "traces",
        lambda: alphabeta(game="backgammon", depth=4, table=True),
    ),
    "HTML of playouts through long names": (
        "exports/html",
        lambda: mcts(160, tree=[named_chain(199, COSTLY_NAME)] * 40),
    ),
    "Markdown of 48,000 steps with long names": (
        "exports/markdown",
        lambda: alphabeta(
            tree={"name": COSTLY_NAME, "children": [{"name": COSTLY_NAME, "value": 1}] * 16_000}
        ),
    ),
    "An exercise with impossible constraints": ("exercises", lambda: {"depth": 5, "cuts": 400}),
    "An answer with a million faults": (
        "exercises/grade",
        lambda: {"request": {"tree": [1]}, "answer": {"pruned": [-1] * 990_000}},
    ),
    "Thompson sampling, 20 arms, 10,000,000 pulls": (
        "traces",
        lambda: {"algorithm": "bandit", "arms": [0.5] * 20, "policy": "thompson", "runs": 10_000},
    ),
    "Linear Q-learning on 15 × 15, to the limit": (
        "traces",
        lambda: (
            {"algorithm": "q-learning", "grid": open_grid(15), "features": "linear", "alpha": 1e-4}
            | {"episodes": 10**7}
        ),
    ),
    "Self-play in Connect Four, to the limit": (
        "traces",
        lambda: {"algorithm": "td", "world": "connect4", "depth": 4, "episodes": 10**7},
    ),
}


@dataclass
class HeavyRow:
    HEADER: ClassVar[str] = header(["Request", "Outcome"], ["Seconds", "Peak, MB", "Under 1 GB"])

    title: str
    reply: httpx.Response
    peak: float

    def __str__(self) -> str:
        outcome, seconds = (
            {200: "served", 422: "refused"}[self.reply.status_code],
            self.reply.elapsed.total_seconds(),
        )
        return line(
            self.title,
            outcome,
            f"{seconds:.1f}",
            f"{self.peak:.0f}",
            "yes" if self.peak < MOST_MEGABYTES else "no",
        )


def rows(url: str) -> Iterator[HeavyRow]:
    for title, (path, make_body) in REQUESTS.items():
        with server_process({"PLYSTEP_WORKERS": "1"}) as (server, own_url):
            with httpx.Client(base_url=f"{own_url}api/v1", trust_env=False, timeout=90) as api:
                api.post("traces", json={"tree": [1]})  # so that the worker's start is not timed
                reply = api.post(path, json=make_body())
            peak = max(peak_megabytes(worker.pid) for worker in psutil.Process(server.pid).children())
        yield HeavyRow(title, reply, peak)
