"""Bandit policies. Each chooses for many runs at once: a row of every array is a run, and a column an arm."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from plystep.algorithms.ucb import ucb

Array = Any


class History:
    """What the runs have seen so far."""

    def __init__(self, runs: int, arms: int) -> None:
        self.runs, self.arms, self.pulls = runs, arms, 0
        self.counts, self.totals, self.means = (np.zeros((runs, arms)) for _ in range(3))
        self.first_rewards = np.zeros((runs, arms))
        self.rows = np.arange(runs)

    def add(self, arms: Array, rewards: Array) -> None:
        pulled = (self.rows, arms)
        self.counts[pulled] += 1
        self.totals[pulled] += rewards
        np.divide(self.totals, self.counts, out=self.means, where=self.counts > 0)
        self.pulls += 1
        if self.pulls == self.arms:
            self.first_rewards = self.means.copy()


@dataclass(frozen=True)
class Knobs:
    rng: Any
    epsilon: float
    payout_range: float


class Choice(NamedTuple):
    """The arm for each run, and why. Where arms are scored, the first with the highest score is chosen."""

    arms: Array
    reason: str
    scores: Array | None = None
    explores: Array | None = None


Policy = Callable[[History, Knobs], Choice]


def rotation(seen: History, knobs: Knobs) -> Choice:
    return Choice(np.full(seen.runs, seen.pulls % seen.arms), "rotate")


def after_one_round(policy: Policy) -> Policy:
    """An arm has no mean until it is pulled."""
    return lambda seen, knobs: (
        policy(seen, knobs) if seen.pulls >= seen.arms else rotation(seen, knobs)._replace(reason="try")
    )


def greedy(seen: History, knobs: Knobs) -> Choice:
    return Choice(seen.means.argmax(axis=1), "best")


def first_round(seen: History, knobs: Knobs) -> Choice:
    return Choice(seen.first_rewards.argmax(axis=1), "winner", seen.first_rewards)


def epsilon_greedy(seen: History, knobs: Knobs) -> Choice:
    explores = knobs.rng.random_sample(seen.runs) < knobs.epsilon
    any_arm = knobs.rng.randint(seen.arms, size=seen.runs)
    return Choice(np.where(explores, any_arm, greedy(seen, knobs).arms), "best", explores=explores)


def ucb1(seen: History, knobs: Knobs) -> Choice:
    scores = ucb(seen.means, knobs.payout_range * math.sqrt(2), math.log(seen.pulls), seen.counts, np.sqrt)
    return Choice(scores.argmax(axis=1), "ucb", scores)


def thompson(seen: History, knobs: Knobs) -> Choice:
    wins, losses = seen.totals, seen.counts - seen.totals
    samples = knobs.rng.beta(1 + wins, 1 + losses)
    return Choice(samples.argmax(axis=1), "sample", samples)


POLICIES: dict[str, Policy] = {
    "rotation": rotation,
    "greedy": after_one_round(greedy),
    "first-round": after_one_round(first_round),
    "epsilon-greedy": after_one_round(epsilon_greedy),
    "ucb1": after_one_round(ucb1),
    "thompson": thompson,
}
