"""Minimax, with chance nodes (expectiminimax) and a depth limit."""

from collections.abc import Callable, Sequence

from search.algorithms.search import Search
from search.algorithms.table import Table
from search.algorithms.watcher import Outcome, Variation, Watcher
from search.game import Game, Move, State
from search.values import INF, NEG_INF, WeightedMean


def minimax(search: Search[State, Move]) -> Outcome:
    """The value of the start for MAX, and the line of best play. Ties go to the move tried first."""
    game, watch, order, table = search.game, search.watch, search.order, search.table

    def value(state: State, depth: int) -> Outcome:
        watch.visit(state)
        if game.is_over(state):
            score = game.utility(state)
        elif depth == 0:
            score = game.evaluate(state)
        else:
            outcome = table and recall(table, state, depth)
            if not outcome:
                moves = order(state, depth) if order else game.moves(state)
                watch.expand(moves)
                outcome = v, best = value_for[game.turn(state)](state, moves, depth)
                if table:
                    watch.store(table.store(state, depth, v, (v, v), best))
            watch.backup(outcome[0])
            return outcome
        watch.evaluate(score)
        return score, None

    def max_value(state: State, moves: Sequence[Move], depth: int) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in moves:
            r, line = value(game.play(state, move), depth - 1)
            if r > v or best is None:
                v, best = r, (move, line)
            watch.update(v)
        return v, best

    def min_value(state: State, moves: Sequence[Move], depth: int) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in moves:
            r, line = value(game.play(state, move), depth - 1)
            if r < v or best is None:
                v, best = r, (move, line)
            watch.update(v)
        return v, best

    def chance_value(state: State, moves: Sequence[Move], depth: int) -> Outcome:
        return expectation(game, watch, state, lambda child: value(child, depth - 1)), None

    def recall(table: Table, state: State, depth: int) -> Outcome | None:
        entry = table.probe(state, depth)
        watch.probe(entry, is_enough=entry is not None)
        return (entry.value, entry.line) if entry else None

    value_for = {"max": max_value, "min": min_value, "chance": chance_value}
    return value(search.start, search.depth)


def expectation(
    game: Game[State, Move], watch: Watcher, state: State, value: Callable[[State], Outcome]
) -> float:
    """The probability-weighted mean of the values of a chance node's children."""
    mean = WeightedMean()
    for move, probability in zip(game.moves(state), game.probabilities(state), strict=True):
        r, _ = value(game.play(state, move))
        mean.add(probability, r)
        watch.update(mean.value)
    return mean.value
