"""Users' own searches and games."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any

from benchmarks import peer
from benchmarks.timing import Row, seconds
from plystep import check, run, watch


def negamax(tree: Any, alpha: float = -inf, beta: float = inf, colour: int = 1, start: float = -inf) -> float:
    if isinstance(tree, int):
        return colour * tree
    best = start
    for child in tree:
        best = max(best, -negamax(child, -beta, -max(alpha, best), -colour, start))
        if best >= beta:
            break
    return best


def best_of_three(work: Callable[[], object]) -> float:
    return min(seconds(work) for _ in range(3))


def rows(url: str) -> Iterator[Row]:
    for title, search in (("a right search", negamax), ("a wrong search", partial(negamax, start=0))):
        yield Row(f"check, on {title}", "One second", best_of_three(partial(check, search)), 1, target=1)
    state = peer.state_after("tictactoe", "")
    alone = best_of_three(partial(peer.search, "alphabeta", state))
    watched = best_of_three(partial(watch, peer.search, "alphabeta", state))
    yield Row("watch, on OpenSpiel’s alpha-beta of tic-tac-toe", "That search alone", watched, alone)
    recorded = best_of_three(partial(run, algorithm="alphabeta", game=state))
    yield Row("Every event of that search, through the adapter", "That search alone", recorded, alone)
    trace = run(algorithm="alphabeta", game=state)
    size = len(trace._repr_html_().encode()) / 1e6
    yield Row("Its notebook cell", "2 MB", size, 2, target=1, unit="MB")
