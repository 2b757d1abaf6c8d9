"""A tree as its author wrote it: whatever was left out is None."""

from dataclasses import dataclass, field

from search.game import Turn


@dataclass(slots=True)
class Tree:
    """A node and everything below it. One object may be the child of several parents.

    `at` is where the node starts in pasted text, for error messages.
    """

    value: float | None = None
    children: list["Tree"] = field(default_factory=list)
    name: str | None = None
    move: str | None = None
    type: Turn | None = None
    probability: float | None = None
    key: str | None = None
    at: int | None = field(default=None, compare=False, repr=False)
