"""Reads an indented outline. With its attributes, this is Plystep's own notation:

move -> name (type, p=1/4, key=K): value
"""

import re
from dataclasses import dataclass

from search.errors import InputError, excerpt
from search.games.tree import too_deep, too_many_nodes
from search.limits import Limits
from search.notation.adjacency import two_roots
from search.notation.located import Number, Text, placed
from search.notation.noise import STRING
from search.notation.numbers import NUMBER, read_number
from search.notation.reading import Options
from search.notation.words import (
    HEADING,
    NOTHING,
    TYPES,
    keyword,
    probability,
    type_in_name,
    type_named,
    unquote,
)
from search.tree import Tree

MARGIN = re.compile(
    r"(?P<indent>[ \t]*+)(?:(?P<branch>[│| \t]*+(?:[├└╰]─*|[|`+\\]-{2,}(?=\s)))|"
    r"(?P<bullet>(?:[-*+•◦▪‣·○■§\uf0b7\uf0a7]|o(?=\t)|\d{1,3}[.)](?=[ \t]+[^\s(]))(?=\s|$)))?[ \t]*"
)
LABEL = rf"{STRING}|{NUMBER}|[\w#▲△▼▽●](?:[\w.'+#/]|-(?!-?>)|[ ](?=[-+]?[\w.∞]))*+"
LINE = re.compile(
    rf"""(?:(?P<move>{LABEL})[ ]*(?:-{{1,2}}>|→)[ ]*+)?
         (?P<name>{LABEL})?[ \t]*
         (?:[(\[](?P<attributes>(?:{STRING}|[^()\[\]])*+)[)\]][ \t]*)?
         (?:[:=][ \t]*(?P<value>.*))?$""",
    re.X,
)
ATTRIBUTE = re.compile(
    rf"[ ]*+(?:(?P<field>\w++)[ ]*+[=:][ ]*+)?(?P<data>{STRING}|(?:[ ]*+[^, ]++)*+)[ ]*+(?:,|$)"
)
LEAVES = re.compile(rf"\[?[ ]*(?:{NUMBER}[ ]*,?[ ]*)++\]?")
TRAILING_NUMBER = re.compile(rf"(.+)[ ]({NUMBER})")
FORM = "A line of an outline looks like: B (min), or x: 3, or just a number."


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
    return bool(is_marked or below.end() > top.end()) and second[0][below.end() : below.end() + 1] not in (
        "[",
        "{",
    )


def _margin(line: str) -> re.Match[str]:
    margin = MARGIN.match(line)
    assert margin is not None  # every part of it is optional
    return margin


class OutlineReader:
    def __init__(self, options: Options, limits: Limits) -> None:
        self.options = options
        self.limits = limits
        self.roots: list[Tree] = []
        self.levels: list[Level] = []
        self.step: int | None = None  # the first indentation, which is taken as the usual one
        self.style: dict[str, object] = {}
        self.unquoted: list[Tree] = []
        self.maybe_probabilities: list[Tree] = []

    def read(self, text: str) -> Tree:
        if len(re.findall(r"\S.*", text)) > 2 * self.limits.tree_nodes:
            raise too_many_nodes(self.limits)
        for line in re.finditer(r"^.*[^\s│|].*$", text, re.M):
            margin = _margin(line[0])
            at = line.start() + margin.end()
            parent = self.parent_for(margin, at)
            node = self.node(text, at, line.start() + len(line[0].rstrip()), parent)
            (parent.children if parent else self.roots).append(node)
            self.levels[-1].node = node
        for node in self.unquoted:
            _split_trailing_value(node)
            node.type = node.type or (type_in_name(node.name) if node.children else None)
        self.drop_labels()
        for node in self.maybe_probabilities:
            if node.children:  # under a chance node, the number that heads a subtree is its probability
                node.probability, node.value = probability(placed(Number(node.value or 0), node.at)), None
        if not self.roots:
            raise InputError(f"There is no node here. {FORM}")
        if len(self.roots) > 1:
            raise two_roots(self.roots, self.options, self.limits)
        return self.roots[0]

    def drop_labels(self) -> None:
        """A heading such as `Game tree:` is not a node, and `value: 3` is not a child."""
        unquoted = set(map(id, self.unquoted))
        top = self.roots[0] if len(self.roots) == 1 else Tree()
        if (
            id(top) in unquoted
            and HEADING.search(top.name or "")
            and len(top.children) == 1
            and top.value is None
        ):
            self.roots = top.children
        for node in (node for root in self.roots for node in root.walk()):
            only = node.children[0] if len(node.children) == 1 else Tree()
            if (
                id(only) in unquoted
                and keyword(only.name) == "value"
                and not only.children
                and node.value is None
            ):
                node.value, node.value_at, node.children = only.value, only.value_at, []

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

    def node(self, text: str, start: int, end: int, parent: Tree | None) -> Tree:
        line = LINE.match(text, start, max(start, end))
        if line is None:
            raise InputError(f"{excerpt(text[start:end])} cannot be read. {FORM}", at=start)
        node = Tree(at=start)
        weighted = parent is not None and parent.type == "chance"
        if line["move"] and weighted and read_number(line["move"], start) is not None:
            node.probability = probability(_part(line, "move"))
        elif line["move"]:
            node.move = _unquoted(line["move"])
        if line["attributes"] is not None:
            _set_attributes(node, line)
        if line["value"]:
            _set_content(node, line)
        if line["name"]:
            self.set_name(node, line, weighted)
        return node

    def set_name(self, node: Tree, line: re.Match[str], weighted: bool) -> None:
        name, at = line["name"], line.start("name")
        if name[0] in "\"'":
            node.name = unquote(name) or None
        elif (number := read_number(name, at)) is None:
            node.name = _without_type(node, name)
            self.unquoted.append(node)
        elif weighted and node.probability is None and line["value"] is not None:
            node.probability = probability(_part(line, "name"))
        elif node.value is None and not node.children:
            node.value, node.value_at = number, at
            if weighted and node.probability is None:
                self.maybe_probabilities.append(node)
        else:
            node.name = name


