"""Leaves that tell when a search uses them, for searches whose calls do not show that."""

from collections.abc import Callable
from typing import Any


def _telling(operator: str) -> Any:
    def tell(self: "Spy", *others: Any) -> Any:
        leaves = [each for each in (self, *others) if isinstance(each, Spy)]
        for leaf in leaves if len(leaves) == 2 or operator in ("neg", "mul", "rmul") else ():
            leaf.used()
        return getattr(int, f"__{operator}__")(self, *others)

    return tell


class Spy(int):
    """Comparing it with another or changing its sign is a use. Copying it or checking its range is none."""

    used: Callable[[], object]

    __lt__, __le__, __gt__, __ge__, __eq__, __ne__ = map(_telling, ("lt", "le", "gt", "ge", "eq", "ne"))
    __neg__, __mul__, __rmul__ = map(_telling, ("neg", "mul", "rmul"))
    __hash__ = int.__hash__

    def __deepcopy__(self, _: object) -> "Spy":
        return self
