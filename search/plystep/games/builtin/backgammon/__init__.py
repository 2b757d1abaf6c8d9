"""Backgammon. A roll is a chance node, and values are equities: the points that White can expect to win.

>>> game = Backgammon("XGID=-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10")
>>> [game.label(game.start, play) for play in game.moves(game.start)][:2]
['24/13', '24/18 13/8']
"""

from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from operator import mul, sub
from typing import Any, ClassVar

from plystep.games.board_game import BoardGame
from plystep.games.builtin.backgammon import layout, notation, rules
from plystep.games.builtin.backgammon.rules import BAR, CHECKERS, ODDS, OFF, ROLLS, Play, Position, Roll, Side
from plystep.games.builtin.backgammon.text import read_position, xgid
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players, Turn, changed, running_totals
from plystep.games.stages import Stage
from plystep.text.located import locating

ROLL_TOTALS = running_totals(ODDS)
LONGEST_SEARCH = 100  # plies
# Black is off next turn, so White needs six pips now. 27 of the 36 rolls give them.
BEAR_OFF = "XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10"


class Backgammon(BoardGame[Position, Play | Roll]):
    title = "Backgammon"
    page_defaults: ClassVar = {"iterations": 300, "position": BEAR_OFF}
    players = Players("White", "Black")
    features = (
        Feature("pips", "The pips that White must still move, less Black’s", -0.02, 375),
        Feature("blots", "White’s lone checkers that can be hit, less Black’s", -0.05, 15),
        Feature("points", "Points that White holds and Black must pass, less Black’s", 0.08, 7),
        Feature("bar", "White’s checkers on the bar, less Black’s", -0.1, 15),
        Feature("off", "White’s checkers borne off, less Black’s", 0.05, 15),
    )
    advantage = 0.5
    has_dice = True
    is_endless = True
    node_cost = 5
    playout_cost = 80
    playout_plies = 16

    def read(self, text: str) -> Position:
        with locating(self.source.whole, self.source.field):
            start = read_position(self.source, self.assumptions)
        white, black = start.sides()
        # A side that has borne off a checker can no longer lose more than one point.
        self.bounds = (-1 if white[OFF] else -3, 1 if black[OFF] else 3)
        self.longest = min(LONGEST_SEARCH, _most_plies(start))
        self.is_endless = self.longest == LONGEST_SEARCH
        return start

    def default_depth(self) -> int | None:
        """A search that stops after a roll learns nothing from it."""
        left = 2 * CHECKERS - self.start.own[OFF] - self.start.theirs[OFF]
        turns = (3 if left <= 4 else 2) if self.start.dice else (2 if left <= 6 else 1)
        return 2 * turns - bool(self.start.dice)

    def is_over(self, state: Position) -> bool:
        return state.theirs[OFF] == CHECKERS or state.own[OFF] == CHECKERS

    def turn(self, state: Position) -> Turn:
        return state.player if state.dice else "chance"

    def moves(self, state: Position) -> Sequence[Any]:
        return rules.legal_plays(state, state.dice) if state.dice else ROLLS

    def probabilities(self, state: Position) -> Sequence[Fraction]:
        return ODDS

    def draw(self, state: Position, luck: float) -> int:
        return bisect(ROLL_TOTALS, luck)

    def play(self, state: Position, move: Play | Roll) -> Position:
        if isinstance(move, Play):
            return rules.after(state, move)
        return Position(state.own, state.theirs, state.player, move)

    def winner(self, state: Position) -> int:
        return 1 if state.sides()[0][OFF] == CHECKERS else -1

    def utility(self, state: Position) -> float:
        white, black = state.sides()
        return rules.points_lost(black) if white[OFF] == CHECKERS else -rules.points_lost(white)

    def plies(self, state: Position) -> int:
        return 0  # a quicker win is worth no more

    def measure(self, state: Position) -> list[int]:
        white, black = state.sides()
        ours, theirs = _counts(white, rules.rearmost(black)), _counts(black, rules.rearmost(white))
        return list(map(sub, ours, theirs))

    def find_move(self, state: Position, text: str) -> Play | Roll:
        plain = self.plain_label(text)
        found: Play | Roll | str = notation.read_roll(plain) or "the dice come first"
        if state.dice:
            found = notation.play_or_reason(state, rules.legal_plays(state, state.dice), plain)
        if isinstance(found, str):
            raise self.illegal(state, text, found)
        return found

    def label(self, state: Position, move: Play | Roll) -> str:
        return notation.label(state, move) if isinstance(move, Play) else notation.roll_label(move)

    def view(self, state: Position, move: Play | Roll) -> MoveView:
        label, changes = (
            self.label(state, move),
            changed(layout.cells(state), layout.cells(self.play(state, move))),
        )
        return MoveView(label, label if state.dice else f"the roll {label}", changes)

    def stages(self, state: Position) -> list[Stage]:
        return layout.stages(state, state.dice) if state.dice else []

    def board(self, state: Position) -> Board:
        return Board("backgammon", layout.COLUMNS, list(layout.cells(state)))

    def write(self, moves: Sequence[Play | Roll]) -> str:
        return xgid(reduce(self.play, moves, self.start))

    def describe_turn(self, state: Position) -> str:
        action = f"play {notation.roll_label(state.dice)}" if state.dice else "roll"
        return f"{self.players.name(state.player)} to {action}"

    def describe_end(self, state: Position) -> str:
        return super().describe_end(state) + {2: " a gammon", 3: " a backgammon"}.get(
            int(abs(self.utility(state))), ""
        )

    def describe_scoring(self) -> str:
        return "A gammon is worth 2, and a backgammon 3." if self.bounds != (-1, 1) else ""


@lru_cache(2**12)  # a play leaves the other side as it was, unless it hits
def _counts(side: Side, their_rearmost: int) -> tuple[int, int, int, int, int]:
    """One side's features. A blot or a point counts only if the other side has yet to pass it."""
    ahead = side[BAR + 1 - their_rearmost : BAR]
    blots = ahead.count(1)
    return _pips(side), blots, len(ahead) - ahead.count(0) - blots, side[BAR], side[OFF]


def _pips(side: Side) -> int:
    return sum(map(mul, range(BAR + 1), side))


def _most_plies(position: Position) -> int:
    """Once the sides have passed each other, each turn but the last gains at least two pips."""
    if rules.rearmost(position.own) + rules.rearmost(position.theirs) > BAR:
        return LONGEST_SEARCH
    own_turns, their_turns = ((_pips(side) + 1) // 2 for side in (position.own, position.theirs))
    return max(0, 2 * min(2 * own_turns - 1, 2 * their_turns) - bool(position.dice))