def _part(match: re.Match[str], group: str) -> Text:
    return placed(Text(match[group]), match.start(group))


def _unquoted(text: str) -> str | None:
    return (unquote(text) if text[:1] in ("'", '"') else text) or None


def _without_type(node: Tree, name: str) -> str | None:
    """In `MAX`, `MAX A` and `A MAX`, the word is the node's type."""
    words = name.split(" ")
    for end in (0, -1):
        if type_named(words[end]) and node.type is None:
            node.type = type_named(words.pop(end))
            break
    name = " ".join(words)
    return None if keyword(name) in ("", "node", "leaf") else name


def _split_trailing_value(node: Tree) -> None:
    """`x 3` is a leaf with a value, unless it has children or another value: `Node 3`, `Leaf 3: 8`."""
    if node.value is None and not node.children and (both := TRAILING_NUMBER.fullmatch(node.name or "")):
        node.name, node.value = _without_type(node, both[1]), read_number(both[2], node.at)


def _set_attributes(node: Tree, line: re.Match[str]) -> None:
    at, end = line.span("attributes")
    while at < end and (part := ATTRIBUTE.match(line.string, at, end)):
        field, data = keyword(part["field"]), part["data"]
        if field in ("p", "prob", "probability"):
            node.probability = probability(_part(part, "data"))
        elif field == "key":
            node.key = _unquoted(data)
        elif field in ("", "type") and (keyword(data) in TYPES or type_named(data)):
            node.type = type_named(data)
        elif (
            field in ("", "value", "h")
            and node.value is None
            and (value := read_number(data, at)) is not None
        ):
            node.value, node.value_at = value, part.start("data")
        else:
            known = "max, min or chance, a probability such as p=1/4, or one value"
            raise InputError(
                f"{excerpt(part[0].strip(' ,'))} is not understood. Brackets hold {known}.", at=at
            )
        at = part.end()


def _set_content(node: Tree, line: re.Match[str]) -> None:
    content, at = line["value"], line.start("value")
    if keyword(content) in NOTHING:
        return
    if type_named(content):
        node.type = type_named(content)
    elif node.value is not None:
        raise InputError("This node has two values. If the first is a probability, write it as p=1/4.", at=at)
    elif (value := read_number(content, at)) is not None:
        node.value, node.value_at = value, at
    elif LEAVES.fullmatch(content):
        found = re.compile(NUMBER).finditer(line.string, *line.span("value"))
        node.children = [
            Tree(read_number(leaf[0], at), at=leaf.start(), value_at=leaf.start()) for leaf in found
        ]
    else:
        raise InputError(f"{excerpt(content)} is not a number or a list of numbers. {FORM}", at=at)
