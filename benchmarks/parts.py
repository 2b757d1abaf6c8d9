"""What a page waits for: a long search's first part against OpenSpiel's search, and the later parts."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from statistics import median
from typing import ClassVar
from urllib.parse import urlsplit

from benchmarks import peer
from benchmarks.searches import ROUNDS, Case, fields_of, post
from benchmarks.tables import header, line
from benchmarks.timing import Work, seconds

# The code was tuned on the first three alone.
CASES = [
    Case("Minimax, tic-tac-toe", "minimax", "tictactoe"),
    Case("Alpha-beta, a Connect Four ending", "alphabeta", "connect4", "523617356626735551662753"),
    Case("MCTS, tic-tac-toe, 10,000 iterations", "mcts", "tictactoe", iterations=10_000),
    Case("Minimax, another Connect Four ending", "minimax", "connect4", "721567364771117652144176346"),
    Case("Alpha-beta, a longer ending", "alphabeta", "connect4", "7215673647711176521441"),
    Case("Alpha-beta, tic-tac-toe", "alphabeta", "tictactoe"),
    Case("MCTS, Connect Four, 5,000 iterations", "mcts", "connect4", "4453", 5_000),
]


@dataclass
class PartRow:
    HEADER: ClassVar[str] = header(
        ["Search"],
        ["Nodes", "OpenSpiel", "First reply", "Its size", "Result only", "Opening a node", "A seek"],
    )

    case: Case
    nodes: int
    size: int
    times: list[float]  # OpenSpiel's, and then in the order of the columns

    def __str__(self) -> str:
        theirs, first, result_only, *later = self.times
        ratio = theirs / first
        return line(
            self.case.title,
            f"{self.nodes:,}",
            f"{theirs * 1000:,.0f} ms",
            f"{ratio:.2f}× ({'meets' if ratio >= 2 else 'misses'} 2×)",
            f"{self.size / 1000:,.0f} kB",
            f"{result_only * 1000:,.0f} ms",
            *(f"{time * 1000:,.0f} ms ({result_only / time:.1f}×)" for time in later),
        )


def measure(case: Case, url: str) -> PartRow:
    fields = fields_of(case) | {"baselines": True, "around": 0}  # as the Games page asks
    with closing(HTTPConnection(urlsplit(url).netloc)) as server:
        reply = post(server, fields)
        first = json.loads(reply)
        later, end = fields | {"outline": first["part"]["outline"]}, first["part"]["end"]
        works: list[Work] = [
            partial(peer.search, case.algorithm, peer.state_after(case.game, case.moves), case.iterations),
            partial(post, server, fields),
            partial(post, server, fields | {"events": False, "baselines": False}),
            partial(post, server, later | {"open": [[1, 1]]}),
            *(partial(post, server, later | {"around": end * tenth // 10}) for tenth in (1, 3, 5, 7, 9)),
        ]
        rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
    times = list(map(min, zip(*rounds, strict=True)))
    return PartRow(case, first["result"]["nodes_visited"], len(reply), [*times[:4], median(times[4:])])


def rows(url: str) -> Iterator[PartRow]:
    for case in CASES:
        yield measure(case, url)
