"""Turns Python's own ways of holding a request's fields into the plain data that JSON would give."""

from decimal import Decimal
from enum import Enum
from functools import lru_cache
from numbers import Rational
from typing import Any

from plystep.limits import Limits, too_deep
from plystep.own.words import as_label, without_numpy
from plystep.text.words import is_name, keyword
from plystep.trees.notation.node_types import type_named
from plystep.trees.notation.objects import FIELDS, TELLING_NAMES

ATOMS = {int, float, str, bool, type(None)}
LABELS = ("name", "move")
SPELLINGS = FIELDS | {"data": "value", "childs": "children", "childnodes": "children"}


def as_data(thing: Any, limits: Limits) -> Any:
    """Numpy's numbers and arrays become Python's, node objects become dicts, and moves become text."""
    try:
        return _converted(thing, {})
    except RecursionError:
        raise too_deep(limits) from None


def _converted(thing: Any, done: dict[int, tuple[Any, Any]]) -> Any:
    """`done` keeps a node with several parents from being converted once for each way to it."""
    if type(thing) in ATOMS:
        return thing
    if id(thing) not in done:
        done[id(thing)] = thing, _convert(without_numpy(thing), done)
    return done[id(thing)][1]


def _convert(thing: Any, done: dict[int, tuple[Any, Any]]) -> Any:
    if isinstance(thing, Enum):
        return thing.name
    if isinstance(thing, Rational | Decimal) and not isinstance(thing, int):
        return float(thing)
    if (fields := thing if isinstance(thing, dict) else node_fields(thing)) is not None:
        return {
            as_label(key) if isinstance(key, tuple) else _converted(key, done): _field(key, value, done)
            for key, value in fields.items()
        }
    if isinstance(thing, list | tuple | range):
        return (tuple if isinstance(thing, tuple) else list)([_converted(item, done) for item in thing])
    return thing


def _field(key: Any, value: Any, done: dict[int, tuple[Any, Any]]) -> Any:
    is_label = FIELDS.get(keyword(key)) in LABELS and type(without_numpy(value)) not in ATOMS
    return as_label(value) if is_label and not isinstance(value, list | dict) else _converted(value, done)


def node_fields(thing: Any) -> dict[str, Any] | None:
    """What an object says of itself as a node, if it is one. It may hold anything else as well."""
    if type(thing) in (*ATOMS, list, tuple, range):
        return None
    is_dict, fields = isinstance(thing, dict), dict[str, Any]()
    kind: Any = type(thing)
    for name, field in _spelled(kind, tuple(thing if is_dict else getattr(thing, "__dict__", ()))):
        value = thing.get(name) if is_dict else getattr(thing, name, None)
        if callable(value) and field == "children":
            value = value()
        if value is None or callable(value) or (field == "type" and not _names_a_type(value)):
            continue
        # Some classes keep an inner node's name where a leaf has its value.
        field = "name" if field == "value" and is_name(value) else field
        if field not in fields or name == field:
            is_collection = field == "children" and not isinstance(value, dict)
            fields[field] = list(value) if is_collection else value
    return fields if fields.keys() & {*TELLING_NAMES.values(), "left", "right"} else None


@lru_cache(maxsize=256)
def _spelled(kind: Any, own_names: tuple[Any, ...]) -> list[tuple[str, str]]:
    """Each name of such an object that means something in a node, with that meaning."""
    names = [
        name for name in (*own_names, *dir(kind)) if isinstance(name, str) and name[:1] != "_" and name != "p"
    ]
    return [
        (name, field) for name in names if (field := SPELLINGS.get(keyword(name), "id")) not in ("id", "key")
    ]


def _names_a_type(value: object) -> bool:
    return type_named(value.name if isinstance(value, Enum) else value) is not None
