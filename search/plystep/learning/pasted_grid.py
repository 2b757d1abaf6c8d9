"""Reads a grid world's cells, from the maps and matrices that courses and programs write."""

import re
from collections import Counter
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.grid_text import Cells, IsCell, Shape, find_cells, rows_of_list
from plystep.text.located import locating
from plystep.text.numbers import WHOLE_NUMBER
from plystep.text.source import Source
from plystep.text.words import is_list, number
from plystep.values import show

LONGEST_SIDE, LARGEST_REWARD = 15, 1e9
OPEN, WALL, START, NOTHING = "_", "#", "S", "None"
Cell = str | float  # one of those, or a terminal's reward
MARKS: dict[str, Cell] = {
    **dict.fromkeys(["", "_", ".", "-", "·"], OPEN),
    **dict.fromkeys(["#", "█", "■", "WALL"], WALL),
    **dict.fromkeys(["S", "START"], START),
    **dict.fromkeys(["NONE", "NULL", "NAN"], NOTHING),
}
FROZEN_LAKE: dict[str, Cell] = {"S": START, "F": OPEN, "H": 0, "G": 1}


def read_rows(
    written: Any, field: str, is_cell: IsCell, assumptions: list[str], shape: Shape | None = None
) -> Cells:
    """`written` is a `Source`, or lists."""
    with locating(None, field):
        if isinstance(written, Source):
            return find_cells(written, is_cell, assumptions, shape)
        if not is_list(written):
            raise InputError(f"The {field} must be rows of cells.")
        return rows_of_list(written, is_cell, shape)


def read_grid(written: Any, living_reward: float, assumptions: list[str]) -> list[list[Cell]]:
    rows = read_rows(written, "grid", _is_cell, assumptions)
    _check_rectangle(rows)
    words = {_word(cell) for row in rows for cell in row}
    if words <= FROZEN_LAKE.keys() and words != {"S"}:
        assumptions.append("This is taken to be a FrozenLake map: G pays 1, and a hole, H, pays 0.")
        return [[FROZEN_LAKE[_word(cell)] for cell in row] for row in rows]
    with locating(None, "grid"):
        cells = [
            [_cell(cell, f"{x},{len(rows) - y}") for x, cell in enumerate(row, 1)]
            for y, row in enumerate(rows)
        ]
    filler = _number_for_open_cells([cell for row in cells for cell in row], living_reward)
    if filler is not None:
        assumptions.append(
            f"{show(filler)} is taken to be an open cell, which pays the living reward. "
            "If it is a terminal, write _ for the open cells."
        )
    if any(NOTHING in row for row in cells):
        if filler is None and not any(OPEN in row for row in cells):
            raise _error("None could be a wall or an open cell. Write # for a wall, and _ for an open cell.")
        assumptions.append("None is taken to be a wall.")

    def meaning(cell: Cell, typed: Any) -> Cell:
        # +0 is a terminal even where nothing else is open, which a click on the page may bring about.
        return WALL if cell == NOTHING else OPEN if cell == filler and typed != "+0" else cell

    return [list(map(meaning, row, typed)) for row, typed in zip(cells, rows, strict=True)]


def _word(cell: Any) -> str:
    return str(cell).strip().upper()


def _is_cell(cell: Any) -> bool:
    return _word(cell) in MARKS or _word(cell) in FROZEN_LAKE or bool(WHOLE_NUMBER.fullmatch(str(cell)))


def _check_rectangle(rows: Cells) -> None:
    if not any(rows):
        raise _error("The grid is empty. Write rows of cells, such as S _ +1.")
    for ordinal, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise _error(
                f"Row {ordinal} has {len(row)} cells and the first has {len(rows[0])}. An open cell is _."
            )
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise _error(f"A grid is limited to {LONGEST_SIDE} cells each way.")


def _cell(cell: Any, name: str) -> Cell:
    if _word(cell) in MARKS:
        return MARKS[_word(cell)]
    if WHOLE_NUMBER.fullmatch(str(cell).strip()) and abs(number(cell)) <= LARGEST_REWARD:
        return number(cell)
    if re.fullmatch(r"[-+]?\d+,\d+", str(cell)):
        raise _error(f"Cell {name} is {excerpt(cell)}. Write numbers without commas, such as 0.5 or 1000.")
    message = f"Cell {name} is {excerpt(cell)}. Use _ for open, # for a wall, S for the start"
    raise _error(f"{message}, or a reward of at most {LARGEST_REWARD:,.0f}.")


def _number_for_open_cells(cells: list[Cell], living_reward: float) -> float | None:
    """A matrix has no mark for an open cell. It has 0 there, or the living reward."""
    rewards = Counter(cell for cell in cells if not isinstance(cell, str))
    if OPEN in cells or not rewards or len(cells) == 1:
        return None
    commonest, count = rewards.most_common(1)[0]
    if commonest == living_reward and count > 1:
        return living_reward
    if START in cells:
        return 0 if rewards[0] else None
    if rewards.total() == 1:
        return None
    if commonest == 0 and count > 1 and rewards.total() < len(cells):
        return 0
    if rewards[living_reward] and living_reward:
        return living_reward
    advice = "Write _ for an open cell, or mark the start with S."
    if commonest and count > 1:
        advice = f"If {show(commonest)} is what an open cell pays, make it the living reward."
    raise _error(f"Every cell is a number, and so a terminal. {advice}")


def _error(message: str) -> InputError:
    return InputError(message, "grid")
