"""Parsed data that remembers where it stood in the text. Data that arrives as JSON is the plain types."""

from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


class Number(float):
    at: int


class Text(str):
    at: int


class Name(Text):
    """Text that names a node, although it is made of digits."""


class Items(list[Any]):
    at: int
    bracket: str


class Fields(dict[Any, Any]):
    at: int


@dataclass
class Pair:
    """`key: value`, `key = value` or `key -> value`."""

    key: Any
    sign: str
    value: Any
    at: int | None


@dataclass
class Call:
    name: str
    arguments: list[Any]
    at: int


def place(data: object) -> int | None:
    return getattr(data, "at", None)


def placed(data: T, at: int | None) -> T:
    data.at = at  # type: ignore[attr-defined]
    return data
