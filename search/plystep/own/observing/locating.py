"""Finds the node of a known tree that each of a search's calls is about."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from types import CodeType
from typing import Any

from plystep.exercises.habits import Fork
from plystep.own.data import node_fields
from plystep.own.observing.calls import as_number
from plystep.own.observing.recursion import Seen

Lists = Any  # a number, or a list of these


class Outlines:
    """Gives any kind of tree as nested lists of its leaves, or None if it is no tree."""

    def __init__(self) -> None:
        self.known: dict[int, tuple[Any, Lists]] = {}

    def __call__(self, thing: Any) -> Lists:
        if (number := as_number(thing)) is not None:
            return number
        if id(thing) not in self.known:
            self.known[id(thing)] = thing, None  # if it leads back to itself, it is no tree
            with suppress(Exception):  # a property of some other object may fail
                self.known[id(thing)] = thing, self._outline(thing)
        return self.known[id(thing)][1]

    def _outline(self, thing: Any) -> Lists:
        if isinstance(thing, list | tuple) and not hasattr(thing, "_fields"):
            children = list(thing)
        else:
            fields = node_fields(thing) or {}
            children = fields.get("children") or [
                fields[side] for side in ("left", "right") if side in fields
            ]
            if not children:
                return as_number(fields.get("value"))
        below = [self(child) for child in (children.values() if isinstance(children, dict) else children)]
        return below if below and None not in below else None


class KnownTree:
    """Its nodes have the ids that a trace would give them. MAX moves once, and then MIN `mins` times."""

    def __init__(self, lists: Lists, mins: int = 1) -> None:
        self.mins = mins
        self.lists, plies, ids = [lists], [0], count(1)
        self.children: list[list[int]] = []
        for node, below in enumerate(self.lists):  # the list grows as children are found
            below = below if isinstance(below, list) else []
            self.children.append([next(ids) for _ in below])
            self.lists += below
            plies += [plies[node] + 1] * len(below)
        self.plies = plies
        self.leaves = {node for node, below in enumerate(self.children) if not below}

    def fork(self, order: Callable[[list[int]], Sequence[int]] = list, node: int = 0) -> Fork:
        children = [self.fork(order, child) for child in order(self.children[node])]
        return Fork(node, self.turn(node), 0 if children else self.lists[node], children)

    def turn(self, node: int) -> Any:
        return "min" if self.plies[node] % (self.mins + 1) else "max"


# From a call, and the children of its parent's node that have had no call yet, to its own node.
Matcher = Callable[[Seen, list[int]], int | None]


def node_arguments(root: Seen, tree: KnownTree, outline: Outlines) -> dict[CodeType, str]:
    """For each function, the argument in which it has been given the most of the inner nodes."""
    inner = {repr(lists) for lists in tree.lists if isinstance(lists, list)}
    found: dict[tuple[CodeType, str], set[str]] = defaultdict(set)
    for seen in root.walk():
        for name, each in seen.call.arguments.items() if seen.is_recursive and seen.children else ():
            if (given := repr(outline(each))) in inner:
                found[seen.call.code, name].add(given)
    return dict(sorted(found, key=lambda argument: len(found[argument])))


def by_argument(names: dict[CodeType, str], tree: KnownTree, outline: Outlines) -> Matcher:
    def match(seen: Seen, waiting: list[int]) -> int | None:
        arguments = seen.call.arguments
        name = names.get(seen.call.code) or next((name for name in names.values() if name in arguments), "")
        given = outline(arguments.get(name))
        return next((node for node in waiting if tree.lists[node] == given), None)

    return match


def by_position(tree: KnownTree) -> Matcher:
    """For calls that do not show their node. Each that has no children must return its leaf's value."""

    def match(seen: Seen, waiting: list[int]) -> int | None:
        if not waiting or bool(seen.children) == (waiting[0] in tree.leaves):
            return None if seen.call.has_returned or not waiting else waiting[0]
        sizes = {abs(number) for part in seen.call.parts.values() if (number := as_number(part)) is not None}
        is_alike = seen.children or not seen.call.has_returned or abs(tree.lists[waiting[0]]) in sizes
        return waiting[0] if is_alike else None

    return match


def locate(root: Seen, tree: KnownTree, match: Matcher) -> bool:
    """Gives each call its node, and is True if all have one. From one that has none on, all are dropped."""
    if (
        not root.is_recursive
        and root.children
        and match(root.children[0], [0]) == 0
        and not any(match(root.children[0], [child]) for child in tree.children[0])
    ):
        # The whole tree is searched more than once, as in deepening. The first search will do.
        first = root.children[0]
        root.call, root.body, root.children, root.is_recursive = first.call, first.body, first.children, True

    def place(seen: Seen, node: int) -> bool:
        seen.node, waiting = node, list(tree.children[node])
        for index, child in enumerate(seen.children):
            found = match(child, waiting)
            if found is None or not place(child, found):
                del seen.children[index + (found is not None) :]
                return False
            waiting.remove(found)
        return True

    if root.is_recursive and match(root, [0]) != 0:
        root.children = []
        return False
    return place(root, 0)
