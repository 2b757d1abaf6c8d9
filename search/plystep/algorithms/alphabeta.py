"""Alpha-beta pruning."""

from typing import Generic

from plystep.algorithms.aids import Rule, clamping, remembering_bounds
from plystep.algorithms.bounded import BoundedMean
from plystep.algorithms.convention import DEFAULT_CONVENTION, Convention
from plystep.algorithms.search import Search
from plystep.algorithms.variation import Outcome, Variation
from plystep.games.protocol import Move, State
from plystep.values import INF, NEG_INF, Interval, WeightedMean


def alphabeta(
    search: Search[State, Move],
    convention: Convention = DEFAULT_CONVENTION,
    window: Interval = (NEG_INF, INF),
    bounds: Interval | None = None,
) -> Outcome:
    """The minimax value for MAX if it lies inside `window`, otherwise a bound on it; and the best line.

    If every leaf is known to lie within `bounds`, so must the window, and chance nodes can cut too.
    """
    return AlphaBeta(search, convention, bounds).value(None, search.start, *window, search.depth)


class AlphaBeta(Generic[State, Move]):
    def value(self, move: Move | None, state: State, alpha: float, beta: float, depth: int) -> Outcome:
        game, watch = self.game, self.watch
        if game.is_over(state):
            return watch.leaf(move, state, game.utility(state), alpha, beta), None
        if depth == 0:
            return watch.estimate(move, state, game.evaluate(state), alpha, beta), None
        watch.enter(move, state, alpha, beta)
        v, best = self.rules[game.turn(state)](self, state, alpha, beta, depth)  # one of those below
        watch.leave(move, v)
        return v, best

    def max_value(self, state: State, alpha: float, beta: float, depth: int) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in self.search.moves(state, depth):
            r, line = self.value(move, self.game.play(state, move), alpha, beta, depth - 1)
            if best is None or r > v:
                v, best = r, (move, line)
            if v > alpha:
                alpha = v
            is_cut = alpha >= beta if self.cut_on_ties else alpha > beta
            self.watch.update(move, r, v, alpha, beta, is_cut)
            if is_cut:
                break
        return v, best

    def min_value(self, state: State, alpha: float, beta: float, depth: int) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in self.search.moves(state, depth):
            r, line = self.value(move, self.game.play(state, move), alpha, beta, depth - 1)
            if best is None or r < v:
                v, best = r, (move, line)
            if v < beta:
                beta = v
            is_cut = alpha >= beta if self.cut_on_ties else alpha > beta
            self.watch.update(move, r, v, alpha, beta, is_cut)
            if is_cut:
                break
        return v, best

    def chance_value(self, state: State, alpha: float, beta: float, depth: int) -> Outcome:
        mean = WeightedMean(state)
        for move, p in zip(self.search.moves(state, depth), self.game.probabilities(state), strict=True):
            # A mean needs values, not bounds, so the window opens again.
            r, _ = self.value(move, self.game.play(state, move), NEG_INF, INF, depth - 1)
            mean.add(p, r)
            self.watch.update(move, r, mean.value)
        return mean.value, None

    def bounded_chance_value(self, state: State, alpha: float, beta: float, depth: int) -> Outcome:
        mean = BoundedMean(state, self.bounds)
        for move, p in zip(self.search.moves(state, depth), self.game.probabilities(state), strict=True):
            r, _ = self.value(move, self.game.play(state, move), *mean.window(p, alpha, beta), depth - 1)
            mean.add(p, r)
            is_too_low, is_too_high = self.reaches(alpha, mean.most), self.reaches(mean.least, beta)
            self.watch.update(move, r, mean.value, alpha, beta, is_too_low or is_too_high)
            if is_too_low or is_too_high:
                break
        return mean.most if is_too_low else mean.least, None  # after the last outcome, both are the mean

    def __init__(self, search: Search[State, Move], convention: Convention, bounds: Interval | None) -> None:
        self.search, self.game, self.watch = search, search.game, search.watch
        self.cut_on_ties, self.reaches = convention.cut_on_ties, convention.reaches
        self.bounds = bounds or (NEG_INF, INF)
        rules: dict[str, Rule] = {
            "max": AlphaBeta.max_value,
            "min": AlphaBeta.min_value,
            "chance": AlphaBeta.bounded_chance_value if bounds else AlphaBeta.chance_value,
        }
        if search.table:
            rules = {
                turn: remembering_bounds(rule, search.table, search.watch, convention)
                for turn, rule in rules.items()
            }
        if convention.fail_hard:
            rules = {turn: clamping(rule) for turn, rule in rules.items()}
        self.rules = {turn: search.shortcut(rule) for turn, rule in rules.items()}
