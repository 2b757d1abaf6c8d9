"""UCB expects rewards in 0..1; this converts values to rewards and back."""

import math
from collections.abc import Collection
from typing import Self

from msgspec import Struct

from plystep.errors import InputError
from plystep.values import INF, NEG_INF, tidy


class RewardScale(Struct, frozen=True, omit_defaults=True):
    """Values from `low` to `high` score 0 to 1 for MAX.

    With `infinite`, they score ¼ to ¾, which leaves 0 and 1 for −∞ and +∞.
    In a game, wins are at least `win` in size and count as ±1. An estimate is squashed to lie
    between, with one of size `advantage` half-way. If `raw`, a value is its own reward.
    """

    low: float
    high: float
    infinite: bool = False
    win: float | None = None
    advantage: float = 1
    raw: bool = False

    @property
    def full(self) -> int:
        """What the two players' rewards add up to."""
        return 0 if self.raw else 1

    @classmethod
    def covering(cls, values: Collection[float]) -> Self:
        finite = [value for value in values if math.isfinite(value)]
        return cls(min(finite, default=0), max(finite, default=0), len(finite) < len(values))

    def reward(self, value: float) -> float:
        if self.raw:
            if math.isinf(value):
                raise InputError(
                    "An infinite value cannot be averaged as it is. Use scaled rewards.", "rewards"
                )
            return value
        if self.win is not None and abs(value) < self.win:
            value /= abs(value) + self.advantage
        if self.infinite and value in (INF, NEG_INF):
            return 1.0 if value > 0 else 0.0
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        share = 1.0 if share > 1 else 0.0 if share < 0 else share
        return 0.25 + share / 2 if self.infinite else share

    def value(self, reward: float) -> float:
        """The value whose reward is nearest to this mean reward."""
        if self.infinite:
            if not 0.125 < reward < 0.875:
                return INF if reward > 0.5 else NEG_INF
            reward = min(1, max(0, 2 * reward - 0.5))
        # Twelve digits drop the noise that scaling there and back adds.
        return tidy(float(f"{self.low + round(reward, 14) * (self.high - self.low):.12g}"))


RAW = RewardScale(0, 1, raw=True)
