"""A bandit's events, result and trace."""

from collections.abc import Sequence

from msgspec import Struct

from plystep.trace.events import Event
from plystep.trace.nodes import Node
from plystep.trace.trace import Trace
from plystep.values import show


class Choose(Event):
    """The policy picks the arm `node`, after `pulls` pulls. The other numbers are that arm's.

    `bonuses` (UCB1) or `samples` (Thompson) are every arm's. `tied` lists the arms that share the best
    score, if several do.
    """

    pulls: int
    count: int
    mean: float
    score: float
    bonuses: list[float] | None = None
    samples: list[float] | None = None
    tied: list[int] | None = None


class Pull(Event):
    """An arm pays `reward`. `regret` is Σ gap × pulls so far, and `realised` is T·μ* − Σ rewards.

    The arm has paid `total` in all, and its `gap` has been added to the regret from `before`.
    """

    reward: float
    count: int
    mean: float
    regret: float
    realised: float
    total: float | None = None
    gap: float | None = None
    before: float | None = None


class Curve(Struct):
    """A policy's regret at each checkpoint: the mean over the runs, and the 10th and 90th percentiles."""

    policy: str
    mean: list[float]
    low: list[float]
    high: list[float]


class OwnPulls(Struct):
    rewards: list[float]
    regret: float
    working: str = ""  # the regret as Σ pulls × gap, with the numbers put in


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
    remark: str | None = None  # on a curve that would surprise


class ListedArm(Struct):
    """`value` is the arm's true mean."""

    id: int
    name: str
    value: float


class BanditTrace(Trace[BanditResult, ListedArm]):
    """A recorded run of a policy. Its `nodes` are the arms."""

    def tree_nodes(self) -> Sequence[Node]:
        return [Node(arm.id, None, "chance", arm.name, None, arm.value, True) for arm in self.nodes]

    def summary(self) -> str:
        return f"{len(self.nodes)} arms, regret {show(self.result.regret)}"
