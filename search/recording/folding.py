"""Chooses which plies to record when a search has too many events to send."""

from collections import Counter
from collections.abc import Collection
from itertools import accumulate
from typing import Any

from search.algorithms.watcher import NO_DEPTH_LIMIT, Watcher

# Move indices from the root.
Path = tuple[int, ...]
# How many plies to record below the node at each path.
FoldPlan = dict[Path, int]

RECORD_ALL: FoldPlan = {(): NO_DEPTH_LIMIT}
MOST_EVENTS_PER_NODE = 4
# What must be folded anyway is folded to this fraction of the limit, so that it loads quickly
# and leaves room to open subtrees.
FOLDED_SHARE = 10


class Census(Watcher):
    """Counts the nodes on each ply, in the whole search and under each opened node."""

    def __init__(self, opened: Collection[Path], budget: int) -> None:
        super().__init__(budget)
        self.opened = opened
        self.opened_plies = {len(path) for path in opened}
        self.per_ply: Counter[int] = Counter()
        self.under: dict[Path, Counter[int]] = {}
        self.path: list[int] = []  # to the next node to be visited

    def visit(self, state: Any, alpha: float | None = None, beta: float | None = None) -> None:
        Watcher.visit(self, state)
        ply = len(self.path)
        self.per_ply[ply] += 1
        if ply in self.opened_plies and (path := tuple(self.path)) in self.opened:
            self.under[path] = self.per_ply.copy()
        self.path.append(0)

    def evaluate(self, value: float) -> None:
        self.backup(value)

    def update(self, v: float, alpha: float | None = None, beta: float | None = None) -> None:
        self.path[-1] += 1

    def backup(self, value: float) -> None:
        self.path.pop()
        if len(self.path) in self.opened_plies and (path := tuple(self.path)) in self.opened:
            self.under[path] = self.per_ply - self.under[path]

    def plan(self, most_events: int) -> FoldPlan:
        room = most_events // MOST_EVENTS_PER_NODE
        folded_room = room // FOLDED_SHARE
        plan: FoldPlan = {(): plies_that_fit(self.per_ply - Counter([0]), folded_room)}
        share = (room - folded_room) // max(1, len(self.under))
        for path, per_ply in self.under.items():
            fits_whole = per_ply.total() <= share
            plies = NO_DEPTH_LIMIT if fits_whole else plies_that_fit(per_ply, min(share, folded_room))
            plan[path] = max(plies, plan.get(path, 0))
            for length in range(len(path)):
                plan.setdefault(path[:length], 1)
        return plan


def plies_that_fit(per_ply: Counter[int], room: int) -> int:
    """How many of the top plies have at most `room` nodes together; but always one."""
    totals = accumulate(per_ply[ply] for ply in sorted(per_ply))
    return max(1, sum(total <= room for total in totals))
