"""Parsed data that remembers where it stood in the text. Data that arrives as JSON is the plain types."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct

from plystep.errors import InputError
from plystep.text.noise import visible

T = TypeVar("T")


class Number(float):
    __slots__ = ("at",)
    at: int


class Text(str):
    __slots__ = ("at",)
    at: int


class Word(Text):
    """Text that had no quotation marks, so that it could also be a variable or a mistyped number."""

    __slots__ = ()


class Access(Word):
    """A part of a variable, such as `root.children[0]`. `steps` has the variable, then each key."""

    __slots__ = ("steps",)
    steps: list[str | int]


class Name(Text):
    """Text that names a node, although it is made of digits."""

    __slots__ = ()


class Items(list[Any]):
    __slots__ = ("at", "bracket")
    at: int
    bracket: str


class Fields(dict[Any, Any]):
    __slots__ = ("at",)
    at: int


class Pair(Struct):
    """`key: value`, `key = value` or `key -> value`."""

    key: Any
    sign: str
    value: Any
    at: int | None


class Call(Struct):
    name: str
    arguments: list[Any]
    at: int


class Statement(list[Any]):
    """The items on one line of a text, or up to a semicolon."""

    has_commas = True


def steps_of(word: str) -> list[str | int]:
    return word.steps if isinstance(word, Access) else [*word.split(".")]


def place(data: object) -> int | None:
    return getattr(data, "at", None)


def placed(data: T, at: int | None) -> T:
    data.at = at  # type: ignore[attr-defined]
    return data


@contextmanager
def locating(source: Any, field: str = "tree") -> Iterator[None]:
    """Give the errors that an input causes their request field and, if it is text, a line and column."""
    try:
        yield
    except InputError as error:
        if error.loc[:1] in ((), ("tree",)):
            error.loc = (field, *error.loc[1:])
            if isinstance(source, str):
                error.locate(visible(source))
        raise
