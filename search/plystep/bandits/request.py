"""A bandit request, and its reply. Nothing here needs numpy, which is slow to import."""

from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import Field, WithJsonSchema

from plystep.request import Index, Request
from plystep.trace.events import Event
from plystep.trace.trace import Trace

PolicyName = Literal["ucb1", "rotation", "greedy", "first-round", "epsilon-greedy", "thompson"]
ArmsInput = Annotated[Any, WithJsonSchema({"type": ["string", "array"], "items": {}})]


class BanditRequest(Request):
    algorithm: Literal["bandit"]
    arms: ArmsInput
    """Each arm is its chance of paying 1, or a list of {p, payout}. Or text, with an arm on each line."""
    policy: PolicyName = "ucb1"
    pulls: int = Field(1_000, ge=1)
    runs: int = Field(1, ge=1)
    """The result is averaged over this many runs. The events are those of the first."""
    epsilon: float = Field(0.1, ge=0, le=1)
    """How often epsilon-greedy pulls any arm at random."""
    scale: bool = True
    """UCB1: multiply the bonus by the range of all payouts, as its guarantee needs rewards in 0..1."""
    seed: int = Field(1, ge=0, lt=2**53)
    compare: list[PolicyName] = Field([], max_length=6)
    """More policies to draw regret curves for."""
    mine: list[Index] = Field([], max_length=1_000)
    """Arms that you pull yourself, from 0. What they pay depends only on the seed."""
    events: bool = True


class Choose(Event):
    """The policy picks the arm `node`, after `pulls` pulls. The other numbers are that arm's.

    `bonuses` (UCB1) or `samples` (Thompson) are every arm's.
    """

    pulls: int
    count: int
    mean: float
    score: float
    bonuses: list[float] | None = None
    samples: list[float] | None = None


class Pull(Event):
    """An arm pays `reward`. `regret` is Σ gap × pulls so far, and `realised` is T·μ* − Σ rewards."""

    reward: float
    count: int
    mean: float
    regret: float
    realised: float


class Curve(Struct):
    """A policy's regret at each checkpoint: the mean over the runs, and the 10th and 90th percentiles."""

    policy: str
    mean: list[float]
    low: list[float]
    high: list[float]


class OwnPulls(Struct):
    rewards: list[float]
    regret: float


class BanditResult(Struct, omit_defaults=True):
    """Averages over all runs and all pulls. `means` are the arms' true means; `bound` is UCB1's guarantee."""

    means: list[float]
    best_arm: int
    regret: float
    regret_per_pull: float
    realised_regret: float
    counts: list[float]
    checkpoints: list[int]
    curves: list[Curve]
    recorded_pulls: int
    bound: list[float] | None = None
    mine: OwnPulls | None = None


class BanditTrace(Trace):
    """`nodes` are the arms, with their true means as values."""

    result: BanditResult  # type: ignore[assignment]
