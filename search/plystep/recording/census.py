"""Chooses which plies to record when a search has too many events to send."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import Any

from plystep.limits import NO_DEPTH_LIMIT
from plystep.recording.path import Path, PathWatcher

# How many plies to record below the node at each path.
FoldPlan = dict[Path, int]

# A folded trace uses a tenth of the limit, so that it loads quickly and leaves room to open subtrees.
FOLDED_SHARE = 10
# Under a low limit it may use more, up to this many nodes, which load quickly in any case.
FEW_NODES = 2_500


class Census(PathWatcher):
    """Counts the nodes that a trace would list on each ply, in all and under each opened node."""

    def __init__(self, opened: Collection[Path]) -> None:
        super().__init__()
        self.opened = opened
        self.opened_plies = {len(path) for path in opened}
        self.per_ply: Counter[int] = Counter()
        self.under: dict[Path, Counter[int]] = {}

    def expand(self, moves: Sequence[Any]) -> None:
        here = self.here
        if here.ply in self.opened_plies and here.path() in self.opened:
            here.notes = self.per_ply.copy()  # the counts before this subtree
        self.per_ply[here.ply + 1] += len(moves)

    def leave(self, move: Any, value: float) -> None:
        if self.here.notes is not None:
            self.under[self.here.path()] = self.per_ply - self.here.notes
        PathWatcher.leave(self, move, value)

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
