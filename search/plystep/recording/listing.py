"""Gives ids to the positions that a search reaches, and lists them as a trace's nodes."""

from collections.abc import Sequence
from typing import Any, Protocol

from plystep.games.board_game import BoardGame
from plystep.games.protocol import Changes, Turn
from plystep.trace.events import Rollout
from plystep.trace.nodes import Node
from plystep.trees.game import TreeGame


class Listing(Protocol):
    nodes: list[Node]

    def add(self, parent: int, state: Any, moves: Sequence[Any]) -> list[Node]:
        """The children that `moves` reach from node `parent`, which is `state`."""

    def features(self, state: Any) -> Sequence[float] | None:
        """What the evaluation of this state is made of, if it is a weighted sum."""

    def count_leaves(self, ids: Sequence[int]) -> int | None:
        """How many leaves a full search would read under these nodes, if that is known."""

    def describe_playout(self, event: Rollout, states: list[Any], moves: list[Any]) -> None:
        """Add to `event` what a page needs to replay `moves`, played from each of `states` in turn."""


# The fields of a Node that do not depend on its place in the tree.
Looks = tuple[Turn, str, str, float | None, bool, Changes]


class BoardListing:
    """A game's tree is far too big to list, so nodes are added as the search meets them."""

    def __init__(self, game: BoardGame[Any, Any]) -> None:
        self.game = game
        over = game.is_over(game.start)
        value = game.utility(game.start) if over else None
        self.nodes = [Node(0, None, game.turn(game.start), "the start", None, value, over)]
        # Searches come back to a position by many routes, and its children look the same each time.
        self.seen: dict[Any, tuple[Sequence[Any], list[Looks]]] = {}

    def add(self, parent: int, state: Any, moves: Sequence[Any]) -> list[Node]:
        seen = self.seen.get(state)
        if seen is None or seen[0] != moves:
            seen = self.seen[state] = moves, self._look_at(state, moves)
        nodes = self.nodes
        first = len(nodes)
        for turn, name, label, value, over, changes in seen[1]:
            nodes.append(Node(len(nodes), parent, turn, name, label, value, over, changes))
        return nodes[first:]

    def _look_at(self, state: Any, moves: Sequence[Any]) -> list[Looks]:
        game, children = self.game, []
        for move in moves:
            view, child = game.view(state, move), game.play(state, move)
            over = game.is_over(child)
            value = game.utility(child) if over else None
            children.append((game.turn(child), view.name, view.label, value, over, view.changes))
        return children

    def features(self, state: Any) -> Sequence[float]:
        return self.game.measure(state)

    def count_leaves(self, ids: Sequence[int]) -> None:
        return None

    def describe_playout(self, event: Rollout, states: list[Any], moves: list[Any]) -> None:
        event.changes = changes = []
        for state, move in zip(states, moves, strict=False):
            view = self.game.view(state, move)
            event.moves.append(view.label)
            changes.append(view.changes)


class TreeListing:
    """All of a pasted tree's nodes are known at once, and a state is already an id."""

    def __init__(self, game: TreeGame) -> None:
        self.game = game
        self.nodes = game.nodes

    def add(self, parent: int, state: int, moves: Sequence[int]) -> list[Node]:
        first = self.game.children[state].start
        return self.nodes[first + moves[0] : first + moves[-1] + 1]

    def features(self, state: int) -> None:
        return None

    def count_leaves(self, ids: Sequence[int]) -> int:
        return sum(self.game.leaves_under[node] for node in ids)

    def describe_playout(self, event: Rollout, states: list[int], moves: list[int]) -> None:
        event.moves, event.path = list(map(self.game.label, states, moves)), states[1:]
