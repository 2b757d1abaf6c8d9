"""The arms as arrays, so that many runs can pull at once."""

import numpy as np

from plystep.bandits.arms import Arm, mean_of
from plystep.bandits.policies import Array


class Machine:
    def __init__(self, arms: list[Arm]) -> None:
        width = max(map(len, arms))
        padded = [arm + [(0, arm[-1][1])] * (width - len(arm)) for arm in arms]
        self.payouts = np.array([[payout for _, payout in arm] for arm in padded], dtype=float)
        # The last threshold is left out, so that rounding can never run past the last payout.
        self.thresholds = np.array([[float(p) for p, _ in arm] for arm in padded]).cumsum(axis=1)[:, :-1]
        self.means = np.array([mean_of(arm) for arm in arms])
        self.gaps = self.means.max() - self.means
        self.payout_range = float(self.payouts.max() - self.payouts.min())

    def pull(self, arms: Array, luck: Array) -> Array:
        """What these arms pay, given a number from 0 to 1 for each."""
        return self.payouts[arms, (luck[:, None] >= self.thresholds[arms]).sum(axis=1)]

    def regret(self, counts: Array) -> Array:
        """Σ gap × pulls. Not a matrix product, whose last digits depend on the processor."""
        return (counts * self.gaps).sum(axis=-1)
