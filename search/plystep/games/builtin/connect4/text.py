"""Reads a Connect Four position: the columns played, or a grid."""

import re
from functools import cache

from plystep.errors import InputError, excerpt
from plystep.games.builtin.connect4.bitboards import BOTTOM, COLUMN, COLUMNS, ROWS, bit, has_four
from plystep.games.pasted_board import read_marks, side_named, take_mover
from plystep.text.grid_text import DECLARATION, Shape, symbol
from plystep.text.located import locating
from plystep.text.source import Source
from plystep.text.tables import find_list
from plystep.text.words import is_list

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
    ("X", "0"),
    ("1", "0"),
    ("🔴", "⚫"),
    ("🟡", "⚫"),
    ("🔴", "⚪"),
    ("⚫", "⚪"),
)
EMPTY = {"", ".", "-", "_", "·", "*", "E", "⬜", "⬛"}
EMPTY_OR_DISC = {"0", "⚪", "⚫"}
MARKS = EMPTY | {mark for pair in SIDES for mark in pair}
ADDRESS = re.compile(r"[?&]pos=(\d*)")
EMPTY_CELL = re.compile(r"""[,;\t] *+[,;\t]|(["']) ?\1(?!\d)""")
MOVE_NUMBER = re.compile(r"(?<!\S)[1-9]\d?\.(?= +[1-7]+(?:[\s,;]|\.?\s*+\Z))")  # as in "1. 4 4 2. 5 3"


def read_position(source: Source, assumptions: list[str]) -> tuple[list[int], list[int] | None]:
    """The first and the second player's discs, and the columns that led there if they are known."""
    if address := ADDRESS.search(source.text):
        source.drop([(0, address.start(1)), (address.end(1), len(source.text))], "part of an address")
    mover = take_mover(source)
    with locating(None, "position"):
        columns = _columns_played(source)
    if columns is None:
        return _read_grid(source, mover, assumptions), None
    if mover:
        source.ignore(*mover.span(), "about the turn, which the columns played decide")
    return _replay(columns), columns


def _columns_played(source: Source) -> list[int] | None:
    """None if the text is a grid."""
    literal = find_list(source)
    if literal and any(map(is_list, literal)):
        return None
    if literal is None:
        source.drop(MOVE_NUMBER, "a move’s number")
        source.drop(DECLARATION, "a declaration")
    text = source.text if literal is None else ",".join(symbol(item) or "." for item in literal)
    digits = re.sub(r"[\s,;\[\]\"']|(?<=\d)-(?=\d)", "", text)
    is_full = len(digits) >= ROWS * COLUMNS
    # A grid has digits above 2 only in its rulers, and there is no column 0.
    if digits.count("0") > ROWS:
        return None
    if (is_full or EMPTY_CELL.search(text)) and not re.search("[3-7]", digits.replace("1234567", "")):
        return None
    if re.fullmatch(r"\s*\d{8,}\s+-?\d{1,2}\s*", text):
        raise _error("The number after the space could be a score or more moves. Remove it, or the space.")
    if (stray := re.search(r"[^0-9]", digits.removesuffix("."))) is None:
        return [int(digit) - 1 for digit in digits.removesuffix(".")]
    if re.search(r"[1-7]", digits) and len(text.strip().splitlines()) < ROWS - 1 and "/" not in text:
        raise _error(f"{excerpt(stray[0])} is not a column. Write it like {EXAMPLE}.")
    return None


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


def _marks_of_players(cells: list[str]) -> set[str]:
    """0, ⚪ and ⚫ are empty cells, unless something else is and a player has no other mark."""
    marks, doubtful = set(cells) - EMPTY - EMPTY_OR_DISC, set(cells) & EMPTY_OR_DISC
    if doubtful and EMPTY.isdisjoint(cells):
        doubtful.remove(max(sorted(doubtful), key=cells[:COLUMNS].count))
    return marks | doubtful if len(marks | doubtful) <= 2 else marks


def _read_grid(source: Source, words: re.Match[str] | None, assumptions: list[str]) -> list[int]:
    cells = read_marks(source, Shape(ROWS, COLUMNS), MARKS.__contains__, EXAMPLE, assumptions)
    marks = _marks_of_players(cells)
    pair = next((pair for pair in SIDES if marks <= set(pair)), None)
    if pair is None:
        found = ", ".join(map(excerpt, sorted(marks)[:5]))
        raise _error(
            f"The grid has the marks {found}. Use X and O, R and Y, or 1 and 2, with . or 0 for empty."
        )
    mover = side_named(words, pair) if words else None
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
    assumptions += [f"{mark} is taken to be a disc." for mark in sorted(marks & EMPTY_OR_DISC)]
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
