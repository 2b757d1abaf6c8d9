"""Judges from shallow searches how big a deep one would be, so that a refusal comes soon and helps."""

from collections.abc import Callable
from contextlib import suppress

from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.runners.subject import UNSCORABLE

# A forecast is rough, so only a search that seems this many times too big is refused untried.
MARGIN = 10


def sizes_by_depth(search: Callable[[Watcher, int], object], deepest: int, budget: int) -> list[int]:
    """The nodes visited at depth 0, 1, 2 …, as far as `budget` nodes in all will go."""
    sizes, watch = [1], Watcher(budget)
    with suppress(OverBudgetError, *UNSCORABLE):
        for depth in range(1, deepest + 1):
            before = watch.nodes_visited
            search(watch, depth)
            sizes.append(watch.nodes_visited - before)
    return sizes


def is_hopeless(sizes: list[int], depth: int, most_nodes: int) -> bool:
    """Whether the search would be far too big, if it went on growing as over its last two plies."""
    if len(sizes) < 3:
        return False
    growth = sizes[-1] / sizes[-3]
    return bool(sizes[-1] * growth ** ((depth + 1 - len(sizes)) / 2) > MARGIN * most_nodes)
