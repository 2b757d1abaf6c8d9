"""A call of a user's function, and which functions call each other in a circle."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from plystep.own.words import attributes, without_numpy

MOST_PARTS = 12


@dataclass(slots=True, eq=False)
class Site:
    """Where a call was made, and how things stood in the caller then."""

    offset: int  # in the caller's bytecode
    line: int
    variables: dict[str, Any]
    laps: int  # how often the caller had gone round a loop
    loop_values: list[Any] | None  # what the loops around it had got to; None outside any


@dataclass(slots=True, eq=False)
class Call:
    code: CodeType
    arguments: dict[str, Any]
    parent: Any
    site: Site
    state: Any = None  # a picture of the state that it was given
    calls: list["Call"] = field(default_factory=list)
    has_returned: bool = False
    returned: Any = None
    parts: dict[Any, Any] = field(
        default_factory=dict
    )  # of what it returned, before a caller can change them
    variables: dict[str, Any] = field(default_factory=dict)  # as it returned
    line: int = 0  # the last that it ran
    offset: int = 0
    laps: int = 0
    after_lap: int | None = None  # the offset that it went on to from its last lap
    hidden: int = 0  # how many calls below it were not recorded


def parts_of(thing: Any) -> dict[Any, Any]:
    """The items of a short tuple, list or dict, or an object's fields. Under None is the thing itself."""
    if isinstance(thing, int | float | str):
        return {None: thing}
    if isinstance(thing, tuple | list):
        parts: dict[Any, Any] = dict(enumerate(thing[:MOST_PARTS]))
    else:
        parts = thing if isinstance(thing, dict) else attributes(thing)
    return {None: thing} | parts if len(parts) <= MOST_PARTS else {None: thing}


def as_number(thing: Any) -> float | None:
    if type(thing) is not int and type(thing) is not float:
        thing = without_numpy(thing)
        if isinstance(thing, bool) or not hasattr(thing, "__float__"):
            return None
        thing = int(thing) if isinstance(thing, int) else float(thing)
    return thing if thing == thing else None


class CallGraph:
    """Which function has called which. A function also counts as calling those that it names."""

    def __init__(self) -> None:
        self.callees: dict[CodeType, set[CodeType]] = defaultdict(set)

    def add(self, caller: CodeType | None, callee: CodeType) -> None:
        self.callees.setdefault(callee, set())
        if caller:
            self.callees[caller].add(callee)

    def circle_of(self, code: CodeType) -> frozenset[CodeType]:
        """The functions through which this one comes back to itself: none, if it is not recursive."""
        return frozenset(other for other in self._reach(code) if code in self._reach(other))

    def circles(self) -> list[frozenset[CodeType]]:
        return list(dict.fromkeys(filter(None, map(self.circle_of, self.callees))))

    def _reach(self, code: CodeType) -> set[CodeType]:
        reached, waiting = set[CodeType](), [code]
        for caller in waiting:  # the list grows as callees are found
            names = set(_names_in(caller))
            found = self.callees[caller] | {other for other in self.callees if other.co_name in names}
            waiting += found - reached
            reached |= found
        return reached


def _names_in(code: CodeType) -> Iterable[str]:
    yield from (*code.co_names, *code.co_freevars)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
