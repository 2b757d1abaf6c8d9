"""Alpha-beta pruning, under the conventions that different courses use."""

import operator
from collections.abc import Sequence
from typing import Generic, NamedTuple

from plystep.algorithms.minimax import expectation
from plystep.algorithms.search import Search
from plystep.algorithms.table import Table
from plystep.algorithms.watcher import Outcome, Variation
from plystep.games.protocol import Move, State
from plystep.values import INF, NEG_INF


class Convention(NamedTuple):
    """Every convention finds the same value. They differ in what they read and write on the way."""

    cut_on_ties: bool = True
    fail_hard: bool = False
    update_first: bool = True

    def proves(self, result: float, alpha: float, beta: float) -> tuple[float, float]:
        """The postcondition: where the true value lies, if a search in this window gave `result`."""
        if alpha <= result <= beta and not (self.cut_on_ties or self.fail_hard):
            return result, result
        return (result if result > alpha else NEG_INF), (result if result < beta else INF)


DEFAULT_CONVENTION = Convention()


def alphabeta(
    search: Search[State, Move],
    convention: Convention = DEFAULT_CONVENTION,
    window: tuple[float, float] = (NEG_INF, INF),
) -> Outcome:
    """The minimax value for MAX if it lies inside `window`, otherwise a bound on it; and the best line."""
    return AlphaBeta(search, convention).value(search.start, *window, search.depth)


class AlphaBeta(Generic[State, Move]):
    def __init__(self, search: Search[State, Move], convention: Convention) -> None:
        self.game, self.watch, self.order, self.table = search.game, search.watch, search.order, search.table
        self.cut_on_ties, self.fail_hard, self.update_first = self.convention = convention

    def value(self, state: State, alpha: float, beta: float, depth: int) -> Outcome:
        game, watch = self.game, self.watch
        if game.is_over(state):
            return watch.leaf(state, game.utility(state), alpha, beta), None
        if depth == 0:
            return watch.leaf(state, game.evaluate(state), alpha, beta), None
        watch.visit(alpha, beta)
        if self.table and (known := self.recall(self.table, state, alpha, beta, depth)):
            v, best = known
        else:
            moves = self.order(state, depth) if self.order else game.moves(state)
            watch.expand(state, moves)
            turn = game.turn(state)
            if turn == "max":
                v, best = self.max_value(state, moves, alpha, beta, depth)
            elif turn == "min":
                v, best = self.min_value(state, moves, alpha, beta, depth)
            else:
                v, best = self.chance_value(state, depth)
            if self.table and (proved := self.convention.proves(v, alpha, beta)) != (NEG_INF, INF):
                watch.store(self.table.store(state, depth, v, proved, best))
        if self.fail_hard:
            v = min(max(v, alpha), beta)
        watch.backup(v)
        return v, best

    def max_value(
        self, state: State, moves: Sequence[Move], alpha: float, beta: float, depth: int
    ) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in moves:
            r, line = self.value(self.game.play(state, move), alpha, beta, depth - 1)
            if best is None or r > v:
                v, best = r, (move, line)
            cut = v >= beta if self.cut_on_ties else v > beta
            if v > alpha and (self.update_first or not cut):
                alpha = v
            self.watch.update(v, alpha, beta)
            if cut:
                self.watch.prune()
                break
        return v, best

    def min_value(
        self, state: State, moves: Sequence[Move], alpha: float, beta: float, depth: int
    ) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in moves:
            r, line = self.value(self.game.play(state, move), alpha, beta, depth - 1)
            if best is None or r < v:
                v, best = r, (move, line)
            cut = v <= alpha if self.cut_on_ties else v < alpha
            if v < beta and (self.update_first or not cut):
                beta = v
            self.watch.update(v, alpha, beta)
            if cut:
                self.watch.prune()
                break
        return v, best

    def chance_value(self, state: State, depth: int) -> Outcome:
        def exact_value(child: State) -> Outcome:
            return self.value(child, NEG_INF, INF, depth - 1)  # a mean needs values, not bounds

        return expectation(self.game, self.watch, state, exact_value), None

    def recall(self, table: Table, state: State, alpha: float, beta: float, depth: int) -> Outcome | None:
        entry, reaches = table.probe(state, depth), operator.ge if self.cut_on_ties else operator.gt
        # A bound will do only if it lies outside this window too.
        if entry and (entry.low == entry.high or reaches(entry.low, beta) or reaches(alpha, entry.high)):
            self.watch.probe(entry, is_enough=True)
            return entry.value, entry.line
        self.watch.probe(entry, is_enough=False)
        return None
