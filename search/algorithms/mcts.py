"""Monte Carlo tree search with the UCB rule (UCT)."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any, Generic, Literal

from search.algorithms.watcher import NO_DEPTH_LIMIT
from search.game import Game, Move, Player, State
from search.values import INF


@dataclass(frozen=True)
class MctsOptions:
    iterations: int
    c: float
    expand: Literal["all", "one"]
    final: Literal["visits", "mean"]
    depth: int = NO_DEPTH_LIMIT


class MctsNode:
    """A position in the search tree. `total` sums the rewards of `chooser`, who picked this node."""

    __slots__ = ("children", "chooser", "id", "move", "moves", "state", "total", "visits")

    def __init__(self, state: Any, move: Any, chooser: Player) -> None:
        self.state = state
        self.move = move
        self.chooser = chooser
        self.visits = 0
        self.total = 0.0
        self.children: list[MctsNode] = []
        self.moves: Sequence[Any] = ()  # known once the node is expanded
        self.id = 0  # its place in a trace


class MctsWatcher:
    """Told of each step. This one does nothing."""

    def ucb(self, node: MctsNode, bonuses: list[float], scores: list[float], chosen: MctsNode) -> None: ...

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None: ...

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None: ...

    def rollout(self, node: MctsNode, moves: list[Any], value: float, reward: float) -> None: ...

    def backup(self, node: MctsNode, reward: float) -> None: ...


def exploration_bonuses(c: float, parent_visits: int, visits: list[int]) -> list[float]:
    """c·√(ln N / n) for each n. What was never tried has no limit on how good it may be."""
    log_n = math.log(parent_visits)
    return [c * math.sqrt(log_n / n) if n else INF for n in visits]


class Mcts(Generic[State, Move]):
    """Call `iterate` as often as there is time for, then ask for `best_child(root)`."""

    def __init__(self, game: Game[State, Move], options: MctsOptions, rng: Random, watch: MctsWatcher):
        self.game = game
        self.options = options
        self.random = rng.random  # the one method whose numbers every Python version repeats
        self.watch = watch
        self.scale = game.reward_scale()
        self.root = MctsNode(game.start, None, "min" if game.turn(game.start) == "min" else "max")
        self.size = 1
        self.work = 0  # children scored or added, and playout moves
        self.odds: dict[State, list[float]] = {}

    def iterate(self) -> None:
        node = self.root
        path = [node]
        while node.children and len(node.children) == len(node.moves):
            node = self.select(node)
            path.append(node)
        depth = self.options.depth - (len(path) - 1)
        if (node.visits > 0 or node is self.root) and depth > 0 and not self.game.is_over(node.state):
            node = self.expand(node)
            path.append(node)
            depth -= 1
        reward = self.play_out(node, depth)
        self.back_up(path, reward)

    def select(self, node: MctsNode) -> MctsNode:
        children = node.children
        self.work += len(children)
        if self.game.turn(node.state) == "chance":
            index = self.draw_outcome(node.state)
            self.watch.sample(node, children[index], self.game.probabilities(node.state)[index])
            return children[index]
        bonuses = exploration_bonuses(self.options.c, node.visits, [child.visits for child in children])
        scores = [
            child.total / child.visits + bonus if child.visits else INF
            for child, bonus in zip(children, bonuses, strict=True)
        ]
        chosen = children[scores.index(max(scores))]  # ties go to the first
        self.watch.ucb(node, bonuses, scores, chosen)
        return chosen

    def expand(self, node: MctsNode) -> MctsNode:
        game, turn = self.game, self.game.turn(node.state)
        node.moves = node.moves or game.moves(node.state)
        tried = len(node.children)
        # Any outcome of a chance node may come up next, so it always gets them all.
        one = self.options.expand == "one" and turn != "chance"
        chooser = node.chooser if turn == "chance" else turn
        moves = node.moves[tried : tried + 1] if one else node.moves
        added = [MctsNode(game.play(node.state, move), move, chooser) for move in moves]
        node.children += added
        self.size += len(added)
        self.work += len(added)
        chosen = added[self.draw_outcome(node.state) if turn == "chance" else 0]
        self.watch.expand(node, added, chosen)
        return chosen

    def play_out(self, node: MctsNode, depth: int) -> float:
        """Play at random, to the end or for `depth` moves, and return the reward for MAX."""
        game, state, played = self.game, node.state, []
        while not (over := game.is_over(state)) and depth > 0:
            moves = game.moves(state)
            if game.turn(state) == "chance":
                move = moves[self.draw_outcome(state)]
            else:
                move = moves[int(self.random() * len(moves))]
            played.append(move)
            state = game.play(state, move)
            depth -= 1
        self.work += len(played)
        value = game.utility(state) if over else game.evaluate(state)
        reward = self.scale.reward(value)
        self.watch.rollout(node, played, value, reward)
        return reward

    def back_up(self, path: list[MctsNode], reward_for_max: float) -> None:
        for node in reversed(path):
            reward = reward_for_max if node.chooser == "max" else 1 - reward_for_max
            node.visits += 1
            node.total += reward
            self.watch.backup(node, reward)

    def best_child(self, node: MctsNode) -> MctsNode | None:
        """The move to play from `node`, if a player moves there and has tried any."""
        tried = [child for child in node.children if child.visits]
        if not tried or self.game.turn(node.state) == "chance":
            return None
        return max(tried, key=self.merit)

    def merit(self, node: MctsNode) -> float:
        return node.visits if self.options.final == "visits" else node.total / node.visits

    def estimate(self, node: MctsNode) -> float:
        """The node's mean reward, as a value for MAX in the game's own units."""
        mean = node.total / node.visits
        return self.scale.value(mean if node.chooser == "max" else 1 - mean)

    def draw_outcome(self, state: State) -> int:
        if state not in self.odds:
            self.odds[state] = [float(total) for total in accumulate(self.game.probabilities(state))]
        return bisect(self.odds[state], self.random())
