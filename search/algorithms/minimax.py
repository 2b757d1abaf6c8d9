"""Minimax, with chance nodes (expectiminimax) and a depth limit."""

from collections.abc import Callable

from search.algorithms.watcher import NO_DEPTH_LIMIT, Outcome, Variation, Watcher
from search.game import Game, Move, State
from search.values import INF, NEG_INF, WeightedMean


def minimax(game: Game[State, Move], watch: Watcher, depth: int = NO_DEPTH_LIMIT) -> Outcome:
    """The value of the start for MAX, and the line of best play. Ties go to the first move."""

    def value(state: State, depth: int) -> Outcome:
        watch.visit(state)
        if game.is_over(state):
            score = game.utility(state)
        elif depth == 0:
            score = game.evaluate(state)
        else:
            outcome = value_for[game.turn(state)](state, depth)
            watch.backup(outcome[0])
            return outcome
        watch.evaluate(score)
        return score, None

    def max_value(state: State, depth: int) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in game.moves(state):
            r, line = value(game.play(state, move), depth - 1)
            if r > v or best is None:
                v, best = r, (move, line)
            watch.update(v)
        return v, best

    def min_value(state: State, depth: int) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in game.moves(state):
            r, line = value(game.play(state, move), depth - 1)
            if r < v or best is None:
                v, best = r, (move, line)
            watch.update(v)
        return v, best

    def chance_value(state: State, depth: int) -> Outcome:
        return expectation(game, watch, state, lambda child: value(child, depth - 1)), None

    value_for = {"max": max_value, "min": min_value, "chance": chance_value}
    return value(game.start, depth)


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
