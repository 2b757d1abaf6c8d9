"""The least that can be noted of a search, so that any part of it can be recorded afterwards."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from plystep.algorithms.table import Entry
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.values import Interval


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
    index: int = 0
    leaves_before: int = 0


class Log(Watcher):
    """Has an item for each node, in the order in which they return, so a subtree is a run of items.

    A leaf's item is its value. An inner node's is a plain tuple, which is the quickest thing to make:
    (its value, the index of its subtree's first item, its moves, the leaves so far).
    """

    def __init__(self, has_table: bool) -> None:
        super().__init__()
        self.has_table = has_table
        self.items: list[Any] = []
        self.firsts: list[int] = []  # of the nodes on the path
        self.moves: list[Sequence[Any]] = []  # likewise
        # The indices of the nodes that skip moves, that the table settles, and that go into it.
        self.cuts: list[int] = []
        self.hits: list[int] = []
        self.stores: list[int] = []
        self.entries: dict[int, Entry] = {}  # what each of those hit or stored
        self.near_misses: dict[tuple[int, int], Entry] = {}  # by first index and ply

    @property
    def nodes_visited(self) -> int:
        return len(self.items)

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.leaves_evaluated += 1
        self.items.append(value)
        return value

    def estimate(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.leaves_evaluated += 1
        self.estimates += 1
        self.items.append(value)
        return value

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        self.firsts.append(len(self.items))

    def expand(self, moves: Sequence[Any]) -> None:
        self.moves.append(moves)

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        if entry and is_enough:
            self.moves.append(())
            self.hits.append(len(self.items))
            self.entries[len(self.items)] = entry
        elif entry:
            self.near_misses[len(self.items), len(self.firsts) - 1] = entry

    def store(self, entry: Entry) -> None:
        entry.node = len(self.items)
        self.stores.append(entry.node)
        self.entries[entry.node] = entry

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        if is_cut and move != self.moves[-1][-1]:
            self.cuts.append(len(self.items))

    def leave(self, move: Any, value: float) -> None:
        self.items.append((value, self.firsts.pop(), self.moves.pop(), self.leaves_evaluated))
        if len(self.items) > self.budget:
            raise OverBudgetError

    def is_leaf(self, index: int) -> bool:
        return type(self.items[index]) is not tuple

    def moves_at(self, index: int) -> Sequence[Any]:
        """None at a leaf, or where the table settled the node."""
        return () if self.is_leaf(index) else self.items[index][2]

    def below(self, index: int) -> list[int]:
        """The indices of an inner node's children. The last is just before it, and so on backwards."""
        items, children = self.items, []
        first, child = items[index][1], index - 1
        while child >= first:
            children.append(child)
            child = (items[child][1] if type(items[child]) is tuple else child) - 1
        children.reverse()
        return children

    def root(self) -> Call:
        return self.call(len(self.items) - 1, 0)

    def call(self, index: int, leaves_before: int) -> Call:
        value, first, _, leaves_after = self.items[index]
        nodes, leaves = index + 1 - first, leaves_after - leaves_before
        cuts = _count(self.cuts, first, index)
        # A node is visited and returns, and then its parent weighs it. Each inner one probes any table.
        steps, hits = 3 * nodes - 1 + cuts, 0
        if self.has_table:
            steps += nodes - leaves + _count(self.stores, first, index)
            hits = _count(self.hits, first, index)
        return Call(value, nodes, leaves, cuts, hits, steps, None, None, self, index, leaves_before)

    def children(self, call: Call) -> list[Call | float]:
        children, leaves = list[Call | float](), call.leaves_before
        for index in self.below(call.index):
            children.append(child := self.items[index] if self.is_leaf(index) else self.call(index, leaves))
            leaves += child.leaves if isinstance(child, Call) else 1
        return children

    def table_size(self, index: int) -> int:
        """How many entries there were when this node returned."""
        count = bisect_right(self.stores, index)
        return self.entries[self.stores[count - 1]].table_size if count else 0


def _count(indices: list[int], first: int, last: int) -> int:
    return bisect_right(indices, last) - bisect_left(indices, first)
