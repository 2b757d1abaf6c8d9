"""Learns a game's feature weights by playing it against itself, as Samuel's checkers player did."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from math import fsum
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from plystep.algorithms.alphabeta import alphabeta
from plystep.algorithms.ordering import only_for_players
from plystep.algorithms.search import Search
from plystep.algorithms.watcher import Watcher
from plystep.games.builtin import GAMES


class Course(NamedTuple):
    """How a game is learned. One whose games are long plays fewer, so that they fit in the limit."""

    opening_plies: int
    games: int = 200  # unless the request says
    test_openings: int = 50


COURSES = {
    "tictactoe": Course(2),
    "connect4": Course(4),
    "checkers": Course(4, games=100, test_openings=15),
    "backgammon": Course(4, games=50, test_openings=10),
}
MOST_TURNS = 150  # after this many, a game with no dice is called a draw: kings could go on for ever
WIN_IN_ADVANTAGES = 3  # what a win is worth as a target


class Lesson(NamedTuple):
    state: Any
    old: float
    target: float
    is_final: bool


class SelfPlay:
    def __init__(self, name: str, depth: int, budget: int) -> None:
        self.game = GAMES[name]()
        self.game.win = 10**12  # above any estimate, whatever the weights become
        self.opening_plies = COURSES[name].opening_plies
        # A search that ends on a roll chooses as one that stops before it.
        self.depth = depth - (self.game.has_dice and depth % 2 == 0)
        self.weights = [0.0] * len(self.game.features)
        self.games = 0  # that it has begun to learn from
        self.watch = Watcher(budget)

    def choose(self, state: Any, weights: Sequence[float], rng: Random) -> Any:
        """By depth-limited search. Shuffling breaks ties at random, as zero weights always must."""

        def shuffled(at: Any, depth: int) -> list[Any]:
            return sorted(self.game.moves(at), key=lambda _: rng.random())

        self.game.evaluation.use(weights)
        _, line = alphabeta(
            Search(self.game, state, self.watch, self.depth, only_for_players(self.game, shuffled))
        )
        assert line is not None
        return line[0]

    def opening(self, rng: Random, held_out: bool) -> Any:
        """Random first moves. Half of the positions that they reach are kept for testing."""
        while True:
            state, played = self.game.start, []
            for _ in range(self.opening_plies):
                played.append(self.random_move(state, rng))
                state = self.game.play(state, played[-1])
            # Either number is the same in whatever order the moves came.
            cells = "/".join(self.game.board(state).cells)
            if (sum(played) if isinstance(played[0], int) else crc32(cells.encode())) % 2 == held_out:
                return state

    def random_move(self, state: Any, rng: Random) -> Any:
        game, luck = self.game, rng.random()
        moves = game.moves(state)
        return moves[game.draw(state, luck) if game.turn(state) == "chance" else int(luck * len(moves))]

    def turns(self, state: Any, move: Callable[[Any], Any], rng: Random) -> Iterator[Any]:
        """One game: the position after each player's move, which follows any roll."""
        for turn in count(1):
            if self.game.turn(state) == "chance":
                state = self.game.play(state, self.random_move(state, rng))
            yield (state := self.game.play(state, move(state)))
            if self.game.is_over(state) or (turn == MOST_TURNS and not self.game.has_dice):
                return

    def outcome(self, state: Any) -> float:
        """What a finished game is worth as a target."""
        game = self.game
        return game.utility(state) if game.bounds else game.winner(state) * WIN_IN_ADVANTAGES * game.advantage

    def estimate(self, state: Any) -> float:
        return fsum(w * f for w, f in zip(self.weights, self.game.measure(state), strict=True))

    def train(self, alpha: float, epsilon: float, rng: Random) -> Iterator[Lesson]:
        """One game. An estimate moves towards that of the position after a move and its reply."""
        self.games += 1
        game, line = self.game, [self.opening(rng, held_out=False)]

        def move(state: Any) -> Any:
            explores = rng.random() < epsilon
            return self.random_move(state, rng) if explores else self.choose(state, self.weights, rng)

        for reached in self.turns(line[0], move, rng):
            line.append(reached)
            is_final = game.is_over(reached)
            for state in line[-3:-1] if is_final else line[-3:-2]:
                old, target = (
                    self.estimate(state),
                    self.outcome(reached) if is_final else self.estimate(reached),
                )
                features = game.measure(state)
                step = alpha * (target - old) / (1 + fsum(f * f for f in features))
                self.weights = [w + step * f for w, f in zip(self.weights, features, strict=True)]
                yield Lesson(state, old, target, is_final)

    def score(self, openings: int, seed: int) -> float:
        """The share of points against zero weights at the same depth, on both sides of unseen openings."""
        game, rng, points, untrained = self.game, Random(seed), 0.0, [0.0] * len(self.weights)

        def move(learner: str, state: Any) -> Any:
            return self.choose(state, self.weights if game.turn(state) == learner else untrained, rng)

        for _ in range(openings):
            start = self.opening(rng, held_out=True)
            for side, sign in (("max", 1), ("min", -1)):
                *_, end = self.turns(start, partial(move, side), rng)
                points += (1 + sign * game.winner(end) * game.is_over(end)) / 2
        return points / (2 * openings)
