"""Markdown tables, printed a row at a time."""

from collections.abc import Iterable
from itertools import groupby
from typing import ClassVar, Protocol


class TableRow(Protocol):
    """Its `str` is one line of the table that `HEADER` starts."""

    HEADER: ClassVar[str]


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def header(words: list[str], figures: list[str]) -> str:
    """The columns of words come first, and those of figures are aligned to the right."""
    return f"{line(*words, *figures)}\n|{'---|' * len(words)}{'--:|' * len(figures)}"


def print_tables(rows: Iterable[TableRow]) -> None:
    for heading, table in groupby(rows, lambda row: row.HEADER):
        print(f"\n{heading}")
        for row in table:
            print(row, flush=True)
