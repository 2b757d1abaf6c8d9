"""Numbers as people and programs write them."""

import math
import re

from plystep.errors import InputError, excerpt
from plystep.text.noise import plain
from plystep.values import tidy

LARGEST = 1e300  # leaves room to subtract one value from another
DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
INFINITY = (
    r"∞|(?:Number|Double|Float)\.(?:POSITIVE|NEGATIVE)_INFINITY"
    r"""|(?i:(?:(?:math|np|numpy)\.)?inf(?:inity|ty)?|float\(['"]\+?inf(?:inity)?['"]\))"""
)
FRACTIONS = {"½": 1 / 2, "⅓": 1 / 3, "⅔": 2 / 3, "¼": 1 / 4, "¾": 3 / 4, "⅕": 1 / 5, "⅙": 1 / 6, "⅛": 1 / 8}
NUMBER = rf"(?<![\w.])[-+]?(?:{DECIMAL}(?:[ ]?/[ ]?{DECIMAL}|%)?|{INFINITY}|[{''.join(FRACTIONS)}])(?![\w.])"
WHOLE_NUMBER = re.compile(NUMBER)


def read_number(text: str, at: int | None = None) -> float | None:
    """The number that `text` spells, or None if it is something else."""
    if len(text) < 16 and text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    text = text.strip() if text.isascii() else plain(text.strip())
    if text.lower() == "nan":
        return checked(math.nan, at)
    if not WHOLE_NUMBER.fullmatch(text):
        return None
    sign, digits = (-1 if text[0] == "-" else 1), text.lstrip("+-")
    if digits in FRACTIONS:
        return sign * FRACTIONS[digits]
    if not (digits[0].isdigit() or digits[0] == "."):
        return tidy(sign * (-math.inf if "NEGATIVE" in digits else math.inf))
    top, _, bottom = digits.replace("%", "/100").partition("/")
    if bottom and float(bottom) == 0:
        raise InputError(f"{excerpt(text)} divides by zero.", at=at)
    number = sign * float(top) / float(bottom or 1)
    if not abs(number) <= LARGEST:
        raise too_large(at)
    return tidy(number)


def checked(number: float, at: int | None = None) -> float:
    """A number that arrived as JSON or from Python."""
    if number != number:
        raise InputError("NaN is not a number, so it cannot be compared with other values.", at=at)
    if LARGEST < abs(number) != math.inf:
        raise too_large(at)
    return tidy(number)


def too_large(at: int | None) -> InputError:
    return InputError("A number is larger than 1e300, which is the limit. For infinity, write inf.", at=at)
