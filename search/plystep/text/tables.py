"""Finds rows of cells in text: a literal's rows, or a table as spreadsheets, programs and people write it."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy, deepcopy
from itertools import islice
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.text.located import Text, Word, place, placed
from plystep.text.source import Source
from plystep.text.statements import the_literal
from plystep.text.words import is_list

MOST_CELLS = 200_000
BARS = "|│┃║¦"
# A line is split at the first of these that it has.
SEPARATORS = {"|": rf"[{BARS}]", "\t": "\t", ";": ";", ",": ",", " ": r"\s+"}
SAVED_BY_SPREADSHEETS = ("\t", ";", ",")
QUOTED = r"""(?<![\w"])"(?:[^"\n]|"")*+"|(?<![\w'])'[^'\n]{0,200}+'(?!\w)"""
UNBROKEN = re.compile(rf"{QUOTED}|\([^()\n]{{0,40}}+\)")  # such as "a, b" and (1, 2)
SPACED = re.compile(r"[^\s,] +[^\s,]")
SEPARATOR_HINT = re.compile(r'\A\s*+"?sep=[^\w\n]"?[,;\t ]*$', re.I | re.M)
STROKES = re.compile(r"[-_=+:|\s\u2500-\u257f]+")
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+|%)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
INNER_BARS = re.compile(r"(?<=[^|\n])\|++(?= *+[^ \n])")
BOXED_CELLS = re.compile(r"^ *+(?:\[[^\[\]\n,]{1,3}\] ?){2,}+$", re.M)  # [X][ ][O]
# After the first bracket, these mean that the text is a program.
CODE = re.compile(r"[^\[{]*+.*(?:=|\w\()", re.S)
WRITTEN_CELL = re.compile(r"""["']?[^\s,;|\]})"']*""")


class Row(list[Text]):
    """A bare cell is a `Word`. The `separator` is a key of `SEPARATORS`, or "" if the line has none."""

    at: int
    separator: str
    is_header: bool = False  # alone above the table's one rule, as in Markdown

    def with_cells(self, cells: Iterable[Text]) -> "Row":
        row = copy(self)
        row[:] = cells
        return row


def find_rows(source: Source, limits: Limits, decimal_commas: bool = True) -> list[Any]:
    """The items of the list in the text, which need not be lists, or else the `Row`s of its table."""
    literal = find_list(source, limits)
    return without_margins(read_table(source, decimal_commas)) if literal is None else literal


def find_list(source: Source, limits: Limits = DEFAULT_LIMITS) -> list[Any] | None:
    """The list that a program would see. Without one, the source is left as it was."""
    if BOXED_CELLS.search(source.text):
        return None
    trial = deepcopy(source)
    try:
        literal = the_literal(trial, limits)
    except InputError:
        if CODE.match(source.text):
            raise
        return None  # such as [[S, #], [., 1]], which is a table
    if not is_list(literal):
        return None
    vars(source).update(vars(trial))
    return list(literal)


def read_table(
    source: Source, decimal_commas: bool = True, row_end: str = "", columns: int | None = None
) -> list[Row]:
    """A row for each line that has a cell or a separator. Empty cells are kept; frames and rules are not.

    With `decimal_commas`, the cell 0,5 becomes 0.5, unless only spaces set it apart. The characters in
    `row_end` end a row as a line break does. Outer bars are a frame, unless they make up the `columns`.
    """
    source.drop(SEPARATOR_HINT, "a spreadsheet's note of its separator")
    rows, cells = list[Row](), 0
    lines = list(islice(_lines(source, row_end), MOST_CELLS + 1))
    bars = [INNER_BARS.findall(line.strip()) for _, line in lines if not STROKES.fullmatch(line)]
    is_doubled = any(len(runs) > 1 for runs in bars) and all(set(runs) <= {"||"} for runs in bars)
    for at, line in lines:
        rows.append(split_line(line, at, is_doubled))
        cells += len(rows[-1])
        if cells > MOST_CELLS:
            raise _too_large(at)
    rows = _without_frame(_without_rules(rows), columns)
    if decimal_commas:
        rows = [row if row.separator == " " else row.with_cells(map(with_point, row)) for row in rows]
    return rows


def _lines(source: Source, row_end: str) -> Iterator[tuple[int, str]]:
    """Brackets around a row end it, as a line break does."""
    text = source.text
    if "[" in text or "{" in text:
        text = BOXED_CELLS.sub(lambda row: re.sub(r"\[|\](?= ?$)", "|", row[0]).replace("]", " "), text)
        text = re.sub(r"(?<=[\]}])[ ,;]++(?=[\[\]{}]|$)", lambda gap: "\n" * len(gap[0]), text, flags=re.M)
        text = re.sub(rf"({QUOTED})|[\[\]{{}}]", lambda part: part[1] or "\n", text)
    for line in re.finditer(f"[^\n{row_end}]+", text):
        if line[0].strip(" "):
            yield line.start(), line[0]


def split_line(line: str, at: int, is_doubled: bool = False) -> Row:
    """The cells of a line that starts at this offset."""
    bare = UNBROKEN.sub(lambda part: "x" * len(part[0]), line)
    if SPACED.search(bare):  # then 1,2 is one cell
        bare = re.sub(r"(?<=\d),(?=\d)", "x", bare)
    separator = next((name for name, sign in SEPARATORS.items() if re.search(sign, bare.strip(" "))), "")
    body = bare.rstrip(" ")
    if separator and body[-1] in set(",;") - {separator, *body[:-1]}:  # it only ends the line
        return split_line(line[: len(body) - 1], at, is_doubled)
    if separator in " ":
        spans = [word.span() for word in re.finditer(r"\S+", bare)]
    else:
        sign = SEPARATORS[separator] + ("{1,2}" if is_doubled and separator == "|" else "")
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
        inner = text[1:-1].replace('""', '"')
        return placed(Text(inner.strip() or inner), at + 1)
    return placed(Word(text), at)


def with_point(cell: Text) -> Text:
    if not DECIMAL_COMMA.fullmatch(cell):
        return cell
    if THOUSANDS.fullmatch(cell):
        either = f"{cell.replace(',', '.')} or {cell.replace(',', '')}"
        raise InputError(f"{excerpt(cell)} could be {either}. Write one of those.", at=cell.at)
    return placed(type(cell)(cell.replace(",", ".")), cell.at)


def _without_rules(rows: list[Row]) -> list[Row]:
    """A line of strokes is a rule, unless it is written like the other rows, as `- - -` or `---` may be."""

    drawn = [bool(STROKES.fullmatch("".join(row))) for row in rows]
    words = [[cell for cell in row if cell] for row in rows]
    widths = {
        len(cells[0]) if len(cells) == 1 else 1
        for cells, is_drawn in zip(words, drawn, strict=True)
        if not is_drawn
    }
    has_bars = any(row.separator == "|" for row in rows)
    separators = [row.separator for row, is_drawn in zip(rows, drawn, strict=True) if not is_drawn]
    is_barred = separators.count("|") > separators.count(" ")

    def is_rule(row: Row, cells: list[Text]) -> bool:
        if re.search(r"[=:\u2500-\u257f]|-\+|\+-", "\n".join(cells)):
            return True
        if len(cells) > 1:
            return any(len(cell) > 1 for cell in cells) or (is_barred and row.separator == " ")
        return (
            len(cells[0]) > 2 and len(cells[0]) not in widths and bool(widths or (has_bars and len(row) == 1))
        )

    bands: list[list[Row]] = [[]]
    for row, cells, is_drawn in zip(rows, words, drawn, strict=True):
        if is_drawn and cells and is_rule(row, cells):
            bands.append([])
        else:
            bands[-1].append(row)
    bands = [band for band in bands if band]
    if len(bands) == 2 and len(bands[0]) == 1:
        bands[0][0].is_header = True
    # In a roomy drawing, each row has blank lines between it and its rules.
    if len(bands) > 1 and all(len(band) > 1 >= sum(map(any, band)) for band in bands):
        return [max(band, key=any) for band in bands]
    return [row for band in bands for row in band]


def _without_frame(rows: list[Row], columns: int | None) -> list[Row]:
    """Bars with nothing outside them, on both sides of every row that has bars."""
    barred = [row for row in rows if row.separator == "|"]
    if all(columns != len(row) > 2 and not row[0] and not row[-1] for row in barred):
        return [row.with_cells(row[1:-1]) if row.separator == "|" else row for row in rows]
    if columns is None and all(all(row[:-1]) and not row[-1] for row in barred):  # a bar after each cell
        return [row.with_cells(row[:-1]) if row.separator == "|" else row for row in rows]
    return rows


def without_margins(rows: list[Row]) -> list[Row]:
    """Without the empty rows and columns that a spreadsheet saves around its data."""
    kept = [index for index, row in enumerate(rows) if any(row) or row.separator == "|"]
    rows = rows[kept[0] : kept[-1] + 1] if kept else []
    saved = [row for row in rows if row.separator in SAVED_BY_SPREADSHEETS]
    filled = [index for row in saved for index, cell in enumerate(row) if cell] or [0]
    columns = slice(min(filled), max(filled) + 1)
    return [row.with_cells(row[columns]) if row.separator in SAVED_BY_SPREADSHEETS else row for row in rows]


def without_heading(source: Source, rows: list[Row], is_data: Callable[[Row], bool]) -> list[Row]:
    """The rows from the first that holds data. Titles and column names come before it."""
    first = next((index for index, row in enumerate(rows) if is_data(row)), 0)
    for row in rows[:first]:
        ignore_cells(source, row, "a heading")
    return rows[first:]


def ignore_cells(source: Source, cells: Iterable[Any], why: str) -> None:
    for cell in cells:
        if (at := place(cell)) is not None and (written := WRITTEN_CELL.match(source.whole, at)):
            source.ignore(
                at,
                at + len(cell) + (written[0][:1] in "\"'") if isinstance(cell, str) else written.end(),
                why,
            )


def _too_large(at: int) -> InputError:
    return InputError(f"A table is limited to {MOST_CELLS:,} cells.", at=at)
