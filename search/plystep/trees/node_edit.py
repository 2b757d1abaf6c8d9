"""One change to a tree's nodes, which keeps its shared nodes and its probabilities in agreement."""

from collections.abc import Mapping
from fractions import Fraction

from plystep.errors import InputError, excerpt
from plystep.text.numbers import read_lone_number
from plystep.text.words import label, number, probability
from plystep.trees.model import Tree
from plystep.trees.notation.node_types import type_named
from plystep.trees.notation.writer import write_number
from plystep.values import PROBABILITY_TOLERANCE, as_fraction, sum_fractions, tidy

Typed = str | float | None


class UnevenError(InputError):
    """The probabilities that must stay cannot add up to 1."""


class Edit:
    """Changes a tree in place. Every copy of a shared node changes with it."""

    def __init__(
        self, root: Tree, path: list[int], keep: Mapping[int, Typed], free: list[int] | None
    ) -> None:
        """`keep` has the outcomes whose probabilities stay: as they are, or as it gives them.

        With `free`, so do all that it does not list, and an edit that would scale them is refused.
        """
        self.keep = keep
        self.free = free
        self.worked_out: list[int] | None = None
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

    def apply(self, action: str, to: Typed) -> None:
        match action:
            case "value":
                if to is None and not self.node.children:
                    raise InputError("A leaf needs a value.")
                self.set(self.node, "value", None if to is None else number(_from_box(to)))
                self.set(self.node, "unknown", None)
            case "name":
                self.set(self.node, "name", None if to is None else label(to))
            case "move":
                self.node.move = None if to is None else label(to)
            case "type":
                self.set_type(to)
            case "probability":
                self.set_probability(to)
            case "add":
                self.add_child()
            case "delete":
                self.delete()
            case _:
                self.shift(-1 if action == "left" else 1)

    def set_type(self, word: Typed) -> None:
        turn = type_named(word)
        if turn is None and word is not None:
            raise InputError(f"A node’s type is max, min or chance, not {excerpt(word)}.")
        self.set(self.node, "type", turn)
        if turn != "chance":
            for child in self.node.children:
                child.probability = None

    def set_probability(self, to: Typed) -> None:
        if self.parent.type != "chance" and self.node.probability is None:
            raise InputError("Only the outcome of a chance node has a probability.")
        outcomes = self.parent.children
        kept = self.kept(outcomes) | {self.path[-1]: _share_in(to)}
        if not _fits(outcomes, kept):
            if len(outcomes) == 1:
                raise InputError("An only outcome has probability 1. Add another first.")
            raise UnevenError(
                f"The typed probabilities add up to {_total(kept)}. Change another, to make it 1."
            )
        self.share_out(outcomes, kept)

    def share_out(self, outcomes: list[Tree], kept: dict[int, Fraction]) -> None:
        if not _fits(outcomes, kept):
            if self.free is not None and len(outcomes) > 1:
                raise UnevenError(
                    f"The other probabilities add up to {_total(kept)}. Make that 1, and then try again."
                )
            kept = {}
        _share_out(outcomes, kept)
        self.worked_out = [index for index in range(len(outcomes)) if index not in kept]

    def kept(self, outcomes: list[Tree]) -> dict[int, Fraction]:
        """The probabilities that must stay, by their outcomes' indices."""
        free = set(range(len(outcomes)) if self.free is None else self.free) - set(self.keep)
        given = {index: self.keep.get(index) for index in range(len(outcomes)) if index not in free}
        shares = {index: outcomes[index].probability if to is None else to for index, to in given.items()}
        return {index: _share_in(share) for index, share in shares.items() if share is not None}

    def add_child(self) -> None:
        node, child = self.node, Tree(0)
        if not node.children:
            child.value = node.value  # so that the tree's value stays as it was
            self.set(node, "value", None)
        elif node.children[0].probability is not None:
            child.probability = 1 / len(node.children)  # as much as the others have on average
        kept = self.kept(node.children)
        self.path.append(len(node.children))
        node.children.append(child)
        if child.probability is not None:
            self.share_out(node.children, kept)

    def delete(self) -> None:
        parent, gone = self.parent, self.path.pop()
        kept = self.kept(parent.children)
        deleted = parent.children.pop(gone)
        if deleted.probability is not None:
            self.share_out(
                parent.children, {at - (at > gone): share for at, share in kept.items() if at != gone}
            )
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


def _from_box(typed: Typed) -> Typed:
    """A box holds one number, so a comma in it is a decimal point."""
    value = read_lone_number(typed) if isinstance(typed, str) else None
    return typed if value is None else value


def _share_in(typed: Typed) -> Fraction:
    return as_fraction(probability(_from_box(typed)))


def _total(kept: dict[int, Fraction]) -> str:
    return write_number(tidy(float(sum_fractions(kept.values()))))


def _fits(outcomes: list[Tree], kept: dict[int, Fraction]) -> bool:
    excess = float(sum_fractions(kept.values())) - 1
    return (excess if len(kept) < len(outcomes) else abs(excess)) <= PROBABILITY_TOLERANCE


def _share_out(outcomes: list[Tree], kept: dict[int, Fraction]) -> None:
    """Those not kept take up the rest, in their present proportions."""
    weights = {at: as_fraction(each.probability or 0) for at, each in enumerate(outcomes) if at not in kept}
    weights = weights if any(weights.values()) else dict.fromkeys(weights, Fraction(1))
    scale = max(Fraction(0), 1 - sum_fractions(kept.values())) / (sum_fractions(weights.values()) or 1)
    for at, outcome in enumerate(outcomes):
        outcome.probability = tidy(float(kept[at] if at in kept else weights[at] * scale))
