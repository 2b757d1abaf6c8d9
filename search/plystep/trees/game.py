"""A pasted tree as a game. A state is a node's id, and a move is the index of a child."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count, product
from string import ascii_uppercase

from plystep.errors import InputError, excerpt
from plystep.games.protocol import OPPONENT, Game, Player, Turn
from plystep.games.rewards import RewardScale
from plystep.limits import DEFAULT_LIMITS, NO_DEPTH_LIMIT, Limits, too_deep, too_many_nodes
from plystep.trace.nodes import Node
from plystep.trees.model import Tree
from plystep.values import UndefinedMeanError, WeightedMean, as_fraction, show, sum_fractions

PROBABILITY_TOLERANCE = 1e-6


def letters() -> Iterator[str]:
    """A, B, … Z, AA, AB, …"""
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


class TreeGame(Game[int, int]):
    """The nodes are numbered level by level, as a trace lists them."""

    start = 0

    def __init__(
        self, tree: Tree, root: Player = "max", depth: int = NO_DEPTH_LIMIT, limits: Limits = DEFAULT_LIMITS
    ) -> None:
        self.nodes: list[Node] = []
        self.written = [tree]
        self.children: list[range] = []
        self.plies = [0]
        self.odds: dict[int, list[Fraction]] = {}
        self.ranked: dict[int, list[int]] = {}
        self._unroll(root, limits)
        self._name_inner_nodes()
        for node in self.nodes:
            self._check(node)
        self.set_depth(depth)

    def set_depth(self, depth: int) -> None:
        self.depth = depth
        self.leaves_under = self._count_leaves()
        self._refuse_undefined_means()

    def plies_left(self) -> int:
        return self.plies[-1]

    def is_over(self, state: int) -> bool:
        return self.nodes[state].terminal

    def turn(self, state: int) -> Turn:
        return self.nodes[state].type

    def moves(self, state: int) -> range:
        return range(len(self.children[state]))

    def play(self, state: int, move: int) -> int:
        return self.children[state][move]

    def key(self, state: int) -> int:
        return self._positions[state]

    def promising_first(self, state: int) -> list[int]:
        """By the children's own values. Those that have none come last, as they were written."""
        if state not in self.ranked:  # playouts ask again and again, and a node may be very wide
            sign = -1 if self.turn(state) == "max" else 1
            values = [self.nodes[child].value for child in self.children[state]]
            self.ranked[state] = sorted(
                self.moves(state), key=lambda move: (values[move] is None, sign * (values[move] or 0))
            )
        return self.ranked[state]

    def probabilities(self, state: int) -> list[Fraction]:
        return self.odds[state]

    def utility(self, state: int) -> float:
        value = self.nodes[state].value
        if value is None:
            problem = f"is at the depth limit ({self.plies[state]}) and has no value to use as its estimate."
            raise self._error(state, problem)
        return value

    evaluate = utility

    def label(self, state: int, move: int) -> str:
        child = self.nodes[self.play(state, move)]
        return child.move or child.name or f"leaf {show(child.value or 0)}"

    def alternates(self) -> bool:
        inner = [node for node in self.nodes if not node.terminal]
        return all(node.type != "chance" for node in inner) and all(
            node.type != self.nodes[node.parent].type for node in inner if node.parent is not None
        )

    def reward_scale(self) -> RewardScale:
        values = [self.utility(node.id) for node in self.nodes if self._is_read(node)]
        finite = [value for value in values if math.isfinite(value)]
        return RewardScale(min(finite, default=0), max(finite, default=0), len(finite) < len(values))

    @cached_property
    def _positions(self) -> list[int]:
        """For each node, the first copy of it. Copies have one key, and agree in all that is below them."""
        shapes: dict[object, int] = {}
        shape = [0] * len(self.nodes)
        for node in reversed(self.nodes):
            below = tuple((shape[child], self.nodes[child].probability) for child in self.children[node.id])
            shape[node.id] = shapes.setdefault((node.type if below else None, node.value, below), len(shapes))
        first: dict[object, int] = {}
        return [
            first.setdefault((node.key, shape[node.id]), node.id) if node.key else node.id
            for node in self.nodes
        ]

    def _unroll(self, root: Player, limits: Limits) -> None:
        parents: list[int | None] = [None]
        due = [root]  # who moves at each node, unless it says otherwise
        for node, tree in enumerate(self.written):  # the list grows as children are found
            turn = tree.type or due[node]
            if tree.type is None and any(child.probability is not None for child in tree.children):
                turn = "chance"
            first, width = len(self.written), len(tree.children)
            self.children.append(range(first, first + width))
            self.nodes.append(
                Node(node, parents[node], turn, tree.name, tree.move, tree.value, not width, key=tree.key)
            )
            if not width:
                continue
            if first + width > limits.tree_nodes:
                raise too_many_nodes(limits, tree.at)
            if self.plies[node] == limits.tree_levels:
                raise too_deep(limits, tree.at)
            self.written += tree.children
            parents += [node] * width
            self.plies += [self.plies[node] + 1] * width
            due += [due[node] if turn == "chance" else OPPONENT[turn]] * width

    def _name_inner_nodes(self) -> None:
        taken = {node.name for node in self.nodes}
        free = (name for name in letters() if name not in taken)
        for node in self.nodes:
            if node.name is None and not node.terminal:
                node.name = next(free)

    def _check(self, node: Node) -> None:
        if node.terminal:
            if node.value is None:
                raise self._error(node.id, "has neither a value nor children.")
            return
        given = [self.written[child].probability for child in self.children[node.id]]
        known = [as_fraction(p) for p in given if p is not None]
        if node.type != "chance":
            if known:
                raise self._error(
                    node.id, f"is a {node.type.upper()} node, so its moves take no probability."
                )
            return
        if 0 < len(known) < len(given):
            raise self._error(
                node.id, "gives a probability to only some outcomes. Give one to all, or to none."
            )
        total = sum_fractions(known)
        if known and abs(float(total) - 1) > PROBABILITY_TOLERANCE:
            problem = (
                f"has probabilities that add up to {show(float(total))}, not 1. Fractions such as 1/3 work."
            )
            raise self._error(node.id, problem)
        self.odds[node.id] = [p / total for p in known] or [Fraction(1, len(given))] * len(given)
        for child, probability in zip(self.children[node.id], self.odds[node.id], strict=True):
            self.nodes[child].probability = float(probability)

    def _is_read(self, node: Node) -> bool:
        """Whether a search without pruning scores this node."""
        return self.plies[node.id] == self.depth or (node.terminal and self.plies[node.id] < self.depth)

    def _count_leaves(self) -> list[int]:
        leaves = [int(self._is_read(node)) for node in self.nodes]
        for node in reversed(self.nodes):
            if node.parent is not None:
                leaves[node.parent] += leaves[node.id]
        return leaves

    def _refuse_undefined_means(self) -> None:
        """Checked before any search, since pruning or sampling might never meet the node."""
        if not self.odds or not {math.inf, -math.inf} <= {node.value for node in self.nodes}:
            return
        values: dict[int, float] = {}
        for node in reversed(self.nodes):
            if self._is_read(node):
                values[node.id] = self.utility(node.id)
            elif self.plies[node.id] < self.depth:
                values[node.id] = self._combine(node, [values[child] for child in self.children[node.id]])

    def _combine(self, node: Node, values: list[float]) -> float:
        if node.type != "chance":
            return max(values) if node.type == "max" else min(values)
        mean = WeightedMean()
        try:
            for probability, value in zip(self.odds[node.id], values, strict=True):
                mean.add(probability, value)
        except UndefinedMeanError:
            raise self._error(
                node.id, "is a chance node that mixes +∞ and −∞, so it has no average."
            ) from None
        return mean.value

    def _error(self, node: int, problem: str) -> InputError:
        name, parent = self.nodes[node].name, self.nodes[node].parent
        if name is not None:
            subject = f"Node {excerpt(name)}"
        elif parent is None:
            subject = "The root"
        else:
            subject = (
                f"Child {self.children[parent].index(node) + 1} of node {excerpt(self.nodes[parent].name)}"
            )
        return InputError(f"{subject} {problem}", "tree", at=self.written[node].at)
