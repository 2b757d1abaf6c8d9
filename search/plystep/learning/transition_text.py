"""Finds transitions and starting values in pasted text. `transition_columns.py` says which part is which."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.learning.transition_columns import ROLE_OF, Parts, is_header, role_of
from plystep.limits import Limits
from plystep.text.located import Text, Word, placed
from plystep.text.noise import STRING
from plystep.text.numbers import NUMBER
from plystep.text.source import Source
from plystep.text.tables import SEPARATOR_HINT, Row, find_list, read_table, without_margins

# A starting value: its state and perhaps an action, and the number.
Start = tuple[list[Text], Text]

MOST_PARTS, MOST_STARTS, MOST_LINES = 100, 20_000, 40_000
DECLARED_LIST = re.compile(r"=\s*+(?:[\w.]++\()?(?:\[\s*+[\[({#\"']|\(\s*+\()")
BARE_LIST = re.compile(r"\s*+\[\s*+[\[({]")
EPISODE = re.compile(r'^[ \t"]*+(?:episode|trial)[ ]*+(\d{1,9}+):?"?(?![\w.])', re.I | re.M)
REMARKS = {
    "a spreadsheet's note of its separator": SEPARATOR_HINT,
    "a comment": re.compile(r"#.*|(?<!\S)//.*"),
    "an episode's heading": EPISODE,
    "a heading": re.compile(r"^[ ]*+[^\W\d][^\d\n:=,;(]*+:[ ]*+$", re.M),
    "numbering": re.compile(r"^[ ]*+(?:\d++[.)]|(?:step[ ]?|t[ ]?=[ ]?)\d++:|[-*•])(?=[ \t])", re.I | re.M),
}
PLACE = r"[(\[][ ]*+-?\d++(?:,[ ]*+-?\d++){1,2}[ ]*+[)\]]"  # a state such as (1, 2)
ARROW = r"-{1,3}>|={1,2}>|[→⟶⇒⟹↦➔➜]"
TUPLE = re.compile(rf"[(\[<⟨](?:{PLACE}|{ARROW}|[^()\[\]<>⟨⟩\n])++[)\]>⟩]")
NAME = rf"(?i:next[ ]state)|(?:(?!{ARROW})[^\s,;:|│()\[\]⟨⟩\"=]|:(?=\w))++"
KEY = rf"(?i:(?P<key>{'|'.join(map(re.escape, ROLE_OF))})[ ]?(?:=(?!>)|:[ ])[ ]?)"
BARE_PAIR = r"\d+,\d+(?![\w.])"
STATE_AND_ACTION = re.compile(rf"[ ]*+\([^()\n]*+\)[ ]*+(?:{ARROW})")  # as in (0, 1) → (2, 5)
ONE_PART = re.compile(rf"{PLACE}|[-+]?\d+,\d+|(?!')(?:(?!{ARROW})[^,;:()<>⟨⟩\"=])*+")
START = re.compile(rf"([^=]++)=[ \t]*+({NUMBER}(?:,\d++(?=[\"\s,;]|$)(?![ ]*\w*[ ]*=))?)(?:[\"\s,;]++|$)")
FUNCTION = re.compile(r"\W*+(?:([uv])|q)(?:[_^]?[0π*])?(?=[(\[])", re.I)


def find_transitions(source: Source, on_grid: bool, limits: Limits) -> tuple[list[Any], list[Start]]:
    """A program's list, or else the parts of each transition and header; and the starting values."""
    if DECLARED_LIST.search(source.text) and (listed := find_list(source, limits)) is not None:
        return listed, []
    for why, remark in REMARKS.items():
        source.drop(remark, why)
    starts = _starting_values(source, on_grid)
    if BARE_LIST.match(source.text) and (listed := find_list(source, limits)) is not None:
        return listed if all(isinstance(each, list | dict) for each in listed) else [listed], starts
    # To the table, a tuple is a line of its own, and other square brackets mean nothing.
    text = TUPLE.sub(lambda group: _as_line(group[0]), source.text)
    source.text = re.sub(
        rf"({PLACE})|[\[\]{{}}]", lambda part: f"({part[0][1:-1]})" if part[1] else " ", text
    )
    if next(islice(re.finditer(r"\w.*", source.text), MOST_LINES, None), None):
        raise InputError(f"The transitions and their headers may take {MOST_LINES:,} lines at most.")
    rows = [row for row in without_margins(read_table(source, decimal_commas=False)) if any(row)]
    return list(_split_rows(source, rows, on_grid)), starts


