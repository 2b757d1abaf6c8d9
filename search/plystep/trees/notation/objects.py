"""Node objects, such as {"name": "B", "type": "min", "children": [...]}, under their usual field names."""

from collections.abc import Iterable
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.located import Pair, place
from plystep.text.words import is_list, keyword, label, number, probability
from plystep.trees.model import Tree
from plystep.trees.notation.node_types import TYPES, type_named

# Keys that show a dict to be a node. Other spellings of these fields could be the names of nodes.
SURE_SPELLINGS = {
    "children": "children kids branches successors",
    "value": "value val score utility eval evaluation heuristic",
    "name": "name label",
    "id": "id",
    "visits": "visits",
    "type": "type kind nodetype player",
    "maximizing": "ismax maximizing maximising ismaximizing ismaximizer",
}
OTHER = {
    "move": "move action",
    "probability": "probability prob p",
    "key": "key",
    "total": "total wins",
    "left": "left",
    "right": "right",
}
FIELDS = {name: field for field, names in (SURE_SPELLINGS | OTHER).items() for name in names.split()}
TELLING_NAMES = {name: field for name, field in FIELDS.items() if field in SURE_SPELLINGS}


def is_node_object(keys: Iterable[Any], loosely: bool = False) -> bool:
    return not (FIELDS if loosely else TELLING_NAMES).keys().isdisjoint(map(keyword, keys))


def set_fields(tree: Tree, written: dict[Any, Any]) -> list[Any]:
    """Copy an object's fields onto `tree`, and return its children, still unread."""
    fields: dict[str, Any] = {}
    for key, data in written.items():
        field = FIELDS.get(key) or FIELDS.get(keyword(key))
        if field is None:
            known = "name, move, type, value, probability, key, total, visits and children"
            raise InputError(f"A node has no field {excerpt(key)}. Its fields are {known}.", at=place(key))
        if field in fields:
            raise InputError(f"{excerpt(key)} gives this node’s {field} a second time.", at=place(key))
        if data is not None:
            fields[field] = data

    if "id" in fields and "name" in fields:  # the name is shown, and copies of a node have one id
        fields.setdefault("key", fields["id"])
    for field in ("id", "name", "move", "key"):
        if field in fields:
            setattr(tree, "name" if field == "id" else field, label(fields[field]))
    if "value" in fields:
        tree.value, tree.value_at = number(fields["value"]), place(fields["value"])
    if "total" in fields:
        tree.total = number(fields["total"])
    if "visits" in fields:
        if not isinstance(visits := number(fields["visits"]), int) or visits < 0:
            raise InputError("A node’s visits are a whole number, 0 or more.", at=place(fields["visits"]))
        tree.visits = visits
    if "probability" in fields:
        tree.probability = probability(fields["probability"])
    if "maximizing" in fields:
        if not isinstance(fields["maximizing"], bool):
            raise InputError("Whether a node maximises is true or false.", at=tree.at)
        tree.type = "max" if fields["maximizing"] else "min"
    if "type" in fields:
        tree.type = type_named(fields["type"])
        if not tree.type and keyword(fields["type"]) not in TYPES:
            message = f"A node’s type is max, min or chance, not {excerpt(fields['type'])}."
            raise InputError(message, at=place(fields["type"]))

    children = fields.get("children", [])
    if isinstance(children, dict) and not is_node_object(children):
        children = [Pair(move, "->", child, place(move)) for move, child in children.items()]
    if not is_list(children):
        raise InputError("A node’s children must be a list.", at=place(children))
    return [*children, *(fields[side] for side in ("left", "right") if side in fields)]
