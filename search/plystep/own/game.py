"""Makes any object with the `Game` protocol safe to search, and says what is wrong with one that is not."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, get_args

from plystep.errors import InputError, excerpt
from plystep.games.protocol import Game, Turn
from plystep.games.rewards import RewardScale
from plystep.text.numbers import checked
from plystep.values import PROBABILITY_TOLERANCE, as_fraction, show, sum_fractions

REQUIRED = ("start", "is_over", "turn", "moves", "play", "utility")
SETTINGS = ("alternates", "node_cost", "playout_cost", "playout_plies", "is_endless")
TURNS = get_args(Turn)


@dataclass(slots=True, unsafe_hash=True)
class Place:
    """A user's state, which may not be hashable. Places are equal if the same moves led to them."""

    route: tuple[Any, ...]  # the parent's route and the index of the move from there; () at the start
    own: Any = field(compare=False)  # the user's state
    plies: int = field(compare=False)
    moves: Any = field(default=None, compare=False)  # the user's, once they are asked for


class OwnGame(Game[Place, int]):
    """A move is its index among the user's moves, which may not be hashable either."""

    def __init__(self, rules: Any, most_plies: int, has_table: bool) -> None:
        if missing := [name for name in REQUIRED if not hasattr(rules, name)]:
            message = f"A game is a built-in’s name, or an object with {', '.join(REQUIRED)}."
            raise InputError(f"{message} This {type(rules).__name__} has no “{missing[0]}”.", "game")
        self.rules = rules
        self.start = Place((), rules.start, 0)
        self.most_plies = most_plies
        self.has_table = has_table
        # The methods that the user has written, and not inherited from the protocol.
        self.defines = {
            name
            for name in vars(Game)
            if hasattr(rules, name)
            and getattr(getattr(rules, name), "__func__", None) is not getattr(Game, name)
        }
        for name in self.defines.intersection(SETTINGS):
            setattr(self, name, getattr(rules, name))
        self.scale = rules.reward_scale() if "reward_scale" in self.defines else super().reward_scale()
        self.values_seen: set[float] = set()

    def is_over(self, state: Place) -> bool:
        return bool(self.rules.is_over(state.own))

    def turn(self, state: Place) -> Turn:
        turn: Turn = self.rules.turn(state.own)
        if turn in TURNS:
            return turn
        if self.is_over(state):  # nobody moves
            return "max"
        raise InputError(f"The game’s “turn” gave {excerpt(turn)}, and must give max, min or chance.", "game")

    def moves(self, state: Place) -> range:
        return range(len(self.own_moves(state)))

    def own_moves(self, state: Place) -> Any:
        if state.moves is None:
            state.moves = list(self.rules.moves(state.own))
            if not state.moves:
                raise InputError(
                    f"The game is not over in {excerpt(state.own)}, but has no moves there.", "game"
                )
        return state.moves

    def play(self, state: Place, move: int) -> Place:
        if state.plies == self.most_plies:
            message = f"The game is still not over after {self.most_plies:,} plies, which is the limit."
            raise InputError(f"{message} Give a smaller depth.", "depth")
        after = self.rules.play(state.own, self.own_moves(state)[move])
        return Place((state.route, move), after, state.plies + 1)

    def utility(self, state: Place) -> float:
        return self._value(self.rules.utility(state.own), "utility")

    def evaluate(self, state: Place) -> float:
        if "evaluate" not in self.defines:
            return super().evaluate(state)
        return self._value(self.rules.evaluate(state.own), "evaluate")

    def _value(self, given: Any, method: str) -> float:
        if not hasattr(given, "__float__"):
            raise InputError(f"The game’s “{method}” gave {excerpt(given)}, which is not a number.", "game")
        value = checked(float(given))
        self.values_seen.add(value)
        return value

    def label(self, state: Place, move: int) -> str:
        own = self.own_moves(state)[move]
        return str(self.rules.label(state.own, own) if "label" in self.defines else own)

    def probabilities(self, state: Place) -> Sequence[Fraction]:
        if "probabilities" not in self.defines:
            return super().probabilities(state)
        odds = [as_fraction(float(p)) for p in self.rules.probabilities(state.own)]
        total = sum_fractions(odds)
        if len(odds) != len(self.moves(state)) or min(odds) < 0 or abs(total - 1) > PROBABILITY_TOLERANCE:
            given = excerpt(", ".join(show(float(p)) for p in odds))
            message = f"The game’s “probabilities” gave {given} for {len(self.moves(state))} outcomes."
            raise InputError(f"{message} It must give one for each, and they must add up to 1.", "game")
        return [p / total for p in odds]

    def reward_scale(self) -> RewardScale:
        scale: RewardScale = self.scale
        return scale

    def widen_scale(self) -> bool:
        """Make the scale cover the values seen so far, unless it is the user's. True if it changed."""
        needed, scale = RewardScale.covering(self.values_seen), self.scale
        is_covered = (
            scale.low <= needed.low and needed.high <= scale.high and needed.infinite <= scale.infinite
        )
        if is_covered or "reward_scale" in self.defines:
            return False
        self.scale = needed
        return True

    def key(self, state: Place) -> Hashable:
        key: Hashable = self.rules.key(state.own) if "key" in self.defines else state.own
        try:
            hash(key)
        except TypeError:
            if self.has_table:
                message = "A table needs to tell when two states are the same, and these cannot be hashed."
                raise InputError(
                    f"{message} Give the game a “key”, such as a tuple of the state.", "table"
                ) from None
            return state
        return key

    def rebase(self, value: float, found_at: Place, state: Place) -> float:
        return self.rules.rebase(value, found_at.own, state.own) if "rebase" in self.defines else value

    def promising_first(self, state: Place) -> Sequence[int]:
        if "promising_first" not in self.defines:
            return super().promising_first(state)
        return [self.own_moves(state).index(move) for move in self.rules.promising_first(state.own)]
