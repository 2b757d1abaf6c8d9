"""The API's endpoints: bytes in, bytes out. The server's routes and schema are made from this table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct
from pydantic import BaseModel

from plystep.bandits.request import BanditRequest
from plystep.bandits.trace import BanditTrace
from plystep.errors import InputError
from plystep.exercises.grading import Grade, grade
from plystep.exercises.making import Exercise, make_exercise
from plystep.exercises.questions import Questions, pose
from plystep.exercises.requests import ExerciseRequest, GradeRequest, QuestionsRequest
from plystep.exercises.solution import Solution, trace_for_exercise
from plystep.export.formats import Format, export
from plystep.export.options import ExportOptions
from plystep.games.positions import Position, PositionRequest, describe_position
from plystep.learning.request import LearningRequest
from plystep.learning.trace import LearningTrace
from plystep.limits import Limits
from plystep.request import decode
from plystep.runners.dispatch import read_any_request, run_request
from plystep.runners.request import SearchRequest
from plystep.service.replies import refuse_input
from plystep.trace.trace import SearchTrace, Trace
from plystep.trees.editing import EditedTree, EditRequest, edit_tree
from plystep.trees.parsing import ParsedTree, ParseRequest, parse
from plystep.trees.random_trees import RandomRequest, RandomTree, random_tree
from plystep.values import to_json

Work = Callable[..., Struct | bytes]


class Endpoint(NamedTuple):
    """`work` takes the body's fields, the limits and any parameters. With no `replies`, it makes a file."""

    work: Work
    requests: list[type[BaseModel]]
    replies: list[type]


ENDPOINTS: dict[str, Endpoint] = {}
EXPORTS = "/exports/{format}"


def endpoint(path: str, requests: list[type[BaseModel]], replies: list[type]) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        ENDPOINTS[path] = Endpoint(work, requests, replies)
        return work

    return register


class Answer(NamedTuple):
    status: int
    content: bytes
    source: object = None
    """What `content` was made from. A long trace is slow to free, so a caller may send the content first."""


def answer(path: str, body: bytes, limits: Limits, *parameters: object) -> Answer:
    """The reply to a request's JSON, or its refusal."""
    try:
        outcome = ENDPOINTS[path].work(decode(body), limits, *parameters)
    except InputError as error:
        refusal = refuse_input(422, error)
        return Answer(refusal.status, refusal.content)
    if isinstance(outcome, bytes):
        return Answer(200, outcome)
    return Answer(200, outcome.to_json() if isinstance(outcome, Trace) else to_json(outcome), outcome)


@endpoint(
    "/traces", [SearchRequest, BanditRequest, LearningRequest], [SearchTrace, BanditTrace, LearningTrace]
)
def record_a_search(fields: object, limits: Limits) -> Trace[Any, Any]:
    """Search a tree or a game position, play a bandit or learn, and return the result with every step."""
    return run_request(read_any_request(fields), limits)


@endpoint("/trees/parse", [ParseRequest], [ParsedTree])
def read_a_tree(fields: object, limits: Limits) -> ParsedTree:
    """Turn pasted text into node objects, and say how it was read."""
    return parse(ParseRequest.read(fields).text, limits)


@endpoint("/trees/edit", [EditRequest], [EditedTree])
def edit_a_tree(fields: object, limits: Limits) -> EditedTree:
    """Change one node, and return the new text. A new value replaces the old one where it stands."""
    return edit_tree(EditRequest.read(fields), limits)


@endpoint("/trees/random", [RandomRequest], [RandomTree])
def make_a_random_tree(fields: object, limits: Limits) -> RandomTree:
    """The same request always gives the same tree."""
    return random_tree(RandomRequest.read(fields), limits)


@endpoint("/positions", [PositionRequest], [Position])
def read_a_position(fields: object, limits: Limits) -> Position:
    """Read a position, play any moves on it, and return its board, status and legal moves."""
    return describe_position(PositionRequest.read(fields))


@endpoint("/exercises", [ExerciseRequest], [Exercise])
def make_an_exercise(fields: object, limits: Limits) -> Exercise:
    """A seeded tree that meets the constraints, as a request; or a refusal if none is found."""
    return make_exercise(ExerciseRequest.read(fields))


@endpoint("/exercises/questions", [QuestionsRequest], [Questions])
def ask_about_the_next_step(fields: object, limits: Limits) -> Questions:
    """Questions to ask during playback, without their answers."""
    request = QuestionsRequest.read(fields).request
    return Questions([each.question for each in pose(Solution(trace_for_exercise(request, limits), request))])


@endpoint("/exercises/grade", [GradeRequest], [Grade])
def grade_an_answer(fields: object, limits: Limits) -> Grade:
    """Check a solution or a prediction, explain each mistake, and name any misconception that fits."""
    return grade(GradeRequest.read(fields), limits)


@endpoint(EXPORTS, [SearchRequest], [])
def export_a_search(fields: object, limits: Limits, format: Format, options: ExportOptions) -> bytes:
    """A complete file. An option that the format cannot follow is refused."""
    return export(SearchRequest.read(fields), limits, format, options)[0]
