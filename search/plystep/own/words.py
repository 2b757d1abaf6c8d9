"""Puts a user's objects into words that are the same in every run, and so hold no addresses."""

from inspect import isroutine
from types import ModuleType
from typing import Any

CONTAINERS = (list, tuple, set, frozenset, dict)
LONGEST_LABEL = 40


def attributes(thing: object) -> dict[str, Any]:
    """An object's public data; or its private data, if it has no other."""
    if isinstance(thing, type | ModuleType) or isroutine(thing):
        return {}
    slots = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
    held = {name: getattr(thing, name) for name in slots if name[:2] != "__" and hasattr(thing, name)}
    held |= getattr(thing, "__dict__", {})
    return {name: value for name, value in held.items() if name[:1] != "_"} or held


def without_numpy(thing: Any) -> Any:
    return thing.tolist() if hasattr(type(thing), "tolist") else thing


def has_own_str(thing: object) -> bool:
    return type(thing).__str__ is not object.__str__ and not hasattr(type(thing), "tolist")


def in_words(thing: Any, levels: int = 3) -> str:
    """Like repr, but it looks inside the objects that have none of their own."""
    text = repr(thing := without_numpy(thing))
    if isinstance(thing, str) or (" at 0x" not in text and "np." not in text):
        return text
    if levels == 0 or isroutine(thing):
        return str(getattr(thing, "__name__", type(thing).__name__))
    if isinstance(thing, dict):
        pairs = (f"{in_words(key, levels - 1)}: {in_words(item, levels - 1)}" for key, item in thing.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(thing, CONTAINERS):
        items = ", ".join(in_words(item, levels - 1) for item in thing)
        return f"[{items}]" if isinstance(thing, list) else f"({items})"
    fields = (f"{name}={in_words(value, levels - 1)}" for name, value in attributes(thing).items())
    return f"{type(thing).__name__}({', '.join(fields)})"


def printed(thing: object) -> str:
    """What `print` would show, if that says anything. Half a character cannot be saved, and becomes "?"."""
    return (str(thing) if has_own_str(thing) else in_words(thing)).encode(errors="replace").decode()


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def as_label(thing: object) -> str:
    return shortened(" ".join(printed(thing).split()), LONGEST_LABEL)
