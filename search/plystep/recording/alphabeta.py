"""Records alpha-beta, and works out what it has proved and why it cuts."""

from typing import Any

from plystep.algorithms.alphabeta import Convention
from plystep.recording.minimax import Frame, MinimaxRecorder, kind_of
from plystep.runners.subject import Subject
from plystep.trace.events import Backup, Prune, Update
from plystep.values import INF, NEG_INF


class AlphaBetaRecorder(MinimaxRecorder):
    """A child may return only a bound, so each node keeps the interval that its children prove."""

    def __init__(self, subject: Subject, is_reordered: bool, most_events: int, convention: Convention):
        super().__init__(subject, is_reordered, most_events)
        self.convention = convention
        self.returned = self.frame  # the inner node that was left last

    def update(self, v: float, alpha: Any = None, beta: Any = None) -> None:
        frame = self.frame
        child: Any = self.events[-1]
        if type(child) is Backup:
            kind, low, high = child.kind, child.low, child.high
            leaf = child.node if child.nodes_below or self.returned.leaf is None else self.returned.leaf
        else:
            kind, low, high, leaf = "exact", child.value, child.value, child.node
        self.next_node = next(frame.untried, None)
        is_first, is_last = frame.v is None, self.next_node is None

        # Until the last, a child that is still unread could be worth anything.
        if frame.turn == "max":
            frame.low = low = low if low > frame.low else frame.low
            frame.high = high if is_first or high > frame.high else frame.high
            high = frame.high if is_last else INF
        elif frame.turn == "min":
            frame.high = high = high if high < frame.high else frame.high
            frame.low = low if is_first or low < frame.low else frame.low
            low = frame.low if is_last else NEG_INF
        else:
            frame.low, frame.high = low, high = (v, v) if is_last else (NEG_INF, INF)

        if frame.turn == "chance":
            step = "add"
        elif v == frame.v:
            step = "keep"
        elif alpha == frame.alpha and beta == frame.beta:
            frame.leaf = leaf
            step = "test-first" if (v > alpha if frame.turn == "max" else v < beta) else "better"
        else:
            frame.leaf, frame.narrowed_by = leaf, (child.node, leaf)
            frame.alpha, frame.beta = alpha, beta
            step = "tie" if alpha == beta and not self.convention.cut_on_ties else "narrow"
        frame.v = v
        line = frame.lines[step]
        self.events.append(Update(frame.node, line, child.node, child.value, kind, v, low, high, alpha, beta))

    def prune(self) -> None:
        frame = self.frame
        update: Any = self.events[-1]
        if self.next_node is None:
            update.line = frame.lines["last"]
            return
        frame.low, frame.high = update.low, update.high
        skipped = [child.id for child in (self.next_node, *frame.untried)]
        bound = frame.beta if frame.turn == "max" else frame.alpha
        # The bound is the nearest that the opponent has set. Chance reopens the window.
        above = frame.parent
        while above.turn != "chance" and (above.turn == frame.turn or above.narrowed_by is None):
            above = above.parent
        if above.narrowed_by is None:
            step, ancestor, via, leaf = "cut.outright", None, None, None
        else:
            step, ancestor, (via, leaf) = (
                "cut.tie" if frame.v == bound else "cut",
                above.node,
                above.narrowed_by,
            )
        line, leaves = frame.lines[step], self.listing.count_leaves(skipped)
        self.events.append(Prune(frame.node, line, skipped, update.value, bound, ancestor, via, leaf, leaves))

    def backup(self, value: float) -> None:
        self.inner_nodes += 1
        frame = self.returned = self.frame
        self.frame = frame.parent
        low, high = frame.low, frame.high
        kind = kind_of(value, low, high)
        step = kind if value == frame.v else self.unusual_step(frame, value, kind)
        self.events.append(Backup(frame.node, frame.lines[step], value, kind, low, high))

    def unusual_step(self, frame: Frame, value: float, kind: str) -> str:
        """The node returns something other than its v: the table's result, or a clamped one."""
        latest: Any = self.events[-1]
        if frame.v is None and value == latest.value:
            return "recalled"
        return "exact.clamped" if frame.low == frame.high else f"{kind}.clamped"

    def proved_by(self, value: float, frame: Frame) -> tuple[float, float]:
        return self.convention.proves(value, frame.alpha, frame.beta)
