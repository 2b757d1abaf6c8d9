"""Minimax and alpha-beta report each step to a watcher. This one only counts."""

from collections.abc import Sequence
from typing import Any

from plystep.algorithms.table import Entry


class OverBudgetError(Exception):
    """The search has done as much work as it may."""


class Watcher:
    """`move` is always the one that leads from a node's parent to the node. At the root it is None."""

    def __init__(self, budget: int = 10**9) -> None:
        self.budget = budget
        self.leaves_evaluated = 0
        self.estimates = 0  # the leaves that were scored at the depth limit
        self.inner_nodes = 0

    @property
    def nodes_visited(self) -> int:
        return self.leaves_evaluated + self.inner_nodes

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        """The game is over in `state`, and is worth `value`. Returns that value."""
        self.leaves_evaluated += 1
        return value

    def estimate(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        """The search may go no deeper than `state`, and takes it to be worth `value`. Returns that value."""
        self.leaves_evaluated += 1
        self.estimates += 1
        return value

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        """The search enters an inner node, which is the current node until it is left."""

    def expand(self, moves: Sequence[Any]) -> None:
        """The current node is about to try these moves, in this order."""

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        """The table has this entry for the current node, which may be enough to settle it."""

    def store(self, entry: Entry) -> None:
        """The current node's result has gone into the table."""

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        """The current node has weighed the `r` that a child returned. If `is_cut`, it tries no more."""

    def leave(self, move: Any, value: float) -> None:
        """The current node returns `value` to its parent."""
        self.inner_nodes += 1
        if self.inner_nodes + self.leaves_evaluated > self.budget:
            raise OverBudgetError
