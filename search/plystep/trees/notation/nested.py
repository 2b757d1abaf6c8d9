"""Reads a tree whose children are written inside their parents: lists, calls and dicts."""

from collections.abc import Container, Iterable
from contextlib import suppress
from typing import Any

from plystep.errors import Alternative, InputError, excerpt
from plystep.limits import Limits, too_deep, too_many_nodes
from plystep.text.literals import as_fields
from plystep.text.located import Call, Pair, Text, Word, place, placed
from plystep.text.words import is_list, is_name, is_number, label, number, probability
from plystep.trees.model import Tree
from plystep.trees.notation.node_types import CONSTRUCTOR, NODE_NAME, type_named
from plystep.trees.notation.objects import is_node_object, set_fields
from plystep.trees.notation.reading import Options, Reading, offer
from plystep.trees.notation.styles import (
    UNKNOWN_OR_MISTYPED,
    Style,
    fitting_styles,
    is_box,
    is_utility_tuple,
    is_weighted,
)
from plystep.values import show


def read_nested(data: Any, options: Options, limits: Limits) -> Reading:
    """In the likeliest style. The others that fit are offered."""
    first, *others = fitting_styles(data, limits)

    def offers(read: Tree | None) -> list[Alternative]:
        alternatives = []
        for style in others:
            with suppress(InputError):
                if (tree := NestedReader(limits, style).read(data)) != read:
                    alternatives += offer(style.description, tree, options, limits)
        return alternatives

    try:
        tree = NestedReader(limits, first).read(data)
    except InputError as error:
        error.alternatives = offers(None)
        raise
    return Reading(tree, _notation(data, first), options, offers(tree))


def _notation(data: Any, style: Style) -> str:
    if isinstance(data, dict):
        return "node objects"
    if isinstance(data, Call):
        return "nested calls"
    if is_list(data) and is_name(data[0]):
        return "named list with inner values" if style.valued else "named list"
    return "values and children" if style.numbered else "nested list"


