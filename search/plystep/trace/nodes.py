"""The nodes of a trace."""

from msgspec import Struct

from plystep.games.protocol import Changes, Turn
from plystep.values import Value


class Node(Struct, omit_defaults=True, gc=False):
    """A position in the search tree. `type` says who moves there, and `move` how it was reached.

    `value` is a pasted value or a finished game's utility. `changes` are the cells that differ
    from the parent's board. Copies of a node with several parents share a `key`. A `folded` node
    was searched, but what lies below it was not recorded. In MCTS with a table, a node has the
    statistics of the earlier node that it is the `same_as`.

    An `unknown` leaf has this run's value. Under maxn, `player` counts from 0, and a leaf has `utilities`.
    `total` and `visits` are the statistics that MCTS starts from.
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
    unknown: str | None = None
    player: int | None = None
    utilities: list[Value] | None = None
    total: float | None = None
    visits: int | None = None
