"""What an algorithm needs to know about a game, and what a page needs to draw one."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from plystep.games.rewards import RewardScale

State = TypeVar("State")
Move = TypeVar("Move")

Player = Literal["max", "min"]
Turn = Literal["max", "min", "chance"]
OPPONENT: dict[Player, Player] = {"max": "min", "min": "max"}


class Game(Protocol[State, Move]):
    """The rules. States are immutable, and every value is from MAX's view."""

    start: State
    # How dear a node is to search, and a move to play out, where tic-tac-toe's are 1. Limits shrink by this.
    node_cost: int = 1
    playout_cost: int = 1
    # Playouts that would go on for longer stop here, and use the evaluation.
    playout_plies: int = 10**9
    is_endless: bool = False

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
        """How MCTS turns values into rewards."""

    def key(self, state: State) -> Hashable:
        """Equal for states that are the same position, with the same player to move."""
        return state

    def rebase(self, value: float, found_at: State, state: State) -> float:
        """A value found at one state, for another with the same key. A win may be further off there."""
        return value

    def promising_first(self, state: State) -> Sequence[Move]:
        """The moves in the order of a quick guess at how good they are for the mover."""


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
