"""Minimax, with chance nodes (expectiminimax) and a depth limit."""

from collections.abc import Callable, Sequence
from typing import Generic

from plystep.algorithms.search import Search
from plystep.algorithms.table import Table
from plystep.algorithms.watcher import Outcome, Variation, Watcher
from plystep.games.protocol import Game, Move, State
from plystep.values import INF, NEG_INF, WeightedMean


def minimax(search: Search[State, Move]) -> Outcome:
    """The value of the start for MAX, and the line of best play. Ties go to the move tried first."""
    return Minimax(search).value(search.start, search.depth)


class Minimax(Generic[State, Move]):
    def __init__(self, search: Search[State, Move]) -> None:
        self.game, self.watch, self.order, self.table = search.game, search.watch, search.order, search.table

    def value(self, state: State, depth: int) -> Outcome:
        game, watch = self.game, self.watch
        if game.is_over(state):
            return watch.leaf(state, game.utility(state)), None
        if depth == 0:
            return watch.leaf(state, game.evaluate(state)), None
        watch.visit()
        if self.table and (known := self.recall(self.table, state, depth)):
            v, best = known
        else:
            moves = self.order(state, depth) if self.order else game.moves(state)
            watch.expand(state, moves)
            turn = game.turn(state)
            if turn == "max":
                v, best = self.max_value(state, moves, depth)
            elif turn == "min":
                v, best = self.min_value(state, moves, depth)
            else:
                v, best = self.chance_value(state, depth)
            if self.table:
                watch.store(self.table.store(state, depth, v, (v, v), best))
        watch.backup(v)
        return v, best

    def max_value(self, state: State, moves: Sequence[Move], depth: int) -> Outcome:
        v: float = NEG_INF
        best: Variation = None
        for move in moves:
            r, line = self.value(self.game.play(state, move), depth - 1)
            if best is None or r > v:
                v, best = r, (move, line)
            self.watch.update(v)
        return v, best

    def min_value(self, state: State, moves: Sequence[Move], depth: int) -> Outcome:
        v: float = INF
        best: Variation = None
        for move in moves:
            r, line = self.value(self.game.play(state, move), depth - 1)
            if best is None or r < v:
                v, best = r, (move, line)
            self.watch.update(v)
        return v, best

    def chance_value(self, state: State, depth: int) -> Outcome:
        return expectation(self.game, self.watch, state, lambda child: self.value(child, depth - 1)), None

    def recall(self, table: Table, state: State, depth: int) -> Outcome | None:
        entry = table.probe(state, depth)
        self.watch.probe(entry, is_enough=entry is not None)
        return (entry.value, entry.line) if entry else None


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
