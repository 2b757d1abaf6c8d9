"""What the games that people paste and pages draw have in common: how wins and estimates are scored."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from plystep.errors import InputError, excerpt
from plystep.games.evaluation import Feature, LinearEvaluation, SquashedEvaluation
from plystep.games.protocol import OPPONENT, Board, Game, Move, MoveView, Players, State
from plystep.games.rewards import RewardScale
from plystep.games.stages import Stage
from plystep.text.source import Source
from plystep.values import Interval

MOST_LISTED = 60  # legal moves, in a refusal


class BoardGame(Game[State, Move]):
    """MAX is the first player. A subclass gives the rules of `Game`, and the abstract methods here.

    Its states and moves are hashable.
    """

    title: ClassVar[str]
    players: ClassVar[Players]
    features: ClassVar[tuple[Feature, ...]]
    advantage: ClassVar[float]  # an estimate that MCTS takes as three chances in four of winning
    # What the Games page starts from: enough to find a short tactic in about half a second.
    page_defaults: ClassVar[dict[str, int | str]] = {"iterations": 1_000}
    has_dice: ClassVar[bool] = False
    longest: int  # the most that `plies` can return
    # For a game whose wins have fixed scores of 1 and more: the least and the most that it can be worth.
    bounds: Interval | None = None

    def __init__(
        self, position: str = "", quick_wins: bool = True, weights: Mapping[str, float] | None = None
    ):
        self.assumptions: list[str] = []
        self.source = Source(position, "position")
        self.start = self.read(position)
        self.evaluation = (SquashedEvaluation if self.bounds else LinearEvaluation)(
            self.features, weights or {}
        )
        # Otherwise a win is the first power of ten that beats any estimate, even after losing 1 for each ply.
        self.ply_penalty = int(quick_wins and not self.bounds)
        self.win = 1
        while not self.bounds and self.win - self.ply_penalty * self.longest <= self.evaluation.largest:
            self.win *= 10

    @abstractmethod
    def read(self, text: str) -> State:
        """The position in `text`, or the usual start if it is blank. Notes any `assumptions`.

        Whatever it leaves out of the text, it drops through `self.source`.
        """

    @abstractmethod
    def write(self, moves: Sequence[Move]) -> str:
        """The position after these moves from the start, as text that reads back the same."""

    @abstractmethod
    def winner(self, state: State) -> int:
        """In a finished game: 1 if MAX has won, −1 if MIN has, and 0 for a draw."""

    @abstractmethod
    def plies(self, state: State) -> int:
        """How far the game has gone."""

    @abstractmethod
    def measure(self, state: State) -> Sequence[float]:
        """The value of each of the `features`."""

    @abstractmethod
    def board(self, state: State) -> Board: ...

    @abstractmethod
    def view(self, state: State, move: Move) -> MoveView: ...

    def stages(self, state: State) -> list[Stage]:
        """For a game whose moves have several hops."""
        return []

    def find_move(self, state: State, text: str) -> Move:
        """The move that a person means by `text`."""
        legal = {self.plain_label(self.label(state, move)): move for move in self.moves(state)}
        if self.plain_label(text) not in legal:
            raise self.illegal(state, text)
        return legal[self.plain_label(text)]

    def plain_label(self, text: str) -> str:
        return text.strip().rstrip("+#!?")

    def illegal(self, state: State, text: str, reason: str = "") -> InputError:
        labels = [self.label(state, move) for move in self.moves(state)]
        listed = ", ".join(labels[:MOST_LISTED]) + " and others" * (len(labels) > MOST_LISTED)
        why = f": {reason}" if reason else ""
        return InputError(f"{excerpt(text)} is not legal here{why}. The legal moves are {listed}.")

    def describe_turn(self, state: State) -> str:
        turn = self.turn(state)
        return f"{self.players.name(turn)} {'decides' if turn == 'chance' else 'to move'}"

    def describe_end(self, state: State) -> str:
        utility = self.utility(state)
        return (
            f"{self.players.name('max' if utility > 0 else 'min')} has won"
            if utility
            else self.describe_draw(state)
        )

    def describe_scoring(self) -> str:
        """Where a win's number comes from, if that is not plain."""
        return f"A win is worth {self.win:,} to the winner, less 1 for each ply." * self.ply_penalty

    def describe_draw(self, state: State) -> str:
        return "a draw"

    def describe_win(self, winner: str, moves: int) -> str:
        return f"{winner} wins in {moves} {'move' if moves == 1 else 'moves'}"

    def wins_within(self, depth: int) -> dict[int, str]:
        """The score of each win that a search of this depth can find, with its meaning in words."""
        if not self.ply_penalty or self.is_over(self.start):
            return {}
        wins: dict[int, str] = {}
        for plies in range(1, min(depth, self.plies_left()) + 1):
            score = self.win - self.plies(self.start) - plies
            for winner in OPPONENT:
                # Players count only their own moves.
                if moves := (plies + (winner == self.turn(self.start))) // 2:
                    words = self.describe_win(self.players.name(winner), moves)
                    wins[score if winner == "max" else -score] = words
        return wins

    def plies_left(self) -> int:
        """The deepest that a search from the start can go."""
        return self.longest - self.plies(self.start)

    def default_depth(self) -> int | None:
        """None to search to the end."""
        return None

    def utility(self, state: State) -> float:
        return self.winner(state) * (self.win - self.ply_penalty * self.plies(state))

    def evaluate(self, state: State) -> float:
        return self.evaluation.score(tuple(self.measure(state)))

    def label(self, state: State, move: Move) -> str:
        return self.view(state, move).label

    def reward_scale(self) -> RewardScale:
        if self.bounds:
            most = max(map(abs, self.bounds))
            return RewardScale(-most, most)
        return RewardScale(-1, 1, win=self.win - self.ply_penalty * self.longest, advantage=self.advantage)
