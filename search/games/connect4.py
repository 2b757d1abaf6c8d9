"""Connect Four. A state is (Blue's discs, Orange's, how many there are); a move is a column."""

from collections.abc import Sequence
from functools import reduce

from search.board_game import BoardGame
from search.evaluation import Feature
from search.game import Board, MoveView, Players, Turn
from search.games.connect4_bits import (
    BOTTOM,
    CELLS,
    COLUMN,
    COLUMNS,
    DIRECTIONS,
    ROWS,
    TOP_ROW,
    State,
    bit,
    has_four,
)
from search.games.connect4_text import read_position

CENTRE_OUT = (3, 2, 4, 1, 5, 0, 6)
# Looked up by which cells of the top row are taken.
OPEN_COLUMNS = {
    sum(bit(column, ROWS - 1) for column in range(COLUMNS) if full >> column & 1): tuple(
        column for column in range(COLUMNS) if not full >> column & 1
    )
    for full in range(2**COLUMNS)
}
VIEWS = {
    (mark, bit(column, row)): MoveView(
        str(column + 1), f"column {column + 1}", (((ROWS - 1 - row) * COLUMNS + column, mark),)
    )
    for mark in "XO"
    for column in range(COLUMNS)
    for row in range(ROWS)
}
# Both players' discs fit side by side in one number, and are counted in one pass.
HALF = 80
BOTH_BOARDS = CELLS | CELLS << HALF


class ConnectFour(BoardGame[State, int]):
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
    playout_cost = 3

    def read(self, text: str) -> State:
        state, self.history = read_position(text, self.assumptions)
        return state

    def default_depth(self) -> int | None:
        return 4 if self.plies_left() > 7 else None

    def is_over(self, state: State) -> bool:
        first, second, discs = state
        return has_four(first if discs & 1 else second) or discs == self.longest

    def turn(self, state: State) -> Turn:
        return "min" if state[2] & 1 else "max"

    def moves(self, state: State) -> tuple[int, ...]:
        return OPEN_COLUMNS[(state[0] | state[1]) & TOP_ROW]

    def play(self, state: State, move: int) -> State:
        first, second, discs = state
        # Adding the bottom row carries into each column's lowest empty cell.
        disc = ((first | second) + BOTTOM) & COLUMN[move]
        return (first, second | disc, discs + 1) if discs & 1 else (first | disc, second, discs + 1)

    def winner(self, state: State) -> int:
        return 1 if has_four(state[0]) else -1 if has_four(state[1]) else 0

    def plies(self, state: State) -> int:
        return state[2]

    def measure(self, state: State) -> tuple[int, int, int]:
        first, second, _ = state
        own = first | second << HALF
        usable = BOTH_BOARDS ^ (second | first << HALF)
        threes = twos = 0
        for step in DIRECTIONS:
            # One bit for each line of four that the opponent has not blocked, at its first cell.
            lines = usable & usable >> step
            lines &= lines >> 2 * step
            # Add the line's four cells in binary: `odd` is the units digit, `paired` the twos digit.
            either, both = own ^ own >> step, own & own >> step
            odd = either ^ either >> 2 * step
            paired = lines & (both ^ both >> 2 * step ^ (either & either >> 2 * step))
            three, two = paired & odd, paired & ~odd
            threes += three.bit_count() - 2 * (three >> HALF).bit_count()
            twos += two.bit_count() - 2 * (two >> HALF).bit_count()
        return threes, twos, (first & COLUMN[3]).bit_count() - (second & COLUMN[3]).bit_count()

    def promising_first(self, state: State) -> list[int]:
        """Wins, then blocks, then from the centre outwards."""
        first, second, discs = state
        mine, theirs = (second, first) if discs & 1 else (first, second)
        landing = (first | second) + BOTTOM
        ranked: tuple[list[int], list[int], list[int]] = ([], [], [])
        for column in CENTRE_OUT:
            if disc := landing & COLUMN[column]:
                ranked[0 if has_four(mine | disc) else 1 if has_four(theirs | disc) else 2].append(column)
        return ranked[0] + ranked[1] + ranked[2]

    def view(self, state: State, move: int) -> MoveView:
        return VIEWS["XO"[state[2] & 1], ((state[0] | state[1]) + BOTTOM) & COLUMN[move]]

    def board(self, state: State) -> Board:
        bits = [bit(column, row) for row in reversed(range(ROWS)) for column in range(COLUMNS)]
        return Board(
            "connect4", COLUMNS, ["X" if state[0] & at else "O" if state[1] & at else "" for at in bits]
        )

    def write(self, moves: Sequence[int]) -> str:
        if self.history is not None:
            return "".join(str(column + 1) for column in (*self.history, *moves))
        marks = "".join(mark or "." for mark in self.board(reduce(self.play, moves, self.start)).cells)
        return "\n".join(marks[first : first + COLUMNS] for first in range(0, len(marks), COLUMNS))
