"""The outcome of a search."""

from typing import Literal

from msgspec import Struct

from plystep.games.rewards import RewardScale
from plystep.values import Value


class Count(Struct):
    """A number of leaves: if counting would take too long, an estimate from the root's branching."""

    leaves: int
    exact: bool


class Baselines(Struct):
    """The leaves that plain minimax reads, and that alpha-beta reads at best.

    That is the fewest possible in a pasted tree, and in a game it is with the best move always first.
    On a pasted tree, `other_tie_rule` is what alpha-beta reads if `cutoff` is changed.
    """

    minimax: Count | None
    best: Count | None
    other_tie_rule: int | None = None


class Answer(Struct):
    """What one depth of iterative deepening found, and how many nodes it visited and leaves it scored."""

    depth: int
    value: Value
    move: str | None
    nodes: int
    leaves: int | None = None  # a trace that was saved by version 0.1 has none


class Deepening(Struct):
    """`nodes` counts every depth, including the `unfinished` one at which the budget ran out."""

    answers: list[Answer]
    nodes: int
    unfinished: int | None


class MoveStatistics(Struct):
    """An MCTS root move's visits and total reward: merged, and in each of the independent searches."""

    move: str
    visits: int
    total: float
    visits_by_search: list[int]
    totals_by_search: list[float]


class Case(Struct):
    """An interval of an unknown in which the cuts, the move and the root's `formula` stay the same."""

    low: Value
    high: Value
    low_included: bool
    high_included: bool
    move_index: int | None
    pruned: list[int]
    formula: str


class Result(Struct, omit_defaults=True):
    """The outcome of the whole search, however much of it the events show.

    `value` is from MAX's view. `move` and `move_index` are null if the root is a leaf or a chance
    node. `principal_variation` is the line of best play as labels, and `path` as move indices.
    In a game, `forced` is who wins with best play, if the search has proved it.
    Under iterative deepening, `nodes_visited` and `leaves_evaluated` count every depth.
    """

    value: Value
    move: str | None
    move_index: int | None
    nodes_visited: int
    leaves_evaluated: int
    principal_variation: list[str]
    path: list[int]
    leaves_total: int | None = None
    forced: Literal["max", "min", "draw"] | None = None
    depth: int | None = None
    baselines: Baselines | None = None
    deepening: Deepening | None = None
    root_moves: list[MoveStatistics] | None = None
    shown: int | None = None
    iterations: int | None = None
    mean_reward: float | None = None
    scale: RewardScale | None = None
    low: Value | None = None  # with a starting window, what is proved of the root
    high: Value | None = None
    utilities: list[Value] | None = None
    cases: dict[str, list[Case]] | None = None
    conditions: dict[str, list[str]] | None = None  # each unknown's cases in words
    counts_for: Literal["max"] | None = None
    root_for: Literal["max", "min"] | None = None  # whose rewards a given root's total sums
    needs_playout: int | None = None  # the node at which a search that may pause did so
