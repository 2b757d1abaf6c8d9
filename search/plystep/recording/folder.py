"""Hides from a recorder whatever lies below the plies that a plan records."""

from collections.abc import Sequence
from typing import Any

from plystep.algorithms.convention import Convention
from plystep.algorithms.table import Entry
from plystep.algorithms.watcher import Watcher
from plystep.games.protocol import Turn
from plystep.recording.census import FoldPlan
from plystep.recording.minimax import MinimaxRecorder
from plystep.values import INF, NEG_INF


class Folder(Watcher):
    """Follows the recorder's own path, which ends at a folded node for as long as the search is below it."""

    def __init__(self, recorder: MinimaxRecorder, plan: FoldPlan) -> None:
        super().__init__()
        self.recorder = recorder
        self.plan = plan
        self.planned_plies = {len(path) for path in plan}
        self.last_ply: dict[int, int] = {}  # by node id: the deepest ply that is recorded below it
        self.hidden = 0  # how many levels down a folded subtree the search is, counting its top
        self.before_fold = (0, 0)

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.leaves_evaluated += 1
        return value if self.hidden else self.recorder.leaf(move, state, value, alpha, beta)

    def estimate(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.leaves_evaluated += 1
        self.estimates += 1
        return value if self.hidden else self.recorder.estimate(move, state, value, alpha, beta)

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        if self.hidden:
            self.hidden += 1
        else:
            self.recorder.enter(move, state, alpha, beta)

    def expand(self, moves: Sequence[Any]) -> None:
        if self.hidden:
            return
        here = self.recorder.here
        planned = self.plan.get(here.path(), 0) if here.ply in self.planned_plies else 0
        inherited = self.last_ply[here.parent.notes.node] if here.ply else 0
        if (last_ply := max(inherited, here.ply + planned)) > here.ply:
            self.last_ply[here.notes.node] = last_ply
            self.recorder.expand(moves)
        else:
            self.hidden, self.before_fold = 1, (self.nodes_visited, self.leaves_evaluated)

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        if not self.hidden:
            self.recorder.probe(entry, is_enough)

    def store(self, entry: Entry) -> None:
        self.recorder.table_size = entry.table_size
        if self.hidden <= 1:
            self.recorder.store(entry)

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        if not self.hidden:
            self.recorder.update(move, r, v, alpha, beta, is_cut)

    def leave(self, move: Any, value: float) -> None:
        self.inner_nodes += 1  # the census has already run this search within its budget
        if self.hidden > 1:
            self.hidden -= 1
        elif self.hidden:
            self.hidden, (nodes, leaves) = 0, self.before_fold
            nodes, leaves = self.nodes_visited - nodes - 1, self.leaves_evaluated - leaves
            self.recorder.step_over(move, value, self.proved(value), nodes, leaves)
        else:
            self.recorder.leave(move, value)

    def proved(self, value: float) -> tuple[float, float]:
        """Where the true value lies of the folded node that is returning `value`."""
        return self.recorder.proves(value)


class UnclampingFolder(Folder):
    """For fail-hard where a tie does not cut, which goes on searching when α = β.

    A node then returns that number whatever it is worth, and so its result proves nothing. This
    folder keeps the value that fail-soft would have made of the same leaves, which does.
    """

    def __init__(self, recorder: MinimaxRecorder, plan: FoldPlan) -> None:
        super().__init__(recorder, plan)
        self.turns: list[Turn] = []  # of the nodes on the path
        self.unclamped: list[float] = []  # and their values so far
        self.returned: float = 0  # the unclamped value of the last node to return

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.returned = value
        return super().leaf(move, state, value, alpha, beta)

    def estimate(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.returned = value
        return super().estimate(move, state, value, alpha, beta)

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        self.turns.append(self.recorder.listing.game.turn(state))
        self.unclamped.append(NEG_INF if self.turns[-1] == "max" else INF)
        super().enter(move, state, alpha, beta)

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        if entry and is_enough:
            self.unclamped[-1] = entry.value
        super().probe(entry, is_enough)

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        better = max if self.turns[-1] == "max" else min
        self.unclamped[-1] = v if self.turns[-1] == "chance" else better(self.unclamped[-1], self.returned)
        super().update(move, r, v, alpha, beta, is_cut)

    def leave(self, move: Any, value: float) -> None:
        self.turns.pop()
        self.returned = self.unclamped.pop()
        super().leave(move, value)

    def proved(self, value: float) -> tuple[float, float]:
        notes = self.recorder.here.notes
        if notes.alpha < notes.beta:
            return super().proved(value)
        return Convention(cut_on_ties=False).proves(self.returned, notes.alpha, notes.beta)
