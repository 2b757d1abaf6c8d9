"""The steps of a search. Each event carries the values that it establishes."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from plystep.games.protocol import Changes
from plystep.values import Value

# What a returned number says about the true value: equal to it, at most it, or at least it.
Kind = Literal["exact", "lower", "upper"]


class Event(Struct, tag_field="type", tag=str.lower, omit_defaults=True, gc=False):
    """`node` is an index into the trace's nodes, and `line` a key of its script's lines."""

    node: int
    line: str

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Visit(Event):
    """The search enters a node; alpha-beta enters it with this window.

    If moves are reordered, `order` has the node's children as they will be tried.
    """

    alpha: Value | None = None
    beta: Value | None = None
    order: list[int] | None = None


class Evaluate(Event):
    """A terminal node, or a node at the depth limit, is scored.

    In a game, an estimate is the sum of its `features`, each times its weight in the trace's `evaluation`.
    """

    value: Value
    features: Sequence[float] | None = None
    utilities: list[Value] | None = None


class Probe(Event):
    """The transposition table is asked about a node, and has nothing that settles it."""

    entries: int


class Hit(Event):
    """The table settles a node with `value`, which is exact or a bound as `kind` says.

    `source` is the node whose search stored it, unless that is folded away. `depth` is the plies
    that were left, if there is a limit. In a pasted tree, `leaves` counts the leaves saved.
    `stored` is the entry's own value, if that differs because a win comes sooner or later here.
    """

    value: Value
    kind: Kind
    depth: int | None = None
    source: int | None = None
    leaves: int | None = None
    stored: Value | None = None


class Store(Event):
    """A node's result goes into the table, which then has `entries` entries. It `replaces` another node's."""

    value: Value
    kind: Kind
    entries: int
    depth: int | None = None
    replaces: int | None = None


class Update(Event):
    """A node weighs what `child` returned.

    `value` is the variable v. `low`..`high` is what is proved so far of the node's true value.
    `kind` says whether `returned` is the child's value, or a lower or an upper bound on it.
    Under maxn those numbers are the mover's own, out of the best `utilities` so far and those `offered`.
    """

    child: int
    returned: Value
    kind: Kind
    value: Value
    low: Value
    high: Value
    alpha: Value | None = None
    beta: Value | None = None
    utilities: list[Value] | None = None
    offered: list[Value] | None = None


class Prune(Event):
    """The node's remaining children are skipped, because `value` has reached `bound`.

    The bound was set at `ancestor` by its child `via`, and is the value of `leaf` (or of a chance
    node or folded node). All three are absent if the bound is the starting window's.
    In a pasted tree, `leaves` counts the leaves that this cut saves.
    """

    skipped: list[int]
    value: Value
    bound: Value
    ancestor: int | None = None
    via: int | None = None
    leaf: int | None = None
    leaves: int | None = None


class Backup(Event):
    """Minimax, alpha-beta: an inner node returns `value`; its true value is in `low`..`high`.

    A folded node also counts the nodes and leaves that were searched below it.
    In a part, it counts the `cuts` and `hits` there too.
    """

    value: Value
    kind: Kind
    low: Value
    high: Value
    nodes_below: int | None = None
    leaves: int | None = None
    utilities: list[Value] | None = None
    cuts: int | None = None
    hits: int | None = None


class Ucb(Event):
    """MCTS scores the children of a node with `visits` visits, and picks the highest.

    The lists run in parallel: score = mean + bonus. An unvisited child has no mean.
    """

    visits: int
    children: list[int]
    means: list[float | None]
    bonuses: list[Value]
    scores: list[Value]
    chosen: int
    chosen_total: float
    chosen_visits: int


class Sample(Event):
    """MCTS draws an outcome at a chance node."""

    chosen: int
    probability: float


class Expand(Event):
    """MCTS adds `children` to its tree, and goes on to `chosen`."""

    children: list[int]
    chosen: int


class Rollout(Event):
    """MCTS plays random `moves` from a node. They end in `value`, which is `reward` for MAX.

    In a game, `changes` has the cells that each move sets; in a pasted tree, `path` has the nodes.
    If play was `stopped` before the game's end, `value` is an estimate. A `dictated` one has no moves.
    """

    moves: list[str]
    value: Value
    reward: float
    changes: list[Changes] | None = None
    path: list[int] | None = None
    stopped: bool = False
    dictated: bool = False


class MctsBackup(Event, tag="backup"):
    """MCTS adds `reward` to one node on the path, whose `total` was `before` until now.

    Rewards are in 0..1, for the player who chose the node (at the root, for its own player).
    At the root, `best` is the child that would be played if the search stopped now.
    """

    reward: float
    visits: int
    total: float
    best: int | None = None
    before: float | None = None


DEPTH_FIRST_EVENTS = (Visit, Evaluate, Update, Prune, Backup, Probe, Hit, Store)
MCTS_EVENTS = (Ucb, Sample, Expand, Rollout, MctsBackup)
