"""Numbers that depend on one unknown, so that an ordinary search can be run for a whole interval of it."""

from fractions import Fraction
from math import isinf
from typing import Any, Self

from plystep.values import as_fraction


class Probe:
    """Where the unknown is taken to be: at `point`, or just above it. With no point, it is below all."""

    def __init__(self, point: Fraction | None, is_above: bool) -> None:
        self.point, self.is_above = point, is_above
        self.next: Fraction | None = None  # the nearest higher point at which a comparison would turn

    def side_of(self, turning_point: Fraction) -> int:
        if self.point is None or self.point < turning_point:
            self.next = turning_point if self.next is None else min(self.next, turning_point)
            return -1
        return 0 if self.point == turning_point and not self.is_above else 1


class Linear:
    """constant + slope · x. To the sums in values.py it passes for an exact fraction."""

    denominator = 1

    def __init__(self, constant: Fraction, slope: Fraction, probe: Probe) -> None:
        self.constant, self.slope, self.probe = constant, slope, probe

    @property
    def fraction(self) -> Self:
        return self

    def __float__(self) -> float:
        return 0.0  # only ever asked whether it is finite

    def __add__(self, other: Any) -> "Linear":
        constant, slope = terms(other)
        return Linear(self.constant + constant, self.slope + slope, self.probe)

    def __mul__(self, factor: Fraction | int) -> "Linear":
        return Linear(self.constant * factor, self.slope * factor, self.probe)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> "Linear":
        constant, slope = terms(other)
        return Linear(self.constant - constant, self.slope - slope, self.probe)

    def __rsub__(self, other: Any) -> "Linear":
        negated: Linear = (self - other) * -1
        return negated

    def __truediv__(self, divisor: Fraction) -> "Linear":
        return self * (1 / divisor)

    def _sign_against(self, other: Any) -> int:
        if isinf(other):
            return -1 if other > 0 else 1
        gap: Linear = self - other
        if gap.slope == 0:
            return (gap.constant > 0) - (gap.constant < 0)
        return self.probe.side_of(-gap.constant / gap.slope) * (1 if gap.slope > 0 else -1)

    def __lt__(self, other: Any) -> bool:
        return self._sign_against(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._sign_against(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._sign_against(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._sign_against(other) >= 0


def terms(number: Any) -> tuple[Fraction, Fraction]:
    """The constant and the slope of any finite number."""
    if isinstance(number, Linear):
        return number.constant, number.slope
    return number if isinstance(number, Fraction) else as_fraction(number), Fraction(0)
