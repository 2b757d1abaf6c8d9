"""What a Python program calls. Bad input raises InputError."""

from os import PathLike
from pathlib import Path
from typing import Any

from plystep.errors import InputError
from plystep.exercises import grading, making
from plystep.exercises.questions import Question, pose
from plystep.exercises.requests import ExerciseRequest, GradeRequest
from plystep.exercises.solution import Solution, trace_for_exercise
from plystep.export import viewing
from plystep.export.formats import BY_SUFFIX, KINDS, Format, export
from plystep.export.options import ExportOptions
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.own.data import as_data
from plystep.own.requests import read_request, run_any, searchable
from plystep.runners.loading import read_trace
from plystep.runners.request import SearchRequest
from plystep.trace.trace import SearchTrace, Trace

# The exports are built on traces, so a trace is told of them here and does not import them.
SearchTrace.writers = BY_SUFFIX
Trace.viewer = viewing


def run(limits: Limits = DEFAULT_LIMITS, /, **fields: Any) -> Trace[Any, Any]:
    """Run an algorithm, taking the fields of an API request as arguments.

    `game` may also be a game of your own, with a `state` to start from and a function to `evaluate` states.

    >>> run(algorithm="alphabeta", tree=[[3, 5], [2, 9]])
    <SearchTrace: alphabeta, value 3, move “B”, 18 events>
    """
    return run_any(read_request(fields, limits), limits)


def load(path: str | PathLike[str]) -> Trace[Any, Any]:
    """The trace in a JSON file that `save`, the API or the command line wrote."""
    try:
        return read_trace(Path(path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text. Save it as UTF-8, and try again.") from None


def make_exercise(**constraints: Any) -> dict[str, Any]:
    """A request for a seeded tree that meets the constraints, such as `cuts=2`."""
    return making.make_exercise(ExerciseRequest.read(as_data(constraints, DEFAULT_LIMITS))).request


def questions(request: dict[str, Any]) -> list[Question]:
    """What to ask during playback, without the answers. `grade` takes a question's `step` and a `guess`."""
    search = SearchRequest.read(as_data(request, DEFAULT_LIMITS))
    return [each.question for each in pose(Solution(trace_for_exercise(search, DEFAULT_LIMITS), search))]


def grade(request: dict[str, Any], /, bounds: bool = True, **answer: Any) -> grading.Grade:
    """Mark an answer to the request's search.

    >>> grade({"algorithm": "alphabeta", "tree": [[3, 5], [2, 9]]}, value=3, pruned=[6]).correct
    True
    """
    fields = {"request": request, "answer": answer, "bounds": bounds}
    return grading.grade(GradeRequest.read(as_data(fields, DEFAULT_LIMITS)))


def export_as(format: Format, request: dict[str, Any], /, **options: Any) -> str:
    """The text of a file that shows the request's search. `options` are those of the API's exports."""
    if format not in KINDS:
        raise InputError(f"The format is one of {', '.join(KINDS)}.", "format")
    search = searchable(read_request(request, DEFAULT_LIMITS))
    return export(search, DEFAULT_LIMITS, format, ExportOptions.read(options), run_any)[0].decode()
