"""What an algorithm needs to know about a game, and what a page needs to draw one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, Literal, Protocol, TypeVar

from msgspec import Struct

from search.rewards import RewardScale

State = TypeVar("State")
Move = TypeVar("Move")

Player = Literal["max", "min"]
Turn = Literal["max", "min", "chance"]
OPPONENT: dict[Player, Player] = {"max": "min", "min": "max"}


class Game(Protocol[State, Move]):
    """The rules. States are immutable, and every value is from MAX's view."""

    start: State

    def is_over(self, state: State) -> bool: ...

    def turn(self, state: State) -> Turn:
        """Who moves. Turns need not alternate."""

    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves of a game that is not over, always in the same order."""

    def play(self, state: State, move: Move) -> State: ...

    def utility(self, state: State) -> float:
        """The value of a finished game."""

    def evaluate(self, state: State) -> float:
        """An estimate for an unfinished game, used at the depth limit."""

    def label(self, state: State, move: Move) -> str:
        """The move as a player would write it."""

    def probabilities(self, state: State) -> Sequence[Fraction]:
        """At a chance node, how likely each move is."""
        count = len(self.moves(state))
        return [Fraction(1, count)] * count

    def reward_scale(self) -> RewardScale:
        """How MCTS turns values into rewards. By default every win is 1 and every loss 0."""
        return RewardScale(-1, 1)


Changes = tuple[tuple[int, str], ...]


class MoveView(Struct, frozen=True, gc=False):
    """How to show a move: its label, its name in a sentence, and the (cell, piece) pairs it sets."""

    label: str
    name: str
    changes: Changes


class Board(Struct):
    """A position to draw. Cells run row by row from the top left; an empty cell is ""."""

    game: str
    columns: int
    cells: list[str]


class Players(Struct, frozen=True):
    """What captions call the two sides."""

    max: str = "MAX"
    min: str = "MIN"


class BoardGame(Game[State, Move], Protocol):
    """A game with positions that people paste and pages draw."""

    title: ClassVar[str]
    players: ClassVar[Players]

    def __init__(self, position: str, quick_wins: bool) -> None:
        """Start from `position`, or from the usual start if it is empty. Raises InputError."""

    def write(self, state: State) -> str:
        """The position as text that reads back the same."""

    def board(self, state: State) -> Board: ...

    def view(self, state: State, move: Move) -> MoveView: ...

    def label(self, state: State, move: Move) -> str:
        return self.view(state, move).label
