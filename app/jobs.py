"""What a worker process does: request bytes in, reply bytes out.

Decoding, checking, encoding and compressing all happen here, so the server's event loop only moves bytes.
"""

import gc
import gzip
import time
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from app.exports import Format, export
from search.dispatch import read_any_request, run_request
from search.editing import EditedTree, edit_tree
from search.errors import Alternative, InputError
from search.exercises.grading import Grade, grade
from search.exercises.making import Exercise, make_exercise
from search.exercises.questions import Questions, pose
from search.exercises.requests import ExerciseRequest, GradeRequest, QuestionsRequest
from search.exercises.solution import Solution, trace_for_exercise
from search.export.drawing import View
from search.limits import Limits
from search.parsing import ParsedTree, parse
from search.positions import Position, describe_position
from search.random_trees import RandomTree, random_tree
from search.request import EditRequest, ParseRequest, PositionRequest, RandomRequest, SearchRequest, decode
from search.trace import Trace
from search.values import to_json

Job = Callable[[object, Limits], Struct | bytes]
WORTH_COMPRESSING = 2_000
LONG_JOB_SECONDS = 0.5


class Fault(Struct, omit_defaults=True):
    """`loc` leads to the field at fault. `line` and `column`, from 1, point into pasted text."""

    type: str
    msg: str
    loc: list[str | int]
    line: int | None = None
    column: int | None = None
    alternatives: list[Alternative] = []


class Refusal(Struct):
    """Why a request was not served."""

    detail: list[Fault]


class Reply(NamedTuple):
    status: int
    content: bytes
    gzipped: bool = False


def trace_job(fields: object, limits: Limits) -> Trace:
    return run_request(read_any_request(fields), limits)


def parse_job(fields: object, limits: Limits) -> ParsedTree:
    return parse(ParseRequest.read(fields).text, limits)


def edit_job(fields: object, limits: Limits) -> EditedTree:
    return edit_tree(EditRequest.read(fields), limits)


def random_job(fields: object, limits: Limits) -> RandomTree:
    return random_tree(RandomRequest.read(fields), limits)


def position_job(fields: object, limits: Limits) -> Position:
    return describe_position(PositionRequest.read(fields))


def exercise_job(fields: object, limits: Limits) -> Exercise:
    return make_exercise(ExerciseRequest.read(fields))


def questions_job(fields: object, limits: Limits) -> Questions:
    request = QuestionsRequest.read(fields).request
    return Questions([each.question for each in pose(Solution(trace_for_exercise(request, limits), request))])


def grade_job(fields: object, limits: Limits) -> Grade:
    return grade(GradeRequest.read(fields), limits)


def export_job(format: Format, view: View, step: int | None, fields: object, limits: Limits) -> bytes:
    return export(SearchRequest.read(fields), limits, format, view, step)


def refuse(status: int, error: InputError) -> Reply:
    fault = Fault(
        "value_error", error.message, ["body", *error.loc], error.line, error.column, error.alternatives
    )
    return Reply(status, to_json(Refusal([fault])))


def answer(job: Job, body: bytes, limits: Limits, may_gzip: bool) -> Reply:
    start = time.monotonic()
    reply = _reply(job, body, limits, may_gzip)
    if time.monotonic() - start > LONG_JOB_SECONDS:
        gc.collect()  # a search's tables are held in cycles, which would pile up from job to job
    return reply


def _reply(job: Job, body: bytes, limits: Limits, may_gzip: bool) -> Reply:
    try:
        outcome = job(decode(body), limits)
    except InputError as error:
        return refuse(422, error)
    content = outcome if isinstance(outcome, bytes) else to_json(outcome)
    if may_gzip and len(content) > WORTH_COMPRESSING:
        return Reply(200, gzip.compress(content, compresslevel=1, mtime=0), gzipped=True)
    return Reply(200, content)
