"""Minimax, with chance nodes (expectiminimax) and a depth limit."""

from typing import Generic

from plystep.algorithms.aids import Rule, remembering
from plystep.algorithms.search import Search
from plystep.algorithms.variation import Outcome, Variation
from plystep.games.protocol import Move, State
from plystep.values import INF, NEG_INF, WeightedMean


def minimax(search: Search[State, Move]) -> Outcome:
    """The value of the start for MAX, and the line of best play. Ties go to the move tried first."""
    return Minimax(search).value(None, search.start, search.depth)


class Minimax(Generic[State, Move]):
    def value(self, move: Move | None, state: State, depth: int) -> Outcome:
        game, watch = self.game, self.watch
        if game.is_over(state):
            return watch.leaf(move, state, game.utility(state)), None
        if depth == 0:
            return watch.estimate(move, state, game.evaluate(state)), None
        watch.enter(move, state)
        v, best = self.rules[game.turn(state)](self, state, depth)  # one of the three below
        watch.leave(move, v)
        return v, best

    def max_value(self, state: State, depth: int) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in self.search.moves(state, depth):
            r, line = self.value(move, self.game.play(state, move), depth - 1)
            if best is None or r > v:
                v, best = r, (move, line)
            self.watch.update(move, r, v)
        return v, best

    def min_value(self, state: State, depth: int) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in self.search.moves(state, depth):
            r, line = self.value(move, self.game.play(state, move), depth - 1)
            if best is None or r < v:
                v, best = r, (move, line)
            self.watch.update(move, r, v)
        return v, best

    def chance_value(self, state: State, depth: int) -> Outcome:
        mean = WeightedMean(state)
        for move, p in zip(self.search.moves(state, depth), self.game.probabilities(state), strict=True):
            r, _ = self.value(move, self.game.play(state, move), depth - 1)
            mean.add(p, r)
            self.watch.update(move, r, mean.value)
        return mean.value, None

    def __init__(self, search: Search[State, Move]) -> None:
        self.search, self.game, self.watch = search, search.game, search.watch
        rules: dict[str, Rule] = {
            "max": Minimax.max_value,
            "min": Minimax.min_value,
            "chance": Minimax.chance_value,
        }
        if search.table:
            rules = {turn: remembering(rule, search.table, search.watch) for turn, rule in rules.items()}
        self.rules = {turn: search.shortcut(rule) for turn, rule in rules.items()}
