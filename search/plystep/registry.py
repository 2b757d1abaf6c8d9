"""Every algorithm, registered once. Requests, menus and exports all read this table."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

# Algorithms of one family take the same request, and record the same kinds of event.
Family = Literal["depth-first", "sampling", "bandit", "learning"]


@dataclass(frozen=True)
class Algorithm:
    name: str  # in a request
    title: str  # in a menu
    family: Family
    runner: str  # "module:function". It is imported on first use, so that a tree need not wait for numpy.
    options: frozenset[str]  # the request fields that have an effect
    columns: tuple[str, ...] = ()  # the event fields that a table of its steps shows

    @property
    def samples(self) -> bool:
        return self.family == "sampling"

    @property
    def prunes(self) -> bool:
        return "cutoff" in self.options

    def load(self) -> Callable[..., Any]:
        runner: Callable[..., Any] = resolve_name(f"plystep.{self.runner}")
        return runner


def _fields(names: str) -> frozenset[str]:
    return frozenset(names.split())


_SEARCH = _fields(
    "tree game position root depth weights table events unknowns letters around stretch outline"
)
_DEPTH_FIRST = _SEARCH | _fields("open counts_folded quick_wins order budget baselines form arrange")
_WORLD = _fields("world grid gamma noise living_reward events")
_LEARNER = _WORLD | _fields("alpha decay epsilon episodes starts features transitions initial seed")

MINIMAX = Algorithm(
    "minimax", "Minimax", "depth-first", "runners.minimax:run_minimax", _DEPTH_FIRST, ("value",)
)
ALPHA_BETA = Algorithm(
    "alphabeta",
    "Alpha-beta",
    "depth-first",
    "runners.alphabeta:run_alphabeta",
    _DEPTH_FIRST | _fields("preset cutoff returns update_first bounds window"),
    ("value", "alpha", "beta"),
)
MCTS = Algorithm(
    "mcts",
    "MCTS",
    "sampling",
    "runners.mcts:run_mcts",
    _SEARCH
    | _fields("iterations c seed expand final playout searches shown counts_for rewards playouts pause"),
    ("reward", "visits", "total"),
)
MAXN = Algorithm(
    "maxn",
    "Maxⁿ",
    "depth-first",
    "runners.maxn:run_maxn",
    _fields("tree events letters utility_sum"),
    ("utilities",),
)
BANDIT = Algorithm(
    "bandit",
    "Bandit",
    "bandit",
    "bandits.runner:run_bandit",
    _fields("arms policy pulls runs epsilon scale seed compare mine shuffle events"),
)
VALUE_ITERATION = Algorithm(
    "value-iteration", "Value iteration", "learning", "learning.dispatch:run_learning", _WORLD | {"sweeps"}
)
TD = Algorithm("td", "TD", "learning", "learning.dispatch:run_learning", _LEARNER | {"policy", "depth"})
Q_LEARNING = Algorithm(
    "q-learning", "Q-learning", "learning", "learning.dispatch:run_learning", _LEARNER | {"actions"}
)

DEFAULT = MINIMAX
ALGORITHMS = {
    each.name: each for each in (MINIMAX, ALPHA_BETA, MCTS, MAXN, BANDIT, VALUE_ITERATION, TD, Q_LEARNING)
}


def of_family(*families: Family) -> dict[str, Algorithm]:
    return {name: algorithm for name, algorithm in ALGORITHMS.items() if algorithm.family in families}


SEARCHES = of_family("depth-first", "sampling")

POLICIES: dict[str, str] = {
    "ucb1": "UCB1",
    "thompson": "Thompson",
    "epsilon-greedy": "ε-greedy",
    "greedy": "Greedy",
    "first-round": "First round",
    "rotation": "Rotation",
}
TITLES = {name: each.title for name, each in ALGORITHMS.items()} | POLICIES
