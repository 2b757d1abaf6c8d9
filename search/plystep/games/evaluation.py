"""A linear evaluation: the sum of wᵢ·fᵢ(s) over named features, from MAX's view."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import fsum
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from plystep.errors import InputError, excerpt


class Feature(Struct, frozen=True):
    """One term of an evaluation. The feature's size never passes `largest`."""

    name: str
    description: str
    weight: float
    largest: float


class LinearEvaluation:
    def __init__(self, features: Sequence[Feature], weights: Mapping[str, float]) -> None:
        names = [feature.name for feature in features]
        for name in weights:
            if name not in names:
                message = f"This game has no feature {excerpt(name)}. It has: {', '.join(names)}."
                raise InputError(message, "weights", name)
        self.features = [replace(each, weight=weights.get(each.name, each.weight)) for each in features]
        self.use([feature.weight for feature in self.features])
        self.largest = fsum(abs(feature.weight) * feature.largest for feature in self.features)

    def use(self, weights: Sequence[float]) -> None:
        self.weights = list(weights)
        # Many positions measure alike, and rounding is slow.
        self.score = lru_cache(2**14)(self.work_out)

    def work_out(self, measures: Sequence[float]) -> float:
        # Rounding makes equal sums equal: 0.1 + 0.2 must tie with 0.3, or a cut is lost.
        return round(fsum(map(mul, self.weights, measures)), 9)


class SquashedEvaluation(LinearEvaluation):
    """For wins with fixed scores. The sum s counts as s / (1 + |s|), which is less than any win."""

    def work_out(self, measures: Sequence[float]) -> float:
        total = super().work_out(measures)
        return max(-0.999, min(0.999, round(total / (1 + abs(total)), 3)))
