"""The steps as a table, in CSV or Markdown."""

import csv
import io
import math
import re

from search.export.drawing import refuse_if_over
from search.trace import Trace
from search.values import show

MOST_STEPS = 50_000
MARKDOWN_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>|&$~"})
Cell = str | float | None


def _rows(trace: Trace) -> list[list[Cell]]:
    refuse_if_over(len(trace.events), MOST_STEPS, "steps", "table")
    numbers = {
        "minimax": ["value"],
        "alphabeta": ["value", "alpha", "beta"],
        "mcts": ["reward", "visits", "total"],
    }
    fields = numbers[trace.algorithm]
    start, *captions, end = trace.captions()
    blanks: list[Cell] = [None] * (len(fields) + 1)
    rows: list[list[Cell]] = [["step", "phase", "node", *fields, "caption"], [0, "Start", *blanks, start]]
    for step, (event, caption) in enumerate(zip(trace.events, captions, strict=True), 1):
        phase, name = trace.script.lines[event.line].phase, trace.nodes[event.node].name or "leaf"
        rows.append([step, phase, name, *(getattr(event, field, None) for field in fields), caption])
    return [*rows, [len(captions) + 1, "Result", *blanks, end]]


def as_csv(trace: Trace) -> str:
    def cell(content: Cell) -> Cell:
        if isinstance(content, str):  # a leading quote stops a spreadsheet from running text as a formula
            return re.sub(r"\A(?=\s*[-=+@]|[\t\r])", "'", content.replace("\n", " "))
        return show(content) if content is not None and math.isinf(content) else content

    text = io.StringIO()
    csv.writer(text).writerows([map(cell, row) for row in _rows(trace)])
    return f"\ufeff{text.getvalue()}"  # without the mark, Excel garbles α and β


def as_markdown(trace: Trace) -> str:
    def cell(content: Cell) -> str:
        if not isinstance(content, str):
            return "" if content is None else show(content)
        return " ".join(content.split()).translate(MARKDOWN_ESCAPES)

    head, *rows = ([cell(content) for content in row] for row in _rows(trace))
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *rows])
