"""The nodes of a trace, and how each kind of game lists them."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from search.events import Rollout
from search.game import BoardGame, Changes, Turn
from search.values import Value


class Node(Struct, omit_defaults=True, gc=False):
    """A position in the search tree. `type` says who moves there, and `move` how it was reached.

    `value` is a pasted value or a finished game's utility. `changes` are the cells that differ
    from the parent's board. Copies of a node with several parents share a `key`. A `folded` node
    was searched, but what lies below it was not recorded.
    """

    id: int
    parent: int | None
    type: Turn
    name: str | None
    move: str | None
    value: Value | None
    terminal: bool = False
    probability: float | None = None
    key: str | None = None
    changes: Changes | None = None
    folded: bool = False


class Listing(Protocol):
    """Gives ids to the positions that a search reaches."""

    nodes: list[Node]

    def add(self, parent: int, state: Any, move: Any, child: Any) -> int:
        """The id of `child`, which `move` reaches from node `parent` in `state`."""

    def count_leaves(self, ids: Sequence[int]) -> int | None:
        """How many leaves a full search would read under these nodes, if that is known."""

    def describe_playout(self, event: Rollout, state: Any, moves: Sequence[Any]) -> None:
        """Add to `event` what a page needs to replay `moves` from `state`."""


class BoardListing:
    """A game's tree is far too big to list, so nodes are added as the search meets them."""

    def __init__(self, game: BoardGame[Any, Any]) -> None:
        self.game = game
        over = game.is_over(game.start)
        value = game.utility(game.start) if over else None
        self.nodes = [Node(0, None, game.turn(game.start), "the start", None, value, over)]

    def add(self, parent: int, state: Any, move: Any, child: Any) -> int:
        game, node = self.game, len(self.nodes)
        view, over = game.view(state, move), game.is_over(child)
        value = game.utility(child) if over else None
        self.nodes.append(
            Node(node, parent, game.turn(child), view.name, view.label, value, over, None, None, view.changes)
        )
        return node

    def count_leaves(self, ids: Sequence[int]) -> None:
        return None

    def describe_playout(self, event: Rollout, state: Any, moves: Sequence[Any]) -> None:
        event.changes = []
        for move in moves:
            view = self.game.view(state, move)
            event.moves.append(view.label)
            event.changes.append(view.changes)
            state = self.game.play(state, move)
