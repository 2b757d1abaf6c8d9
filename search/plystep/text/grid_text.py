"""Finds the cells of a board, a grid or a policy among titles, rulers and row labels."""

import re
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any, NamedTuple

from plystep.errors import InputError
from plystep.text.located import Text, Word, place, placed
from plystep.text.numbers import WHOLE_NUMBER
from plystep.text.source import Source
from plystep.text.tables import (
    Row,
    find_list,
    ignore_cells,
    read_table,
    split_line,
    without_margins,
)
from plystep.text.words import is_list, number

Cells = list[list[Any]]
IsCell = Callable[[Any], bool]

DECLARATION = re.compile(r"\A\s*+(?:\w++ ){0,2}\w++ *+[=:] *+(?:[\w.]*array(?=\())?")
LONG_STRING = re.compile(r"""(?:\b(\w++) *+[=:] *+)?("{3}|'{3})\\?(.*?)\2""", re.S)
ONE_STRING = re.compile(r"""\s*+(["'`])[^"'`]++(\1);?\s*""")
ROWS_IN_ONE_BRACKET = re.compile(r"""[^\[\]]*+\[[^\[\]"'\n]*+\n[^\[\]"']*+\][^\[\]]*""")
FRAMED = re.compile(r"^ *+[|│]([^|│,;\n]{1,100})[|│] *$", re.M)
# In `S _ 1; _ # 2` a semicolon ends a row, and in `S;_;0,5` a cell.
INNER_SEPARATOR = re.compile(r"[^\s;] +[^\s;]|(?<!\d),|,(?!\d)")
COUNTS = ([str(n) for n in range(40)], [str(n) for n in range(1, 41)], list(ascii_uppercase))
LONGEST_ROW, LONGEST_TEXT = 100, 20_000


class Shape(NamedTuple):
    rows: int
    columns: int


def symbol(cell: Any) -> str:
    """One spelling for each mark: 1.0 and +1 are "1", x is "X", and None is ""."""
    if type(cell) is not bool and WHOLE_NUMBER.fullmatch(str(cell)):
        return str(number(cell))
    return "" if cell is None else str(cell).strip().upper()


def find_cells(source: Source, is_cell: IsCell, assumptions: list[str], shape: Shape | None = None) -> Cells:
    """The rows, as near to `shape` as the text allows. The caller checks their lengths and their cells."""
    _unwrap(source)
    if len(source.text.strip()) > LONGEST_TEXT:
        raise InputError(f"The {source.field} is limited to {LONGEST_TEXT:,} characters.")
    if shape and (typed := _framed(source.text, shape) or _one_character_each(source.text, shape)):
        return typed
    literal = None if ROWS_IN_ONE_BRACKET.fullmatch(source.text) and not shape else find_list(source)
    if literal is not None and len(set(map(is_list, literal))) < 2:
        return rows_of_list(literal, is_cell, shape)
    rows = [_in_words(row) for row in _table(source, shape)]
    rows = _without_talk(source, rows, is_cell, shape)
    rows = _without_rulers(source, rows, shape)
    if shape:
        return _fitted(source.text, rows, shape, assumptions)
    rows = _without_padding(rows, assumptions)
    return _unpacked(list(map(list, rows)), is_cell)


def rows_of_list(items: list[Any], is_cell: IsCell, shape: Shape | None = None) -> Cells:
    """A list of rows, of strings that are rows, or of cells."""
    columns = shape.columns if shape else None

    def cells_of(line: str) -> list[Any]:
        at = (place(line) or 0) + 1
        is_packed = len(line) == columns or not line.strip()
        return _characters(line, at) if is_packed else list(split_line(line, at))

    def is_one_word(row: list[Any]) -> bool:
        return len(row) == 1 and isinstance(row[0], str) and len(row[0]) == columns

    if all(map(is_list, items)):
        rows = [cells_of(row[0]) if is_one_word(row) else list(row) for row in items]
    elif all(isinstance(item, str) and len(item) > 1 for item in items) and not all(map(is_cell, items)):
        rows = list(map(cells_of, items))
    else:
        rows = [list(items)]
    return _reshaped(rows, shape) if shape else _unpacked(rows, is_cell)


def check_shape(rows: Cells, shape: Shape, example: str, field: str) -> None:
    uneven = next((index for index, row in enumerate(rows) if len(row) != shape.columns), None)
    if len(rows) != shape.rows:
        found = f"{len(rows[0])} cells" if len(rows) == 1 else f"{len(rows)} rows"
        problem = f"The board needs {shape.rows} rows of {shape.columns} cells, but this has {found}."
    elif uneven is not None:
        problem = f"Row {uneven + 1} needs {shape.columns} cells, but has {len(rows[uneven])}."
    else:
        return
    raise InputError(f"{problem} Write it like {example}.", field)


