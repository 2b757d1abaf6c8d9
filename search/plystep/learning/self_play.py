"""Learns a game's feature weights by playing it against itself, as Samuel's checkers player did."""

from collections.abc import Iterator, Sequence
from math import fsum
from random import Random
from typing import Any, NamedTuple

from plystep.algorithms.alphabeta import alphabeta
from plystep.algorithms.search import Search
from plystep.algorithms.watcher import Watcher
from plystep.games.builtin import GAMES

OPENING_PLIES = {"tictactoe": 2, "connect4": 4}
WIN_IN_ADVANTAGES = 3  # what a win is worth as a target


class Lesson(NamedTuple):
    state: Any
    old: float
    target: float
    is_final: bool


class SelfPlay:
    def __init__(self, name: str, depth: int) -> None:
        self.game = GAMES[name]()
        self.game.win = 10**12  # above any estimate, whatever the weights become
        self.opening_plies = OPENING_PLIES[name]
        self.depth = depth
        self.weights = [0.0] * len(self.game.features)
        self.watch = Watcher()

    def choose(self, state: Any, weights: Sequence[float], rng: Random) -> Any:
        """By depth-limited search. Shuffling breaks ties at random, as zero weights always must."""

        def shuffled(at: Any, depth: int) -> list[Any]:
            return sorted(self.game.moves(at), key=lambda _: rng.random())

        self.game.evaluation.weights = list(weights)
        _, line = alphabeta(Search(self.game, state, self.watch, self.depth, shuffled))
        assert line is not None
        return line[0]

    def opening(self, rng: Random, held_out: bool) -> Any:
        """Random first moves. Those whose indices add up to an odd number are kept for testing."""
        while True:
            state, total = self.game.start, 0
            for _ in range(self.opening_plies):
                moves = self.game.moves(state)
                move = moves[int(rng.random() * len(moves))]
                state, total = self.game.play(state, move), total + move
            if total % 2 == held_out:
                return state

    def estimate(self, state: Any) -> float:
        return fsum(w * f for w, f in zip(self.weights, self.game.measure(state), strict=True))

    def train(self, alpha: float, epsilon: float, rng: Random) -> Iterator[Lesson]:
        """One game. An estimate moves towards that of the position after a move and its reply."""
        game, line = self.game, [self.opening(rng, held_out=False)]
        while not game.is_over(line[-1]):
            moves = game.moves(line[-1])
            explores = rng.random() < epsilon
            move = (
                moves[int(rng.random() * len(moves))]
                if explores
                else self.choose(line[-1], self.weights, rng)
            )
            line.append(game.play(line[-1], move))
            is_final = game.is_over(line[-1])
            for state in line[-3:-1] if is_final else line[-3:-2]:
                won = game.winner(line[-1]) * WIN_IN_ADVANTAGES * game.advantage
                old, target = self.estimate(state), won if is_final else self.estimate(line[-1])
                features = game.measure(state)
                step = alpha * (target - old) / (1 + fsum(f * f for f in features))
                self.weights = [w + step * f for w, f in zip(self.weights, features, strict=True)]
                yield Lesson(state, old, target, is_final)

    def score(self, openings: int, seed: int) -> float:
        """The share of points against zero weights at the same depth, on both sides of unseen openings."""
        rng, points, untrained = Random(seed), 0.0, [0.0] * len(self.weights)
        for _ in range(openings):
            start = self.opening(rng, held_out=True)
            for side, sign in (("max", 1), ("min", -1)):
                state = start
                while not self.game.is_over(state):
                    weights = self.weights if self.game.turn(state) == side else untrained
                    state = self.game.play(state, self.choose(state, weights, rng))
                points += (1 + sign * self.game.winner(state)) / 2
        return points / (2 * openings)
