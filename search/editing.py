"""Edits made on the drawing, applied to the tree's text."""

import re
from contextlib import suppress
from fractions import Fraction

from msgspec import Struct

from search.bulk import without_cycle_collection
from search.errors import InputError, excerpt
from search.games.tree import TreeGame
from search.limits import DEFAULT_LIMITS, Limits
from search.notation import locating, read_tree
from search.notation.comments import read_comments
from search.notation.labels import refuse_long_labels
from search.notation.noise import clean, visible
from search.notation.numbers import NUMBER
from search.notation.words import label, number, probability, type_named
from search.notation.writer import write_number, write_tree
from search.request import EditRequest
from search.tree import Tree
from search.values import as_fraction, tidy


class EditedTree(Struct):
    """`path` leads to the node that was changed, added or moved; or to a deleted node's parent."""

    text: str
    path: list[int]


@without_cycle_collection()
def edit_tree(request: EditRequest, limits: Limits = DEFAULT_LIMITS) -> EditedTree:
    with locating(request.text, "text"):
        reading = read_tree(request.text, limits)
        TreeGame(reading.tree, limits=limits)  # so that only a sound tree, of a bounded size, is walked
    edit = Edit(reading.tree, request.path)
    value_at, comments = edit.node.value_at, read_comments(request.text, reading.tree)
    try:
        edit.apply(request.action, None if request.to == "" else request.to)
        refuse_long_labels(reading.tree, limits)
        TreeGame(reading.tree, limits=limits)
    except InputError as error:
        raise InputError(error.message, "to") from None

    # Changing a number where it stands keeps the author's notation and layout.
    if request.action == "value" and value_at is not None and edit.node.value is not None:
        with suppress(InputError):
            text = _with_number(request.text, value_at, edit.node.value)
            if read_tree(text, limits).tree == reading.tree:
                return EditedTree(text, edit.path)
    return EditedTree(write_tree(reading.tree, reading.options, comments), edit.path)


def _with_number(source: str, at: int, value: float) -> str:
    old = re.compile(rf"""["']?({NUMBER})""").match(clean(source), at)
    text = visible(source)
    return text[: old.start(1)] + write_number(value) + text[old.end(1) :] if old else text


class Edit:
    """Changes a tree in place. Every copy of a shared node changes with it."""

    def __init__(self, root: Tree, path: list[int]) -> None:
        self.path = list(path)
        self.line = [root]
        copies: dict[str, list[Tree]] = {}
        for node in root.walk():
            if node.key is not None:
                _share(node, copies.setdefault(node.key, []))
        for index in path:
            if index >= len(self.node.children):
                raise InputError(f"The tree has no node at {excerpt(path)}.", "path")
            self.line.append(self.node.children[index])
        self.copies = copies

    @property
    def node(self) -> Tree:
        return self.line[-1]

    @property
    def parent(self) -> Tree:
        if len(self.line) == 1:
            raise InputError("That cannot be done to the root.")
        return self.line[-2]

    def copies_of(self, node: Tree) -> list[Tree]:
        return [
            node,
            *(copy for copy in self.copies.get(node.key or "", []) if copy.children is node.children),
        ]

    def set(self, node: Tree, field: str, content: object) -> None:
        for copy in self.copies_of(node):
            setattr(copy, field, content)

    def apply(self, action: str, to: str | float | None) -> None:
        match action:
            case "value":
                if to is None and not self.node.children:
                    raise InputError("A leaf needs a value.")
                self.set(self.node, "value", None if to is None else number(to))
            case "name":
                self.set(self.node, "name", None if to is None else label(to))
            case "move":
                self.node.move = None if to is None else label(to)
            case "type":
                self.set_type(to)
            case "probability":
                self.set_probability(as_fraction(probability(to)))
            case "add":
                self.add_child()
            case "delete":
                self.delete()
            case _:
                self.shift(-1 if action == "left" else 1)

    def set_type(self, word: str | float | None) -> None:
        turn = type_named(word)
        if turn is None and word is not None:
            raise InputError(f"A node’s type is max, min or chance, not {excerpt(word)}.")
        self.set(self.node, "type", turn)
        if turn != "chance":
            for child in self.node.children:
                child.probability = None

    def set_probability(self, share: Fraction) -> None:
        siblings = self.parent.children
        if self.parent.type != "chance" and self.node.probability is None:
            raise InputError("Only the outcome of a chance node has a probability.")
        _share_out([other for other in siblings if other is not self.node], 1 - share)
        self.node.probability = tidy(float(share))

    def add_child(self) -> None:
        node, child = self.node, Tree(0)
        if not node.children:
            child.value = node.value  # so that the tree's value stays as it was
            self.set(node, "value", None)
        elif node.children[0].probability is not None:
            share = Fraction(1, len(node.children) + 1)
            _share_out(node.children, 1 - share)
            child.probability = float(share)
        self.path.append(len(node.children))
        node.children.append(child)

    def delete(self) -> None:
        parent = self.parent
        deleted = parent.children.pop(self.path.pop())
        if deleted.probability is not None:
            _share_out(parent.children, Fraction(1))
        if not parent.children and parent.value is None:
            self.set(parent, "value", deleted.value or 0)

    def shift(self, by: int) -> None:
        siblings, index = self.parent.children, self.path[-1]
        if not 0 <= index + by < len(siblings):
            raise InputError("This node is already at that end.")
        siblings.insert(index + by, siblings.pop(index))
        self.path[-1] += by


def _share(node: Tree, copies: list[Tree]) -> None:
    """Copies that were written out separately get one list of children, if they do agree."""
    if copies and (copies[0].value, copies[0].children) == (node.value, node.children):
        node.children = copies[0].children
    copies.append(node)


def _share_out(outcomes: list[Tree], total: Fraction) -> None:
    """Make these probabilities add up to `total`, keeping their proportions."""
    weights = [as_fraction(outcome.probability or 0) for outcome in outcomes]
    weights = weights if any(weights) else [Fraction(1)] * len(outcomes)
    scale = total / (sum(weights) or 1)
    for outcome, weight in zip(outcomes, weights, strict=True):
        outcome.probability = tidy(float(weight * scale))
