"""Draws a user's states as a trace's boards: as grids if they all are, and otherwise as lines of text."""

import re
from collections.abc import Iterable
from textwrap import wrap
from typing import Any, NamedTuple

from plystep.games.protocol import Board
from plystep.own.words import attributes, has_own_str, printed, shortened, without_numpy

MOST_ROWS, LONGEST_ROW, WRAP_AT, LONGEST_CELL = 30, 80, 22, 3
EMPTY = ("None", ".", "-", "_")
MARKS = {*EMPTY, "", "X", "O", "x", "o", "0", "1", "2", "-1"}
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")

Grid = list[list[str]]


class Picture(NamedTuple):
    """A state as it was at one moment."""

    grid: Grid | None
    text: str


def picture(state: Any) -> Picture:
    return Picture(as_grid(state), printed(state))


def as_grid(state: Any) -> Grid | None:
    """Rows of short cells, nine marks in one row, or an object whose `board` is one of those."""
    if isinstance(state, str):
        return as_grid(list(state)) if len(state) == 9 and not state.isdigit() else None
    if has_own_str(state):
        return None
    rows = without_numpy(attributes(state).get("board", getattr(state, "board", state)))
    if isinstance(rows, str):
        return as_grid(rows)
    if not isinstance(rows, list | tuple) or not 1 < len(rows) <= MOST_ROWS:
        return None
    if len(rows) == 9 and MARKS.issuperset(str(cell).strip() for cell in rows):
        rows = [rows[:3], rows[3:6], rows[6:]]
    if not all(
        isinstance(row, list | tuple | str) and 1 < len(row) == len(rows[0]) <= MOST_ROWS for row in rows
    ):
        return None
    grid = [["" if (text := printed(cell).strip()) in EMPTY else text for cell in row] for row in rows]
    return grid if all(len(cell) <= LONGEST_CELL for row in grid for cell in row) else None


def as_lines(text: str) -> list[str]:
    lines = [line.rstrip() for line in COLOUR_CODE.sub("", text).expandtabs(4).splitlines()]
    lines = "\n".join(lines).strip("\n").split("\n")
    if len(lines) == 1:
        lines = wrap(lines[0][: MOST_ROWS * LONGEST_ROW], WRAP_AT, break_long_words=False) or [""]
    if len(lines) > MOST_ROWS:
        lines[MOST_ROWS - 1 :] = ["…"]
    return [shortened(line, LONGEST_ROW) for line in lines]


class Easel:
    """All of a trace's boards have one size, so this notes the largest that it has drawn."""

    def __init__(self, samples: Iterable[Picture]) -> None:
        shapes = {_shape(each.grid) for each in samples}
        self.shape = shapes.pop() if len(shapes) == 1 else None  # rows and columns, if they are grids
        self.rows, self.width = 1, 1
        self.marks: set[str] = set()

    def cells(self, state: Picture) -> list[str]:
        """A grid's cells, row by row; or lines of text."""
        if self.shape is None:
            lines = as_lines(state.text)
            self.rows, self.width = max(self.rows, len(lines)), max(self.width, *map(len, lines))
            return lines
        grid = state.grid
        if grid is None or _shape(grid) != self.shape:
            grid = [["?"] * self.shape[1]] * self.shape[0]
        cells = [cell for row in grid for cell in row]
        self.marks.update(cells)
        return cells

    def board(self, start: Picture) -> Board:
        """Ask for this last. The start's text is padded to the size of the largest."""
        cells = self.cells(start)
        if self.shape is None:
            return Board(
                "text", 1, [line.ljust(self.width) for line in cells + [""] * self.rows][: self.rows]
            )
        is_tictactoe = self.shape == (3, 3) and self.marks <= {"", "X", "O"}
        return Board("tictactoe" if is_tictactoe else "grid", self.shape[1], cells)


def _shape(grid: Grid | None) -> tuple[int, int] | None:
    return None if grid is None else (len(grid), len(grid[0]))
