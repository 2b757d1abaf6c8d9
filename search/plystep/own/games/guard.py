"""Makes any `Rules` safe to search, and says what is wrong with those that are not."""

import pickle
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast, get_args

from plystep.errors import InputError, excerpt
from plystep.games.protocol import OPPONENT, Player, Turn
from plystep.own.games.adapters import in_order
from plystep.own.games.game import OwnGame
from plystep.own.games.rules import Rules
from plystep.own.words import CONTAINERS, attributes, has_own_str, in_words, printed

TURNS = get_args(Turn)


class ChangedStateError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The game’s function for making a move (“result” or “play”) changed the state that it was "
            "given, which the search still needs for the other moves. Change a copy, and return that. "
            "For a list of lists, the copy must be copy.deepcopy(state).",
            "game",
        )


@dataclass(slots=True, unsafe_hash=True)
class Place:
    """A user's state, which may not be hashable. Places are equal if the same moves led to them."""

    route: tuple[Any, ...]  # the parent's route and the index of the move from there; () at the start
    own: Any = field(compare=False)  # the user's state
    plies: int = field(default=0, compare=False)
    parent: "Place | None" = field(default=None, compare=False)
    moves: Any = field(default=None, compare=False)  # the user's, once they are asked for
    contents: object = field(default=None, compare=False)  # as they were before any move was played


def contents(state: Any) -> object:
    """Something that differs once the state has been changed."""
    if isinstance(state, str | int):
        return state
    held = [in_words(value) for value in attributes(state).values()]
    is_plain = isinstance(state, CONTAINERS) or not held
    return held, in_words(state) if is_plain else str(state) if has_own_str(state) else None


class GuardedGame(OwnGame):
    """A move is its index among the user's moves, which may not be hashable either."""

    def __init__(self, rules: Rules, root: Player, most_plies: int, has_table: bool = False) -> None:
        super().__init__(rules)
        self.start = Place((), rules.start)
        self.root = root
        self.most_plies = most_plies
        self.has_table = has_table

    def own(self, state: Place) -> Any:
        return state.own

    def route(self, state: Place) -> list[str]:
        labels = []
        while state.parent:
            labels.append(self.label(state.parent, state.route[1]))
            state = state.parent
        return labels[::-1]

    def is_over(self, state: Place) -> bool:
        return bool(self.rules.is_over(state.own))

    def turn(self, state: Place) -> Turn:
        if self.rules.turn is None:
            return OPPONENT[self.root] if state.plies % 2 else self.root
        turn: Any = self.rules.turn(state.own)
        if turn not in TURNS and not self.is_over(state):
            message = f"The game’s “turn” gave {excerpt(printed(turn))}, and must give max, min or chance."
            raise InputError(message, "game")
        return cast("Turn", turn) if turn in TURNS else "max"  # once it is over, nobody moves

    def moves(self, state: Place) -> range:
        return range(len(self.own_moves(state)))

    def own_moves(self, state: Place) -> Any:
        if state.moves is None:
            state.moves = in_order(self.rules.moves(state.own))
            if not state.moves:
                message = f"The game is not over in {excerpt(printed(state.own))}, but has no moves there."
                raise InputError(f"{message} If a player must pass, make that a move.", "game")
        return state.moves

    def play(self, state: Place, move: int) -> Place:
        if state.plies == self.most_plies:
            message = f"The game is still not over after {self.most_plies:,} plies, which is the limit."
            raise InputError(f"{message} It may have no end. Give a smaller depth, and evaluate=….", "depth")
        own_move, is_checked = self.own_moves(state)[move], not self.rules.copies
        if is_checked and state.contents is None:
            state.contents = contents(state.own)
        after = self.rules.play(state.own, own_move)
        if is_checked and contents(state.own) != state.contents:
            raise ChangedStateError
        if after is None:
            raise InputError("The game’s function for making a move returned None, and not a state.", "game")
        return Place((state.route, move), after, state.plies + 1, state)

    def utility(self, state: Place) -> float:
        return self.number(self.rules.utility(state.own), "utility")

    def label(self, state: Place, move: int) -> str:
        return super().label(state, self.own_moves(state)[move])

    def key(self, state: Place) -> Hashable:
        key = self.rules.key(state.own) if self.rules.key else state.own
        with suppress(TypeError):
            hash(key)
            return self.turn(state), key
        if not self.has_table:
            return state
        try:
            return self.turn(state), pickle.dumps(key)  # equal bytes can only come of equal states
        except (pickle.PicklingError, AttributeError, TypeError):
            message = "A table needs to tell when two states are the same, and these cannot be compared."
            raise InputError(
                f"{message} Give the game a “key”, such as a tuple of the state.", "table"
            ) from None

    def rebase(self, value: float, found_at: Place, state: Place) -> float:
        return self.rules.rebase(value, found_at.own, state.own) if self.rules.rebase else value

    def promising_first(self, state: Place) -> Sequence[int]:
        if self.rules.promising_first is None:
            return super().promising_first(state)
        return [self.own_moves(state).index(move) for move in self.rules.promising_first(state.own)]
