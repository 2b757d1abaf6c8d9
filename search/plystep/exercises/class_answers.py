"""Marks a spreadsheet of a class's answers against the key that came with their worksheets."""

import csv
import io
import re
from functools import cache
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.exercises.grading import Grade, grade_against
from plystep.exercises.names import node_called
from plystep.exercises.requests import StudentAnswer
from plystep.exercises.solution import Solution, trace_for_exercise
from plystep.export.steps import as_spreadsheet
from plystep.limits import Limits
from plystep.request import decode
from plystep.runners.request import SearchRequest
from plystep.text.noise import plain

# The words by which a column's heading is known, in the order that they are tried.
HEADINGS = {
    "pruned": r"\b(cuts?|pruned?|pruning|skipped)\b",
    "path": r"\bpath\b",
    "move": r"\b(move|action)\b",
    "value": r"\b(value|root|utilities)\b",
    "exercise": r"\b(exercise|worksheet|sheet|version|variant)\b",
}
NODE_HEADING = re.compile(
    r"(?i:(?:node|(?:value|counts|tuple) (?:of|at)(?: node)?) )?([A-Z]{1,2})(?i: value)?\??"
)
# A quiz tool adds columns about each question, such as "Points - Root value".
ABOUT_A_QUESTION = re.compile(r"\b(points|feedback|score|marks|comments?)\b", re.I)
RANGE = re.compile(r"(\w+) ?(?:[-–]|\.\.+|…| to ) ?(\w+)")
NOTHING_CUT = re.compile(r"none|nothing|no( cuts?)?|n/?a|-*", re.I)
ADDED = ["score", "correct", "mistakes", "first mistake", "misconception"]


class Key:
    def __init__(self, text: str, limits: Limits) -> None:
        entries: Any = decode(text)
        try:
            self.requests = {str(entry["exercise"]): entry["request"] for entry in entries}
        except (TypeError, KeyError):
            raise InputError("This is not a key. Give the key.json that “plystep worksheet” wrote.") from None
        self.limits, self.solution = limits, cache(self._solution)

    def _solution(self, exercise: str) -> Solution:
        numbers = (
            re.findall(r"\d+", re.sub(r"\(seed.*|[.,]0+$", "", exercise)) if exercise else list(self.requests)
        )
        if len(numbers) != 1 or (number := numbers[0].lstrip("0")) not in self.requests:
            given = excerpt(exercise) if exercise else "left blank"
            raise InputError(f"The exercise is {given}, and must be a number from 1 to {len(self.requests)}.")
        request = SearchRequest.read(self.requests[number])
        return Solution(trace_for_exercise(request, self.limits), request)


def mark_class(key: Key, answers: str, needs_signs: bool) -> tuple[str, list[str]]:
    """The rows with their marks added, as CSV; and remarks on how the file was read."""
    heading, *rows = _table(answers)
    roles = [_role(cell) for cell in heading]
    if repeated := [
        cell for cell, role in zip(heading, roles, strict=True) if role and roles.count(role) > 1
    ]:
        raise InputError(
            f"The columns {excerpt(repeated[0])} and {excerpt(repeated[1])} mean the same. Rename one."
        )
    if "exercise" not in roles and len(key.requests) > 1:
        raise InputError(
            f"The key has {len(key.requests)} exercises, so the answers need a column “exercise”."
        )
    known = ", ".join(excerpt(cell) for cell, role in zip(heading, roles, strict=True) if role)
    remarks = [f"marking the columns {known}."]
    marked: list[list[Any]] = [heading + ADDED]
    for row in rows:
        cells = (row + [""] * len(heading))[: len(heading)]
        try:
            if any(row[len(heading) :]):
                raise InputError(
                    "The row has more cells than the heading. Put a list of cuts in quotation marks."
                )
            graded = _grade(
                key,
                {role: plain(cell).strip() for role, cell in zip(roles, cells, strict=True) if role},
                needs_signs,
            )
            first = graded.mistakes[0].message if graded.mistakes else ""
            names = " ".join(each.name for each in graded.misconceptions)
            marked.append(
                [*cells, graded.score, "yes" if graded.correct else "no", len(graded.mistakes), first, names]
            )
        except InputError as error:
            marked.append([*cells, "", "not marked", "", error.message, ""])
            remarks.append(f"the row {excerpt(', '.join(filter(None, row)))} is not marked. {error.message}")
    return as_spreadsheet(marked), remarks


def _table(text: str) -> list[list[str]]:
    """From the heading on, without empty rows. The separator is the one that makes the most of a heading."""

    def headings(row: list[str]) -> int:
        return sum(bool(_role(cell)) for cell in row)

    try:
        tables = [
            [
                row
                for row in csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)
                if "".join(row).strip()
            ]
            for mark in ",;\t"
        ]
    except csv.Error as error:
        raise InputError(f"The answers are not CSV: {error}.") from None
    starts = [
        (headings(row), -index, table[index:])
        for table in tables
        for index, row in enumerate(table[:20])
        if _is_heading(row)
    ]
    if not starts:
        raise InputError("The answers need a row of headings, such as: name, exercise, value, move, cut.")
    return max(starts)[2]


def _is_heading(row: list[str]) -> bool:
    """A title has only one cell, and a student's row no heading's words."""
    has_words = any(_role(cell) in HEADINGS for cell in row)
    return sum(map(bool, row)) > 1 and (has_words or {"A", "B"} <= set(row))


def _role(heading: str) -> str | None:
    """A field of the answer, or the name of the node whose value the column holds."""
    heading = " ".join(heading.replace("_", " ").split())
    if ABOUT_A_QUESTION.search(heading):
        return None
    if (node := NODE_HEADING.fullmatch(heading)) and node[1] != "ID":
        return node[1]
    return next((role for role, words in HEADINGS.items() if re.search(words, heading, re.I)), None)


def _grade(key: Key, cells: dict[str, str], needs_signs: bool) -> Grade:
    solution = key.solution(cells.pop("exercise", ""))
    unasked = {"value", "pruned", "counts"} - cells.keys()
    cut, value, move, path = (cells.pop(role, None) for role in ("pruned", "value", "move", "path"))
    pruned = [] if NOTHING_CUT.fullmatch(cut or "") else _listed(_without_ranges(cut or "", solution))
    if numbers := [each for each in (*pruned, move or "") if each.isdecimal()]:
        raise InputError(
            f"{excerpt(numbers[0])} could be a value or a position. Give nodes by their letters."
        )
    names = {node.name for node in solution.trace.nodes}
    values = {name: text for name, text in cells.items() if text or name in names}
    answer = StudentAnswer.read({"value": value, "move": move, "pruned": pruned, "values": values})
    answer.path = None if path is None else [*_listed(path)]
    if solution.trace.result.root_for and move is not None:
        raise InputError("This exercise asks for a path and counts, and not for a move.")
    return grade_against(solution, answer, needs_signs, unasked)


def _listed(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text) if word not in ("and", "then")]


def _without_ranges(text: str, solution: Solution) -> str:
    """`I-L` is the leaves from I to L."""
    nodes, leaves = solution.trace.nodes, list(solution.leaves)

    def spelled_out(ends: re.Match[str]) -> str:
        first, last = (node_called(nodes, end, "pruned") for end in ends.groups())
        if first not in leaves or last not in leaves or first > last:
            raise InputError(f"{excerpt(ends[0])} could be a range or a branch. List each node by itself.")
        return " ".join(nodes[leaf].name or "" for leaf in leaves if first <= leaf <= last)

    return RANGE.sub(spelled_out, text)
