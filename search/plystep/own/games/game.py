"""A user's `Rules` as a `Game`. This one trusts the rules; guard.py has the one that does not."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.games.protocol import Game, Players
from plystep.games.rewards import RewardScale
from plystep.own.games.rules import Rules
from plystep.own.pictures import Picture, picture
from plystep.own.words import as_label, printed, without_numpy
from plystep.text.numbers import checked
from plystep.values import PROBABILITY_TOLERANCE, Interval, as_fraction, in_full, show, sum_fractions


class OwnGame(Game[Any, Any]):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.start = rules.start
        self.alternates = rules.alternates or rules.turn is None
        self.playout_plies = rules.playout_plies
        self.scale = rules.reward_scale() if rules.reward_scale else RewardScale(-1, 1)
        self.values_seen: set[float] = set()
        self.bounds: Interval | None = None

    def own(self, state: Any) -> Any:
        """The state as the user's functions know it."""
        return state

    def route(self, state: Any) -> list[str]:
        """The moves that led to the state."""
        return self.rules.history(state) if self.rules.history else []

    def shown(self, state: Any) -> Picture:
        return picture(self.rules.show(self.own(state)) if self.rules.show else self.own(state))

    def players(self) -> Players:
        names = self.rules.names
        return Players(as_label(names["max"]), as_label(names["min"])) if len(names) == 2 else Players()

    def label(self, state: Any, move: Any) -> str:
        return as_label(self.rules.label(self.own(state), move) if self.rules.label else move)

    def evaluate(self, state: Any) -> float:
        if self.rules.evaluate is None:
            message = "This search needs estimates of unfinished games, but the game has no “evaluate”."
            raise InputError(f"{message} Give evaluate=…, a function from a state to its value.", "evaluate")
        return self.number(self.rules.evaluate(self.own(state)), "evaluate")

    def number(self, given: Any, function: str) -> float:
        if not hasattr(given := without_numpy(given), "__float__"):
            problem = f"gave {excerpt(printed(given))}, which is not a number"
            raise InputError(f"The game’s “{function}” {problem}.", "game")
        value = checked(float(given))
        if self.bounds and not self.bounds[0] <= value <= self.bounds[1]:
            raise InputError(
                f"The game’s “{function}” gave {in_full(value)}, which is outside the bounds.", "bounds"
            )
        self.values_seen.add(value)
        return value

    def probabilities(self, state: Any) -> Sequence[Fraction]:
        if self.rules.probabilities is None:
            return super().probabilities(state)
        odds = [as_fraction(float(p)) for p in self.rules.probabilities(self.own(state))]
        total = sum_fractions(odds)
        if len(odds) != len(self.moves(state)) or min(odds) < 0 or abs(total - 1) > PROBABILITY_TOLERANCE:
            given = excerpt(", ".join(show(float(p)) for p in odds))
            message = f"The game’s “probabilities” gave {given} for {len(self.moves(state))} outcomes."
            raise InputError(f"{message} It must give one for each, and they must add up to 1.", "game")
        return [p / total for p in odds]

    def reward_scale(self) -> RewardScale:
        return self.scale

    def widen_scale(self) -> bool:
        """Make the scale cover the values seen so far, unless it is the user's. True if it changed."""
        needed, scale = RewardScale.covering(self.values_seen), self.scale
        is_covered = (
            scale.low <= needed.low and needed.high <= scale.high and needed.infinite <= scale.infinite
        )
        if is_covered or self.rules.reward_scale:
            return False
        self.scale = needed
        return True


def unguarded(rules: Rules) -> OwnGame:
    """A game whose methods are the compiled rules themselves, with no call in between."""
    names = ("is_over", "turn", "moves", "play", "utility", "key")
    methods = {name: staticmethod(getattr(rules, name)) for name in names}
    game: OwnGame = type("UnguardedGame", (OwnGame,), methods)(rules)
    return game
