"""Connect Four. A state is a set of counters; a move is a column."""

from collections.abc import Sequence
from functools import reduce

from plystep.games.board_game import BoardGame
from plystep.games.builtin.connect4.bits import COLUMNS, ROWS, bit
from plystep.games.builtin.connect4.counters import (
    BLUE_FOUR,
    BLUE_LINES,
    DISC,
    EMPTY_BOARD,
    FULL_BOARD,
    FULL_COLUMN,
    LANDING,
    LANDINGS,
    LINE_BITS,
    ORANGE_FOUR,
    ORANGE_LINES,
    PLACES,
    PLY,
    count_discs,
    disc,
)
from plystep.games.builtin.connect4.text import read_position
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players, Turn

CENTRE_OUT = (3, 2, 4, 1, 5, 0, 6)
CENTRE = [sum(DISC[player][3, row] for row in range(ROWS)) for player in (0, 1)]
FOUR = BLUE_FOUR | ORANGE_FOUR
ENDINGS = FOUR | FULL_BOARD
FULL_COLUMNS = sum(FULL_COLUMN)
# Looked up by which columns are full.
OPEN_COLUMNS = {
    sum(FULL_COLUMN[column] for column in range(COLUMNS) if full >> column & 1): tuple(
        column for column in range(COLUMNS) if not full >> column & 1
    )
    for full in range(2**COLUMNS)
}
DROPS = {landing: disc(*where) for landing, where in LANDINGS.items()}
VIEWS = {
    landing: MoveView(
        str(column + 1), f"column {column + 1}", (((ROWS - 1 - row) * COLUMNS + column, "XO"[player]),)
    )
    for landing, (player, column, row) in LANDINGS.items()
}


class ConnectFour(BoardGame[int, int]):
    title = "Connect Four"
    players = Players("Blue", "Orange")
    features = (
        Feature("threes", "Lines with three of Blue’s discs and a gap, less Orange’s", 5, 69),
        Feature("twos", "Lines with two of Blue’s discs and two gaps, less Orange’s", 2, 69),
        Feature("centre", "Blue’s discs in the middle column, less Orange’s", 3, ROWS),
    )
    advantage = 20
    longest = ROWS * COLUMNS
    node_cost = 2

    def read(self, text: str) -> int:
        discs, self.history = read_position(text, self.assumptions)
        return EMPTY_BOARD + sum(
            disc(player, *at) for player in (0, 1) for at in PLACES if discs[player] & bit(*at)
        )

    def default_depth(self) -> int | None:
        return 4 if self.plies_left() > 7 else None

    def is_over(self, state: int) -> bool:
        return state & ENDINGS != 0

    def turn(self, state: int) -> Turn:
        return "min" if state & PLY else "max"

    def moves(self, state: int) -> tuple[int, ...]:
        return OPEN_COLUMNS[state & FULL_COLUMNS]

    def play(self, state: int, move: int) -> int:
        return state + DROPS[state & LANDING[move]]

    def winner(self, state: int) -> int:
        return 1 if state & BLUE_FOUR else -1 if state & ORANGE_FOUR else 0

    def plies(self, state: int) -> int:
        return count_discs(state)

    def measure(self, state: int) -> tuple[int, int, int]:
        # A count of 2 or 3 has its second bit set, and a count of 1 or 3 its first.
        several = state >> 1
        begun = state | several
        blue, orange = several & BLUE_LINES, several & ORANGE_LINES
        blue, orange = (
            blue ^ blue & begun >> LINE_BITS,
            orange ^ orange & begun << LINE_BITS,
        )  # less the blocked
        threes = (blue & state).bit_count() - (orange & state).bit_count()
        twos = blue.bit_count() - orange.bit_count() - threes
        return threes, twos, (state & CENTRE[0]).bit_count() - (state & CENTRE[1]).bit_count()

    def promising_first(self, state: int) -> list[int]:
        """Wins, then blocks, then from the centre outwards."""
        ranked: tuple[list[int], list[int], list[int]] = ([], [], [])
        for column in CENTRE_OUT:
            if not state & FULL_COLUMN[column]:
                landing = state & LANDING[column]
                mine, theirs = state + DROPS[landing], state + DROPS[landing ^ PLY]
                ranked[0 if mine & FOUR else 1 if theirs & FOUR else 2].append(column)
        return ranked[0] + ranked[1] + ranked[2]

    def view(self, state: int, move: int) -> MoveView:
        return VIEWS[state & LANDING[move]]

    def board(self, state: int) -> Board:
        places = [(column, row) for row in reversed(range(ROWS)) for column in range(COLUMNS)]
        return Board(
            "connect4",
            COLUMNS,
            ["X" if state & DISC[0][at] else "O" if state & DISC[1][at] else "" for at in places],
        )

    def write(self, moves: Sequence[int]) -> str:
        if self.history is not None:
            return "".join(str(column + 1) for column in (*self.history, *moves))
        marks = "".join(mark or "." for mark in self.board(reduce(self.play, moves, self.start)).cells)
        return "\n".join(marks[first : first + COLUMNS] for first in range(0, len(marks), COLUMNS))
