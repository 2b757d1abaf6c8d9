"""Picks the search out of all the calls that were recorded, and gives it one node for each position."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from types import CodeType

from plystep.games.protocol import Turn
from plystep.own.observing.bytecode import loops_around
from plystep.own.observing.calls import Call, as_number
from plystep.own.observing.tracer import Tracer

SEARCH_NAME = re.compile(r"max|min|alpha|search|value|solve|prun|\bab\b", re.I)
Window = tuple[float, float]


@dataclass(slots=True, eq=False)
class Seen:
    """A position that the search was seen to visit. Its numbers are as the user's function had them.

    `call` is the one that its parent made, and `body` the one that went through the moves. They differ
    where one function hands the position on to another.
    """

    call: Call
    body: Call
    children: list["Seen"] = field(default_factory=list)
    is_recursive: bool = True  # false for a function that only tries the first moves
    node: int = 0  # its id in a trace
    # What readings.py makes of it.
    ply: int = 0
    value: float | None = None
    window: Window | None = None
    windows: list[Window | None] = field(default_factory=list)  # before each child, and at the end
    sign: int = 1  # −1 if its parent negates its value
    turn: Turn = "max"
    is_sure_of_turn: bool = False
    start: float | None = None  # its best value so far, before any child
    keeps_start: bool = False  # whether calls like this one all start there

    def walk(self) -> Iterator["Seen"]:
        waiting = [self]
        while waiting:
            yield (seen := waiting.pop())
            waiting += reversed(seen.children)

    @property
    def loop(self) -> range | None:
        """The offsets of the `for` statement in which it made its last call."""
        loops = loops_around(self.body.code, self.children[-1].call.site.offset) if self.children else []
        is_statement = self.body.line != self.children[-1].call.site.line if loops else False
        return loops[-1].offsets if is_statement else None

    @property
    def left_its_loop(self) -> bool:
        """Whether it tried no more moves after its last child, though the loop had not run out."""
        return self.loop is not None and self.body.laps == self.children[-1].call.site.laps

    @property
    def may_hide_children(self) -> bool:
        """Whether some turn of its loop made no call, as when a move wins at once or is in a cache."""
        if (loop := self.loop) is None:
            return True
        ran_out = self.body.laps == len(self.children) and self.body.after_lap not in loop
        return not (ran_out or (self.left_its_loop and self.body.laps == len(self.children) - 1))


def candidates(tracer: Tracer) -> list[frozenset[CodeType]]:
    """The circles of functions that may be the search, the likeliest first."""

    def likelihood(circle: frozenset[CodeType]) -> tuple[int, ...]:
        tops = list(_nearest(tracer.top, circle))
        if not tops:
            return (0,)
        returns_numbers = any(as_number(part) is not None for part in tops[0].parts.values())
        return (
            any(any(_nearest(call, circle)) for call in tops),
            any("alpha" in name.lower() for code in circle for name in code.co_varnames[: code.co_argcount]),
            any(SEARCH_NAME.search(code.co_name) for code in circle),
            not any(call.code in others for call in _ancestors(tops[0]) for others in circles),
            returns_numbers,
            sum(tracer.counts[code] for code in circle),
        )

    circles = tracer.graph.circles()
    return sorted(circles, key=likelihood, reverse=True)


def tree_of(top: Call, circle: Collection[CodeType]) -> Seen | None:
    """If the circle was entered several times, or from a loop, the root is the call that did that."""
    tops = list(_nearest(top, circle))
    if not tops:
        return None
    if len(tops) == 1 and tops[0].site.loop_values is None:
        return _seen(tops[0], circle)
    above_last = set(_ancestors(tops[-1]))
    root = next(call for call in _ancestors(tops[0]) if call in above_last)
    return Seen(root, root, [_seen(call, circle) for call in tops], is_recursive=False)


def _seen(call: Call, circle: Collection[CodeType]) -> Seen:
    body = call
    while len(below := list(_nearest(body, circle))) == 1 and _hands_on(body, below[0]):
        body = below[0]
    return Seen(call, body, [_seen(child, circle) for child in below])


def _hands_on(outer: Call, inner: Call) -> bool:
    """As `value` does to `max_value`, or a decorator to its function."""
    given = {id(each) for each in outer.arguments.values()}
    objects = [each for each in inner.arguments.values() if as_number(each) is None and not callable(each)]
    is_same_state = all(
        id(each) in given or isinstance(each, bool | None) or _is_mark(each) for each in objects
    )
    is_same_result = outer.returned is inner.returned or outer.returned is inner.parts.get(0, inner)
    return (
        inner.site.loop_values is None
        and is_same_state
        and is_same_result
        and (bool(objects) or outer.code != inner.code)
    )


def _is_mark(thing: object) -> bool:
    return isinstance(thing, str) and len(thing) <= 1


def _nearest(call: Call, circle: Collection[CodeType]) -> Iterator[Call]:
    for below in call.calls:
        if below.code in circle:
            yield below
        else:
            yield from _nearest(below, circle)


def _ancestors(call: Call) -> Iterator[Call]:
    while call := call.parent:
        yield call
