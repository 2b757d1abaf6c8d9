"""From pasted text, or JSON, to a tree."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from search.errors import Alternative, InputError
from search.limits import DEFAULT_LIMITS, Limits
from search.notation.literals import parse_literal
from search.notation.nested import NestedReader
from search.notation.noise import clean, visible
from search.tree import Tree


@dataclass
class Reading:
    """A tree, the notation it was in, the request fields that it implies, and other readings that fit."""

    tree: Tree
    notation: str
    options: dict[str, Any] = field(default_factory=dict)
    alternatives: list[Alternative] = field(default_factory=list)


def read_tree(source: Any, limits: Limits = DEFAULT_LIMITS) -> Reading:
    data = source
    if isinstance(source, str):
        text = clean(source)
        if not text.strip():
            raise InputError("The tree is empty. Try [[3, 5], [2, 9]].")
        data = parse_literal(text, limits)
    return Reading(
        NestedReader(limits).read(data), "node objects" if isinstance(data, dict) else "nested list"
    )


@contextmanager
def locating(source: Any, field: str = "tree") -> Iterator[None]:
    """Give the errors that a tree causes their request field and, if it is text, a line and column."""
    try:
        yield
    except InputError as error:
        if error.loc[:1] in ((), ("tree",)):
            error.loc = (field, *error.loc[1:])
            if isinstance(source, str):
                error.locate(visible(source))
        raise
