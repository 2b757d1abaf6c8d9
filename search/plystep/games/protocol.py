"""What an algorithm needs to know about a game, and what a page needs to draw one."""

from bisect import bisect
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import accumulate, zip_longest
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from plystep.errors import InputError
from plystep.games.rewards import RewardScale
from plystep.limits import NO_DEPTH_LIMIT

State = TypeVar("State")
Move = TypeVar("Move")

Player = Literal["max", "min"]
Turn = Literal["max", "min", "chance"]
OPPONENT: dict[Player, Player] = {"max": "min", "min": "max"}


class Game(Protocol[State, Move]):
    """The rules: `start` and the five methods that follow it. The rest have defaults.

    Every value is from MAX's view.
    """

    start: State

    def is_over(self, state: State) -> bool: ...

    def turn(self, state: State) -> Turn:
        """Who moves. Turns need not alternate."""

    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, or chance's outcomes, in a game that is not over. Always in the same order."""

    def play(self, state: State, move: Move) -> State:
        """A new state. The old one must stay as it is."""

    def utility(self, state: State) -> float:
        """The value of a finished game."""

    # Whether MAX and MIN simply take turns, with no chance. The pseudocode then says so.
    alternates: bool = False
    # The time to search a node, and to play out a move, where tic-tac-toe's are 1. Limits shrink by this.
    node_cost: int = 1
    playout_cost: int = 1
    # Playouts that would go on for longer stop here, and use the evaluation.
    playout_plies: int = NO_DEPTH_LIMIT
    is_endless: bool = False

    def evaluate(self, state: State) -> float:
        """An estimate for an unfinished game, used at the depth limit."""
        raise InputError(
            "This search needs estimates of unfinished games, but the game has no “evaluate”.", "game"
        )

    def label(self, state: State, move: Move) -> str:
        """The move as a player would write it."""
        return str(move)

    def probabilities(self, state: State) -> Sequence[Fraction]:
        """At a chance node, how likely each move is."""
        count = len(self.moves(state))
        return [Fraction(1, count)] * count

    def draw(self, state: State, luck: float) -> int:
        """At a chance node, the index of the outcome that a random number from 0 to 1 picks."""
        return bisect(running_totals(self.probabilities(state)), luck)

    def reward_scale(self) -> RewardScale:
        """How MCTS turns values into rewards."""
        return RewardScale(-1, 1)

    def key(self, state: State) -> Hashable:
        """Equal for states that are the same position, with the same player to move."""
        return state

    def rebase(self, value: float, found_at: State, state: State) -> float:
        """A value found at one state, for another with the same key. A win may be further off there."""
        return value

    def promising_first(self, state: State) -> Sequence[Move]:
        """The moves in the order of a quick guess at how good they are for the mover."""

        def score(move: Move) -> float:
            child = self.play(state, move)
            return self.utility(child) if self.is_over(child) else self.evaluate(child)

        return sorted(self.moves(state), key=score, reverse=self.turn(state) == "max")


def running_totals(probabilities: Sequence[Fraction]) -> list[float]:
    return [float(total) for total in accumulate(probabilities)]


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

    def name(self, turn: Turn) -> str:
        return {"max": self.max, "min": self.min, "chance": "Chance"}[turn]


def changed(before: Sequence[str], after: Sequence[str]) -> Changes:
    pairs = enumerate(zip_longest(before, after, fillvalue=""))
    return tuple((cell, new) for cell, (old, new) in pairs if old != new)
