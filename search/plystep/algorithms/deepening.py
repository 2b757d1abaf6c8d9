"""Iterative deepening: search to depth 1, 2, 3 … until a budget of nodes is spent."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from plystep.algorithms.ordering import line_first
from plystep.algorithms.search import Search
from plystep.algorithms.table import Table
from plystep.algorithms.variation import Outcome, Variation
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.games.protocol import Move, State


def deepen(
    search: Search[State, Move], algorithm: Callable[[Search[State, Move]], Outcome], budget: int
) -> Iterator[tuple[Search[State, Move], Outcome | None]]:
    """Each depth's search, up to `search.depth`, with what it found. An unfinished depth finds None."""
    best: Variation = None
    for depth in range(1, search.depth + 1):
        order = line_first(search.game, best, search.order)
        table = Table(search.game) if search.table else None
        attempt = replace(search, watch=Watcher(budget), depth=depth, order=order, table=table)
        try:
            value, best = algorithm(attempt)
        except OverBudgetError:
            yield attempt, None
            return
        budget -= attempt.watch.nodes_visited
        yield attempt, (value, best)