def _unwrap(source: Source) -> None:
    """Leave what is inside the string that holds the rows, as in an autograder's file."""
    strings = list(LONG_STRING.finditer(source.text))
    named = [string for string in strings if (string[1] or "").lower() == source.field] or strings
    if len(named) == 1:
        start, end = named[0].span(3)
        source.drop([(0, start), (end, len(source.text))], f"not part of the {source.field}")
    declared = DECLARATION.match(source.text)
    if string := ONE_STRING.fullmatch(source.text, declared.end() if declared else 0):
        source.drop([(0, string.end(1)), (string.start(2), string.end())], "a declaration")


def _framed(text: str, shape: Shape) -> Cells | None:
    """In `|X   O|` only its place in the line says which cell a mark is in. The cells are evenly spaced."""
    lines = list(FRAMED.finditer(text))
    if (
        len(lines) != shape.rows
        or re.search(r"\w", FRAMED.sub("", text))
        or len({len(line[1]) for line in lines}) > 1
    ):
        return None
    width = len(lines[0][1])
    for pitch in range(1, width):
        margin, odd = divmod(width - 1 - pitch * (shape.columns - 1), 2)
        places = range(margin, width - margin, pitch)
        marks = (mark.start() for line in lines for mark in re.finditer(r"\S", line[1]))
        if margin in (0, 1) and not odd and all(mark in places for mark in marks):
            return [
                [placed(Word(line[1][at].strip()), line.start(1) + at) for at in places] for line in lines
            ]
    return None


def _one_character_each(text: str, shape: Shape) -> Cells | None:
    """With no separators, a space is an empty cell."""
    lines = [
        line for line in re.finditer(r"[^\n/]+", text) if line[0].strip() or len(line[0]) == shape.columns
    ]
    widths = [len(line[0]) for line in lines]
    if widths not in ([shape.columns] * shape.rows, [shape.columns * shape.rows]):
        return None
    if re.search(r"[|,;\t\[(]|[a-wyzA-WYZ]{3} ", text):
        return None
    return _reshaped([_characters(line[0], line.start()) for line in lines], shape)


def _table(source: Source, shape: Shape | None) -> list[Row]:
    if (declared := DECLARATION.match(source.text)) and not re.search(r"\d *:", declared[0]):
        source.drop([declared.span()], "a declaration")
    breaks = source.text.strip().count("\n")
    if shape is None:
        is_one_line = not breaks and source.text.count("[") < 2
        return read_table(source, row_end=";" if is_one_line and INNER_SEPARATOR.search(source.text) else "")
    source.use(bracket.span() for bracket in re.finditer(r"[()]", source.text))
    row_end = "" if breaks + 1 >= shape.rows else "/" if breaks else "/;"
    return read_table(source, decimal_commas=False, row_end=row_end, columns=shape.columns)


def _in_words(row: Row) -> Row:
    """No cell has a space in it, so `1 | X O .` has four."""
    return row.with_cells(
        word for cell in row for word in (split_line(cell, cell.at) if " " in cell.strip() else [cell])
    )


def _without_talk(source: Source, rows: list[Row], is_cell: IsCell, shape: Shape | None) -> list[Row]:
    """Lines above and below that start with a word, and are mostly not cells."""

    def is_talk(row: Row) -> bool:
        words = [cell for cell in row if re.search(r"\w", cell)]
        strange = [word for word in words if not is_cell(word) and not all(map(is_cell, word.lower()))]
        is_wordy = any(re.search(r"[^\W\d][a-z\d]|[A-Z]{3}|: ?\d", word) for word in strange)
        is_like_a_row = any(re.search(r"[._#^<>]{2}|^[_.]$", cell) for cell in row)
        return is_wordy and words[0] is strange[0] and 2 * len(strange) >= len(words) and not is_like_a_row

    data = [index for index, row in enumerate(rows) if any(row) and not is_talk(row)]
    talk = [index for index, row in enumerate(rows) if any(row) and is_talk(row)]
    start = max((index + 1 for index in talk if not data or index < data[0]), default=0)
    end = min((index for index in talk if data and index > data[-1]), default=len(rows))
    if end - start < 1 or (shape and len(rows) == shape.rows and end - start > 1):
        return rows
    for row in rows[:start] + rows[end:]:
        ignore_cells(source, row, f"a line beside the {source.field}")
    return rows[start:end]


def _counts(cells: list[Text]) -> bool:
    """Whether these are 0, 1, 2 … or 1, 2, 3 … or A, B, C …, in either direction."""
    labels = [cell.strip(".:)\u20e3").upper() for cell in cells]
    return len(labels) > 1 and any(count[: len(labels)] in (labels, labels[::-1]) for count in COUNTS)


