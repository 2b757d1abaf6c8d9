"""Tic-tac-toe. It has only 5,478 positions, so each is worked out once. A move is a cell, 0 to 8."""

from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

from msgspec import Struct

from plystep.errors import InputError, excerpt
from plystep.games.board_game import BoardGame
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players, Turn
from plystep.text.grid_text import split_grid

FULL = 0b111_111_111  # a set of cells has one bit for each
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # one octal digit is one row

# Answers for every set of cells, looked up rather than worked out at each node.
HAS_LINE = [any(cells & line == line for line in LINES) for cells in range(FULL + 1)]
FREE_CELLS = [tuple(cell for cell in range(9) if not taken >> cell & 1) for taken in range(FULL + 1)]
LINES_AVOIDING = [sum(not cells & line for line in LINES) for cells in range(FULL + 1)]
VIEWS = {
    turn: [MoveView(str(cell + 1), f"cell {cell + 1}", ((cell, mark),)) for cell in range(9)]
    for turn, mark in (("max", "X"), ("min", "O"))
}
EXAMPLE = "XO./.X./... with a dot for each empty cell"
MARKS = dict.fromkeys("X×✕❌", "X") | dict.fromkeys("O○◯⭕", "O") | dict.fromkeys(["", *".-_*·?□⬜"], "")


class State(Struct, eq=False, gc=False):
    """X's and O's cells, each a set of nine bits, and all that follows from them."""

    x: int
    o: int
    plies: int
    turn: Turn
    winner: int
    moves: tuple[int, ...]
    after: list["State"]  # by cell: the state that a move there leads to


@cache
def state_of(x: int, o: int) -> State:
    plies, winner = (x | o).bit_count(), HAS_LINE[x] - HAS_LINE[o]
    moves = () if winner else FREE_CELLS[x | o]
    after: list[Any] = [None] * 9
    for cell in moves:
        after[cell] = state_of(x, o | 1 << cell) if plies % 2 else state_of(x | 1 << cell, o)
    return State(x, o, plies, "min" if plies % 2 else "max", winner, moves, after)


class TicTacToe(BoardGame[State, int]):
    title = "Tic-tac-toe"
    players = Players("X", "O")
    alternates = True
    features = (Feature("open_lines", "Lines that X could still complete, less O’s", 0.1, 8),)
    advantage = 0.5
    longest = 9

    def read(self, text: str) -> State:
        return read_position(text) if text.strip() else state_of(0, 0)

    def is_over(self, state: State) -> bool:
        return not state.moves

    def turn(self, state: State) -> Turn:
        return state.turn

    def moves(self, state: State) -> tuple[int, ...]:
        return state.moves

    def play(self, state: State, move: int) -> State:
        return state.after[move]

    def utility(self, state: State) -> float:
        """`BoardGame`'s score, read straight from the state because a search asks at every leaf."""
        return state.winner * (self.win - self.ply_penalty * state.plies)

    def winner(self, state: State) -> int:
        return state.winner

    def plies(self, state: State) -> int:
        return state.plies

    def measure(self, state: State) -> tuple[int]:
        return (LINES_AVOIDING[state.o] - LINES_AVOIDING[state.x],)

    def view(self, state: State, move: int) -> MoveView:
        return VIEWS[state.turn][move]

    def board(self, state: State) -> Board:
        x, o = state.x, state.o
        return Board(
            "tictactoe", 3, ["X" if x >> cell & 1 else "O" if o >> cell & 1 else "" for cell in range(9)]
        )

    def write(self, moves: Sequence[int]) -> str:
        marks = "".join(mark or "." for mark in self.board(reduce(self.play, moves, self.start)).cells)
        return f"{marks[:3]}/{marks[3:6]}/{marks[6:]}"


def read_position(text: str) -> State:
    cells = [_mark(cell, index) for index, cell in enumerate(split_grid(text, 3, 3, EXAMPLE))]
    x, o = (sum(1 << cell for cell in range(9) if cells[cell] == mark) for mark in "XO")
    lead = x.bit_count() - o.bit_count()
    if lead not in (0, 1):
        problem = (
            f"X has {x.bit_count()} marks and O has {o.bit_count()}, but X moves first and they take turns, "
            "so X must have as many as O, or one more"
        )
    elif HAS_LINE[x] and HAS_LINE[o]:
        problem = "both players have three in a row"
    elif HAS_LINE[x] and lead == 0:
        problem = "O has moved after X had already won"
    elif HAS_LINE[o] and lead == 1:
        problem = "X has moved after O had already won"
    else:
        return state_of(x, o)
    raise InputError(f"This position cannot happen: {problem}.", "position")


def _mark(cell: str, index: int) -> str:
    symbol = cell.strip().upper()
    if symbol in MARKS or symbol == str(index + 1):
        return MARKS.get(symbol, "")
    hint = " A zero could mean O or an empty cell." if symbol == "0" else ""
    message = f"Cell {index + 1} is {excerpt(cell.strip())}, which is not X, O or empty.{hint}"
    raise InputError(f"{message} Write it like {EXAMPLE}.", "position")