def _as_line(group: str) -> str:
    return f"\n{group[1:-1]}\n" if len(_part(PLACE).findall(group[1:-1])) >= 4 else group


def _split_rows(source: Source, rows: list[Row], on_grid: bool) -> Iterator[Parts]:
    """A table's cells stay whole. In any other line, spaces and punctuation of every kind set parts apart."""
    width = 4
    for row in rows:
        if is_header(row) and row.separator != " ":
            width = len(row)
        if len(row) == width and (all(map(_is_one_part, row)) or is_header(row)):
            yield Parts(row)
            continue
        end = source.text.find("\n", row.at)
        words = _parts(source.text, row.at, len(source.text) if end < 0 else end, on_grid)
        if is_header(words):
            width = len(words)
            yield words
        elif len(words) >= 8 and all(len(each) == 4 for each in _by_cell(source, row, on_grid)):
            yield from _by_cell(source, row, on_grid)
        elif words:
            yield words


def _is_one_part(cell: Text) -> bool:
    return not isinstance(cell, Word) or bool(ONE_PART.fullmatch(cell))


def _by_cell(source: Source, row: Row, on_grid: bool) -> Iterator[Parts]:
    return (_parts(source.text, cell.at, cell.at + len(cell), on_grid) for cell in row if cell)


@cache
def _part(*pairs: str) -> re.Pattern[str]:
    """These patterns are for states that have a comma in them."""
    shaft = r"(?:--?(?=[^\W\d]\w*+-+>))?"  # of the arrow in A --east--> B
    return re.compile(rf"{KEY}?(?:(?P<quoted>{STRING})|{shaft}(?P<bare>{'|'.join((*pairs, ARROW, NAME))}))")


def _parts(text: str, start: int, end: int, on_grid: bool) -> Parts:
    """The words of a transition, without its arrows. But → is the action if there is no other."""
    pairs = [BARE_PAIR] if on_grid else []
    found = list(islice(_part(PLACE, *pairs).finditer(text, start, end), MOST_PARTS))
    if len(found) <= 4 and STATE_AND_ACTION.match(text, start, end):
        apart = list(_part(*pairs).finditer(text, start, end))
        found = apart if len(apart) == 5 else found
    arrows = {index for index, part in enumerate(found) if re.fullmatch(ARROW, part[0])}
    if len(found) - len(arrows) < 4 and found[1:] and found[1][0] == "→":
        arrows.discard(1)
    parts = Parts()
    parts.has_early_arrow = arrows == {1}
    for index, part in enumerate(found):
        if index not in arrows:
            parts.keys.append(role_of(part["key"]))
            word = Text(part["quoted"][1:-1]) if part["quoted"] else Word(part["bare"])
            parts.append(placed(word, part.start("bare") if part["bare"] else part.start("quoted") + 1))
    return parts


def _starting_values(source: Source, on_grid: bool) -> list[Start]:
    text, starts, lines = source.text, list[Start](), []
    for line in re.finditer(r"^[^=\n]*+=(?!=?>).*", text, re.M):
        at, end = line.span()
        parts = _parts(text, at, end, on_grid)
        if len(parts) >= 4 and sum(map(bool, parts.keys)) >= line[0].count("=") - line[0].count("=>"):
            continue  # a transition such as A east B r=-1
        lines.append(line.span())
        while at < end:
            start = START.match(text, at, end)
            if not start or len(names := _valued(text, *start.span(1), on_grid)) not in (1, 2):
                written = excerpt(text[at:end].strip())
                raise InputError(f"{written} should be a starting value, such as B = 8.", at=at)
            starts.append((names, placed(Text(start[2]), start.start(2))))
            at = start.end()
            if len(starts) > MOST_STARTS:
                raise InputError(f"There may be {MOST_STARTS:,} starting values at most.", at=start.start())
    source.use(lines)
    return starts


def _valued(text: str, start: int, end: int, on_grid: bool) -> list[Text]:
    """The state, and perhaps the action, in B, B east, V(1, 2) or Q((1, 2), up)."""
    if function := FUNCTION.match(text, start, end):
        is_pair = not (function[1] or on_grid) and re.compile(PLACE).match(text, function.end())
        start = function.end() + bool(is_pair)  # Q(0, 1) is of the state 0 and the action 1
    return _parts(text, start, end, on_grid)
