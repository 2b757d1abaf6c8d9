"""When a rounded number will do for a value: if it is truly rounded, and could stand for no other."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from plystep.values import as_fraction, in_full

FLOAT_NOISE = 4  # a program's arithmetic may be this many floats away from the exact value


class Claim(NamedTuple):
    """A number that a student wrote, after "", "≥" or "≤"; or an interval, with the sign "…"."""

    sign: str
    number: float
    decimals: int | None = 0  # as written, so 2 for 0.30; None for a fraction, which is never a rounding
    upto: "Claim | None" = None

    def __str__(self) -> str:
        return f"{in_full(self.number)}…{self.upto}" if self.upto else self.sign + in_full(self.number)


class Rounding:
    def __init__(self, values: Iterable[float]) -> None:
        # 0 is always among them, so that a small value is not rounded away.
        self.values = {0, *filter(math.isfinite, values)}
        self.ranked = sorted(self.values)
        self.is_needed = any(value % 1 for value in self.values)

    def accepts(self, claim: Claim, true: float) -> bool:
        if claim.number == true:
            return True
        if claim.number in self.values:
            return False
        if math.isfinite(true) and true % 1 and abs(claim.number - true) <= FLOAT_NOISE * math.ulp(true):
            return True
        return any(
            not any(_rounds_to(other, claim.number, decimals) for other in self._neighbours(true))
            for decimals in _precisions(claim, true)
        )

    def advice(self, claim: Claim, true: float) -> str:
        """For a claim that was not accepted: a sentence, if its only fault is that it is too coarse."""
        is_rounded = any(_precisions(claim, true))
        return " Give more decimals: that could be another value." if is_rounded else ""

    def _neighbours(self, true: float) -> list[float]:
        """If any other value rounds to the same number, one of the two nearest does."""
        below, above = bisect_left(self.ranked, true), bisect_right(self.ranked, true)
        return self.ranked[max(0, below - 1) : below] + self.ranked[above : above + 1]


def _precisions(claim: Claim, true: float) -> Iterator[int]:
    """The numbers of decimals at which `true` rounds to the claim. 0.3 may be 0.30, and 2 may be 2.0."""
    if claim.decimals is None or claim.number == true or math.isinf(claim.number) or math.isinf(true):
        return
    decimals = max(1, claim.decimals, -int(Decimal(repr(claim.number)).as_tuple().exponent))
    while abs(_exact(claim.number) - as_fraction(true)) <= Fraction(1, 2 * 10**decimals):
        if _rounds_to(true, claim.number, decimals):
            yield decimals
        decimals += 1


def _rounds_to(value: float, written: float, decimals: int) -> bool:
    """A half may go away from zero, as at school, or to the even digit, as in most programs."""
    scaled = as_fraction(value) * 10**decimals
    away_from_zero = math.floor(abs(scaled) + Fraction(1, 2)) * (1 if scaled > 0 else -1)
    return _exact(written) * 10**decimals in (away_from_zero, round(scaled))


def _exact(written: float) -> Fraction:
    return Fraction(repr(written))
