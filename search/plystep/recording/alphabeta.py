"""Records alpha-beta, and works out what it has proved and why it cuts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from plystep.algorithms.bounded import BoundedMean
from plystep.algorithms.convention import Convention
from plystep.recording.listing import Listing
from plystep.recording.minimax import MinimaxRecorder, Notes, kind_of
from plystep.recording.path import PathWatcher
from plystep.trace.events import Backup, Kind, Prune, Update
from plystep.trace.nodes import Node
from plystep.values import INF, NEG_INF, Interval


class Outcomes:
    """A chance node's outcomes so far: what they returned, and the least and the most that they are worth."""

    def __init__(self, probabilities: Sequence[Fraction], bounds: Interval) -> None:
        self.probabilities = iter(probabilities)
        self.returned, self.lows, self.highs = (BoundedMean(None, bounds) for _ in range(3))

    def add(self, r: float, low: float, high: float) -> Interval:
        """Returns the interval that they leave for the mean."""
        p = next(self.probabilities)
        for mean, value in ((self.returned, r), (self.lows, low), (self.highs, high)):
            mean.add(p, value)
        return self.lows.least, self.highs.most


class AlphaBetaRecorder(MinimaxRecorder):
    """A child may return only a bound, so each node keeps the interval that its children prove."""

    def __init__(
        self,
        listing: Listing,
        is_reordered: bool,
        most_events: int,
        convention: Convention,
        bounds: Interval | None,
    ):
        super().__init__(listing, is_reordered, most_events)
        self.convention = convention
        self.bounds = bounds
        self.floor, self.ceiling = bounds or (NEG_INF, INF)  # what an unread child could be worth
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

        if notes.turn == "max":
            notes.low = low = low if low > notes.low else notes.low
            notes.high = high if is_first or high > notes.high else notes.high
            high = notes.high if is_last else self.ceiling
        elif notes.turn == "min":
            notes.high = high = high if high < notes.high else notes.high
            notes.low = low if is_first or low < notes.low else notes.low
            low = notes.low if is_last else self.floor
        elif self.bounds:
            notes.outcomes = notes.outcomes or Outcomes(
                self.listing.game.probabilities(self.here.state), self.bounds
            )
            notes.low, notes.high = low, high = notes.outcomes.add(r, low, high)
        else:
            notes.low, notes.high = low, high = (v, v) if is_last else (NEG_INF, INF)

        if is_cut and not self.convention.update_first:
            alpha, beta = notes.alpha, notes.beta
        if notes.turn == "chance":
            step = "add.part" if self.bounds and low != high else "add"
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
        line = notes.lines["last" if is_cut and is_last and notes.turn != "chance" else step]
        self.events.append(Update(notes.node, line, child.id, r, kind, v, low, high, alpha, beta))
        if is_cut and not is_last:
            notes.low, notes.high = low, high
            is_high = notes.turn == "max"
            if notes.outcomes:
                is_high = not self.convention.reaches(alpha, notes.outcomes.returned.most)
                notes.v = notes.outcomes.returned.least if is_high else notes.outcomes.returned.most
            self.prune(child, notes.v, is_high)

    def prune(self, child: Node, v: float, is_high: bool) -> None:
        """The current node skips the children after this one, as v has reached β or else α."""
        notes = self.here.notes
        skipped = [other.id for other in notes.children.values()]
        del skipped[: skipped.index(child.id) + 1]
        bound, opponent = (notes.beta, "min") if is_high else (notes.alpha, "max")
        # The bound is the nearest that the opponent has set. Chance makes a new window.
        frame = self.here.parent
        while (above := frame.notes).turn != "chance" and not (above.turn == opponent and above.narrowed_by):
            frame = frame.parent
        ancestor, via, leaf = (above.node, *above.narrowed_by) if above.narrowed_by else (None, None, None)
        if notes.turn == "chance":
            step = (
                ("cut.high", "cut.above")[ancestor is None]
                if is_high
                else ("cut.low", "cut.below")[ancestor is None]
            )
        elif ancestor is not None:
            step = "cut.tie" if v == bound else "cut"
        elif bound in (INF, NEG_INF):
            step = "cut.outright"
        elif bound == (self.ceiling if is_high else self.floor):
            step = "cut.bounds"
        else:
            step = "cut.chance" if above.node >= 0 else "cut.window"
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
