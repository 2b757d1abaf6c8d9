"""A small world whose model is written out in full: a Markov decision process."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from plystep.learning.trace import Layout


class Outcome(NamedTuple):
    probability: float
    next: int | None  # None ends the episode
    reward: float


class Transition(NamedTuple):
    state: int
    action: str
    next: int | None
    reward: float


@dataclass
class World:
    """States are numbered. `model[state][action]` lists what may follow."""

    names: list[str]
    model: list[dict[str, list[Outcome]]]
    columns: int
    cells: list[int | None]
    starts: list[int] = field(default_factory=list)
    features: list[tuple[float, ...]] = field(default_factory=list)
    feature_names: tuple[str, ...] = ()
    across: list[str] = field(default_factory=list)
    down: list[str] = field(default_factory=list)

    @property
    def is_listed(self) -> bool:
        """Whether it is known only from someone's transitions, and so has no places and no model."""
        return not self.across

    def step(self, state: int, action: str, rng: Random) -> Transition:
        luck = rng.random()
        for outcome in self.model[state][action]:
            luck -= outcome.probability
            if luck < 0:
                break
        return Transition(state, action, outcome.next, outcome.reward)

    def layout(self) -> Layout:
        exits = [actions["exit"][0].reward if actions.get("exit") else None for actions in self.model]
        actions = list(map(list, self.model))
        return Layout(self.columns, self.cells, actions, exits, self.across, self.down, self.starts)


def expected_return(outcomes: list[Outcome], values: list[float] | dict[int, float], gamma: float) -> float:
    """Σ T(s,a,s′)·(R + γ·U(s′)). Past the end of an episode, the value is 0."""
    total: float = 0
    for p, after, reward in outcomes:
        total += p * (reward + (0 if after is None else gamma * values[after]))
    return total
