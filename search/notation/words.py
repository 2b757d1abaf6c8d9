"""The words, names and values that every notation shares."""

import json
import re
from contextlib import suppress
from typing import Any

from search.errors import InputError, excerpt
from search.game import Turn
from search.notation.located import Name, place
from search.notation.numbers import checked, read_number

TYPE_WORDS: dict[Turn | None, str] = {
    "max": "max maximizer maximiser maximizing maximising maximize maximise ▲ △",
    "min": "min minimizer minimiser minimizing minimising minimize minimise ▼ ▽",
    "chance": "chance expect expectation expected avg average mean random ●",
    None: "node leaf terminal",
}
TYPES = {word: turn for turn, words in TYPE_WORDS.items() for word in words.split()}
ANNOUNCED = re.compile(r"(?i:max|min|chance)(?![a-z])(?<![A-Z](?=[A-Z]))")
HEADING = re.compile(r"tree|graph|example|question|problem|exercise|figure|homework", re.I)
NOTHING = ("none", "null", "nil", "undefined")


def keyword(data: object) -> str:
    """A word without its case or its separators, so that is_max, isMax and IS-MAX are one word."""
    return data.lower().replace("_", "").replace("-", "").replace(" ", "") if isinstance(data, str) else ""


def type_named(data: object) -> Turn | None:
    return TYPES.get(keyword(data).removesuffix("node").removeprefix("math."))


def type_in_name(name: str | None) -> Turn | None:
    """The type that a name such as MIN, Max2 or min_left announces."""
    announced = ANNOUNCED.match(name or "")
    return type_named(announced[0]) if announced else None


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
