"""The words, names and values that every notation shares."""

import json
import re
from contextlib import suppress
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.located import Name, place
from plystep.text.numbers import checked, read_number

HEADING = re.compile(r"tree|graph|example|question|problem|exercise|figure|homework", re.I)
LONGEST_LABEL = 200
NOTHING = ("none", "null", "nil", "undefined")


def keyword(data: object) -> str:
    """A word without its case or its separators, so that is_max, isMax and IS-MAX are one word."""
    return data.lower().replace("_", "").replace("-", "").replace(" ", "") if isinstance(data, str) else ""


def is_name(data: object) -> bool:
    return isinstance(data, str) and (isinstance(data, Name) or read_number(data, place(data)) is None)


def is_number(data: object) -> bool:
    if isinstance(data, str):
        return not is_name(data)
    return isinstance(data, (int, float)) and not isinstance(data, bool)


def is_list(data: object) -> bool:
    return isinstance(data, (list, tuple))


def number(data: Any) -> float:
    at = place(data)
    if isinstance(data, (int, float)) and not isinstance(data, bool):
        return checked(data, at)
    if isinstance(data, str) and (value := read_number(data, at)) is not None:
        return value
    what = "None, or null," if data is None else excerpt(data) if isinstance(data, str | bool) else "This"
    raise InputError(f"{what} is not a number.", at=at)


def probability(data: Any) -> float:
    value = number(data)
    if not 0 <= value <= 1:
        raise InputError(
            f"A probability lies between 0 and 1, and {excerpt(value)} does not.", at=place(data)
        )
    return value


def label(data: Any) -> str | None:
    if isinstance(data, (str, bool)):
        return str(data) or None
    if not isinstance(data, (int, float)):
        raise InputError("A name or a move must be a word or a number.", at=place(data))
    return str(number(data))


def unquote(quoted: str) -> str:
    inner = quoted[1:-1]
    if "\\" in inner:
        with suppress(ValueError):  # LaTeX in a name, such as \alpha, stays as it is
            as_json = re.sub(r'\\.|"', lambda part: {"\\'": "'", '"': '\\"'}.get(part[0], part[0]), inner)
            return str(json.loads(f'"{as_json}"').encode().decode())
    return inner


def checked_label(label: str, at: int | None = None) -> str:
    if len(label) > LONGEST_LABEL:
        raise InputError(
            f"{excerpt(label)} is longer than {LONGEST_LABEL} characters, which is the limit.", at=at
        )
    return label
