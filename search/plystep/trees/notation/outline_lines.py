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
from plystep.text.source import Source, Span
from plystep.text.words import HEADING, NOTHING, keyword, probability, unquote
from plystep.trees.model import Tree
from plystep.trees.notation.node_types import TYPES, type_in_name, type_named
from plystep.values import show

LABEL = rf"{STRING}|{NUMBER}|[\w#▲△▼▽●](?:[\w.'+#/]|-(?!-?>)|[ ](?=[-+]?[\w.∞]))*+"
LINE = re.compile(
    rf"""(?:(?P<move>{LABEL})[ ]*(?:-{{1,2}}>|→)[ ]*+)?
         (?P<name>{LABEL})?[ \t]*
         (?:[(\[](?P<attributes>(?:{STRING}|[^()\[\]])*+)[)\]][ \t]*)?
         (?:(?:[:=]|(?<=[)\]][ ]))[ \t]*(?P<value>.*))?$""",
    re.X,
)
ATTRIBUTE = re.compile(
    rf"[ ]*+(?:(?P<field>\w++)[ ]*+[=:][ ]*+)?(?P<data>{STRING}|(?:[ ]*+[^, ]++)*+)[ ]*+(?:,|$)"
)
LEAVES = re.compile(rf"[\[(]?[ ]*(?:{NUMBER}[ \t]*+[,;]?[ \t]*+)++[\])]?")
FIRST_NUMBER = re.compile(rf"(?<!\S)(?:[\[(][ ]?)?{NUMBER}")
LONE_NUMBER = re.compile(rf"(?<![^\s#]){NUMBER}(?!\S)")
ROW_LABELS = ("leaves", "leafvalues", "leafnodes", "values", "children", "terminals", "utilities", "scores")
TRAILING_NUMBER = re.compile(rf"(.+)[ ]({NUMBER})")
FORM = "A line of an outline looks like: B (min), or x: 3, or just a number."


