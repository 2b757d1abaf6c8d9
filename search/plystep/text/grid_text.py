"""Splits a board into cells, as people type it: in rows, with bars, as lists, or all on one line."""

import re

from plystep.errors import InputError
from plystep.text.noise import clean

EMPTY_WORDS = re.compile(r"\b(?:empty|none|null|blank)\b", re.IGNORECASE)
QUOTED = re.compile(r"""(['"])(.?)\1""")
ASSIGNMENT = re.compile(r"\A\s*(?:(?:const|let|var)\s+)?\w+\s*=")
ROW_BREAK = re.compile(r"[\n/;]|[\])]\s*,?\s*[\[(]")


def split_grid(text: str, rows: int, columns: int, example: str) -> list[str]:
    """The cells row by row, as they were written."""
    plain = ASSIGNMENT.sub("", clean(text))
    plain = QUOTED.sub(lambda quoted: quoted[2].strip() or ".", EMPTY_WORDS.sub(".", plain))
    if "\n" in plain.strip():  # with lines for rows, a semicolon separates cells
        plain = plain.replace(";", ",")
    lines = [re.sub(r"\barray\b|[\[\]()]", "", line) for line in ROW_BREAK.split(plain)]
    if len(plain.split()) > 1:
        lines = [line for line in lines if not _is_rule(line)]
    written = [line for line in lines if line.strip(" \t,") or line.count("\t") == columns - 1]
    if len(written) == 1 and len(whole := _split(written[0], rows * columns)) == rows * columns:
        return whole
    if len(written) < rows:  # a row of spaces is then a row of empty cells
        written = [line for line in lines if line]
    grid = [_split(line, columns) for line in written]
    if len(grid) != rows:
        found = f"{len(grid[0])} cells" if len(grid) == 1 else f"{len(grid)} rows"
        raise _error(f"The board needs {rows} rows of {columns} cells, but this has {found}.", example)
    for number, row in enumerate(grid, 1):
        if len(row) != columns:
            raise _error(f"Row {number} needs {columns} cells, but has {len(row)}.", example)
    return [cell for row in grid for cell in row]


def _is_rule(line: str) -> bool:
    """Whether this is a line drawn between rows, such as ---+---+---."""
    return not line.strip("-=_+| \t") and any(
        stroke in line for stroke in ("+", "----", "====", "____", "--|--")
    )


def _split(line: str, count: int) -> list[str]:
    """The line's cells. Spaces are cells only if there would be too few without them."""
    for separator in "|,\t":
        if separator in line:
            cells = line.split(separator)
            if len(cells) > count and not cells[-1].strip():
                cells.pop()
            if len(cells) > count and not cells[0].strip():
                cells.pop(0)
            if len(cells) == count:
                return cells
    if len(line.split()) == count:
        return line.split()
    packed = re.sub(r"[\s|,]", "", line)
    return list(line if len(packed) < count == len(line) else packed)


def _error(problem: str, example: str) -> InputError:
    return InputError(f"{problem} Write it like {example}.", "position")
