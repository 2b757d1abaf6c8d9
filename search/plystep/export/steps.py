"""The steps as a table, in CSV or Markdown."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from plystep.export.drawing import conditions_at, refuse_if_over
from plystep.export.options import Material
from plystep.values import as_tuple, show

MOST_STEPS = 50_000
MARKDOWN_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>|&$~"})
Cell = str | float | None


def _rows(material: Material) -> Iterator[list[Cell]]:
    trace = material.trace
    steps = material.options.steps(trace)
    refuse_if_over(len(steps) - 2, MOST_STEPS, "steps", "table")  # besides the start and the result
    fields = trace.method.columns
    yield ["step", "phase", "node", *fields, "caption"]
    for step in steps:
        if 0 < step <= len(trace.events):
            event = trace.events[step - 1]
            phase, name = trace.script.lines[event.line].phase, trace.nodes[event.node].name or "leaf"
            cells = (getattr(event, field, None) for field in fields)
            yield [
                step,
                phase,
                name,
                *(as_tuple(each) if isinstance(each, list) else each for each in cells),
                trace.caption(step),
            ]
        else:
            yield [step, "Result" if step else "Start", None, *[None] * len(fields), trace.caption(step)]
    for sentence in conditions_at(trace, steps[-1]):
        yield [None, "Unknown", None, *[None] * len(fields), sentence]


def as_csv(material: Material) -> str:
    return as_spreadsheet(_rows(material))


def as_spreadsheet(rows: Iterable[Iterable[Cell]]) -> str:
    def cell(content: Cell) -> Cell:
        if isinstance(content, str):  # a leading quote stops a spreadsheet from running text as a formula
            return re.sub(r"\A(?=\s*[-=+@]|[\t\r])", "'", content.replace("\n", " "))
        return show(content) if content is not None and math.isinf(content) else content

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return f"\ufeff{text.getvalue()}"  # without the mark, Excel garbles α and β


def as_markdown(material: Material) -> str:
    def cell(content: Cell) -> str:
        if not isinstance(content, str):
            return "" if content is None else material.trace.number(content)
        return " ".join(content.split()).translate(MARKDOWN_ESCAPES)

    rows = (list(map(cell, row)) for row in _rows(material))
    head = next(rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in chain([head, ["---"] * len(head)], rows))
