"""The nodes of a trace, and how each kind of game lists them."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from search.board_game import BoardGame
from search.events import Rollout
from search.game import Changes, Turn
from search.values import Value


class Node(Struct, omit_defaults=True, gc=False):
    """A position in the search tree. `type` says who moves there, and `move` how it was reached.

    `value` is a pasted value or a finished game's utility. `changes` are the cells that differ
    from the parent's board. Copies of a node with several parents share a `key`. A `folded` node
    was searched, but what lies below it was not recorded. In MCTS with a table, a node has the
    statistics of the earlier node that it is the `same_as`.
    """

    id: int
    parent: int | None
    type: Turn
    name: str | None
    move: str | None
    value: Value | None
    terminal: bool = False
    changes: Changes | None = None
    probability: float | None = None
    key: str | None = None
    folded: bool = False
    same_as: int | None = None


class Listing(Protocol):
    """Gives ids to the positions that a search reaches."""

    nodes: list[Node]

    def add(self, parent: int, state: Any, moves: Sequence[Any]) -> list[Node]:
        """The children that `moves` reach from node `parent`, which is `state`."""

    def features(self, state: Any) -> Sequence[float] | None:
        """What the evaluation of this state is made of, if it is a weighted sum."""

    def count_leaves(self, ids: Sequence[int]) -> int | None:
        """How many leaves a full search would read under these nodes, if that is known."""

    def describe_playout(self, event: Rollout, state: Any, moves: Sequence[Any]) -> None:
        """Add to `event` what a page needs to replay `moves` from `state`."""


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

    def describe_playout(self, event: Rollout, state: Any, moves: Sequence[Any]) -> None:
        event.changes = []
        for move in moves:
            view = self.game.view(state, move)
            event.moves.append(view.label)
            event.changes.append(view.changes)
            state = self.game.play(state, move)
