"""Chooses which plies to record when a search has too many events to send."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from plystep.algorithms.watcher import Watcher
from plystep.limits import NO_DEPTH_LIMIT

# The moves from the root.
Path = tuple[Any, ...]
# How many plies to record below the node at each path.
FoldPlan = dict[Path, int]

# What must be folded anyway is folded to this fraction of the limit, so that it loads quickly
# and leaves room to open subtrees; but so few nodes as this load quickly in any case.
FOLDED_SHARE, FEW_NODES = 10, 2_500


class Census(Watcher):
    """Counts the nodes that a trace would list on each ply, in all and under each opened node."""

    def __init__(self, opened: Collection[Path]) -> None:
        super().__init__()
        self.opened = opened
        self.opened_plies = {len(path) for path in opened}
        self.per_ply: Counter[int] = Counter()
        self.under: dict[Path, Counter[int]] = {}
        self.moves: list[Sequence[Any]] = []  # of each node on the current path that has been expanded
        self.tried: list[int] = []
        self.ply = -1

    def visit(self, alpha: float | None = None, beta: float | None = None) -> None:
        self.ply += 1

    def expand(self, state: Any, moves: Sequence[Any]) -> None:
        if self.ply in self.opened_plies and (path := self.path()) in self.opened:
            self.under[path] = self.per_ply.copy()
        self.per_ply[self.ply + 1] += len(moves)
        self.moves.append(moves)
        self.tried.append(0)

    def update(self, v: float, alpha: float | None = None, beta: float | None = None) -> None:
        self.tried[-1] += 1

    def backup(self, value: float) -> None:
        Watcher.backup(self, value)
        if len(self.moves) > self.ply:  # or else the table settled it
            self.moves.pop()
            self.tried.pop()
            if self.ply in self.opened_plies and (path := self.path()) in self.opened:
                self.under[path] = self.per_ply - self.under[path]
        self.ply -= 1

    def path(self) -> Path:
        return tuple(moves[tried] for moves, tried in zip(self.moves, self.tried, strict=True))

    def may_fit(self, most_events: int) -> bool:
        """Whether the whole search could be recorded. Each node that it visits has about three events."""
        return 3 * self.nodes_visited - 1 <= most_events and self.per_ply.total() <= most_events // 2

    def plan(self, room: int) -> FoldPlan:
        """A plan that lists at most `room` nodes."""
        folded_room = max(room // FOLDED_SHARE, min(room // 3, FEW_NODES))
        plan: FoldPlan = {(): plies_that_fit(self.per_ply, folded_room)}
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
