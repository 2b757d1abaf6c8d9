"""Finds rows of cells in text: a literal's rows, or a table as spreadsheets, programs and people write it."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy, deepcopy
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.limits import Limits
from plystep.text.literals import parse_statements
from plystep.text.located import Pair, Text, Word, placed
from plystep.text.source import Source
from plystep.text.words import is_list

MOST_CELLS = 200_000
BARS = "|│┃║¦"
# A line is split at the first of these that it has. A doubled bar is one bar.
SEPARATORS = {"|": rf"[{BARS}]", "\t": "\t", ";": ";", ",": ",", " ": r"\s+"}
QUOTED = r"""(?<![\w"])"(?:[^"\n]|"")*+"|(?<![\w'])'[^'\n]{0,200}+'(?!\w)"""
UNBROKEN = re.compile(rf"{QUOTED}|\([^()\n]{{0,40}}+\)")  # such as "a, b" and (1, 2)
SPACED = re.compile(r"[^\s,] +[^\s,]")
SEPARATOR_HINT = re.compile(r'\A\s*+"?sep=[^\w\n]"?[,;\t ]*$', re.I | re.M)
STROKES = re.compile(r"[-_=+:|\s\u2500-\u257f]+")
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+|%)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class Row(list[Text]):
    """A bare cell is a `Word`. The `separator` is a key of `SEPARATORS`, or "" if the line has none."""

    __slots__ = ("at", "separator")
    at: int
    separator: str

    def with_cells(self, cells: Iterable[Text]) -> "Row":
        row = copy(self)
        row[:] = cells
        return row


def find_rows(source: Source, limits: Limits, decimal_commas: bool = True) -> list[Any]:
    """The items of the list in the text, which need not be lists, or else the `Row`s of its table."""
    literal = find_list(source, limits)
    return without_margins(read_table(source, decimal_commas)) if literal is None else literal


def find_list(source: Source, limits: Limits) -> list[Any] | None:
    """The list that a program would see. Without one, the source is left as it was."""
    trial = deepcopy(source)
    try:
        (*_, literal), *others = parse_statements(trial.text, limits) or [[None]]
    except InputError:  # such as [[S, #], [., 1]], which is a table
        return None
    literal = literal.value if isinstance(literal, Pair) else literal
    if _ or others or not is_list(literal):
        return None
    vars(source).update(vars(trial))
    return list(literal)


def read_table(source: Source, decimal_commas: bool = True, row_end: str = "\n") -> list[Row]:
    """A row for each line that has a cell or a separator. Empty cells are kept; frames and rules are not.

    With `decimal_commas`, the cell 0,5 becomes 0.5, unless only spaces set it apart.
    """
    source.drop(SEPARATOR_HINT, "a spreadsheet's note of its separator")
    rows, cells = list[Row](), 0
    for at, line in _lines(source, row_end):
        rows.append(split_line(line, at))
        cells += len(rows[-1])
        if cells > MOST_CELLS:
            raise _too_large(at)
    rows = _without_frame(_without_rules(source, rows))
    if decimal_commas:
        rows = [row if row.separator == " " else row.with_cells(map(with_point, row)) for row in rows]
    return rows


def _lines(source: Source, row_end: str) -> Iterator[tuple[int, str]]:
    """Brackets around a row end it, as a line break does."""
    text = source.text
    if "[" in text or "{" in text:
        text = re.sub(r"(?<=[\]}])[ ,;]++(?=[\[\]{}]|$)", lambda gap: "\n" * len(gap[0]), text, flags=re.M)
        text = re.sub(rf"({QUOTED})|[\[\]{{}}]", lambda part: part[1] or "\n", text)
    for line in re.finditer(f"[^\n{row_end}]+", text):
        if line[0].strip(" "):
            yield line.start(), line[0]


def split_line(line: str, at: int) -> Row:
    """The cells of a line that starts at this offset."""
    bare = UNBROKEN.sub(lambda part: "x" * len(part[0]), line)
    if SPACED.search(bare):  # then 1,2 is one cell
        bare = re.sub(r"(?<=\d),(?=\d)", "x", bare)
    separator = next((name for name, sign in SEPARATORS.items() if re.search(sign, bare.strip(" "))), "")
    if separator in " ":
        spans = [word.span() for word in re.finditer(r"\S+", bare)]
    else:
        sign = SEPARATORS[separator] + (
            "{1,2}" if re.search(rf"[^{BARS}]\|\|[^{BARS}]", bare) and " " in bare else ""
        )
        edges = [0, *(edge for found in re.finditer(sign, bare) for edge in found.span()), len(line)]
        spans = list(zip(edges[::2], edges[1::2], strict=True))
    if len(spans) > MOST_CELLS:
        raise _too_large(at)
    row = placed(Row(_cell(line[start:end], at + start) for start, end in spans), at)
    row.separator = separator
    filled = [cell for cell in row if cell]
    # The separators may only have indented, framed or ended the line, as in |X O .|
    if len(filled) == 1 and filled[0] != line and not DECIMAL_COMMA.fullmatch(filled[0]):
        inner = split_line(filled[0], filled[0].at)
        return inner if len(inner) > 1 else row
    return row


def _cell(written: str, at: int) -> Text:
    text = written.strip()
    at += written.find(text)
    if re.fullmatch(QUOTED, text):
        return placed(Text(text[1:-1].replace('""', '"').strip()), at + 1)
    return placed(Word(text), at)


def with_point(cell: Text) -> Text:
    if not DECIMAL_COMMA.fullmatch(cell):
        return cell
    if THOUSANDS.fullmatch(cell):
        either = f"{cell.replace(',', '.')} or {cell.replace(',', '')}"
        raise InputError(f"{excerpt(cell)} could be {either}. Write one of those.", at=cell.at)
    return placed(type(cell)(cell.replace(",", ".")), cell.at)


def _without_rules(source: Source, rows: list[Row]) -> list[Row]:
    """A line of strokes is a rule, unless it is written like the other rows, as `- - -` or `---` may be."""

    def style(row: Row) -> tuple[str, int]:
        filled = [cell for cell in row if cell]
        return ("", len(filled[0])) if len(filled) == 1 and len(filled[0]) > 1 else (row.separator, 1)

    def is_strokes(row: Row) -> bool:
        return bool(STROKES.fullmatch("".join(row)))

    styles = {style(row) for row in rows if not is_strokes(row)}
    bands: list[list[Row]] = [[]]
    for row in rows:
        is_drawn = re.search(r"[=:\u2500-\u257f]|-\+|\+-", "\n".join(row)) or (
            sum(len(cell) > 1 for cell in row) > 1
        )
        is_unlike = styles and style(row) not in styles and (row.separator in " " or style(row)[0] == "")
        if is_strokes(row) and (is_drawn or is_unlike):
            bands.append([])
        else:
            bands[-1].append(row)
    bands = [band for band in bands if band]
    # In a roomy drawing, each row has blank lines between it and its rules.
    if len(bands) > 1 and all(len(band) > 1 >= sum(map(any, band)) for band in bands):
        return [max(band, key=any) for band in bands]
    return [row for band in bands for row in band]


def _without_frame(rows: list[Row]) -> list[Row]:
    """Bars with nothing outside them, on both sides of every row that has bars."""
    barred = [row for row in rows if row.separator == "|"]
    if all(len(row) > 2 and not row[0] and not row[-1] for row in barred):
        return [row.with_cells(row[1:-1]) if row.separator == "|" else row for row in rows]
    return rows


def without_margins(rows: list[Row]) -> list[Row]:
    """Without the empty rows and columns that a spreadsheet saves around its data."""
    kept = [index for index, row in enumerate(rows) if any(row) or row.separator == "|"]
    rows = rows[kept[0] : kept[-1] + 1] if kept else []
    saved = [row for row in rows if row.separator in tuple("\t;,")]
    filled = [index for row in saved for index, cell in enumerate(row) if cell] or [0]
    columns = slice(min(filled), max(filled) + 1)
    return [row.with_cells(row[columns]) if row.separator in tuple("\t;,") else row for row in rows]


def without_heading(source: Source, rows: list[Row], is_data: Callable[[Row], bool]) -> list[Row]:
    """The rows from the first that holds data. Titles and column names come before it."""
    first = next((index for index, row in enumerate(rows) if is_data(row)), 0)
    for row in rows[:first]:
        ignore_cells(source, row, "a heading")
    return rows[first:]


def ignore_cells(source: Source, cells: Iterable[Any], why: str) -> None:
    for cell in cells:
        if isinstance(cell, Text):
            source.ignore(cell.at, cell.at + len(cell), why)


def _too_large(at: int) -> InputError:
    return InputError(f"A table is limited to {MOST_CELLS:,} cells.", at=at)
