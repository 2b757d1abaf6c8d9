"""A pasted tree as a game. A state is a node's id, and a move is the index of a child."""

import math
from bisect import bisect
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase

from plystep.errors import InputError, excerpt
from plystep.games.protocol import OPPONENT, Game, Player, Turn, running_totals
from plystep.games.rewards import RewardScale
from plystep.limits import DEFAULT_LIMITS, NO_DEPTH_LIMIT, Limits, too_deep, too_many_nodes
from plystep.trees.model import Tree, why_empty
from plystep.values import (
    PROBABILITY_TOLERANCE,
    Interval,
    UndefinedMeanError,
    WeightedMean,
    as_fraction,
    brief,
    in_full,
    sum_fractions,
)


def letters() -> Iterator[str]:
    """A, B, … Z, AA, AB, …"""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


class TreeGame(Game[int, int]):
    """The nodes are numbered level by level, and each list here has an item for each node."""

    start = 0

    def __init__(
        self,
        tree: Tree,
        root: Player = "max",
        depth: int = NO_DEPTH_LIMIT,
        limits: Limits = DEFAULT_LIMITS,
        letters_leaves: bool = False,
    ) -> None:
        self.written = [tree]
        self.parents: list[int | None] = [None]
        self.children: list[range] = []
        self.turns: list[Turn] = []
        self.plies = [0]
        self._unroll(root, limits)
        self.nodes = range(len(self.written))
        self.values = [node.value for node in self.written]
        self.names = self._name_nodes(letters_leaves)
        self.odds: dict[int, list[Fraction]] = {}  # by chance node
        for node in self.nodes:
            self._check(node)
        self.alternates = self._alternates()
        # Playouts come back to a node again and again, and it may be very wide.
        self.ranked: dict[int, list[int]] = {}
        self.thresholds: dict[int, list[float]] = {}
        self.set_depth(depth)

    def set_depth(self, depth: int) -> None:
        self.depth = depth
        self.leaves_under = self._count_leaves()
        self._refuse_undefined_means()

    def path_to(self, node: int) -> list[int]:
        parent = self.parents[node]
        return [] if parent is None else [*self.path_to(parent), self.children[parent].index(node)]

    def plies_left(self) -> int:
        return self.plies[-1]

    def is_over(self, state: int) -> bool:
        return not self.children[state]

    def turn(self, state: int) -> Turn:
        return self.turns[state]

    def moves(self, state: int) -> range:
        return range(len(self.children[state]))

    def play(self, state: int, move: int) -> int:
        return self.children[state][move]

    def key(self, state: int) -> int:
        return self._positions[state]

    def promising_first(self, state: int) -> list[int]:
        """By the children's own values. Those that have none come last, as they were written."""
        if state not in self.ranked:
            sign = -1 if self.turn(state) == "max" else 1
            values = [self.values[child] for child in self.children[state]]
            self.ranked[state] = sorted(
                self.moves(state), key=lambda move: (values[move] is None, sign * (values[move] or 0))
            )
        return self.ranked[state]

    def probabilities(self, state: int) -> list[Fraction]:
        return self.odds[state]

    def draw(self, state: int, luck: float) -> int:
        if state not in self.thresholds:
            self.thresholds[state] = running_totals(self.odds[state])
        return bisect(self.thresholds[state], luck)

    def utility(self, state: int) -> float:
        value = self.values[state]
        if value is None:
            problem = f"is at the depth limit ({self.plies[state]}) and has no value to use as its estimate."
            raise self.error(state, problem)
        return value

    evaluate = utility

    def label(self, state: int, move: int) -> str:
        child = self.play(state, move)
        return self.written[child].move or self.names[child] or f"leaf {in_full(self.values[child] or 0)}"

    def reward_scale(self) -> RewardScale:
        return RewardScale.covering(self.scored_values())

    def scored_values(self) -> Collection[float]:
        return [self.utility(node) for node in self.nodes if self.is_read(node)]

    def require_within(self, bounds: Interval) -> None:
        for node in self.nodes:
            if self.is_read(node) and not bounds[0] <= self.utility(node) <= bounds[1]:
                problem = (
                    f"is {in_full(self.utility(node))}, "
                    f"outside the bounds {' to '.join(map(in_full, bounds))}."
                )
                raise InputError(self.error(node, problem).message, "bounds")

    @cached_property
    def _positions(self) -> list[int]:
        """For each node, the first copy of it. Copies have one key, and agree in all that is below them."""
        shapes: dict[object, int] = {}
        shape = [0] * len(self.nodes)
        for node in reversed(self.nodes):
            below = tuple(shape[child] for child in self.children[node])
            odds = tuple(map(float, self.odds.get(node, ())))
            shape[node] = shapes.setdefault(
                (self.turns[node] if below else None, self.values[node], below, odds), len(shapes)
            )
        first: dict[object, int] = {}
        return [
            first.setdefault((tree.key, shape[node]), node) if tree.key else node
            for node, tree in enumerate(self.written)
        ]

    def _unroll(self, root: Player, limits: Limits) -> None:
        due = [root]  # who moves at each node, unless it says otherwise
        for node, tree in enumerate(self.written):  # the list grows as children are found
            turn = tree.type or due[node]
            first, width = len(self.written), len(tree.children)
            if width and tree.type is None and any(child.probability is not None for child in tree.children):
                turn = "chance"
            self.children.append(range(first, first + width))
            self.turns.append(turn)
            if not width:
                continue
            if first + width > limits.tree_nodes:
                raise too_many_nodes(limits, tree.at)
            if self.plies[node] == limits.tree_levels:
                raise too_deep(limits, tree.at)
            self.written += tree.children
            self.parents += [node] * width
            self.plies += [self.plies[node] + 1] * width
            due += [due[node] if turn == "chance" else OPPONENT[turn]] * width

    def _name_nodes(self, letters_leaves: bool) -> list[str | None]:
        """Leaves take the letters after the inner nodes', so that no two differ only in case."""
        given = [node.name or node.unknown for node in self.written]
        taken = {*given, *(node.unknown.upper() for node in self.written if node.unknown)}
        free = (name for name in letters() if name not in taken)
        names = [
            name or (next(free) if node.children or node.visits is not None else None)
            for name, node in zip(given, self.written, strict=True)
        ]
        return [name or next(free) for name in names] if letters_leaves else names

    def may_be_empty(self, node: int) -> bool:
        return False

    def _alternates(self) -> bool:
        turns = {node: self.turns[node] for node in self.nodes if self.children[node]}
        return not self.odds and all(
            turn != turns[self.parents[node] or 0] for node, turn in turns.items() if node
        )

    def _check(self, node: int) -> None:
        if not self.children[node]:
            if self.values[node] is None and not self.may_be_empty(node):
                if self.written[node].visits is not None:
                    raise self.error(node, "has counts and no value, so only MCTS can search this tree.")
                raise self.error(node, why_empty(self.names[node], self.written))
            return
        given = [child.probability for child in self.written[node].children]
        known = [as_fraction(p) for p in given if p is not None]
        if self.turns[node] != "chance":
            if known:
                raise self.error(
                    node, f"is a {self.turns[node].upper()} node, so its moves take no probability."
                )
            return
        if 0 < len(known) < len(given):
            raise self.error(node, "gives a probability to only some outcomes. Give one to all, or to none.")
        total = sum_fractions(known)
        if known and abs(float(total) - 1) > PROBABILITY_TOLERANCE:
            shown = brief(float(total), 9)
            problem = f"has probabilities that add up to {shown}, not 1. Fractions such as 1/3 work."
            raise self.error(node, problem)
        self.odds[node] = [p / total for p in known] or self.even_odds(len(given))

    @staticmethod
    def even_odds(count: int) -> list[Fraction]:
        return [Fraction(1, count)] * count

    def is_read(self, node: int) -> bool:
        """Whether a search without pruning scores this node."""
        return self.plies[node] == self.depth or (not self.children[node] and self.plies[node] < self.depth)

    def _count_leaves(self) -> list[int]:
        leaves = [int(self.is_read(node)) for node in self.nodes]
        for node in reversed(self.nodes):
            if (parent := self.parents[node]) is not None:
                leaves[parent] += leaves[node]
        return leaves

    def _refuse_undefined_means(self) -> None:
        """Checked before any search, since pruning or sampling might never meet the node."""
        if not self.odds or not {math.inf, -math.inf} <= set(self.values):
            return
        values: dict[int, float] = {}
        for node in reversed(self.nodes):
            if self.is_read(node):
                values[node] = self.utility(node)
            elif self.plies[node] < self.depth:
                values[node] = self.combined(
                    node, [values[child] for child in self.children[node]], WeightedMean()
                )

    def combined(self, node: int, values: list[float], mean: WeightedMean) -> float:
        """The node's value, given its children's."""
        if self.turns[node] != "chance":
            return max(values) if self.turns[node] == "max" else min(values)
        try:
            for probability, value in zip(self.odds[node], values, strict=True):
                mean.add(probability, value)
        except UndefinedMeanError:
            raise self.error(node, "is a chance node that mixes +∞ and −∞, so it has no average.") from None
        return mean.value

    def error(self, node: int, problem: str) -> InputError:
        name, parent = self.names[node], self.parents[node]
        if name is not None:
            subject = f"Node {excerpt(name)}"
        elif parent is None:
            subject = "The root"
        else:
            subject = f"Child {self.children[parent].index(node) + 1} of node {excerpt(self.names[parent])}"
        return InputError(f"{subject} {problem}", "tree", at=self.written[node].at)
