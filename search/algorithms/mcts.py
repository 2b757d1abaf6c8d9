"""Monte Carlo tree search with the UCB rule (UCT)."""

import math
from bisect import bisect
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any, Generic, Literal

from search.algorithms.ucb import bonus
from search.algorithms.watcher import NO_DEPTH_LIMIT, depth_left
from search.game import Game, Move, Player, State
from search.values import INF

# How often a heuristic playout takes the most promising move; otherwise it takes any.
GREEDINESS = 0.75


@dataclass(frozen=True)
class MctsOptions:
    iterations: int
    c: float
    expand: Literal["all", "one"]
    final: Literal["visits", "mean"]
    playout: Literal["random", "heuristic"] = "random"
    table: bool = False
    depth: int = NO_DEPTH_LIMIT


class Record:
    """A position's statistics. `total` sums the rewards of the player who chose it."""

    __slots__ = ("total", "visits")

    def __init__(self, visits: int = 0, total: float = 0.0) -> None:
        self.visits = visits
        self.total = total


class MctsNode:
    """A place in the search tree. With a table, nodes that are the same position share a record."""

    __slots__ = ("children", "chooser", "id", "move", "moves", "record", "state")

    def __init__(self, state: Any, move: Any, chooser: Player) -> None:
        self.state = state
        self.move = move
        self.chooser = chooser
        self.record = Record()
        self.children: list[MctsNode] = []
        self.moves: Sequence[Any] = ()  # known once the node is expanded
        self.id = 0  # its place in a trace


class MctsWatcher:
    """Told of each step. This one does nothing."""

    def ucb(self, node: MctsNode, bonuses: list[float], scores: list[float], chosen: MctsNode) -> None: ...

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None: ...

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None: ...

    def rollout(
        self, node: MctsNode, moves: list[Any], value: float, reward: float, is_over: bool
    ) -> None: ...

    def backup(self, node: MctsNode, reward: float) -> None: ...


def exploration_bonuses(c: float, parent_visits: int, visits: list[int]) -> list[float]:
    """c·√(ln N / n) for each n. What was never tried has no limit on how good it may be."""
    log_n = math.log(parent_visits)
    return [bonus(c, log_n, n) if n else INF for n in visits]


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
        self.scored = 0
        self.playout_moves = 0
        self.records: dict[Hashable, Record] = {}
        self.odds: dict[State, list[float]] = {}
        self.share_record(self.root, options.depth)

    def iterate(self) -> None:
        node = self.root
        path = [node]
        while node.children and len(node.children) == len(node.moves):
            node = self.select(node)
            path.append(node)
        depth = self.options.depth - (len(path) - 1)
        if (node.record.visits > 0 or node is self.root) and depth > 0 and not self.game.is_over(node.state):
            depth -= 1
            node = self.expand(node, depth)
            path.append(node)
        reward = self.play_out(node, min(depth, self.game.playout_plies))
        self.back_up(path, reward)

    def select(self, node: MctsNode) -> MctsNode:
        children = node.children
        self.scored += len(children)
        if self.game.turn(node.state) == "chance":
            index = self.draw_outcome(node.state)
            self.watch.sample(node, children[index], self.game.probabilities(node.state)[index])
            return children[index]
        records = [child.record for child in children]
        bonuses = exploration_bonuses(self.options.c, node.record.visits, [each.visits for each in records])
        scores = [
            each.total / each.visits + extra if each.visits else INF
            for each, extra in zip(records, bonuses, strict=True)
        ]
        chosen = children[scores.index(max(scores))]  # ties go to the first
        self.watch.ucb(node, bonuses, scores, chosen)
        return chosen

    def expand(self, node: MctsNode, depth: int) -> MctsNode:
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
        if self.options.table:
            for child in added:
                self.share_record(child, depth)
        chosen = added[self.draw_outcome(node.state) if turn == "chance" else 0]
        self.watch.expand(node, added, chosen)
        return chosen

    def share_record(self, node: MctsNode, depth: int) -> None:
        # With less depth left, the same position has another value.
        key = (self.game.key(node.state), node.chooser, depth_left(depth))
        node.record = self.records.setdefault(key, node.record)

    def play_out(self, node: MctsNode, depth: int) -> float:
        """Play on, to the end or for `depth` moves, and return the reward for MAX."""
        game, state, played = self.game, node.state, []
        is_guided = self.options.playout == "heuristic"
        while not (over := game.is_over(state)) and depth > 0:
            moves = game.moves(state)
            if game.turn(state) == "chance":
                move = moves[self.draw_outcome(state)]
            elif is_guided and self.random() < GREEDINESS:
                move = game.promising_first(state)[0]
            else:
                move = moves[int(self.random() * len(moves))]
            played.append(move)
            state = game.play(state, move)
            depth -= 1
        self.playout_moves += len(played)
        value = game.utility(state) if over else game.evaluate(state)
        reward = self.scale.reward(value)
        self.watch.rollout(node, played, value, reward, over)
        return reward

    def back_up(self, path: list[MctsNode], reward_for_max: float) -> None:
        if self.options.table:  # a position that repeats on the path counts once
            firsts = {node.record: node for node in reversed(path)}
            path = [node for node in path if firsts[node.record] is node]
        for node in reversed(path):
            reward = reward_for_max if node.chooser == "max" else 1 - reward_for_max
            node.record.visits += 1
            node.record.total += reward
            self.watch.backup(node, reward)

    def best_child(self, node: MctsNode) -> MctsNode | None:
        """The move to play from `node`, if a player moves there and has tried any."""
        merits = [self.merit(child.record) for child in node.children]
        if max(merits, default=-1) < 0 or self.game.turn(node.state) == "chance":
            return None
        return node.children[merits.index(max(merits))]

    def merit(self, record: Record) -> float:
        if record.visits == 0:
            return -1
        return record.visits if self.options.final == "visits" else record.total / record.visits

    def draw_outcome(self, state: State) -> int:
        if state not in self.odds:
            self.odds[state] = [float(total) for total in accumulate(self.game.probabilities(state))]
        return bisect(self.odds[state], self.random())
