"""Maxⁿ: minimax for any number of players, each of whom has a utility of their own."""

from typing import Any

from plystep.algorithms.search import Search
from plystep.algorithms.variation import Variation
from plystep.trees.tuples import TupleGame, Utilities
from plystep.values import INF, WeightedMean, as_fraction, exactly


def maxn(search: Search[int, int], game: TupleGame, utility_sum: float | None) -> tuple[Utilities, Variation]:
    """Given the most that a leaf's utilities add up to, it makes Korf's shallow cuts."""
    most = INF if utility_sum is None else utility_sum
    return Maxn(search, game, most).value(None, search.start, most)


class Maxn:
    def value(self, move: int | None, state: int, enough: float) -> tuple[Utilities, Variation]:
        """If the mover can get `enough`, too little is left for the player above to choose this node."""
        if self.game.is_over(state):
            return self.watch.leaf(move, state, self.game.utilities(state)), None
        self.watch.enter(move, state)
        best, line = (
            self.chance_value(state) if self.game.turn(state) == "chance" else self.choose(state, enough)
        )
        self.watch.leave(move, best)
        return best, line

    def choose(self, state: int, enough: float) -> tuple[Utilities, Variation]:
        me = self.game.players[state]
        best: Utilities = ()
        best_line: Variation = None
        for move in self.search.moves(state, self.search.depth):
            r, line = self.value(move, self.game.play(state, move), self.left_by(best[me] if best else 0))
            if not best or r[me] > best[me]:
                best, best_line = r, (move, line)
            is_cut = best[me] >= enough and enough < INF
            self.watch.update(move, r, best, None, enough, is_cut)
            if is_cut:
                break
        return best, best_line

    def chance_value(self, state: int) -> tuple[Utilities, Variation]:
        means = [WeightedMean(state) for _ in range(self.game.player_count)]
        for move, p in zip(
            self.search.moves(state, self.search.depth), self.game.probabilities(state), strict=True
        ):
            r, _ = self.value(move, self.game.play(state, move), self.most)
            for mean, utility in zip(means, r, strict=True):
                mean.add(p, utility)
            self.watch.update(move, r, tuple(mean.value for mean in means))
        return tuple(mean.value for mean in means), None

    def left_by(self, utility: float) -> float:
        """The most that the others can have in a leaf where one player has this."""
        return INF if self.most == INF else exactly(as_fraction(self.most) - as_fraction(utility))

    def __init__(self, search: Search[int, int], game: TupleGame, most: float) -> None:
        self.search, self.game, self.most = search, game, most
        self.watch: Any = search.watch  # it is told tuples in place of numbers