class NestedReader:
    """A bare name becomes a node with nothing but that name: a link, if the name is in `defined`."""

    def __init__(self, limits: Limits, style: Style, defined: Container[str] = ()) -> None:
        self.limits = limits
        self.style = style
        self.defined = defined
        self.size = 0
        self.path: list[int] = []

    def read(self, data: Any) -> Tree:
        try:
            return self.node(data)
        except InputError as error:
            if error.at is not None or error.loc or not self.path:
                raise
            # A tree sent as JSON has no line or column to point at, so give the path to the fault.
            steps = " → ".join(str(index + 1) for index in self.path)
            raise InputError(
                f"{error.message} (From the root, follow child {steps}.)", "tree", *self.path
            ) from None

    def node(self, data: Any) -> Tree:
        self.size += 1
        tree = Tree(at=place(data))
        if self.size > self.limits.tree_nodes:
            raise too_many_nodes(self.limits, tree.at)
        if is_list(data):
            items = self.head(tree, data)
        elif isinstance(data, Call):
            items = self.call(tree, data)
        elif isinstance(data, dict):
            items = set_fields(tree, data) if is_node_object(data) else self.keyed(tree, data)
        elif isinstance(data, Pair):
            return self.labelled(data)
        elif is_name(data):
            tree.name = label(data)
            return tree
        else:
            set_value(tree, data)
            return tree
        self.adopt(tree, items)
        return tree

    def adopt(self, tree: Tree, items: Any) -> None:
        if items and len(self.path) == self.limits.tree_levels:
            raise too_deep(self.limits, tree.at)
        if self.style.weighted and tree.type in (None, "chance") and items and is_weighted(items):
            items, tree.type = pairs_in(items), "chance"
        for index, item in enumerate(items):
            self.path.append(index)
            if (
                isinstance(item, dict)
                and len(item) == 1
                and not is_node_object(item)
                and not type_named(*item)
            ):
                (item,) = pairs_in(item.items())  # in a list, {"B": [3, 5]} is the node B
            try:
                child = self.outcome(item) if tree.type == "chance" and _is_outcome(item) else self.node(item)
            except InputError as error:
                # None and True carry no position in the text, so point at their parent.
                error.at = tree.at if error.at is None else error.at
                raise
            tree.children.append(child)
            self.path.pop()

    def head(self, tree: Tree, items: Any) -> Any:
        """Take a list's leading name, type and value, and return its children."""
        if not items:
            raise InputError("This node is empty. Give it children, or make it a number.", at=tree.at)
        first = items[0]
        if is_name(first) and first in self.defined:
            is_variable = isinstance(first, Word) and getattr(items, "bracket", "") != "("
            if not is_variable and not all(map(is_name, items)):
                raise InputError(
                    f"{excerpt(first)} has an entry of its own, so give only its name here.", at=tree.at
                )
            return items
        if self.style.numbered and is_number(first):
            set_value(tree, first)
            return items[1] if self.style.boxed else items[1:]
        if self.style.tuples and is_utility_tuple(items):
            tree.name = ",".join(show(number(item)) for item in items)
            set_value(tree, first)
            return []
        if not is_name(first):
            return [item for item in items if item != []] if self.style.without_empty else items
        rest = list(items)
        tree.type = type_named(rest[0])
        if tree.type:
            rest.pop(0)
        if rest and is_name(rest[0]) and rest[0] not in self.defined and (not tree.type or len(rest) > 2):
            if self.could_be_a_value(rest[0]):
                message = f"{excerpt(rest[0])} could be a value, or the name of the list that it starts."
                raise InputError(
                    f"{message} Write a number in its place, or put it in quotation marks.", at=rest[0].at
                )
            tree.name = label(rest.pop(0))
        if tree.name and rest and type_named(rest[0]):
            tree.type = type_named(rest.pop(0))
        if rest and rest[0] is None:
            rest.pop(0)
        elif tree.name and rest and is_number(rest[0]) and (len(rest) == 1 or self.style.valued):
            set_value(tree, rest.pop(0))
        return self.contents(tree, rest, boxed=self.style.boxed)

    def could_be_a_value(self, word: Any) -> bool:
        if not isinstance(word, Word) or self.style.bare_names:
            return False
        return not self.defined or bool(UNKNOWN_OR_MISTYPED.fullmatch(word))  # a table is full of bare names

    def contents(self, tree: Tree, items: Any, boxed: bool) -> Any:
        """The children that follow a name or a type."""
        if boxed and is_box(items):
            items = items[0]
        return pairs_in(items) if tree.type == "chance" and items and is_weighted(items) else items

    def call(self, tree: Tree, call: Call) -> Any:
        """max(3, 5), or a constructor such as Node("B", 0, [...])."""
        tree.type = type_named(call.name)
        if not tree.type and NODE_NAME.fullmatch(call.name):
            return self.head(tree, [placed(Text(call.name), call.at), *call.arguments])
        if not tree.type and not CONSTRUCTOR.search(call.name):
            message = f"{excerpt(call.name + '(…)')} is not a node. Use max(…), min(…), chance(…) or Node(…)."
            raise InputError(message, at=call.at)
        named = list(filter(_is_field, call.arguments))
        given = [each for each in call.arguments if each is not None and not _is_field(each)]
        children = set_fields(tree, as_fields(named, call.at))
        if tree.type and not CONSTRUCTOR.search(call.name):
            return [*self.contents(tree, given, boxed=True), *children]
        for argument in given:
            if type_named(argument):
                tree.type = type_named(argument)
            elif is_name(argument) and tree.name is None and not self.is_variable(argument):
                tree.name = label(argument)
            elif is_number(argument) and tree.value is None:
                set_value(tree, argument)
            elif is_list(argument) or isinstance(argument, Call) or is_name(argument):
                children += argument if is_list(argument) else [argument]
            else:
                message = f"The arguments of {excerpt(call.name)} are not clear. Name them, as in value=3."
                raise InputError(message, at=call.at)
        return children

    def is_variable(self, argument: Any) -> bool:
        return isinstance(argument, Word) and argument in self.defined

    def keyed(self, tree: Tree, fields: dict[Any, Any]) -> Any:
        """{"min": [...]}, or a dict from names to children."""
        pairs = pairs_in(fields.items())
        if len(pairs) == 1 and type_named(pairs[0].key) and isinstance(pairs[0].value, list | tuple | dict):
            tree.type, below = type_named(pairs[0].key), pairs[0].value
            if isinstance(below, dict):
                return set_fields(tree, below) if is_node_object(below) else pairs_in(below.items())
            return self.contents(tree, below, boxed=False)
        return pairs

    def labelled(self, pair: Pair) -> Tree:
        """`B: child` names the child. If it has a name already, B is the move that leads to it."""
        if isinstance(pair.key, float) and not pair.key.is_integer():
            message = f"{excerpt(pair.key)} could be a probability, but this is not a chance node."
            raise InputError(f"{message} Write it like chance(1/4: 8, 3/4: 2).", at=pair.at)
        self.size -= 1
        child = self.node(pair.value)
        if type_named(pair.key) and child.children and not child.type:
            child.type = type_named(pair.key)
        elif child.name is None and pair.sign in ":=":
            child.name = label(pair.key)
        elif child.move is None:
            child.move = label(pair.key)
        elif child.move != label(pair.key):
            raise InputError(
                f"This node has two moves, {excerpt(pair.key)} and {excerpt(child.move)}.", at=pair.at
            )
        return child

    def outcome(self, pair: Pair) -> Tree:
        child = self.node(pair.value)
        child.probability = probability(pair.key)
        return child


def set_value(tree: Tree, data: Any) -> None:
    tree.value, tree.value_at = number(data), place(data)


def pairs_in(entries: Iterable[Any]) -> list[Pair]:
    return [Pair(key, ":", value, place(key)) for key, value in entries]


def _is_field(argument: Any) -> bool:
    return isinstance(argument, Pair) and is_node_object([argument.key], loosely=True)


def _is_outcome(item: Any) -> bool:
    return isinstance(item, Pair) and is_number(item.key)
