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
RADICAL, TIMES = r"(?:√|(?:(?:[mM]ath|np|numpy)\.)?sqrt)[ ]?", r"(?:[ ]?[*×·][ ]?)?"
ROOT = rf"{RADICAL}(?:{DECIMAL}|\({DECIMAL}(?:/{DECIMAL})?\))"
# 1/2√2 is left out, since people mean both (1/2)√2 and 1/(2√2) by it.
DIVISOR = rf"[ ]?/[ ]?(?:{DECIMAL}|{ROOT}|\({DECIMAL}{TIMES}{ROOT}\))"
FINITE = rf"(?:{DECIMAL}(?:{TIMES}{ROOT})?|{ROOT})(?:{DIVISOR}|%)?|[{''.join(FRACTIONS)}]"
NUMBER = rf"(?<![\w.√])[-+]?(?:{FINITE}|{INFINITY})(?![\w.√])"
WHOLE_NUMBER = re.compile(NUMBER)
# The parts of a finite number, in the order of (factor √radicand) / (factor √radicand).
TERM = re.compile(rf"\(?({DECIMAL})?{TIMES}(?:{RADICAL}(?:({DECIMAL})|\(([^)]*)\)))?\)?(?: ?/ ?)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*")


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
    if re.fullmatch(INFINITY, digits):
        return tidy(sign * (-math.inf if "NEGATIVE" in digits else math.inf))
    try:
        number = sign * _quotient(digits.replace("%", "/100"))
    except ZeroDivisionError:
        raise InputError(f"{excerpt(text)} divides by zero.", at=at) from None
    if not abs(number) <= LARGEST:
        raise too_large(at)
    return tidy(number)


def _quotient(text: str) -> float:
    top, *bottom = (
        float(factor or 1) * (math.sqrt(_quotient(bare or bracketed)) if bare or bracketed else 1)
        for factor, bare, bracketed in TERM.findall(text)[:-1]  # the last match is the empty one at the end
    )
    return top / math.prod(bottom)


def read_lone_number(text: str, is_whole: bool = False) -> float | None:
    """As `read_number`, for text that holds just one number, so that a comma cannot separate two."""
    text = plain(text).strip()
    if not (grouped := THOUSANDS.fullmatch(text)):
        return read_number(text.replace(",", "."))
    mark, plainly = grouped[1], text.replace(grouped[1], "")
    if text.count(mark) == 1 and mark == ("." if is_whole else ","):
        decimal = f"{float(text.replace(',', '.')):g}"
        raise InputError(f"{excerpt(text)} could mean {plainly} or {decimal}. Write one of those.")
    return read_number(text if mark == "." and text.count(mark) == 1 else plainly)


def checked(number: float, at: int | None = None) -> float:
    """A number that arrived as JSON or from Python."""
    if number != number:
        raise InputError("NaN is not a number, so it cannot be compared with other values.", at=at)
    if LARGEST < abs(number) != math.inf:
        raise too_large(at)
    return tidy(number)


def too_large(at: int | None) -> InputError:
    return InputError("A number is larger than 1e300, which is the limit. For infinity, write inf.", at=at)


def read_numbers(given: object) -> list[float]:
    """From a list, or from text such as "-2, 2", "[0, inf]" or "-2 to 2"."""
    if isinstance(given, str):
        given = re.findall(r"""[^\s,;\[\]()"']+""", re.sub(r"\.\.+|…|\bto\b|\band\b", ",", plain(given)))
    numbers = []
    for item in given if isinstance(given, list | tuple) else [given]:
        number = read_number(item) if isinstance(item, str) else item
        if not isinstance(number, int | float) or isinstance(number, bool):
            raise InputError(f"{excerpt(item)} is not a number. Write numbers with commas between them.")
        numbers.append(checked(number))
    return numbers
