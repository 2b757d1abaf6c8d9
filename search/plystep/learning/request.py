"""A learning request, and its reply."""

from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import Field, WithJsonSchema

from plystep.request import FIRST_FAULT, Request
from plystep.trace.events import Event
from plystep.trace.trace import Trace

ALGORITHMS = ("value-iteration", "td", "q-learning")
Rows = Annotated[Any, WithJsonSchema({"type": ["string", "array", "null"], "items": {}})]
Number = Annotated[float, Field(ge=-1e9, le=1e9)]
ByAction = Annotated[dict[str, Number], FIRST_FAULT]


class LearningRequest(Request):
    algorithm: Literal["value-iteration", "td", "q-learning"]
    world: Literal["grid", "states", "blackjack", "tictactoe", "connect4"] | None = None
    """By default a grid, or named states if there are only transitions. In a game, TD learns weights."""
    grid: Rows = None
    """Rows from the top: a number is a terminal, # a wall, S the start, _ open. By default, 4×3."""
    gamma: float = Field(1, ge=0, le=1)
    noise: float = Field(0.2, ge=0, le=1)
    """The chance that a move slips sideways, half to each side."""
    living_reward: Number = -0.04
    sweeps: int | None = Field(None, ge=0)
    """Value iteration: by default, until the values stop changing."""
    alpha: float | None = Field(None, gt=0, le=1)
    """The learning rate: by default 0.1; 0.01 for linear values, and 0.03 in a game."""
    decay: bool = False
    """Multiply alpha by 60 / (59 + n) at the nth update of a value, so that it can settle."""
    epsilon: float = Field(0.1, ge=0, le=1)
    episodes: int = Field(200, ge=1, le=10**7)
    starts: Literal["S", "anywhere"] = "S"
    features: Literal["tabular", "linear"] = "tabular"
    policy: Rows = None
    """TD on a grid: rows of ^ v < > to follow, in place of ε-greedy."""
    transitions: Rows = None
    """Replay these instead of exploring. Each is [state, action, next state or null, reward]."""
    initial: Annotated[dict[str, Number | ByAction], FIRST_FAULT] = Field({})
    """Tabular starting values: by state for TD, and by state and then action for Q-learning."""
    depth: int = Field(2, ge=1, le=4)
    """In a game: how far each move is searched."""
    seed: int = Field(1, ge=0, lt=2**53)
    events: bool = True


class Bellman(Event):
    """Value iteration gives a state its `value` for a `sweep`. `terms` is the sum for its best `action`."""

    sweep: int
    value: float
    action: str
    reward: float
    terms: str


class Learn(Event):
    """One transition and its update: `old` + `rate` × `delta` becomes `new`.

    `value` and `best` are the state's value and best action afterwards, and `q` its value for each action.
    A linear update also has the new `weights`, and the `values` of every state.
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


class LearningTrace(Trace):
    """`nodes` are the states, with their starting values."""

    result: LearningResult  # type: ignore[assignment]
    layout: Layout | None = None
