"""The order of a tree's moves in which alpha-beta reads the fewest leaves.

It is not always best move first: where any of several moves would cut, the cheapest should come first.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from plystep.algorithms.bounded import BoundedMean
from plystep.algorithms.convention import Convention
from plystep.trees.game import TreeGame
from plystep.values import INF, NEG_INF, Interval, WeightedMean

# A child, with the window that it is searched in.
Visit = tuple[int, float, float]


class Plan(NamedTuple):
    leaves: int
    visits: list[Visit]  # in order


class Fewest:
    def __init__(self, tree: TreeGame, convention: Convention, bounds: Interval | None) -> None:
        self.tree, self.reaches, self.bounds = tree, convention.reaches, bounds
        self.values = true_values(tree, bounds)
        self.plan = cache(self._plan)

    def orders(self, window: Interval) -> dict[int, Sequence[int]]:
        """The moves of each player's node that the search will visit."""
        orders: dict[int, Sequence[int]] = {}
        visits = [(0, *window)]
        for visit in visits:  # the list grows as children are found
            node, below = visit[0], self.plan(*visit).visits
            visits += below
            if below and self.tree.turn(node) != "chance":
                first = self.tree.children[node].index(below[0][0])
                orders[node] = sorted(self.tree.moves(node), key=lambda move: move != first)
        return orders

    def _plan(self, node: int, alpha: float, beta: float) -> Plan:
        if self.tree.is_read(node):
            return Plan(1, [])
        if self.tree.turn(node) == "chance":
            return self._in_turn(self._outcomes(node, alpha, beta))
        children, values, v = self.tree.children[node], self.values, self.values[node]
        is_max = self.tree.turn(node) == "max"

        def narrowed(value: float) -> Interval:
            return (max(alpha, value), beta) if is_max else (alpha, min(beta, value))

        if cutters := [child for child in children if self.reaches(*narrowed(values[child]))]:
            return min(self._in_turn([(child, alpha, beta)]) for child in cutters)
        # Every child is searched. One of the best goes first, and narrows the window for the others.
        first = min(
            (child for child in children if values[child] == v),
            key=lambda child: self.plan(child, alpha, beta).leaves - self.plan(child, *narrowed(v)).leaves,
        )
        return self._in_turn([(first, alpha, beta), *((c, *narrowed(v)) for c in children if c != first)])

    def _in_turn(self, visits: list[Visit]) -> Plan:
        leaves = 0
        for visit in visits:
            leaves += self.plan(*visit).leaves
        return Plan(leaves, visits)

    def _outcomes(self, node: int, alpha: float, beta: float) -> list[Visit]:
        """Chance's outcomes keep their order."""
        if self.bounds is None:
            return [(child, NEG_INF, INF) for child in self.tree.children[node]]
        mean, visits = BoundedMean(node, self.bounds), []
        for child, p in zip(self.tree.children[node], self.tree.probabilities(node), strict=True):
            visits.append((child, *mean.window(p, alpha, beta)))
            mean.add(p, self.values[child])
            if self.reaches(alpha, mean.most) or self.reaches(mean.least, beta):
                break
        return visits


def true_values(tree: TreeGame, bounds: Interval | None) -> dict[int, float]:
    values: dict[int, float] = {}
    for node in reversed(tree.nodes):
        if tree.is_read(node):
            values[node] = tree.utility(node)
        elif tree.plies[node] < tree.depth:
            mean = BoundedMean(node, bounds) if bounds and node in tree.odds else WeightedMean(node)
            values[node] = tree.combined(node, [values[child] for child in tree.children[node]], mean)
    return values
