"""A request to plan or to learn."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from plystep.registry import of_family
from plystep.request import AS_REAL, AS_WHOLE, FIRST_FAULT, Real, Request, Whole

if TYPE_CHECKING:  # a type checker cannot read the registry
    LearningName = str
else:
    LearningName = Literal[tuple(of_family("learning"))]

Rows = Annotated[Any, WithJsonSchema({"type": ["string", "array", "null"], "items": {}})]
Number = Annotated[float, Field(ge=-1e9, le=1e9)]
ByAction = Annotated[dict[str, Number], FIRST_FAULT]
Names = Annotated[list[Annotated[str, Field(min_length=1)]], Field(min_length=1, max_length=50), FIRST_FAULT]


class LearningRequest(Request):
    algorithm: LearningName
    world: (
        Literal["grid", "states", "blackjack", "tictactoe", "connect4", "checkers", "backgammon"] | None
    ) = None
    """By default a grid, or named states if there are only transitions. In a game, TD learns weights."""
    grid: Rows = None
    """Rows from the top: a number is a terminal, # a wall, S the start, _ open. By default, 4×3."""
    gamma: Real = Field(1, ge=0, le=1)
    noise: Real = Field(0.2, ge=0, le=1)
    """The chance that a move slips sideways, half to each side."""
    living_reward: Real = Field(-0.04, ge=-1e9, le=1e9)
    sweeps: Annotated[int | None, AS_WHOLE] = Field(None, ge=0)
    """Value iteration: by default, until the values stop changing."""
    alpha: Annotated[float | None, AS_REAL] = Field(None, gt=0, le=1)
    """The learning rate: by default 0.1; 0.01 for linear values, and 0.03 in a game."""
    decay: bool = False
    """Multiply alpha by 60 / (59 + n) at the nth update of a value, so that it can settle."""
    epsilon: Real = Field(0.1, ge=0, le=1)
    episodes: Whole = Field(200, ge=1, le=10**7)
    """In checkers the default is 100 games, and in backgammon 50."""
    starts: Literal["S", "anywhere"] = "S"
    features: Literal["tabular", "linear"] = "tabular"
    policy: Rows = None
    """TD on a grid: rows of ^ v < > to follow, in place of ε-greedy."""
    transitions: Rows = None
    """Replay these instead of exploring. Each is [state, action, next state or null, reward]."""
    initial: Annotated[dict[str, Number | ByAction], FIRST_FAULT] = Field({})
    """Tabular starting values: by state for TD, and by state and then action for Q-learning."""
    actions: Names | Annotated[dict[str, Names], FIRST_FAULT] | None = None
    """Q-learning on named states: every state's actions, or each one's. By default, those that it takes."""
    depth: Whole = Field(2, ge=1, le=4)
    """In a game: how far each move is searched."""
    seed: Whole = Field(1, ge=0, lt=2**53)
    events: bool = True
