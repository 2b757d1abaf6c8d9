"""Reads nested lists and node objects, whether they were pasted or arrived as JSON."""

from typing import Any

from search.errors import InputError, excerpt
from search.game import Turn
from search.games.tree import too_deep, too_many_nodes
from search.limits import Limits
from search.notation.literals import place
from search.notation.numbers import checked, read_number
from search.tree import Tree

TYPES: dict[str, Turn | None] = {"max": "max", "min": "min", "chance": "chance", "leaf": None}
FIELDS = ("name", "move", "type", "value", "probability", "key", "children")


class NestedReader:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.size = 0
        self.path: list[int] = []

    def read(self, data: Any) -> Tree:
        try:
            return self.node(data)
        except InputError as error:
            if error.at is None and self.path and not error.loc:
                steps = " → ".join(str(index + 1) for index in self.path)
                raise InputError(
                    f"{error.message} (From the root, follow child {steps}.)", "tree", *self.path
                ) from None
            raise

    def node(self, data: Any) -> Tree:
        self.size += 1
        if self.size > self.limits.tree_nodes:
            raise too_many_nodes(self.limits, place(data))
        if isinstance(data, list | tuple):
            if not data:
                raise InputError("This node is empty. Give it children, or make it a number.", at=place(data))
            return Tree(None, self.children(data), at=place(data))
        if isinstance(data, dict):
            return self.node_object(data)
        return Tree(number(data), at=place(data))

    def children(self, items: Any) -> list[Tree]:
        if items and len(self.path) == self.limits.tree_levels:
            raise too_deep(self.limits, place(items))
        children = []
        for index, item in enumerate(items):
            self.path.append(index)
            children.append(self.node(item))
            self.path.pop()
        return children

    def node_object(self, fields: dict[Any, Any]) -> Tree:
        tree = Tree(at=place(fields))
        for key, data in fields.items():
            if key not in FIELDS:
                raise InputError(
                    f"A node has no field {excerpt(key)}. It may have: {', '.join(FIELDS)}.", at=place(key)
                )
            if data is None:
                continue
            if key == "children":
                if not isinstance(data, list | tuple):
                    raise InputError("A node’s children must be a list.", at=place(data))
                tree.children = self.children(data)
            elif key == "type":
                if str(data).lower() not in TYPES:
                    raise InputError(
                        f"A node’s type is max, min or chance, not {excerpt(data)}.", at=place(data)
                    )
                tree.type = TYPES[data.lower()]
            elif key == "value":
                tree.value = number(data)
            elif key == "probability":
                tree.probability = probability(data)
            else:
                setattr(tree, key, label(data))
        return tree


def number(data: Any) -> float:
    at = place(data)
    if isinstance(data, int | float) and not isinstance(data, bool):
        return checked(data, at)
    if isinstance(data, str) and (value := read_number(data, at)) is not None:
        return value
    raise InputError(f"{excerpt('null' if data is None else data)} is not a number.", at=at)


def probability(data: Any) -> float:
    value = number(data)
    if not 0 <= value <= 1:
        raise InputError(
            f"A probability lies between 0 and 1, and {excerpt(value)} does not.", at=place(data)
        )
    return value


def label(data: Any) -> str | None:
    if isinstance(data, list | tuple | dict):
        raise InputError("A name or a move must be text.", at=place(data))
    return str(data if isinstance(data, str | bool) else number(data)) or None
