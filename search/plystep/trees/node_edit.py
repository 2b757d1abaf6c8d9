"""One change to a tree's nodes, which keeps its shared nodes and its probabilities in agreement."""

from fractions import Fraction

from plystep.errors import InputError, excerpt
from plystep.text.words import label, number, probability
from plystep.trees.model import Tree
from plystep.trees.notation.node_types import type_named
from plystep.values import as_fraction, sum_fractions, tidy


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
    scale = total / (sum_fractions(weights) or 1)
    for outcome, weight in zip(outcomes, weights, strict=True):
        outcome.probability = tidy(float(weight * scale))
