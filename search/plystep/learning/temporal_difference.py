"""TD(0) and Q-learning. Both move an estimate by α·δ; tabular values are the case of one feature for each."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from plystep.learning.world import Transition, World, expected_return

LONGEST_EPISODE = 500


class Update(NamedTuple):
    old: float
    ahead: float
    delta: float
    rate: float
    new: float


@dataclass
class Learner:
    """TD learns U(s), and Q-learning Q(s,a). `action` is None for U."""

    world: World
    learns_q: bool
    is_linear: bool
    alpha: float
    gamma: float
    decays: bool
    weights: dict[Hashable, float] = field(default_factory=dict)
    updates: Counter[Hashable] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.features = cache(self._features)

    def _features(self, state: int, action: str | None) -> list[tuple[Hashable, float]]:
        if not self.is_linear:
            return [((state, action), 1)]
        return [
            ((name, action), f)
            for name, f in zip(self.world.feature_names, self.world.features[state], strict=True)
        ]

    def estimate(self, state: int, action: str | None) -> float:
        total: float = 0
        for key, f in self.features(state, action):
            total += self.weights.get(key, 0) * f
        return total

    def value(self, state: int | None) -> float:
        if state is None:
            return 0
        if self.learns_q:
            return max([self.estimate(state, action) for action in self.world.model[state]], default=0)
        return self.estimate(state, None)

    def learn(self, step: Transition) -> Update:
        action = step.action if self.learns_q else None
        old, ahead = self.estimate(step.state, action), self.value(step.next)
        delta = step.reward + self.gamma * ahead - old
        self.updates[step.state, action] += 1
        rate = self.alpha * 60 / (59 + self.updates[step.state, action]) if self.decays else self.alpha
        for key, f in self.features(step.state, action):
            self.weights[key] = self.weights.get(key, 0) + rate * delta * f
        return Update(old, ahead, delta, rate, self.estimate(step.state, action))

    def greedy(self, state: int) -> list[str]:
        """The actions that look best. TD has to look ahead with the model; Q-learning does not."""
        actions = self.world.model[state]
        if self.learns_q:
            scores = {action: self.estimate(state, action) for action in actions}
        else:
            near = {each.next for outcomes in actions.values() for each in outcomes if each.next is not None}
            values = {after: self.value(after) for after in near}
            scores = {
                action: expected_return(outcomes, values, self.gamma) for action, outcomes in actions.items()
            }
        best = max(scores.values(), default=0)
        return [action for action, score in scores.items() if score == best]


def episode(
    learner: Learner, start: int, epsilon: float, policy: list[str] | None, rng: Random
) -> Iterator[Transition]:
    """Follows `policy`, or else acts ε-greedily on what has been learned so far."""
    state: int | None = start
    for _ in range(LONGEST_EPISODE):
        if state is None:
            return
        if policy:
            options = [policy[state]]
        else:
            options = list(learner.world.model[state]) if rng.random() < epsilon else learner.greedy(state)
        step = learner.world.step(state, options[int(rng.random() * len(options))], rng)
        yield step
        state = step.next
