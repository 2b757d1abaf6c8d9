"""Connect Four. A state is a `Position`; a move is a column, counted from 0.

>>> game = ConnectFour("44556")
>>> game.start.blue == bit(3, 0) | bit(4, 0) | bit(5, 0)
True
>>> game.turn(game.start), game.promising_first(game.start)[:2]  # Orange can block only one end
('min', [2, 6])
>>> game.winner(game.play(game.play(game.start, 2), 6))
1
"""

from collections.abc import Sequence
from functools import reduce
from itertools import compress, product

from msgspec import Struct

from plystep.games.board_game import BoardGame
from plystep.games.builtin.connect4.bitboards import ABOVE_TOP, BOTTOM, CENTRE, COLUMN, COLUMNS, ROWS, bit
from plystep.games.builtin.connect4.lines import FOUR_IN_A_LINE, LINES, tally, threes_and_twos
from plystep.games.builtin.connect4.text import read_position
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Player, Players, Turn


class Position(Struct, frozen=True, gc=False):
    """Two bitboards say where the discs are. The rest follows from them, and is kept up move by move."""

    blue: int
    landing: int  # in each column, the cell where the next disc lands
    blue_tally: int
    orange_tally: int
    turn: Player
    playable: tuple[int, ...]  # the columns with room, or none once the game is won

    @property
    def orange(self) -> int:
        return (self.landing - BOTTOM) ^ self.blue  # the cells below the landing ones that are not Blue's


class Cell(Struct, frozen=True):
    """What a move needs to know about the cell where its disc lands."""

    lines: int  # the tally of a disc here
    is_top: bool
    views: dict[Player, MoveView]


def _cell(column: int, row: int) -> Cell:
    label, drawn_at = str(column + 1), (ROWS - 1 - row) * COLUMNS + column
    blue, orange = (MoveView(label, f"column {label}", ((drawn_at, mark),)) for mark in "XO")
    return Cell(tally(bit(column, row)), row == ROWS - 1, {"max": blue, "min": orange})


# By the bit length of the cell's bitboard.
CELLS = {bit(*place).bit_length(): _cell(*place) for place in product(range(COLUMNS), range(ROWS))}
# By `landing & ABOVE_TOP`, which has a bit for each full column.
COLUMNS_WITH_ROOM = {
    sum(bit(column, ROWS) for column in range(COLUMNS) if not has_room[column]): tuple(
        compress(range(COLUMNS), has_room)
    )
    for has_room in product((True, False), repeat=COLUMNS)
}
CENTRE_OUT = (3, 2, 4, 1, 5, 0, 6)


class ConnectFour(BoardGame[Position, int]):
    title = "Connect Four"
    players = Players("Blue", "Orange")
    alternates = True
    features = (
        Feature("threes", "Lines with three of Blue’s discs and a gap, less Orange’s", 5, len(LINES)),
        Feature("twos", "Lines with two of Blue’s discs and two gaps, less Orange’s", 2, len(LINES)),
        Feature("centre", "Blue’s discs in the middle column, less Orange’s", 3, ROWS),
    )
    advantage = 20
    longest = ROWS * COLUMNS
    node_cost = 2

    def read(self, text: str) -> Position:
        (blue, orange), self.history = read_position(self.source, self.assumptions)
        landing = (blue | orange) + BOTTOM
        turn: Player = "max" if blue.bit_count() == orange.bit_count() else "min"
        is_won = (tally(blue) | tally(orange)) & FOUR_IN_A_LINE
        playable = () if is_won else COLUMNS_WITH_ROOM[landing & ABOVE_TOP]
        return Position(blue, landing, tally(blue), tally(orange), turn, playable)

    def default_depth(self) -> int | None:
        return 4 if self.plies_left() > 7 else None

    def is_over(self, state: Position) -> bool:
        return not state.playable

    def turn(self, state: Position) -> Turn:
        return state.turn

    def moves(self, state: Position) -> tuple[int, ...]:
        return state.playable

    def play(self, state: Position, move: int) -> Position:
        disc = state.landing & COLUMN[move]
        cell = CELLS[disc.bit_length()]
        landing = state.landing + disc  # a bit added to itself moves up one row
        playable = COLUMNS_WITH_ROOM[landing & ABOVE_TOP] if cell.is_top else state.playable
        if state.turn == "max":
            lines = state.blue_tally + cell.lines
            playable = () if lines & FOUR_IN_A_LINE else playable
            return Position(state.blue | disc, landing, lines, state.orange_tally, "min", playable)
        lines = state.orange_tally + cell.lines
        playable = () if lines & FOUR_IN_A_LINE else playable
        return Position(state.blue, landing, state.blue_tally, lines, "max", playable)

    def key(self, state: Position) -> int:
        return state.blue | state.landing  # a column's highest bit is its landing cell, so nothing is lost

    def winner(self, state: Position) -> int:
        return 1 if state.blue_tally & FOUR_IN_A_LINE else -1 if state.orange_tally & FOUR_IN_A_LINE else 0

    def plies(self, state: Position) -> int:
        return (state.landing - BOTTOM).bit_count()

    def measure(self, state: Position) -> tuple[int, int, int]:
        threes, twos = threes_and_twos(state.blue_tally, state.orange_tally)
        blue, taken = state.blue & CENTRE, (state.landing - BOTTOM) & CENTRE
        return threes, twos, blue.bit_count() - (taken ^ blue).bit_count()

    def promising_first(self, state: Position) -> list[int]:
        """Wins, then blocks, then from the centre outwards."""
        mine, theirs = state.blue_tally, state.orange_tally
        if state.turn == "min":
            mine, theirs = theirs, mine
        wins, blocks, others = [], [], []
        for column in CENTRE_OUT:
            if disc := state.landing & COLUMN[column]:
                lines = CELLS[disc.bit_length()].lines
                if (mine + lines) & FOUR_IN_A_LINE:
                    wins.append(column)
                elif (theirs + lines) & FOUR_IN_A_LINE:
                    blocks.append(column)
                else:
                    others.append(column)
        return wins + blocks + others

    def view(self, state: Position, move: int) -> MoveView:
        return CELLS[(state.landing & COLUMN[move]).bit_length()].views[state.turn]

    def board(self, state: Position) -> Board:
        cells = [bit(column, row) for row in reversed(range(ROWS)) for column in range(COLUMNS)]
        marks = ["X" if state.blue & cell else "O" if state.orange & cell else "" for cell in cells]
        return Board("connect4", COLUMNS, marks)

    def write(self, moves: Sequence[int]) -> str:
        if self.history is not None:
            return "".join(str(column + 1) for column in (*self.history, *moves))
        marks = "".join(mark or "." for mark in self.board(reduce(self.play, moves, self.start)).cells)
        return "\n".join(marks[first : first + COLUMNS] for first in range(0, len(marks), COLUMNS))
