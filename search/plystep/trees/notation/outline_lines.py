"""Reads the lines of an outline. With its attributes, this is Plystep's own notation:

move -> name (type, p=1/4, key=K): value
"""

import re
from itertools import islice

from plystep.errors import InputError, excerpt
from plystep.limits import Limits, too_many_nodes
from plystep.text.located import Number, Text, placed
from plystep.text.noise import STRING
from plystep.text.numbers import NUMBER, read_number
from plystep.text.words import HEADING, NOTHING, keyword, probability, unquote
from plystep.trees.model import Tree
from plystep.trees.notation.node_types import TYPES, type_in_name, type_named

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


class LineReader:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.listed_leaves = 0
        self.unquoted: list[Tree] = []
        self.maybe_probabilities: list[Tree] = []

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
            _set_content(node, line, self.limits.tree_nodes)
            self.listed_leaves += len(node.children)
            if self.listed_leaves >= self.limits.tree_nodes:
                raise too_many_nodes(self.limits, start)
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

    def settle(self, roots: list[Tree]) -> list[Tree]:
        """Decide what depends on whether a line has others under it."""
        for node in self.unquoted:
            _split_trailing_value(node)
            node.type = node.type or (type_in_name(node.name) if node.children else None)
        roots = self.without_labels(roots)
        for node in self.maybe_probabilities:
            if node.children:  # under a chance node, the number that heads a subtree is its probability
                node.probability, node.value = probability(placed(Number(node.value or 0), node.at)), None
        return roots

    def without_labels(self, roots: list[Tree]) -> list[Tree]:
        """A heading such as `Game tree:` is not a node, and `value: 3` is not a child."""
        unquoted = set(map(id, self.unquoted))
        top = roots[0] if len(roots) == 1 else Tree()
        if (
            id(top) in unquoted
            and HEADING.search(top.name or "")
            and len(top.children) == 1
            and top.value is None
        ):
            roots = top.children
        for node in (node for root in roots for node in root.walk()):
            only = node.children[0] if len(node.children) == 1 else Tree()
            if (
                id(only) in unquoted
                and keyword(only.name) == "value"
                and not only.children
                and node.value is None
            ):
                node.value, node.value_at, node.children = only.value, only.value_at, []
        return roots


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


def _set_content(node: Tree, line: re.Match[str], most_leaves: int) -> None:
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
        found = islice(re.compile(NUMBER).finditer(line.string, *line.span("value")), most_leaves)
        node.children = [
            Tree(read_number(leaf[0], at), at=leaf.start(), value_at=leaf.start()) for leaf in found
        ]
    else:
        raise InputError(f"{excerpt(content)} is not a number or a list of numbers. {FORM}", at=at)
