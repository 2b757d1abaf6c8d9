"""Different exercises for a class, and their keys."""

from plystep.errors import InputError
from plystep.exercises.making import make_exercise
from plystep.exercises.requests import ExerciseRequest
from plystep.exercises.rounding import RULE
from plystep.export.latex import worksheets
from plystep.narration.alphabeta import cut_test
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.trace import SearchTrace

MOST_REPEATS = 200


def class_set(wanted: ExerciseRequest, count: int) -> tuple[str, str]:
    """The worksheets and the keys, as two LaTeX documents with one page for each exercise."""
    exercises: dict[str, tuple[str, str, SearchTrace]] = {}
    for seed in range(wanted.seed, wanted.seed + count + MOST_REPEATS):
        request = make_exercise(wanted.model_copy(update={"seed": seed})).request
        title = f"Exercise {len(exercises) + 1} (seed {seed})"
        exercises.setdefault(request["tree"], (title, _task(wanted), run_search(SearchRequest.read(request))))
        if len(exercises) == count:
            pages = list(exercises.values())
            return worksheets(pages, "blank"), worksheets(pages, "key")
    raise InputError(
        f"These constraints gave only {len(exercises)} different trees. Allow more values or nodes."
    )


def _task(wanted: ExerciseRequest) -> str:
    shapes = "Triangles that point up are MAX, and those that point down are MIN."
    if not wanted.prunes:
        return f"{shapes} Write each node’s minimax value. {RULE}"
    at_max, at_min = cut_test("max", wanted.convention()), cut_test("min", wanted.convention())
    test = at_max if at_max == at_min else f"{at_max} at MAX or {at_min} at MIN"
    order = "" if wanted.update_first else ", testing before α or β is updated"
    return (
        f"{shapes} Run {wanted.returns} alpha-beta from left to right, cutting when {test}{order}. "
        "Cross out each branch that is cut. Write each node’s value, with ≥ or ≤ if it is only a bound. "
        f"{RULE}"
    )
