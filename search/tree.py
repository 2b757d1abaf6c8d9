"""A tree as its author wrote it: whatever was left out is None."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from search.game import Turn


@dataclass(slots=True)
class Tree:
    """A node and everything below it. Copies of a node with several parents share a `key`.

    `at` and `value_at` are where the node and its value start in pasted text.
    """

    value: float | None = None
    children: list["Tree"] = field(default_factory=list)
    name: str | None = None
    move: str | None = None
    type: Turn | None = None
    probability: float | None = None
    key: str | None = None
    at: int | None = field(default=None, compare=False, repr=False)
    value_at: int | None = field(default=None, compare=False, repr=False)

    def walk(self) -> Iterator["Tree"]:
        """Every node, parents first. A shared subtree is walked once for each way to it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)
