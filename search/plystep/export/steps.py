"""The steps as a table, in CSV or Markdown."""

import csv
import io
import math
import re
from collections.abc import Iterator
from itertools import chain

from plystep.export.drawing import refuse_if_over
from plystep.trace.trace import SearchTrace
from plystep.values import show

MOST_STEPS = 50_000
MARKDOWN_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>|&$~"})
Cell = str | float | None


def _rows(trace: SearchTrace) -> Iterator[list[Cell]]:
    refuse_if_over(len(trace.events), MOST_STEPS, "steps", "table")
    fields = trace.method.columns
    captions, blanks = trace.captions(), [None] * (len(fields) + 1)
    yield ["step", "phase", "node", *fields, "caption"]
    yield [0, "Start", *blanks, next(captions)]
    for step, event in enumerate(trace.events, 1):
        phase, name = trace.script.lines[event.line].phase, trace.nodes[event.node].name or "leaf"
        yield [step, phase, name, *(getattr(event, field, None) for field in fields), next(captions)]
    yield [len(trace.events) + 1, "Result", *blanks, next(captions)]


def as_csv(trace: SearchTrace) -> str:
    def cell(content: Cell) -> Cell:
        if isinstance(content, str):  # a leading quote stops a spreadsheet from running text as a formula
            return re.sub(r"\A(?=\s*[-=+@]|[\t\r])", "'", content.replace("\n", " "))
        return show(content) if content is not None and math.isinf(content) else content

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in _rows(trace))
    return f"\ufeff{text.getvalue()}"  # without the mark, Excel garbles α and β


def as_markdown(trace: SearchTrace) -> str:
    def cell(content: Cell) -> str:
        if not isinstance(content, str):
            return "" if content is None else show(content)
        return " ".join(content.split()).translate(MARKDOWN_ESCAPES)

    rows = (list(map(cell, row)) for row in _rows(trace))
    head = next(rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in chain([head, ["---"] * len(head)], rows))
