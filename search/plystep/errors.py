"""The one error that bad input raises."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class Alternative(Struct, omit_defaults=True):
    """Another way to read a pasted text. With these request `fields`, `text` has only that reading."""

    description: str
    text: str
    fields: dict[str, Any] = {}


class InputError(ValueError):
    """Input that is refused, with a message that a student can act on.

    `loc` leads to the request field at fault. `at` is an offset into pasted text, which
    `locate` turns into a line and a column.
    """

    def __init__(
        self,
        message: str,
        *loc: str | int,
        at: int | None = None,
        alternatives: Sequence[Alternative] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.loc = loc
        self.at = at
        self.alternatives = list(alternatives)
        self.line: int | None = None
        self.column: int | None = None

    def locate(self, text: str) -> None:
        at = self.at or 0
        self.line = text.count("\n", 0, at) + 1
        self.column = at - text.rfind("\n", 0, at)

    def __str__(self) -> str:
        return f"Line {self.line}, column {self.column}: {self.message}" if self.line else self.message


def excerpt(text: object) -> str:
    """Quote the user's own words in a message, but never a page of them."""
    words = str(text)
    return f"“{words}”" if len(words) <= 40 else f"“{words[:39]}…”"
