"""Reads a Connect Four position: the columns played, or a grid."""

import re
from functools import cache

from plystep.errors import InputError, excerpt
from plystep.games.builtin.connect4.bitboards import BOTTOM, COLUMN, COLUMNS, ROWS, bit, has_four
from plystep.text.grid_text import split_grid
from plystep.text.noise import clean

EXAMPLE = "4453 (the columns played), or six rows of X, O and dots"
# Each way of marking the two sides, with the one that usually starts first.
SIDES = (
    ("X", "O"),
    ("R", "Y"),
    ("R", "B"),
    ("B", "O"),
    ("1", "2"),
    ("1", "-1"),
    ("🔴", "🟡"),
    ("🔵", "🟠"),
    ("🔴", "🔵"),
)
EMPTY = ("", ".", "-", "_", "0", "·", "*", "E", "⚪", "⚫", "⬜", "⬛")
MOVER = re.compile(r"^[ (]*(\S)\w* to (?:move|play)\b.*\n?", re.M | re.I)
# The column numbers above or below a grid.
RULER = re.compile(rf"^[ |]*(?:{'[ |]*'.join('1234567')}|{'[ |]*'.join('0123456')})[ |]*$", re.M)


def read_position(text: str, assumptions: list[str]) -> tuple[list[int], list[int] | None]:
    """The first and the second player's discs, and the columns that led there if they are known."""
    text = re.sub(r"(?<=\d)\.0?(?=[\s\],])", "", clean(text).strip("\n")) if "[" in text else clean(text)
    if address := re.search(r"[?&]pos=(\d*)", text):
        text = address[1]
    mover, text = MOVER.search(text), MOVER.sub("", text)
    # Move numbers, as in "1. 4 4 2. 5 3", need the space after their dot.
    listed = re.sub(r"\A\s*\w+\s*=|\b\d{1,2}\.\s+(?=\d)|\.\s*\Z", "", text)
    digits = re.sub(r"[\s,;\[\]\"']|(?<=\d)-(?=\d)", "", listed)
    if len(digits) >= ROWS * COLUMNS and not re.search(r"[3-7]", RULER.sub("", text)):
        return _read_grid(RULER.sub("", text), mover and mover[1].upper(), assumptions), None
    if re.fullmatch(r"\s*\d{8,}\s+-?\d{1,2}\s*", text):
        raise _error("The number after the space could be a score or more moves. Remove it, or the space.")
    if (stray := re.search(r"[^0-9]", digits)) is None:
        columns = [int(digit) - 1 for digit in digits]
        if mover:
            assumptions.append(
                "The columns played say whose turn it is, so the words about that are ignored."
            )
        return _replay(columns), columns
    if re.search(r"[1-7]", digits) and len(text.strip().splitlines()) < ROWS - 1 and "/" not in text:
        raise _error(f"{excerpt(stray[0])} is not a column. Write it like {EXAMPLE}.")
    return _read_grid(RULER.sub("", text), mover and mover[1].upper(), assumptions), None


def _replay(columns: list[int]) -> list[int]:
    discs = [0, 0]
    for number, column in enumerate(columns):
        if not 0 <= column < COLUMNS:
            raise _error(
                f"Move {number + 1} is column {column + 1}, but the columns are numbered from 1 to 7."
            )
        if has_four(discs[0]) or has_four(discs[1]):
            raise _error(f"Move {number + 1} comes after the game was won.")
        disc = ((discs[0] | discs[1]) + BOTTOM) & COLUMN[column]
        if not disc:
            raise _error(f"Move {number + 1} is in column {column + 1}, which is full.")
        discs[number % 2] |= disc
    return discs


def _read_grid(text: str, mover: str | None, assumptions: list[str]) -> list[int]:
    cells = [cell.strip().upper() for cell in split_grid(text, ROWS, COLUMNS, EXAMPLE)]
    marks = set(cells) - set(EMPTY)
    pair = next((pair for pair in SIDES if marks <= set(pair)), None)
    if pair is None:
        found = ", ".join(map(excerpt, sorted(marks)[:5]))
        raise _error(
            f"The grid has the marks {found}. Use X and O, R and Y, or 1 and 2, with . or 0 for empty."
        )
    first, second = sorted(pair, key=lambda mark: (cells.count(mark), mark == mover), reverse=True)
    lead = cells.count(first) - cells.count(second)
    if lead > 1:
        raise _error(
            f"This position cannot happen: {first} has {lead} more discs than {second}, but they take turns."
        )
    if mover and mover != (second if lead else first):
        raise _error(
            f"The text says that {mover} is to move, but by the discs it is {second if lead else first}."
        )

    def discs_of(mark: str, rows: range) -> int:
        places = (bit(column, row) for row in rows for column in range(COLUMNS))
        return sum(place for place, cell in zip(places, cells, strict=True) if cell == mark)

    upright, flipped = (
        [discs_of(mark, rows) for mark in (first, second)] for rows in (range(ROWS)[::-1], range(ROWS))
    )
    if floating := _floating_column(sum(upright)):
        if _floating_column(sum(flipped)):
            raise _error(f"This position cannot happen: column {floating} has a disc above an empty cell.")
        assumptions.append("The discs hang from the top, so the first row is taken to be the bottom.")
        upright = flipped
    if lead == 0 and not mover and _fault(*upright) and not _fault(*upright[::-1]):
        first, second, upright = second, first, upright[::-1]
    if fault := _fault(*upright):
        raise _error(f"This position cannot happen: {fault}.")
    if marks:
        how = f" If not, add the line “{second} to move”." if lead == 0 and not mover else ""
        assumptions.append(f"{first} is taken to have moved first, and is drawn in blue.{how}")
    return upright


def _floating_column(taken: int) -> int | None:
    gaps = taken & (taken + BOTTOM)
    return next((column + 1 for column in range(COLUMNS) if gaps & COLUMN[column]), None)


def _fault(first: int, second: int) -> str | None:
    """Some order of moves must lead here, with nobody winning on the way."""

    @cache
    def can_take_back(last: int, other: int) -> bool:
        tops = ((last | other) + BOTTOM) >> 1 & last
        earlier = (last ^ tops & column for column in COLUMN if tops & column)
        return not last | other or any(not has_four(rest) and can_take_back(other, rest) for rest in earlier)

    last, other = (first, second) if first.bit_count() > second.bit_count() else (second, first)
    if has_four(other):
        return "a disc was played after the game was won"
    return None if can_take_back(last, other) else "no order of alternate moves stacks the discs like this"


def _error(message: str) -> InputError:
    return InputError(message, "position")
