"""Records alpha-beta, and works out what it has proved and why it cuts."""

from typing import Any

from plystep.algorithms.convention import Convention
from plystep.recording.listing import Listing
from plystep.recording.minimax import MinimaxRecorder, Notes, kind_of
from plystep.recording.path import PathWatcher
from plystep.trace.events import Backup, Kind, Prune, Update
from plystep.trace.nodes import Node
from plystep.values import INF, NEG_INF


class AlphaBetaRecorder(MinimaxRecorder):
    """A child may return only a bound, so each node keeps the interval that its children prove."""

    def __init__(self, listing: Listing, is_reordered: bool, most_events: int, convention: Convention):
        super().__init__(listing, is_reordered, most_events)
        self.convention = convention
        self.returned: dict[int, Notes] = {}  # the inner nodes that their parents have yet to weigh

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        notes = self.here.notes
        child = notes.children[move]
        is_first, is_last = notes.v is None, child is notes.last_child
        kind: Kind = "exact"
        low, high, leaf = r, r, child.id
        if inner := self.returned.pop(child.id, None):
            low, high, leaf = inner.low, inner.high, inner.leaf or child.id
            kind = kind_of(r, low, high)

        # Until the last, a child that is still unread could be worth anything.
        if notes.turn == "max":
            notes.low = low = low if low > notes.low else notes.low
            notes.high = high if is_first or high > notes.high else notes.high
            high = notes.high if is_last else INF
        elif notes.turn == "min":
            notes.high = high = high if high < notes.high else notes.high
            notes.low = low if is_first or low < notes.low else notes.low
            low = notes.low if is_last else NEG_INF
        else:
            notes.low, notes.high = low, high = (v, v) if is_last else (NEG_INF, INF)

        if is_cut and not self.convention.update_first:
            alpha, beta = notes.alpha, notes.beta
        if notes.turn == "chance":
            step = "add"
        elif v == notes.v:
            step = "keep"
        elif alpha == notes.alpha and beta == notes.beta:
            notes.leaf = leaf
            step = "test-first" if (v > alpha if notes.turn == "max" else v < beta) else "better"
        else:
            notes.leaf, notes.narrowed_by = leaf, (child.id, leaf)
            notes.alpha, notes.beta = alpha, beta
            step = "tie" if alpha == beta and not self.convention.cut_on_ties else "narrow"
        notes.v = v
        line = notes.lines["last" if is_cut and is_last else step]
        self.events.append(Update(notes.node, line, child.id, r, kind, v, low, high, alpha, beta))
        if is_cut and not is_last:
            notes.low, notes.high = low, high
            self.prune(child, v)

    def prune(self, child: Node, v: float) -> None:
        """The current node skips the children after this one."""
        notes = self.here.notes
        skipped = [other.id for other in notes.children.values()]
        del skipped[: skipped.index(child.id) + 1]
        bound = notes.beta if notes.turn == "max" else notes.alpha
        # The bound is the nearest that the opponent has set. Chance reopens the window.
        frame = self.here.parent
        while (above := frame.notes).turn != "chance" and (above.turn == notes.turn or not above.narrowed_by):
            frame = frame.parent
        if above.narrowed_by is None:
            step, ancestor, via, leaf = "cut.outright", None, None, None
        else:
            step, ancestor = "cut.tie" if v == bound else "cut", above.node
            via, leaf = above.narrowed_by
        line, leaves = notes.lines[step], self.listing.count_leaves(skipped)
        self.events.append(Prune(notes.node, line, skipped, v, bound, ancestor, via, leaf, leaves))

    def leave(self, move: Any, value: float) -> None:
        notes = self.here.notes
        kind = kind_of(value, notes.low, notes.high)
        step: str = kind
        if value == notes.recalled:
            step = "recalled"
        elif value != notes.v:
            step = "exact.clamped" if notes.low == notes.high else f"{kind}.clamped"
        self.events.append(Backup(notes.node, notes.lines[step], value, kind, notes.low, notes.high))
        self.returned[notes.node] = notes
        PathWatcher.leave(self, move, value)

    def step_over(
        self, move: Any, value: float, proved: tuple[float, float], nodes_below: int, leaves: int
    ) -> None:
        self.returned[self.here.notes.node] = self.here.notes
        super().step_over(move, value, proved, nodes_below, leaves)

    def proves(self, value: float) -> tuple[float, float]:
        return self.convention.proves(value, self.here.notes.alpha, self.here.notes.beta)
