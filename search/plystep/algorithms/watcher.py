"""Minimax and alpha-beta report each step to a watcher. This one only counts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plystep.algorithms.table import Entry

# A line of play: the first move and the line after it. Sharing tails makes it free to extend.
Variation = tuple[Any, "Variation"] | None
# A value from MAX's view, and the line of play that leads to it.
Outcome = tuple[float, Variation]


class OverBudgetError(Exception):
    """The search has done as much work as it may."""


class Watcher:
    def __init__(self, budget: int = 10**9) -> None:
        self.budget = budget
        self.leaves_evaluated = 0
        self.inner_nodes = 0

    @property
    def nodes_visited(self) -> int:
        return self.leaves_evaluated + self.inner_nodes

    def leaf(self, state: Any, value: float, alpha: float | None = None, beta: float | None = None) -> float:
        """The search enters `state`, and scores it without looking further. Returns the `value`."""
        self.leaves_evaluated += 1
        return value

    def visit(self, alpha: float | None = None, beta: float | None = None) -> None:
        """The search enters an inner node, which becomes the current node."""

    def expand(self, state: Any, moves: Sequence[Any]) -> None:
        """The current node, which is `state`, is about to try these moves in this order."""

    def probe(self, entry: "Entry | None", is_enough: bool) -> None:
        """The table has this entry for the current node, which may be enough to settle it."""

    def store(self, entry: "Entry") -> None:
        """The current node's result has gone into the table."""

    def update(self, v: float, alpha: float | None = None, beta: float | None = None) -> None:
        """The current node has weighed what its latest child returned."""

    def prune(self) -> None:
        """The current node skips any children that are left."""

    def backup(self, value: float) -> None:
        """The current node returns `value` to its parent."""
        self.inner_nodes += 1
        if self.inner_nodes + self.leaves_evaluated > self.budget:
            raise OverBudgetError
