"""What alpha-beta has proved of a node, worked out from the log without making its subtree's events."""

from typing import Any

from plystep.algorithms.bounded import BoundedMean
from plystep.algorithms.convention import Convention
from plystep.games.protocol import Game
from plystep.recording.log import Call, Log, Span
from plystep.values import INF, NEG_INF, Interval


class Prover:
    def __init__(self, game: Game[Any, Any], convention: Convention, bounds: Interval | None) -> None:
        self.game, self.convention = game, convention
        self.bounds = bounds or (NEG_INF, INF)

    def by_result(self, value: float, alpha: float, beta: float) -> Interval:
        """What a returned value and its window prove alone."""
        low, high = self.convention.proves(value, alpha, beta)
        return max(low, self.bounds[0]), min(high, self.bounds[1])

    def briefly(self, call: Call, state: Any, alpha: float, beta: float) -> Interval:
        """The same, unless fail-hard has searched with α = β: it returns that whatever it finds."""
        if self.convention.fail_hard and not self.convention.cut_on_ties and alpha >= beta:
            return self.by_children(call, state, alpha, beta)
        return self.by_result(call.value, alpha, beta)

    def by_children(self, call: Call, state: Any, alpha: float, beta: float) -> Interval:
        """The interval that recording the whole subtree would give."""
        if call.proved is None:
            assert call.log  # a call from an outline comes with its proof
            is_soft = not self.convention.fail_hard
            call.proved = (
                self.end(call.log, call.span, state, False, alpha if is_soft else None),
                self.end(call.log, call.span, state, True, beta if is_soft else None),
            )
        return call.proved

    def end(self, log: Log, span: Span, state: Any, is_high: bool, edge: float | None) -> float:
        """One end of an inner node's interval. `edge` is that end of its window, where that is a shortcut."""
        if self.is_inside(value := log.values[span[-1]], is_high, edge):
            return value
        if not (moves := log.moves_at(span)):
            return log.entries[span[-1]].high if is_high else log.entries[span[-1]].low
        turn, children, unread = self.game.turn(state), log.below(span), self.bounds[is_high]
        # Whether the player pushes toward this end, as MAX does toward the high one.
        is_pushed = turn == ("max" if is_high else "min")
        if is_pushed and len(children) < len(moves):
            return unread
        edge = None if turn == "chance" else edge  # its outcomes have windows of their own
        ends = [
            log.values[child.start]
            if log.is_leaf(child)
            else self.end(log, child, self.game.play(state, move), is_high, edge)
            for child, move in zip(children, moves, strict=False)
        ]
        if turn != "chance":
            return max(ends) if turn == "max" else min(ends)
        mean = BoundedMean(state, self.bounds)
        for p, end in zip(self.game.probabilities(state), ends, strict=False):
            mean.add(p, end)
        return mean.most if is_high else mean.least

    def is_inside(self, value: float, is_high: bool, edge: float | None) -> bool:
        """A fail-soft value above α is the least that its node is worth, and one below β is the most."""
        reaches = self.convention.reaches
        return edge is not None and not (reaches(value, edge) if is_high else reaches(edge, value))
