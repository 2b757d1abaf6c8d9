"""What the games that people paste and pages draw have in common: how wins and estimates are scored."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from plystep.games.evaluation import Feature, LinearEvaluation
from plystep.games.protocol import OPPONENT, Board, Game, Move, MoveView, Players, State
from plystep.games.rewards import RewardScale
from plystep.text.source import Source


class BoardGame(Game[State, Move]):
    """MAX is the first player. A subclass gives the rules of `Game`, and the abstract methods here.

    Its states and moves are hashable.
    """

    title: ClassVar[str]
    players: ClassVar[Players]
    features: ClassVar[tuple[Feature, ...]]
    advantage: ClassVar[float]  # an estimate that MCTS takes as three chances in four of winning
    # What the Games page starts from: enough to find a short tactic in about half a second.
    page_defaults: ClassVar[dict[str, int]] = {"iterations": 1_000}
    longest: int  # the most that `plies` can return

    def __init__(
        self, position: str = "", quick_wins: bool = True, weights: Mapping[str, float] | None = None
    ):
        self.assumptions: list[str] = []
        self.source = Source(position, "position")
        self.start = self.read(position)
        self.evaluation = LinearEvaluation(self.features, weights or {})
        # A win is the first power of ten that beats any estimate, even after losing 1 for each ply.
        self.ply_penalty = int(quick_wins)
        self.win = 1
        while self.win - self.ply_penalty * self.longest <= self.evaluation.largest:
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
        return self.evaluation.score(self.measure(state))

    def label(self, state: State, move: Move) -> str:
        return self.view(state, move).label

    def reward_scale(self) -> RewardScale:
        return RewardScale(-1, 1, win=self.win - self.ply_penalty * self.longest, advantage=self.advantage)
