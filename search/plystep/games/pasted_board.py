"""What the readers of tic-tac-toe and Connect Four have in common."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from plystep.errors import InputError, excerpt
from plystep.text.grid_text import Shape, check_shape, find_cells, symbol
from plystep.text.located import locating
from plystep.text.source import Source

EMPTY_WORDS = ("EMPTY", "NONE", "NULL", "BLANK")
SIDE = r"(?:player[ ]?)?(-?\w{1,10}|[^\w\s])"
MOVER = re.compile(
    rf"""(?:^|(?<=[\s,;(])),?\(?(?:it'?s[ ])?(?:
          {SIDE}(?:[ ](?:is[ ])?to[ ](?:move|play)|'s[ ](?:turn|move)|[ ](?:moves|is|plays|goes)[ ]next)\b
        | (?:turn|next(?:[ ]player)?|to[ ](?:move|play))[ ]?[:=][ ]?["']?{SIDE}["']?
    )(?P<remark>(?:[ ][a-z][a-z ]*+\d?)?[.!?:)]*)""",
    re.I | re.X,
)


def take_mover(source: Source) -> re.Match[str] | None:
    """Words such as "O to move", which leave the text."""
    found = list(MOVER.finditer(source.text))
    if len(found) > 1:
        raise InputError("The text says more than once whose turn it is.", "position")
    for words in found:
        start = len(source.text[: words.start()].rstrip(" ").removesuffix(","))
        source.ignore(*words.span("remark"), "a remark")
        source.use([(start, words.end())])
    return next(iter(found), None)


def side_named(mover: re.Match[str], marks: Iterable[str]) -> str:
    """The mark that is to move: "Red" is R or 🔴."""
    name, marks = (mover[1] or mover[2]).upper(), list(marks)
    for mark in marks:
        if mark in (name, name[0]) or (len(name) > 2 and name in unicodedata.name(mark[0], "").split()):
            return mark
    sides = " and ".join(marks[:2])
    raise InputError(f"{excerpt(mover[1] or mover[2])} is to move, but the players are {sides}.", "position")


def read_marks(
    source: Source, shape: Shape, is_mark: Callable[[str], bool], example: str, assumptions: list[str]
) -> list[str]:
    """The cells row by row, in capitals."""

    def mark(cell: object) -> str:
        return "" if symbol(cell) in EMPTY_WORDS else symbol(cell)

    with locating(None, "position"):
        rows = find_cells(source, lambda cell: is_mark(mark(cell)), assumptions, shape)
        check_shape(rows, shape, example, "position")
        return [mark(cell) for row in rows for cell in row]
