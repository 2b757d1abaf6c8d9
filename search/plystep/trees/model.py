"""A tree as its author wrote it: whatever was left out is None."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple

from plystep.games.protocol import Turn


class Tree(Struct):
    """A node and everything below it. Copies of a node with several parents share a `key`.

    `at` and `value_at` are where the node and its value start in pasted text.
    """

    value: float | None = None
    children: list["Tree"] = []
    name: str | None = None
    move: str | None = None
    type: Turn | None = None
    probability: float | None = None
    key: str | None = None
    unknown: str | None = None  # the word that stands for this leaf's value
    utilities: tuple[float, ...] | None = None  # one for each player
    total: float | None = None  # MCTS's statistics, where a question gives them
    visits: int | None = None
    at: int | None = None
    value_at: int | None = None

    def __eq__(self, other: object) -> bool:
        """The same tree, wherever it stood in a text."""
        return isinstance(other, Tree) and astuple(self)[:-2] == astuple(other)[:-2]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def walk(self) -> Iterator["Tree"]:
        """Every node, parents first. A shared subtree is walked once for each way to it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def distinct_nodes(self) -> Iterator["Tree"]:
        """Every node, but a list of children that several copies share only once."""
        waiting, seen = [self], set()
        while waiting:
            node = waiting.pop()
            yield node
            if node.children and id(node.children) not in seen:
                seen.add(id(node.children))
                waiting += node.children


def why_empty(name: str | None, nodes: Iterable[Tree]) -> str:
    """What is wrong with a node that is only a name. Another of these nodes may have that name too."""
    if name is not None and any(
        node.name == name and (node.children or node.value is not None) for node in nodes
    ):
        return "is only a name here, and is written out elsewhere. To share it, give it an entry of its own."
    return "has neither a value nor children."
