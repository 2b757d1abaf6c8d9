"""Gives a watched search's calls their nodes: those of the tree that it searched, or else one board each."""

import re
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any

from plystep.errors import InputError
from plystep.games.protocol import Board, changed
from plystep.limits import Limits
from plystep.own.data import as_data
from plystep.own.observing.calls import as_number
from plystep.own.observing.locating import KnownTree, Outlines, by_argument, locate, node_arguments
from plystep.own.observing.recursion import Seen
from plystep.own.pictures import Easel, Picture, picture
from plystep.own.words import as_label
from plystep.recording.listing import TreeListing
from plystep.trace.nodes import Node
from plystep.trees.game import TreeGame
from plystep.trees.notation.read import read_tree

STATE_NAME = re.compile(r"state|board|node|pos|grid|cells|heap|pile|tree", re.I)
SETTING_NAME = re.compile(r"alpha|beta|depth|^[abdαβ]$|colou?r|player|sign|turn|table|memo|cache", re.I)
LONGEST_MOVE = 16


class StateFinder:
    """Takes a picture of a call's state as it begins, since the search may change that in place."""

    def __init__(self) -> None:
        self.names: dict[CodeType, str | None] = {}

    def __call__(self, frame: FrameType, arguments: dict[str, Any]) -> Picture:
        try:
            return self.picture_of(frame, arguments)
        except Exception:  # an object may be half made or half changed, and that is no fault of the search
            return picture("")

    def picture_of(self, frame: FrameType, arguments: dict[str, Any]) -> Picture:
        if frame.f_code not in self.names:
            self.names[frame.f_code] = _state_name(arguments)
        if (name := self.names[frame.f_code]) in arguments:
            return picture(arguments[name])
        if "board" in frame.f_code.co_freevars or "board" in frame.f_globals:
            return picture(frame.f_locals.get("board", frame.f_globals.get("board")))
        numbers = (
            f"{name}={as_label(each)}" for name, each in arguments.items() if not SETTING_NAME.search(name)
        )
        return picture("\n".join(numbers))


def _state_name(arguments: dict[str, Any]) -> str | None:
    objects = [
        name
        for name, each in arguments.items()
        if as_number(each) is None
        and not (isinstance(each, bool | None) or callable(each) or SETTING_NAME.search(name))
        and not (isinstance(each, str) and len(each) < 2)
    ]
    named = [name for name in arguments if STATE_NAME.search(name) and not SETTING_NAME.search(name)]
    named.sort(key=lambda name: name not in objects)
    return next(
        iter(
            [
                *(name for name in named if not re.search("index|idx", name, re.I)),
                *sorted(objects, key="self".__eq__),
            ]
        ),
        None,
    )


def as_tree(root: Seen, limits: Limits) -> list[Node] | None:
    """If the search was given a tree, all of its nodes, so that the cut ones can be drawn too."""
    outline = Outlines()
    for given in root.call.arguments.values():
        with suppress(InputError, RecursionError):
            if not isinstance(lists := outline(given), list):
                continue
            is_plain = isinstance(given, list | tuple)
            game = TreeGame(
                read_tree(lists if is_plain else as_data(given, limits), limits).tree, limits=limits
            )
            tree, copy = KnownTree(lists), _shape_of(root)
            names = node_arguments(copy, tree, outline)
            if len(game.nodes) == len(tree.lists) and locate(copy, tree, by_argument(names, tree, outline)):
                if sum(1 for _ in copy.walk()) < sum(1 for _ in root.walk()) or not root.children:
                    continue
                nodes = TreeListing(game).nodes
                for seen, located in zip(root.walk(), copy.walk(), strict=True):
                    seen.node, nodes[located.node].type = located.node, seen.turn
                return nodes
    return None


def _shape_of(seen: Seen) -> Seen:
    """Locating drops the calls that it cannot place, so it is tried on a copy."""
    return Seen(seen.call, seen.body, list(map(_shape_of, seen.children)), seen.is_recursive)


def as_boards(root: Seen) -> tuple[list[Node], Board]:
    first = root.call.state or picture("")
    if not root.is_recursive and root.children and bool(first.grid) != bool(root.children[0].call.state.grid):
        first = Picture(
            root.children[0].call.state.grid
            and [["?"] * len(row) for row in root.children[0].call.state.grid],
            "",
        )
    easel = Easel([first, *(seen.call.state for seen in root.walk() if seen is not root)])
    nodes, waiting = [Node(0, None, root.turn, "the start", None, None)], [(root, easel.cells(first))]
    for seen, cells in waiting:  # the list grows as children are found
        for number, child in enumerate(seen.children, 1):
            child.node, after, label = len(nodes), easel.cells(child.call.state), _label(child, number)
            nodes.append(
                Node(
                    child.node,
                    seen.node,
                    child.turn,
                    f"move {label}",
                    label,
                    None,
                    changes=changed(cells, after),
                )
            )
            waiting.append((child, after))
    return nodes, easel.board(first)


def _label(seen: Seen, number: int) -> str:
    """The move is what the caller's loop had got to, unless that is the state itself."""
    states = [each for each in seen.call.arguments.values() if as_number(each) is None]
    values = [each for each in seen.call.site.loop_values or [] if not any(each is state for state in states)]
    labels = [label for label in map(as_label, values) if 0 < len(label) <= LONGEST_MOVE]
    return ", ".join(labels[:2]) or f"#{number}"
