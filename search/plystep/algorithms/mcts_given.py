"""MCTS as exams set it: from statistics that are given, and with playouts that are dictated."""

from collections.abc import Sequence
from random import Random
from typing import Any

from plystep.algorithms.mcts import Mcts, MctsNode, MctsOptions, MctsWatcher, Record
from plystep.games.protocol import Game
from plystep.trees.counts import CountedGame


class MissingPlayoutError(Exception):
    """The question gives no more playouts, and the tree does not say what lies below `node`."""

    def __init__(self, node: MctsNode) -> None:
        self.node = node


class GivenMcts(Mcts[Any, Any]):
    def __init__(
        self,
        game: Game[Any, Any],
        options: MctsOptions,
        rng: Random,
        watch: MctsWatcher,
        playouts: Sequence[float],
    ) -> None:
        super().__init__(game, options, rng, watch)
        self.playouts = list(playouts)
        if isinstance(game, CountedGame):
            self.plant(game)

    def plant(self, game: CountedGame) -> None:
        """Start from the tree's own statistics."""
        nodes = [self.root]
        for node in nodes:  # the list grows as children are found
            total, visits = game.counts[node.state]
            if game.owner(node.state, node.chooser) != node.chooser:
                total = visits * self.scale.full - total
            if visits:
                node.record.visits, node.record.total, node.record.mean = visits, total, total / visits
            turn, children = game.turn(node.state), game.children[node.state]
            if children and children[0] in game.counts:
                node.is_chance, chooser = turn == "chance", node.chooser if turn == "chance" else turn
                node.children = [
                    MctsNode(child, move, chooser, Record(), id=child) for move, child in enumerate(children)
                ]
                nodes += node.children
        self.size = len(nodes)
        self.watch.plant(nodes)

    def play_out(self, node: MctsNode, depth: int) -> float:
        if self.playouts and not self.game.is_over(node.state):
            reward = self.playouts.pop(0)
            self.watch.dictated(node, self.scale.value(reward), reward)
            return reward
        if isinstance(self.game, CountedGame) and not self.game.is_playable(node.state):
            raise MissingPlayoutError(node)
        return super().play_out(node, depth)
