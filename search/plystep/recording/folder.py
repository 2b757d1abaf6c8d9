"""Hides from a recorder whatever lies below the plies that a plan records."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from plystep.algorithms.table import Entry
from plystep.algorithms.watcher import Watcher
from plystep.recording.census import FoldPlan, Path
from plystep.recording.minimax import MinimaxRecorder


@dataclass(slots=True)
class Level:
    """A recorded node on the way to the current one."""

    path: Path | None  # kept only on the way to an opened subtree
    plies_left: int  # that are recorded below it
    moves: Sequence[Any] = ()
    tried: int = 0


class Folder(Watcher):
    """The census has already run this search within its budget, so nodes are only counted here."""

    def __init__(self, recorder: MinimaxRecorder, plan: FoldPlan) -> None:
        super().__init__()
        self.recorder = recorder
        self.plan = plan
        self.levels: list[Level] = []
        self.hidden = 0  # how many levels down a folded subtree the search is, counting its top
        self.before_fold = (0, 0)

    def leaf(self, state: Any, value: float, alpha: float | None = None, beta: float | None = None) -> float:
        self.leaves_evaluated += 1
        if not self.hidden:
            self.recorder.leaf(state, value, alpha, beta)
        return value

    def visit(self, alpha: float | None = None, beta: float | None = None) -> None:
        if self.hidden:
            self.hidden += 1
        else:
            self.levels.append(self.next_level())
            self.recorder.visit(alpha, beta)

    def next_level(self) -> Level:
        if not self.levels:
            return Level((), self.plan[()])
        parent = self.levels[-1]
        if parent.path is not None and (path := (*parent.path, parent.moves[parent.tried])) in self.plan:
            return Level(path, max(parent.plies_left - 1, self.plan[path]))
        return Level(None, parent.plies_left - 1)

    def expand(self, state: Any, moves: Sequence[Any]) -> None:
        if self.hidden:
            return
        if self.levels[-1].plies_left:
            self.levels[-1].moves = moves
            self.recorder.expand(state, moves)
        else:
            self.hidden, self.before_fold = 1, (self.nodes_visited, self.leaves_evaluated)

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        if not self.hidden:
            self.recorder.probe(entry, is_enough)

    def store(self, entry: Entry) -> None:
        self.recorder.table_size = entry.table_size
        if self.hidden <= 1:
            self.recorder.store(entry)

    def update(self, v: float, alpha: float | None = None, beta: float | None = None) -> None:
        if not self.hidden:
            self.levels[-1].tried += 1
            self.recorder.update(v, alpha, beta)

    def prune(self) -> None:
        if not self.hidden:
            self.recorder.prune()

    def backup(self, value: float) -> None:
        self.inner_nodes += 1
        if self.hidden > 1:
            self.hidden -= 1
            return
        self.levels.pop()
        if self.hidden:
            self.hidden, (nodes, leaves) = 0, self.before_fold
            self.recorder.step_over(value, self.nodes_visited - nodes - 1, self.leaves_evaluated - leaves)
        else:
            self.recorder.backup(value)
