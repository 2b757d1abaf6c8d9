"""Different exercises for a class, and their keys."""

from plystep.errors import InputError
from plystep.exercises.making import make_exercise
from plystep.exercises.requests import ExerciseRequest
from plystep.export.latex import worksheets
from plystep.export.task import task
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.trace import SearchTrace

MOST_REPEATS = 200


def class_set(wanted: ExerciseRequest, count: int) -> tuple[str, str]:
    """The worksheets and the keys, as two LaTeX documents with one page for each exercise."""
    exercises: dict[str, tuple[str, str, SearchTrace]] = {}
    for seed in range(wanted.seed, wanted.seed + count + MOST_REPEATS):
        request = SearchRequest.read(make_exercise(wanted.model_copy(update={"seed": seed})).request)
        trace = run_search(request)
        title = f"Exercise {len(exercises) + 1} (seed {seed})"
        exercises.setdefault(request.tree, (title, task(request, trace), trace))
        if len(exercises) == count:
            pages = list(exercises.values())
            return worksheets(pages, "blank"), worksheets(pages, "key")
    raise InputError(
        f"These constraints gave only {len(exercises)} different trees. Allow more values or nodes."
    )
