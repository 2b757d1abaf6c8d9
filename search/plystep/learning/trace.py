"""The events, result and trace of planning and learning."""

from collections.abc import Sequence

from msgspec import Struct

from plystep.games.protocol import Board, Players
from plystep.trace.events import Event
from plystep.trace.nodes import Node
from plystep.trace.trace import Trace


class Bellman(Event):
    """Value iteration gives a state its `value` for a `sweep`. `terms` is the sum for its best `action`.

    The texts have as many digits as it takes for the printed equation to hold.
    """

    sweep: int
    value: float
    action: str
    reward: float
    terms: str
    reward_text: str = ""
    value_text: str = ""


class Learn(Event):
    """One transition and its update: `old` + `rate` × `delta` becomes `new`.

    `value` and `best` are the state's value and best action afterwards, and `q` its value for each action.
    A linear update also has the new `weights`, and the `values` of every state.
    Between named states, `among` lists the actions that Q-learning's max covered.
    In a game, `cells` is the position whose estimate was moved.
    """

    episode: int
    action: str
    reward: float
    old: float
    ahead: float
    delta: float
    rate: float
    new: float
    value: float
    next: int | None = None
    best: str | None = None
    q: list[float] | None = None
    weights: list[float] | None = None
    values: list[float] | None = None
    cells: list[str] | None = None
    among: str | None = None


class Layout(Struct):
    """Where to draw the states: row by row from the top, a node's id or null for a wall.

    `actions` and `exits`, a terminal's reward, are by state.
    """

    columns: int
    cells: list[int | None]
    actions: list[list[str]]
    exits: list[float | None]
    across: list[str] = []
    down: list[str] = []
    starts: list[int] = []  # the states marked S


class Progress(Struct):
    """A chart: `lines` has a value for each of the `at` sweeps, episodes or games."""

    title: str
    unit: str
    at: list[int]
    lines: dict[str, list[float]]


class LearningResult(Struct, omit_defaults=True):
    """The whole run, however little is recorded. `error` is the root mean square against `true_values`."""

    updates: int
    values: dict[str, float]
    progress: list[Progress]
    policy: dict[str, str] | None = None
    q: dict[str, dict[str, float]] | None = None
    weights: dict[str, float] | None = None
    true_values: dict[str, float] | None = None
    error: float | None = None
    score: float | None = None


class ListedState(Struct):
    """`value` is the state's starting value. From a `terminal` state, the only action is to exit."""

    id: int
    name: str
    value: float
    terminal: bool = False


class LearningTrace(Trace[LearningResult, ListedState]):
    """A recorded run. Its `nodes` are the states, which `layout` places. Self-play has a board instead."""

    layout: Layout | None = None
    board: Board | None = None
    players: Players | None = None
    assumptions: list[str] | None = None
    starting_q: list[list[float]] | None = None  # by state, in the order of the layout's actions

    def __post_init__(self) -> None:
        if self.board is None:  # only a game has players, whatever the JSON that this was read from says
            self.players = None

    def tree_nodes(self) -> Sequence[Node]:
        return [
            Node(state.id, None, "max", state.name, None, state.value, state.terminal) for state in self.nodes
        ]

    def summary(self) -> str:
        return f"{self.result.updates:,} updates"