def _without_rulers(source: Source, rows: list[Row], shape: Shape | None) -> list[Row]:
    """Numbers can be cells too, so they are rulers and labels only where there would be too many cells."""

    def is_ruler(row: Row, other: Row) -> bool:
        marks = [cell for cell in row if cell]
        marks = _characters(marks[0].replace("\u20e3", ""), 0) if len(marks) == 1 and shape else marks
        if shape:
            return len(rows) > shape.rows and len(marks) == shape.columns and _counts(marks)
        has_corner = len(marks) == len(other) - 1 and _counts([each[0] for each in rows if each is not row])
        return _counts(marks) and (has_corner or row.is_header or marks[0].isalpha())

    written = len(rows)
    if shape and written > max(2, shape.rows) and rows[1].separator == "|" and set(rows[1]) == {"-"}:
        rows[0].is_header = bool(rows.pop(1))  # Markdown's shortest rule looks like empty cells
    for edge in (0, -1):
        if len(rows) > 1 and is_ruler(rows[edge], rows[1] if edge == 0 else rows[0]):
            ignore_cells(source, rows.pop(edge), "the columns’ labels")
    labels = [row[0] for row in rows if any(row)]
    if shape:
        has_room = all(
            len(row) > shape.columns or (len(row) == 2 and len(row[1]) == shape.columns) for row in rows
        )
    else:
        has_room = len(rows) < written
    if has_room and len(labels) == len(rows) and _counts(labels):
        ignore_cells(source, labels, "a row’s label")
        rows = [row.with_cells(row[1:]) for row in rows]
    is_spare = len(rows) > (shape.rows if shape else 1)
    return rows[1:] if is_spare and rows[0].is_header and not any(rows[0]) else rows


def _without_padding(rows: list[Row], assumptions: list[str]) -> list[Row]:
    trimmed = without_margins(rows)
    filled = [row.with_cells(filter(None, row)) for row in trimmed]
    is_tabbed = all(row.separator == "\t" for row in trimmed)
    if is_tabbed and len(set(map(len, trimmed))) > 1 == len(set(map(len, filled))):
        return filled  # the tabs only lined the cells up
    if trimmed != rows and trimmed != filled:
        assumptions.append("Empty rows and columns at the edge are left out. To keep one, write _ in it.")
    return trimmed


def _fitted(text: str, rows: list[Row], shape: Shape, assumptions: list[str]) -> Cells:
    """Spare cells must be empty. They go from the bottom and the right, where spreadsheets add them."""

    def trim(lines: list[list[Any]], size: int, is_filled: Callable[[Any], bool]) -> list[list[Any]]:
        for start in range(min(max(map(len, lines), default=0) - size, LONGEST_ROW) + 1):
            if not any(any(map(is_filled, line[:start] + line[start + size :])) for line in lines):
                return [line[start : start + size] for line in lines]
        return lines

    if len(filled := [row for row in rows if any(row)]) == 1 and (
        len(rows) == 1 or len(filled[0]) != shape.columns
    ):
        whole = _spread(text, filled[0], shape.rows * shape.columns)
        if len(whole) >= shape.rows * shape.columns:
            return _reshaped(trim([whole], shape.rows * shape.columns, bool), shape)
    (kept,) = trim([rows], shape.rows, any)
    cells = trim([_spread(text, row, shape.columns) for row in kept], shape.columns, bool)
    could_shift = (len(kept) < len(rows) and not any(rows[-1]) and not any(kept[0])) or (
        any(len(row) > shape.columns and not row[-1] for row in kept) and not any(row[0] for row in cells)
    )
    if could_shift and filled:
        assumptions.append("There are too many empty cells, so the last rows or columns are left out.")
    return cells


def _spread(text: str, row: Row, count: int) -> list[Any]:
    """Cells that are run together, as in `XO.`, where that gives the right count or nothing else does."""
    filled = [cell for cell in row if cell]
    if len(filled) == 1 and len(filled[0]) == count > 1:
        return _characters(filled[0], filled[0].at)
    if len(row) >= count or not all(row):
        return list(row)
    line = text[row.at : row.at + count + 1].split("\n")[0]
    is_whole_line = text[row.at - 1 : row.at] in ("", "\n", "/", ";")
    if is_whole_line and len(line) == count and row.separator in " " and "-1" not in row:
        return _characters(line, row.at)
    if "-1" in row:
        return list(row)
    return [character for cell in row for character in _characters(cell, cell.at)]


def _unpacked(rows: Cells, is_cell: IsCell) -> Cells:
    """Rows such as `S..#`. With digits, there would be no telling 10 from 1 and 0."""
    words = [row[0] for row in rows if len(row) == 1 and isinstance(row[0], str)]
    if len(words) == len(rows) and all(re.fullmatch(r"\D{2,}", word) and not is_cell(word) for word in words):
        return [_characters(word, place(word) or 0) for word in words]
    return rows


def _characters(text: str, at: int) -> list[Any]:
    return [placed(Word(mark.strip()), at + index) for index, mark in enumerate(text[: 10 * LONGEST_ROW])]


def _reshaped(rows: Cells, shape: Shape) -> Cells:
    if len(rows) == 1 and len(rows[0]) == shape.rows * shape.columns:
        return [rows[0][start : start + shape.columns] for start in range(0, len(rows[0]), shape.columns)]
    return rows
