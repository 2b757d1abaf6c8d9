"""A chance node's mean when every leaf is known to lie in a range (Ballard's Star1)."""

from fractions import Fraction
from math import isinf
from typing import Any

from plystep.values import INF, NEG_INF, Interval, WeightedMean, as_fraction, exactly


class BoundedMean(WeightedMean):
    """Its numbers keep their exact fractions, since a tie with α or β must stay a tie."""

    rounded = staticmethod(exactly)

    def __init__(self, state: object, bounds: Interval) -> None:
        super().__init__(state)
        self.low, self.high = bounds
        self.unread = Fraction(1)  # the probability of the outcomes still to come

    def add(self, probability: Fraction, value: float) -> None:
        super().add(probability, value)
        self.unread -= probability

    @property
    def least(self) -> float:
        return self._if_the_rest_is(self.low, self.unread)

    @property
    def most(self) -> float:
        return self._if_the_rest_is(self.high, self.unread)

    def window(self, p: Fraction, alpha: float, beta: float) -> Interval:
        """The values of the next outcome that could still put the mean between α and β."""
        if p == 0:
            return self.low, self.high
        at_best, at_worst = (self._if_the_rest_is(end, self.unread - p) for end in (self.high, self.low))
        return (
            max(self.low, NEG_INF if isinf(alpha) or isinf(at_best) else _needed(alpha, at_best, p)),
            min(self.high, INF if isinf(beta) or isinf(at_worst) else _needed(beta, at_worst, p)),
        )

    def _if_the_rest_is(self, value: float, share: Fraction) -> float:
        if share == 0 or isinf(self.value):
            return self.value
        return value if isinf(value) else exactly(self.exact + share * as_fraction(value))


def _needed(target: float, others: float, p: Fraction) -> Any:
    """What an outcome of probability p must be worth, for the mean to be `target`."""
    return exactly((as_fraction(target) - as_fraction(others)) / p)
