"""Alpha-beta pruning, under the conventions that different courses use."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

from search.algorithms.minimax import expectation
from search.algorithms.search import Search
from search.algorithms.table import Table
from search.algorithms.watcher import Outcome, Variation
from search.game import Move, State
from search.values import INF, NEG_INF


@dataclass(frozen=True)
class Convention:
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
    game, watch, order, table = search.game, search.watch, search.order, search.table
    reaches = operator.ge if convention.cut_on_ties else operator.gt
    fail_hard, update_first = convention.fail_hard, convention.update_first

    def value(state: State, alpha: float, beta: float, depth: int) -> Outcome:
        watch.visit(state, alpha, beta)
        if game.is_over(state):
            score = game.utility(state)
        elif depth == 0:
            score = game.evaluate(state)
        else:
            outcome = table and recall(table, state, alpha, beta, depth)
            if outcome:
                v, best = outcome
            else:
                moves = order(state, depth) if order else game.moves(state)
                watch.expand(moves)
                v, best = value_for[game.turn(state)](state, moves, alpha, beta, depth)
                if table and (proved := convention.proves(v, alpha, beta)) != (NEG_INF, INF):
                    watch.store(table.store(state, depth, v, proved, best))
            if fail_hard:
                v = min(max(v, alpha), beta)
            watch.backup(v)
            return v, best
        watch.evaluate(score)
        return score, None

    def max_value(state: State, moves: Sequence[Move], alpha: float, beta: float, depth: int) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in moves:
            r, line = value(game.play(state, move), alpha, beta, depth - 1)
            if r > v or best is None:
                v, best = r, (move, line)
            cut = reaches(v, beta)
            if v > alpha and (update_first or not cut):
                alpha = v
            watch.update(v, alpha, beta)
            if cut:
                watch.prune()
                break
        return v, best

    def min_value(state: State, moves: Sequence[Move], alpha: float, beta: float, depth: int) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in moves:
            r, line = value(game.play(state, move), alpha, beta, depth - 1)
            if r < v or best is None:
                v, best = r, (move, line)
            cut = reaches(alpha, v)
            if v < beta and (update_first or not cut):
                beta = v
            watch.update(v, alpha, beta)
            if cut:
                watch.prune()
                break
        return v, best

    def chance_value(state: State, moves: Sequence[Move], alpha: float, beta: float, depth: int) -> Outcome:
        # A mean needs exact values, not bounds, so the window opens again.
        return expectation(game, watch, state, lambda child: value(child, NEG_INF, INF, depth - 1)), None

    def recall(table: Table, state: State, alpha: float, beta: float, depth: int) -> Outcome | None:
        entry = table.probe(state, depth)
        # A bound will do only if it lies outside this window too.
        if entry and (entry.low == entry.high or reaches(entry.low, beta) or reaches(alpha, entry.high)):
            watch.probe(entry, is_enough=True)
            return entry.value, entry.line
        watch.probe(entry, is_enough=False)
        return None

    value_for = {"max": max_value, "min": min_value, "chance": chance_value}
    return value(search.start, *window, search.depth)