class LineReader:
    def __init__(self, source: Source, limits: Limits) -> None:
        self.source = source
        self.rows: list[Tree] = []  # lines that are only numbers
        self.has_rows_with_siblings = False
        self.name_spans: dict[int, Span] = {}  # by the id of each node whose name has no quotation marks
        self.limits = limits
        self.listed_leaves = 0
        self.unquoted: list[Tree] = []
        self.maybe_probabilities: list[Tree] = []

    def node(self, start: int, end: int, parent: Tree | None) -> Tree:
        text, end = self.source.text, max(start, end)
        row = self.row_in(start, end)
        line = LINE.match(text, start, start + len(text[start : row[0]].rstrip()) if row else end)
        if line is None:
            raise InputError(f"{excerpt(text[start:end])} cannot be read. {FORM}", at=start)
        node = Tree(at=start)
        weighted = parent is not None and parent.type == "chance"
        if line["move"] and weighted and read_number(line["move"], start) is not None:
            node.probability = probability(_part(line, "move"))
        elif line["move"]:
            node.move = _unquoted(line["move"])
            if line["move"][0] not in "\"'":
                self.note_numbers(line.span("move"))
        if line["attributes"] is not None:
            _set_attributes(node, line)
        if row or line["value"]:
            _set_content(node, text, row or line.span("value"), self.limits.tree_nodes)
            self.listed_leaves += len(node.children)
            if self.listed_leaves >= self.limits.tree_nodes:
                raise too_many_nodes(self.limits, start)
        if line["name"]:
            self.set_name(node, line, weighted)
        if row and text[row[0]] not in "[(" and ":" not in line[0]:
            self.check_row(node, line, weighted)
        if row and not line[0]:
            self.rows.append(node)
        return node

    def row_in(self, start: int, end: int) -> Span | None:
        """Two or more numbers that end the line, with no number before them."""
        text = self.source.text
        first = FIRST_NUMBER.search(text, start, end)
        if (
            first
            and LEAVES.fullmatch(text, first.start(), end)
            and re.search(r"[^\s,;\])]", text[first.end() : end])
        ):
            before = text[start : first.start()]
            return (first.start(), end) if before.count("(") == before.count(")") else None
        return None

    def check_row(self, node: Tree, line: re.Match[str], weighted: bool) -> None:
        first = node.children[0].value or 0
        if keyword(line["name"]) in ("leaf", "node") or (weighted and not line[0] and 0 < first < 1):
            message = f"The {show(first)} here could be a leaf, or else a name or a probability."
            raise InputError(f"{message} Put a colon after it, or write the leaves as [3, 5].", at=node.at)

    def set_name(self, node: Tree, line: re.Match[str], weighted: bool) -> None:
        name, at = line["name"], line.start("name")
        if name[0] in "\"'":
            node.name = unquote(name) or None
        elif (number := read_number(name, at)) is None:
            node.name = _without_type(node, name)
            self.unquoted.append(node)
            self.name_spans[id(node)] = line.span("name")
        elif weighted and node.probability is None and line["value"] is not None:
            node.probability = probability(_part(line, "name"))
        elif node.value is None and not node.children:
            node.value, node.value_at = number, at
            if weighted and node.probability is None:
                self.maybe_probabilities.append(node)
        else:
            node.name = name
            self.note_numbers(line.span("name"))

    def note_numbers(self, span: Span) -> None:
        """`Leaf 2: 5` has a number in its name. That is said, since it could be taken for a value."""
        numbers = list(LONE_NUMBER.finditer(self.source.text, *span))
        if numbers and not (numbers[0][0].isdigit() and numbers[0].end() == span[1]):
            name = excerpt(self.source.text[slice(*span)])
            message = f"The numbers in {name} could be values. If it is a name, put it in quotation marks."
            raise InputError(message, at=span[0])
        for number in numbers:
            self.source.ignore(*number.span(), "part of a name, and not a value")

    def settle(self, roots: list[Tree], rows_are_nodes: bool) -> list[Tree]:
        """Decide what depends on the lines under a line, and beside it."""
        numbered = {_stem(node) for node in self.unquoted if node.children or node.value is not None} - {None}
        for node in self.unquoted:
            self.split_trailing_value(node, numbered)
            self.note_numbers(self.name_spans[id(node)])
            node.type = node.type or (type_in_name(node.name) if node.children else None)
        roots = self.without_labels(roots)
        self.spread_rows(roots, rows_are_nodes)
        for node in self.maybe_probabilities:
            if node.children:  # under a chance node, the number that heads a subtree is its probability
                node.probability, node.value = probability(placed(Number(node.value or 0), node.at)), None
        return roots

    def split_trailing_value(self, node: Tree, numbered: set[str | None]) -> None:
        """`x 3` is a leaf with a value, unless it has children or another value: `Node 3`, `Leaf 3: 8`."""
        start, end = self.name_spans[id(node)]
        both = TRAILING_NUMBER.fullmatch(self.source.text, start, end)
        if both and node.value is None and not node.children:
            if _stem(node) in numbered:
                message = f"{excerpt(both[0])} is numbered as other nodes are, so it seems to lack a value."
                raise InputError(f"{message} Put one after a colon.", at=node.at)
            node.type = None if type_named(both[1]) else node.type
            node.name = _without_type(node, _without_type(Tree(), both[1]) or both[1])
            node.value, node.value_at = read_number(both[2], node.at), both.start(2)
            self.name_spans[id(node)] = both.span(1)

    def spread_rows(self, roots: list[Tree], rows_are_nodes: bool) -> None:
        """`3 12 8` or `Leaves: 3, 12, 8` is its parent's leaves. Beside other lines, it may be a node."""
        labelled = (node for node in self.unquoted if keyword(node.name) in ROW_LABELS and node.children)
        rows = {
            id(row)
            for row in (*self.rows, *labelled)
            if (row.type, row.move, row.probability, row.value) == (None,) * 4
        }
        for node in [node for root in roots for node in root.walk()][::-1] if rows else []:
            if len(node.children) > 1 and any(id(child) in rows for child in node.children):
                self.has_rows_with_siblings = True
                if rows_are_nodes:
                    continue
            node.children = [
                each for child in node.children for each in (child.children if id(child) in rows else [child])
            ]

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
            self.source.ignore(*self.name_spans[id(top)], "a heading")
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


def _stem(node: Tree) -> str | None:
    """The `leaf` in the name `Leaf 2`."""
    both = TRAILING_NUMBER.fullmatch(node.name or "")
    return keyword(both[1]) if both else None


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


def _set_content(node: Tree, text: str, span: Span, most_leaves: int) -> None:
    content, at = text[slice(*span)], span[0]
    if keyword(content) in NOTHING:
        return
    if type_named(content):
        node.type = type_named(content)
    elif node.value is not None:
        raise InputError("This node has two values. If the first is a probability, write it as p=1/4.", at=at)
    elif (value := read_number(content, at)) is not None:
        node.value, node.value_at = value, at
    elif LEAVES.fullmatch(content):
        found = islice(re.compile(NUMBER).finditer(text, *span), most_leaves)
        node.children = [
            Tree(read_number(leaf[0], at), at=leaf.start(), value_at=leaf.start()) for leaf in found
        ]
    else:
        raise InputError(f"{excerpt(content)} is not a number or a list of numbers. {FORM}", at=at)
