"""Tic-tac-toe. It has few positions, so each is worked out once. A move is a cell, 0 to 8."""

import re
from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

from msgspec import Struct

from plystep.errors import InputError, excerpt
from plystep.games.board_game import BoardGame
from plystep.games.evaluation import Feature
from plystep.games.pasted_board import read_marks, side_named, take_mover
from plystep.games.protocol import Board, MoveView, Player, Players, Turn
from plystep.text.grid_text import Shape
from plystep.text.source import Source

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
MARKS = dict.fromkeys("X×✕✖❌", "X") | dict.fromkeys("O○◯⭕", "O") | dict.fromkeys(["", *".-_*·?□⬜"], "")
WRITTEN = re.compile(r"[XO.]{3}/[XO.]{3}/[XO.]{3}")  # as `write` gives a board on which X moves if it can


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
def state_of(x: int, o: int, turn: Player) -> State:
    plies, winner = (x | o).bit_count(), HAS_LINE[x] - HAS_LINE[o]
    moves = () if winner else FREE_CELLS[x | o]
    after: list[Any] = [None] * 9
    for cell in moves:
        after[cell] = (
            state_of(x | 1 << cell, o, "min") if turn == "max" else state_of(x, o | 1 << cell, "max")
        )
    return State(x, o, plies, turn, winner, moves, after)


class TicTacToe(BoardGame[State, int]):
    title = "Tic-tac-toe"
    players = Players("X", "O")
    alternates = True
    features = (Feature("open_lines", "Lines that X could still complete, less O’s", 0.1, 8),)
    advantage = 0.5
    longest = 9

    def read(self, text: str) -> State:
        return read_position(self.source, self.assumptions)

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
        state = reduce(self.play, moves, self.start)
        marks = "".join(mark or "." for mark in self.board(state).cells)
        is_in_doubt = state.turn == "min" and state.plies % 2 == 0 and not state.winner
        return f"{marks[:3]}/{marks[3:6]}/{marks[6:]}" + (", O to move" if is_in_doubt else "")


def read_position(source: Source, assumptions: list[str]) -> State:
    mover = take_mover(source)
    cells = [""] * 9
    if source.text.strip():
        cells = read_marks(source, Shape(3, 3), _is_mark, EXAMPLE, assumptions)
    meaning = MARKS | _meaning_of_numbers(cells, assumptions)
    for index, cell in enumerate(cells):
        if cell not in meaning:
            hint = " A zero could mean O or an empty cell." if cell == "0" else ""
            message = f"Cell {index + 1} is {excerpt(cell)}, which is not X, O or empty.{hint}"
            raise InputError(f"{message} Write it like {EXAMPLE}.", "position")
    x, o = (sum(1 << index for index in range(9) if meaning[cells[index]] == mark) for mark in "XO")
    movers = _possible_movers(x, o)
    if mover:
        named = meaning[side_named(mover, ["X", "O", *filter(meaning.get, meaning)])]
        if named not in movers:
            raise InputError(
                f"The text says that {named} is to move, but by the marks it is {movers}.", "position"
            )
        movers = named
    elif movers == "XO" and x and not WRITTEN.fullmatch(source.text.strip()):
        assumptions.append("X is taken to be next. If not, add the line “O to move”.")
    elif o.bit_count() > x.bit_count():
        assumptions.append("O has more marks, so it is taken to have moved first.")
    return state_of(x, o, "max" if movers[0] == "X" else "min")


def _is_mark(cell: str) -> bool:
    return cell in MARKS or cell.removeprefix("-").isdigit()


def _meaning_of_numbers(cells: list[str], assumptions: list[str]) -> dict[str, str]:
    """Numbers name the empty cells, or stand for the marks. Those that do neither are left out."""
    numbers = {cell for cell in cells if cell not in MARKS}
    marks = {MARKS[cell] for cell in cells if cell in MARKS}
    for second in ("-1", "2"):
        if numbers and numbers <= {"1", second, "0"} and marks <= (set() if "0" in numbers else {""}):
            assumptions += [f"1 is taken to be X, and {second} to be O."] if numbers != {"0"} else []
            return {"1": "X", second: "O", "0": ""}
    if numbers == {"0"} and "O" in marks and "" not in marks:
        assumptions.append("0 is taken to be an empty cell.")
        return {"0": ""}
    # Counted from 0, a lone zero in the corner could be an O.
    first = 0 if numbers - {"0"} and all(cell in (str(n), *MARKS) for n, cell in enumerate(cells)) else 1
    misplaced = {cell for n, cell in enumerate(cells, first) if cell != str(n)}
    return dict.fromkeys(numbers - misplaced, "")


def _possible_movers(x: int, o: int) -> str:
    """Either side may have started, and a winner moved last."""
    lead = x.bit_count() - o.bit_count()
    if abs(lead) > 1:
        problem = (
            f"X has {x.bit_count()} marks and O has {o.bit_count()}, but they take turns, "
            "so neither can have two more than the other"
        )
    elif HAS_LINE[x] and HAS_LINE[o]:
        problem = "both players have three in a row"
    elif HAS_LINE[x] and lead < 0:
        problem = "O has moved after X had already won"
    elif HAS_LINE[o] and lead > 0:
        problem = "X has moved after O had already won"
    else:
        return "O" if lead > 0 or HAS_LINE[x] else "X" if lead < 0 or HAS_LINE[o] else "XO"
    raise InputError(f"This position cannot happen: {problem}.", "position")
