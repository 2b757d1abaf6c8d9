"""Plystep's searches against OpenSpiel's Python ones."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlsplit

from benchmarks import peer
from benchmarks.tables import header, line
from benchmarks.timing import seconds
from plystep import run
from plystep.games.positions import PositionRequest, describe_position

ROUNDS = 7


class Case(NamedTuple):
    title: str
    algorithm: str
    game: str
    moves: str = ""
    iterations: int = 1


CASES = [
    Case("Minimax, tic-tac-toe after one move", "minimax", "tictactoe", "1"),
    Case("Minimax, a Connect Four ending", "minimax", "connect4", "7215673647711176521441763466"),
    Case("Alpha-beta, tic-tac-toe", "alphabeta", "tictactoe"),
    Case("Alpha-beta, a Connect Four ending", "alphabeta", "connect4", "523617356626735551662753"),
    *(
        Case(f"MCTS, {title}, {iterations:,} iterations", "mcts", game, iterations=iterations)
        for game, title in (("tictactoe", "tic-tac-toe"), ("connect4", "Connect Four"))
        for iterations in (1_000, 10_000)
    ),
]


@dataclass
class SearchRow:
    HEADER: ClassVar[str] = header(
        ["Search"],
        [
            "Nodes",
            "OpenSpiel",
            "Result only",
            "Result only, on OpenSpiel’s states",
            "Every event",
            "Every event, over HTTP",
        ],
    )

    case: Case
    nodes: int
    peer_seconds: float
    own_seconds: list[float]

    def __str__(self) -> str:
        targets = (None, 1, None, 2) if self.case.algorithm == "mcts" else (2, 1, 1, None)
        cells = []
        for own, target in zip(self.own_seconds, targets, strict=True):
            ratio = self.peer_seconds / own
            verdict = f" ({'meets' if ratio >= target else 'misses'} {target}×)" if target else ""
            cells.append(f"{ratio:.2f}×{verdict}")
        return line(self.case.title, f"{self.nodes:,}", f"{self.peer_seconds * 1000:,.0f} ms", *cells)


def post(server: HTTPConnection, fields: dict[str, Any]) -> bytes:
    server.request("POST", "/api/v1/traces", json.dumps(fields), {"Content-Type": "application/json"})
    reply = server.getresponse()
    assert reply.status == 200, reply.read()
    return reply.read()


def fields_of(case: Case) -> dict[str, Any]:
    position = describe_position(PositionRequest(game=case.game, moves=list(case.moves))).position
    fields: dict[str, Any] = {"algorithm": case.algorithm, "game": case.game, "position": position}
    # With every win alike, and no depth limit, both programs search the same tree.
    return fields | {"quick_wins": False, "depth": 99, "iterations": case.iterations}


def measure(case: Case, url: str) -> SearchRow:
    state = peer.state_after(case.game, case.moves)
    fields = fields_of(case)
    trace = run(**fields)
    nodes = trace.result.nodes_visited
    if case.algorithm != "mcts":
        assert nodes == peer.nodes_visited(case.algorithm, state)
        assert not any(node.folded for node in trace.nodes)
    del trace
    with closing(HTTPConnection(urlsplit(url).netloc)) as server:
        works = (
            partial(peer.search, case.algorithm, state, case.iterations),
            partial(run, **fields, events=False),
            partial(run, algorithm=case.algorithm, game=state, iterations=case.iterations, events=False),
            partial(run, **fields),
            partial(post, server, fields),
        )
        rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
    theirs, *ours = map(min, zip(*rounds, strict=True))
    return SearchRow(case, nodes, theirs, ours)


def rows(url: str) -> Iterator[SearchRow]:
    for case in CASES:
        yield measure(case, url)
