"""A tree that is the state of an MCTS search: its nodes have statistics, and its ends need no values."""

from collections.abc import Collection
from math import fsum

from plystep.errors import InputError
from plystep.games.protocol import OPPONENT, Player
from plystep.games.rewards import RewardScale
from plystep.limits import Limits
from plystep.trees.game import TreeGame, letters
from plystep.trees.model import Tree
from plystep.values import in_full


class CountedGame(TreeGame):
    """An end with no value is open: the game goes on there, in a way that the tree does not say."""

    def __init__(self, tree: Tree, root: Player, limits: Limits, is_for_max: bool, is_raw: bool) -> None:
        super().__init__(tree, root, limits=limits)
        self.is_for_max = is_for_max
        self.free_names = (name for name in letters() if name not in self.names)
        self.counts: dict[int, tuple[float, int]] = {0: _counts(tree)}  # total and visits
        for node in self.nodes:
            if any(self.written[child].visits is not None for child in self.children[node]):
                self.counts |= {child: _counts(self.written[child]) for child in self.children[node]}
                self._check_counts(node)
        for node, (total, visits) in self.counts.items():
            if (total and not visits) or not (is_raw or 0 <= total <= visits):
                problem = (
                    f"has a total of {in_full(total)} from {visits} visits, and a reward is from 0 to 1."
                )
                raise self.error(node, f"{problem}{' For others, set rewards to raw.' * bool(visits)}")
        self.root_owner = self._root_owner(full=0 if is_raw else 1)

    def _check_counts(self, node: int) -> None:
        below = sum(self.counts[child][1] for child in self.children[node])
        if self.counts.get(node, (0, 0))[1] == 0 < below or node not in self.counts:
            raise self.error(
                node, "has no visits, though its children have counts. Give it its own, as in 9/21."
            )

    def _root_owner(self, full: int) -> Player:
        """Books keep the root's total for either side. It is for the one that its children agree with."""
        chooser: Player = "min" if self.turns[0] == "min" else "max"
        owner: Player = "max" if self.is_for_max else chooser
        (total, visits), below = (
            self.counts[0],
            [self.counts.get(child, (0, 0)) for child in self.children[0]],
        )
        if not (visits_below := sum(visits for _, visits in below)):
            return owner
        mean = fsum(total for total, _ in below) / visits_below
        return OPPONENT[owner] if abs(total / visits - (full - mean)) < abs(total / visits - mean) else owner

    def owner(self, node: int, chooser: Player) -> Player:
        """Whose rewards the node's written total sums."""
        return self.root_owner if node == 0 else "max" if self.is_for_max else chooser

    def may_be_empty(self, node: int) -> bool:
        return True

    def is_over(self, state: int) -> bool:
        return not self.children[state] and self.values[state] is not None

    def is_playable(self, state: int) -> bool:
        return self.is_over(state) or (
            bool(self.children[state]) and all(map(self.is_playable, self.children[state]))
        )

    def moves(self, state: int) -> range:
        """An open end has one move, to another."""
        if not self.children[state] and not self.is_over(state):
            child, turn = len(self.written), self.turns[state]
            self.children[state] = range(child, child + 1)
            self.children.append(range(0))
            self.written.append(Tree())
            self.parents.append(state)
            self.values.append(None)
            self.names.append(next(self.free_names))
            self.turns.append("max" if turn == "chance" else OPPONENT[turn])
            self.odds[state] = self.even_odds(1)
        return super().moves(state)

    def scored_values(self) -> Collection[float]:
        return [self.utility(node) for node in self.nodes if self.is_over(node)]

    def reward_scale(self) -> RewardScale:
        return RewardScale.covering(self.scored_values() or [0, 1])


def _counts(node: Tree) -> tuple[float, int]:
    if (node.total is None) != (node.visits is None):
        raise InputError("A node with counts needs both a total and visits.", "tree", at=node.at)
    return node.total or 0, node.visits or 0
