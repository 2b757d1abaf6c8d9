"""Reads an indented outline: its margins say which line is under which."""

import re
from copy import deepcopy
from dataclasses import dataclass

from plystep.errors import InputError
from plystep.limits import Limits, too_deep, too_many_nodes
from plystep.text.numbers import read_number
from plystep.text.source import Source
from plystep.text.words import NOTHING, keyword
from plystep.trees.model import Tree
from plystep.trees.notation.adjacency import two_roots
from plystep.trees.notation.node_types import TYPES
from plystep.trees.notation.outline_lines import ATTRIBUTE, FORM, LINE, LineReader
from plystep.trees.notation.reading import Options, Reading, offer

MARGIN = re.compile(
    r"(?P<indent>[ \t]*+)(?:(?P<branch>[│| \t]*+(?:[├└╰]─*|[|`+\\]-{2,}(?=\s)))|"
    r"(?P<bullet>(?:[-*+•◦▪‣·○■§\uf0b7\uf0a7]|o(?=\t)|\d{1,3}[.)](?=[ \t]+[^\s(]))(?=\s|$)))?[ \t]*"
)


@dataclass
class Level:
    """The latest node at one depth."""

    column: int
    node: Tree


def is_outline(text: str) -> bool:
    """Whether the first line is one node, and either says so or has the next line under it."""
    lines = re.finditer(r"^.*\S.*$", text, re.M)
    first, second = next(lines), next(lines, None)
    top = _margin(first[0])
    line = LINE.match(first[0].rstrip(), top.end())
    if line is None or first[0].rstrip().endswith("="):
        return False
    value, attributes = line["value"], line["attributes"]
    if value and read_number(value) is None and keyword(value) not in (*NOTHING, *TYPES):
        return False
    if attributes is not None:
        words = [
            part["data"] for part in ATTRIBUTE.finditer(attributes) if part["data"] and not part["field"]
        ]
        if len(words) == 1 and keyword(words[0]) in TYPES:
            return True
    if second is None or (attributes is not None and not line["name"]):
        return False
    below = _margin(second[0])
    is_marked = below["bullet"] or below["branch"] or second[0].lstrip().startswith("│")
    return bool(is_marked or below.end() > top.end()) and not second[0].startswith(("[", "{"), below.end())


def _margin(line: str) -> re.Match[str]:
    margin = MARGIN.match(line)
    assert margin is not None  # every part of it is optional
    return margin


def read_outline(source: Source, options: Options, limits: Limits) -> Reading:
    reader = OutlineReader(source, options, limits)
    reading = Reading(reader.read(), "outline", options)
    if reader.lines.has_rows_with_siblings:
        tree = OutlineReader(deepcopy(source), options, limits).read(rows_are_nodes=False)
        reading.alternatives = offer("A row of numbers is leaves of the line above it", tree, options, limits)
    return reading


class OutlineReader:
    def __init__(self, source: Source, options: Options, limits: Limits) -> None:
        self.source = source
        self.options = options
        self.limits = limits
        self.roots: list[Tree] = []
        self.levels: list[Level] = []
        self.step: int | None = None  # the first indentation, which is taken as the usual one
        self.style: dict[str, object] = {}
        self.lines = LineReader(source, limits)

    def read(self, rows_are_nodes: bool = True) -> Tree:
        text = self.source.text
        if len(re.findall(r"\S.*", text)) > 2 * self.limits.tree_nodes:
            raise too_many_nodes(self.limits)
        for line in re.finditer(r"^.*[^\s│|].*$", text, re.M):
            margin = _margin(line[0])
            at = line.start() + margin.end()
            if (margin["bullet"] or "")[:1].isalnum():
                self.source.ignore(line.start(), at, "a bullet")
            parent = self.parent_for(margin, at)
            node = self.lines.node(at, line.start() + len(line[0].rstrip()), parent)
            (parent.children if parent else self.roots).append(node)
            self.levels[-1].node = node
        self.roots = self.lines.settle(self.roots, rows_are_nodes)
        if not self.roots:
            raise InputError(f"There is no node here. {FORM}")
        if len(self.roots) > 1:
            raise two_roots(self.roots, self.options, self.limits)
        return self.roots[0]

    def parent_for(self, margin: re.Match[str], at: int) -> Tree | None:
        """Open a level for a line with this margin."""
        if self.levels:
            self.require_same("tabs and spaces in its indentation", set(margin["indent"]) or None, at)
            self.require_same("lines with and without bullets", bool(margin["bullet"]), at)
        # A bullet at the margin still puts its line under a heading that has none.
        column = 2 * (margin.end() if margin["branch"] else margin.end("indent")) + bool(margin["bullet"])
        dedented = False
        while self.levels and self.levels[-1].column > column:
            self.levels.pop()
            dedented = True
        if self.levels and self.levels[-1].column == column:
            self.levels.pop()
        elif dedented:
            raise InputError("This line does not line up with any line above it.", at=at)
        elif self.levels:
            self.check_step(column // 2 - self.levels[-1].column // 2, at)
        if len(self.levels) > self.limits.tree_levels:
            raise too_deep(self.limits, at)
        parent = self.levels[-1].node if self.levels else None
        self.levels.append(Level(column, Tree()))
        return parent

    def require_same(self, mixture: str, style: object, at: int) -> None:
        if style is not None and self.style.setdefault(mixture, style) != style:
            raise InputError(f"The outline mixes {mixture}, so its levels are not clear.", at=at)

    def check_step(self, step: int, at: int) -> None:
        parent = self.levels[-1].node
        self.step = self.step or step
        if parent.children:
            raise InputError("This line is under one that already lists its children.", at=at)
        if step != self.step and parent.value is not None and len(self.levels) > 1:
            raise InputError("This line is out of line: is it beside the leaf above it, or under it?", at=at)
