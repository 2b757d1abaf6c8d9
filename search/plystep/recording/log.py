"""The least that can be noted of a search, so that any part of it can be recorded afterwards."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from plystep.algorithms.table import Entry
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.values import Interval

# Nodes are numbered in the order in which they return. So a subtree is a range, and its top comes last.
Span = range


class Call(Struct, eq=False, gc=False):
    """The search of one inner node: what it returned, and totals that include all below it."""

    value: float
    nodes: int
    leaves: int
    cuts: int
    hits: int
    steps: int
    proved: Interval | None = None
    children: list["Call | float"] | None = None  # as they were searched; a leaf is just its value
    # Where to find the children. A call that comes from an outline has no log.
    log: "Log | None" = None
    span: Span = range(0)


class Log(Watcher):
    """Only appends what it is told to flat lists. Making an object for each node would slow the search."""

    def __init__(self, has_table: bool) -> None:
        super().__init__()
        self.has_table = has_table
        self.path: list[Sequence[Any]] = []  # the moves of each node from the root down to the current one
        self.values: list[float] = []  # by node
        self.plies = bytearray()  # by node
        self.moves: list[Sequence[Any]] = []  # by inner node
        # The numbers of the leaves, and of the nodes that skip moves, hit the table or enter it.
        self.leaves: list[int] = []
        self.cuts: list[int] = []
        self.hits: list[int] = []
        self.stores: list[int] = []
        self.entries: dict[int, Entry] = {}  # what each of the last two kinds hit or stored
        self.near_misses: dict[tuple[int, int], Entry] = {}  # by where a node's span starts, and its ply

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.leaves.append(len(self.values))
        self.plies.append(len(self.path))
        self.values.append(value)
        return value

    def estimate(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.estimates += 1
        return self.leaf(move, state, value)

    def expand(self, moves: Sequence[Any]) -> None:
        self.path.append(moves)

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        if entry and is_enough:
            self.path.append(())
            self.hits.append(len(self.values))
            self.entries[len(self.values)] = entry
        elif entry:
            self.near_misses[len(self.values), len(self.path)] = entry

    def store(self, entry: Entry) -> None:
        entry.node = len(self.values)
        self.stores.append(entry.node)
        self.entries[entry.node] = entry

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        if is_cut and move != self.path[-1][-1]:
            self.cuts.append(len(self.values))

    def leave(self, move: Any, value: float) -> None:
        self.moves.append(self.path.pop())
        self.plies.append(len(self.path))
        self.values.append(value)
        if len(self.values) > self.budget:
            raise OverBudgetError

    def close(self) -> None:
        """The search is over. Fill in the counts that any other watcher keeps as it goes."""
        self.leaves_evaluated, self.inner_nodes = len(self.leaves), len(self.moves)

    def root(self) -> Span:
        return range(len(self.values))

    def is_leaf(self, span: Span) -> bool:
        return len(span) == 1 and span.start not in self.entries

    def moves_at(self, span: Span) -> Sequence[Any]:
        """There are none at a leaf, or where the table settled the node."""
        return self.moves[span[-1] - bisect_left(self.leaves, span[-1])] if len(span) > 1 else ()

    def below(self, span: Span) -> list[Span]:
        """The children's subtrees. Each ends at the next node that is on their ply."""
        children, start, top = [], span.start, span[-1]
        while start < top:
            stop = self.plies.index(self.plies[top] + 1, start) + 1
            children.append(range(start, stop))
            start = stop
        return children

    def call(self, span: Span) -> Call:
        nodes, leaves, cuts, hits = len(span), _count(self.leaves, span), _count(self.cuts, span), 0
        # A node is visited and returns, and then its parent weighs it. Each inner one probes any table.
        steps = 3 * nodes - 1 + cuts
        if self.has_table:
            steps, hits = steps + nodes - leaves + _count(self.stores, span), _count(self.hits, span)
        return Call(self.values[span[-1]], nodes, leaves, cuts, hits, steps, None, None, self, span)

    def children(self, span: Span) -> list[Call | float]:
        return [
            self.values[each.start] if self.is_leaf(each) else self.call(each) for each in self.below(span)
        ]

    def table_size(self, span: Span) -> int:
        """How many entries there were when this node returned."""
        count = bisect_left(self.stores, span.stop)
        return self.entries[self.stores[count - 1]].table_size if count else 0


def _count(numbers: list[int], span: Span) -> int:
    return bisect_left(numbers, span.stop) - bisect_left(numbers, span.start)
