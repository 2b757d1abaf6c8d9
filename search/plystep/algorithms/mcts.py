"""Monte Carlo tree search with the UCB rule (UCT)."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, inf, log
from operator import attrgetter
from random import Random
from typing import Any, Generic, Literal

from msgspec import Struct

from plystep.algorithms.ucb import ucb
from plystep.games.protocol import Game, Move, Player, State
from plystep.games.rewards import RAW
from plystep.limits import NO_DEPTH_LIMIT, depth_left
from plystep.values import INF

# How often a heuristic playout takes the most promising move; otherwise it takes any.
GREEDINESS = 0.75
# Scores this close are a tie: the same rewards, added in another order, may differ in the last digit.
ROUNDING = 1e-12


@dataclass(frozen=True)
class MctsOptions:
    iterations: int
    c: float
    expand: Literal["all", "one"]
    final: Literal["visits", "mean"]
    playout: Literal["random", "heuristic"] = "random"
    table: bool = False
    depth: int = NO_DEPTH_LIMIT
    is_raw: bool = False  # whether values are rewards as they are


class Record(Struct, eq=False, gc=False):
    """A position's statistics. `total` sums the rewards of the player who chose it."""

    visits: int = 0
    total: float = 0.0
    mean: float = -inf  # until there is a reward


class MctsNode(Struct, eq=False, gc=False):
    """A place in the search tree. With a table, nodes that are the same position share a record."""

    state: Any
    move: Any
    chooser: Player
    record: Record
    children: list["MctsNode"] = []
    untried: Sequence[Any] = ()  # the moves of an expanded node that have no child yet
    is_chance: bool = False
    id: int = 0  # its place in a trace


# What the move to play is chosen by.
MERITS: dict[str, Callable[[MctsNode], float]] = {
    "visits": attrgetter("record.visits"),
    "mean": lambda node: round(node.record.mean, 12),
}


def best_child(node: MctsNode, final: str) -> MctsNode | None:
    """The move to play from `node`, if a player moves there and has tried any. Ties go to the first."""
    return max(node.children, key=MERITS[final]) if node.children and not node.is_chance else None


class MctsWatcher:
    """Told of each step. This one does nothing."""

    def select(self, node: MctsNode, scores: list[float], chosen: MctsNode) -> None: ...

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None: ...

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None: ...

    def rollout(
        self, node: MctsNode, states: list[Any], moves: list[Any], value: float, reward: float, is_over: bool
    ) -> None:
        """`moves` led from each of `states` to the next."""

    def backup(self, node: MctsNode, reward: float) -> None: ...

    def plant(self, nodes: list[MctsNode]) -> None:
        """The search starts from this tree, and not from a lone root."""

    def dictated(self, node: MctsNode, value: float, reward: float) -> None:
        """In place of a rollout."""


class Mcts(Generic[State, Move]):
    """Call `iterate` as often as there is time for, then ask for the `best_child` of its `root`."""

    def __init__(self, game: Game[State, Move], options: MctsOptions, rng: Random, watch: MctsWatcher):
        self.game = game
        self.options = options
        self.random = rng.random  # the one method whose numbers every Python version repeats
        self.watch = watch
        self.scale = RAW if options.is_raw else game.reward_scale()
        self.full = self.scale.full
        self.root = MctsNode(game.start, None, "min" if game.turn(game.start) == "min" else "max", Record())
        self.size = 1
        self.scored = 0
        self.playout_moves = 0
        self.steps = 0  # the reports to the watcher
        self.records: dict[Hashable, Record] = {}
        if options.table:
            self.share_record(self.root, options.depth)

    def iterate(self) -> None:
        node = self.root
        path = [node]
        while node.children and not node.untried:
            self.scored += len(node.children)
            node = self.sample(node) if node.is_chance else self.select(node)
            path.append(node)
        depth = self.options.depth - (len(path) - 1)
        if (node.record.visits > 0 or node is self.root) and depth > 0 and not self.game.is_over(node.state):
            depth -= 1
            node = self.expand(node, depth)
            path.append(node)
        reward = self.play_out(node, min(depth, self.game.playout_plies))
        self.steps += len(path)
        self.back_up(path, reward)

    def select(self, node: MctsNode) -> MctsNode:
        """The child with the highest mean + c·√(ln N / n). Ties go to the first."""
        c, log_total = self.options.c, log(node.record.visits or 1)
        scores, top = [], -inf
        for child in node.children:
            record = child.record
            # What was never tried has no limit on how good it may be.
            score = ucb(record.mean, c, log_total, record.visits) if record.visits else INF
            scores.append(score)
            if score > top:
                chosen, top = child, score + ROUNDING
        self.watch.select(node, scores, chosen)
        return chosen

    def sample(self, node: MctsNode) -> MctsNode:
        index = self.game.draw(node.state, self.random())
        self.watch.sample(node, node.children[index], self.game.probabilities(node.state)[index])
        return node.children[index]

    def expand(self, node: MctsNode, depth: int) -> MctsNode:
        game, turn = self.game, self.game.turn(node.state)
        moves, node.is_chance = node.untried or game.moves(node.state), turn == "chance"
        # Any outcome of a chance node may come up next, so it always gets them all.
        if self.options.expand == "one" and not node.is_chance:
            moves, node.untried = moves[:1], moves[1:]
        chooser = node.chooser if turn == "chance" else turn
        added = [MctsNode(game.play(node.state, move), move, chooser, Record()) for move in moves]
        node.children += added
        self.size += len(added)
        if self.options.table:
            for child in added:
                self.share_record(child, depth)
        chosen = added[self.game.draw(node.state, self.random()) if turn == "chance" else 0]
        self.watch.expand(node, added, chosen)
        return chosen

    def share_record(self, node: MctsNode, depth: int) -> None:
        # With less depth left, the same position has another value.
        key = (self.game.key(node.state), node.chooser, depth_left(depth))
        node.record = self.records.setdefault(key, node.record)

    def play_out(self, node: MctsNode, depth: int) -> float:
        """Play on, to the end or for `depth` moves, and return the reward for MAX."""
        game, state, random = self.game, node.state, self.random
        states: list[State] = [state]
        played: list[Move] = []
        is_guided = self.options.playout == "heuristic"
        while not (over := game.is_over(state)) and len(played) < depth:
            moves = game.moves(state)
            if game.turn(state) == "chance":
                move = moves[game.draw(state, random())]
            elif is_guided and random() < GREEDINESS:
                move = game.promising_first(state)[0]
            else:
                move = moves[floor(random() * len(moves))]
            state = game.play(state, move)
            played.append(move)
            states.append(state)
        self.playout_moves += len(played)
        value = game.utility(state) if over else game.evaluate(state)
        reward = self.scale.reward(value)
        self.watch.rollout(node, states, played, value, reward, over)
        return reward

    def back_up(self, path: list[MctsNode], reward_for_max: float) -> None:
        if self.options.table:  # a position that repeats on the path counts once
            firsts = {node.record: node for node in reversed(path)}
            path = [node for node in path if firsts[node.record] is node]
        self.steps += len(path)
        for node in reversed(path):
            reward = reward_for_max if node.chooser == "max" else self.full - reward_for_max
            record = node.record
            record.visits += 1
            record.total += reward
            record.mean = record.total / record.visits
            self.watch.backup(node, reward)
