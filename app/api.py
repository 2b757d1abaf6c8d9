"""The JSON endpoints. Each hands its body to a worker and returns the worker's bytes."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.requests import ClientDisconnect

from app.exports import KINDS, Format
from app.jobs import (
    Job,
    Reply,
    edit_job,
    exercise_job,
    export_job,
    grade_job,
    parse_job,
    position_job,
    questions_job,
    random_job,
    refuse,
    trace_job,
)
from app.openapi import documented
from app.pool import Pool
from search.bandits.request import BanditRequest, BanditTrace
from search.editing import EditedTree
from search.errors import InputError
from search.exercises.grading import Grade
from search.exercises.making import Exercise
from search.exercises.questions import Questions
from search.exercises.requests import ExerciseRequest, GradeRequest, QuestionsRequest
from search.export.drawing import View
from search.learning.request import LearningRequest, LearningTrace
from search.parsing import ParsedTree
from search.positions import Position
from search.random_trees import RandomTree
from search.request import EditRequest, ParseRequest, PositionRequest, RandomRequest, SearchRequest
from search.trace import Trace

router = APIRouter(prefix="/api/v1")


@router.post(
    "/traces",
    **documented((SearchRequest, Trace), (BanditRequest, BanditTrace), (LearningRequest, LearningTrace)),
)
async def record_a_search(request: Request) -> Response:
    """Search a tree or a game position, play a bandit or learn, and return the result with every step."""
    return await serve(request, trace_job)


@router.post("/trees/parse", **documented((ParseRequest, ParsedTree)))
async def read_a_tree(request: Request) -> Response:
    """Turn pasted text into node objects, and say how it was read."""
    return await serve(request, parse_job)


@router.post("/trees/edit", **documented((EditRequest, EditedTree)))
async def edit_a_tree(request: Request) -> Response:
    """Change one node, and return the new text. A new value replaces the old one where it stands."""
    return await serve(request, edit_job)


@router.post("/trees/random", **documented((RandomRequest, RandomTree)))
async def make_a_random_tree(request: Request) -> Response:
    """The same request always gives the same tree."""
    return await serve(request, random_job)


@router.post("/positions", **documented((PositionRequest, Position)))
async def read_a_position(request: Request) -> Response:
    """Read a position, play any moves on it, and return its board, status and legal moves."""
    return await serve(request, position_job)


@router.post("/exercises", **documented((ExerciseRequest, Exercise)))
async def make_an_exercise(request: Request) -> Response:
    """A seeded tree that meets the constraints, as a request; or a refusal if none is found."""
    return await serve(request, exercise_job)


@router.post("/exercises/questions", **documented((QuestionsRequest, Questions)))
async def ask_about_the_next_step(request: Request) -> Response:
    """Questions to ask during playback, without their answers."""
    return await serve(request, questions_job)


@router.post("/exercises/grade", **documented((GradeRequest, Grade)))
async def grade_an_answer(request: Request) -> Response:
    """Check a solution or a prediction, explain each mistake, and name any misconception that fits."""
    return await serve(request, grade_job)


@router.post("/exports/{format}", **documented((SearchRequest, None)))
async def export_a_search(
    request: Request, format: Format, view: View = "key", step: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    """A complete file. For forest and dot, `view=blank` gives a worksheet, and `step` any one step."""
    response = await serve(request, partial(export_job, format, view, step))
    if response.status_code == 200:
        kind = KINDS[format]
        response.headers["Content-Type"] = f"{kind.media_type}; charset=utf-8"
        response.headers["Content-Disposition"] = f'attachment; filename="plystep-{format}.{kind.extension}"'
    return response


async def serve(request: Request, job: Job) -> Response:
    reply = await work(request, job)
    headers = {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if reply.gzipped else {})
    return Response(reply.content, reply.status, headers, media_type="application/json")


async def work(request: Request, job: Job) -> Reply:
    pool: Pool = request.state.pool
    limit = pool.settings.body_bytes
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return refuse(
                    413, InputError(f"The request is larger than {limit:,} bytes, which is the limit.")
                )
    except ClientDisconnect:
        return Reply(499, b"")
    return await pool.run_while_connected(request, job, bytes(body))
