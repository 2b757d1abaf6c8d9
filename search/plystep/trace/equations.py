"""Prints an equation so that a calculator, given the printed terms, gives the printed result.

static/js/equations.js does the same in the browser.
"""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from plystep.values import MOST_DECIMALS, NOISE, in_full, short_form, show

TOKEN = re.compile(r"[\d.]+(?:e[-+]\d+)?|ln|\S")


class Equation(NamedTuple):
    """`names` are those of the formula's terms, and then of its result."""

    formula: str
    names: list[str]
    decimals: int


def equation(formula: str, terms: Sequence[float], result: float, decimals: int = 3) -> str:
    """`formula` has {} for each term, as in "{} + 0.9 × {}". It may use + − × / ( ) √ and ln."""
    *texts, answer = worked(formula, terms, result, decimals)
    return f"{formula.format(*texts)} = {answer}"


def worked(formula: str, terms: Sequence[float], result: float, decimals: int = 3) -> list[str]:
    """The text of each term, and then of the result.

    A number with a short form keeps it. Otherwise the result has at least `decimals` decimals and
    two digits, and the terms have as many as it takes to reach it.
    """
    noise = NOISE * max(map(abs, filter(math.isfinite, [*terms, result])), default=0)
    gaps, shorts, answer = formula.split("{}"), list(map(short_form, terms)), short_form(result)

    def written(places: int) -> list[str]:
        texts = (short or _term(term, places) for short, term in zip(shorts, terms, strict=True))
        return list(map(bracketed, texts, gaps, gaps[1:]))

    def miss(texts: list[str], answer: str) -> float:
        return abs(calculate(formula.format(*texts)) - calculate(answer))

    plain, full = written(decimals), written(MOST_DECIMALS)
    if all(shorts) and not answer and abs(result) < noise:
        answer = "0"  # what is left of 0.1 + 0.2 − 0.3
    if answer and (math.isinf(result) or miss(plain, answer) <= noise * all(shorts)):
        return [*plain, answer]
    if not miss(full, in_full(result)) <= max(noise, 1e-9):  # the formula's own numbers are rounded
        return [*plain, show(result, decimals)]
    while result and abs(result) * 10**decimals < 10 and decimals < MOST_DECIMALS:
        decimals += 1
    for shown in range(decimals, MOST_DECIMALS):
        answer = show(result, shown)
        for texts in map(written, range(shown, MOST_DECIMALS)):
            if miss(texts, answer) * 10**shown < 0.499:  # a half could be rounded either way
                return [*texts, answer]
    return [*full, in_full(result)]


def worked_together(equations: Sequence[Equation], numbers: Mapping[str, float]) -> dict[str, str]:
    """One text for each name, with which all the equations hold."""

    def alone(each: Equation, extra: int) -> dict[str, str]:
        *terms, result = (numbers[name] for name in each.names)
        texts = worked(each.formula, terms, result, min(each.decimals + extra, MOST_DECIMALS))
        return {name: text.strip("()") for name, text in zip(each.names, texts, strict=True)}

    def holds(each: Equation, own: dict[str, str]) -> bool:
        *terms, answer = (texts[name] for name in each.names)
        miss = abs(calculate(each.formula.format(*(f"({term})" for term in terms))) - calculate(answer))
        places = len(answer.partition(".")[2]) or MOST_DECIMALS
        return all(texts[name] == own[name] for name in each.names) or miss * 10**places < 0.499

    # A number keeps its first text. If that is too coarse for a later equation, all but the last result grow.
    last = equations[-1].names[-1]
    owns = plain = [alone(each, 0) for each in equations]
    for extra in range(1, MOST_DECIMALS):
        texts = {name: text for own in reversed(owns) for name, text in own.items()} | {last: plain[-1][last]}
        if all(map(holds, equations, owns)):
            break
        owns = [alone(each, extra) for each in equations]
    return texts


@lru_cache(maxsize=4096)
def _term(number: float, places: int) -> str:
    text = show(number, places)
    return in_full(number) if "e" in text or places >= MOST_DECIMALS else text


def bracketed(text: str, before: str, after: str) -> str:
    """Brackets keep a sign from following an operator, and a fraction from merging with a division."""
    before, after = before.rstrip(), after.lstrip()
    is_signed = text.startswith("−") and before.endswith(tuple("+−×/"))
    is_divided = "/" in text and (before.endswith(("/", "√", "ln")) or after.startswith("/"))
    return f"({text})" if is_signed or is_divided else text


def calculate(text: str) -> float:
    """What a calculator makes of printed arithmetic, or NaN."""
    tokens = TOKEN.findall(text)[::-1]

    def total() -> float:
        value = product()
        while tokens and (token := tokens.pop()) != ")":
            value += product() if token == "+" else -product()
        return value

    def product() -> float:
        value = factor()
        while tokens and tokens[-1] not in "+−)":
            operator = tokens.pop() if tokens[-1] in "×/" else "×"
            value = value * factor() if operator == "×" else value / factor()
        return value

    def factor() -> float:
        match token := tokens.pop():
            case "(":
                return total()
            case "−":
                return -factor()
            case "√":
                return math.sqrt(factor())
            case "ln":
                return math.log(factor())
        return float(token)

    try:
        return total()
    except (ValueError, ZeroDivisionError):
        return math.nan
