"""Reads a tree without searching it."""

from typing import Any

from msgspec import Struct

from plystep.errors import Alternative
from plystep.games.protocol import Turn
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.request import Request
from plystep.text.located import locating
from plystep.text.source import Ignored
from plystep.trees.game import TreeGame
from plystep.trees.notation.read import read_tree
from plystep.values import Value


class ParseRequest(Request):
    text: str
    """A tree as text."""


class NodeObject(Struct, omit_defaults=True):
    """A node as written, with its type filled in. A request accepts it as `tree`."""

    type: Turn
    name: str | None = None
    move: str | None = None
    value: Value | None = None
    probability: float | None = None
    key: str | None = None
    children: list["NodeObject"] = []


class ParsedTree(Struct):
    """`options` are the request fields that the text implies; `alternatives` are other readings."""

    tree: NodeObject
    notation: str
    options: dict[str, Any]
    alternatives: list[Alternative]
    ignored: list[Ignored]


def parse(text: str, limits: Limits = DEFAULT_LIMITS) -> ParsedTree:
    with locating(text, "text"):
        reading = read_tree(text, limits)
        game = TreeGame(reading.tree, reading.options.get("root", "max"), limits=limits)
    objects = [
        NodeObject(turn, tree.name, tree.move, tree.value, tree.probability, tree.key)
        for turn, tree in zip(game.turns, game.written, strict=True)
    ]
    for parent, children in zip(objects, game.children, strict=True):
        parent.children = objects[children.start : children.stop]
    return ParsedTree(objects[0], reading.notation, reading.options, reading.alternatives, reading.ignored)
