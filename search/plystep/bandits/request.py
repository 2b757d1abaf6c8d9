"""A request to play a bandit."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from plystep.registry import of_family
from plystep.request import AS_WHOLE, Index, Real, Request, Whole

if TYPE_CHECKING:  # a type checker cannot read the registry
    BanditName = str
else:
    BanditName = Literal[tuple(of_family("bandit"))]

PolicyName = Literal["ucb1", "rotation", "greedy", "first-round", "epsilon-greedy", "thompson"]
ArmsInput = Annotated[Any, WithJsonSchema({"type": ["string", "array"], "items": {}})]


class BanditRequest(Request):
    algorithm: BanditName
    arms: ArmsInput
    """Each arm is its chance of paying 1, or a list of {p, payout}. Or text, with an arm on each line."""
    policy: PolicyName = "ucb1"
    pulls: Whole = Field(1_000, ge=1)
    runs: Whole = Field(1, ge=1)
    """The result is averaged over this many runs. The events are those of the first."""
    epsilon: Real = Field(0.1, ge=0, le=1)
    """How often epsilon-greedy pulls any arm at random."""
    scale: bool = True
    """UCB1: multiply the bonus by the range of all payouts, as its guarantee needs rewards in 0..1."""
    seed: Whole = Field(1, ge=0, lt=2**53)
    compare: list[PolicyName] = Field([], max_length=6)
    """More policies to draw regret curves for."""
    mine: list[Index] = Field([], max_length=1_000)
    """Arms that you pull yourself, from 0. What they pay depends only on the seed."""
    shuffle: Annotated[int | None, AS_WHOLE] = Field(None, ge=0, lt=2**53)
    """A seed with which to put the arms in a random order, for someone who is to guess the best."""
    events: bool = True
