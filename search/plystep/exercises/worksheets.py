"""Different exercises for a class, and their keys."""

from typing import Any, NamedTuple

from msgspec import json

from plystep.errors import InputError
from plystep.exercises.making import make_exercise
from plystep.exercises.requests import ExerciseRequest
from plystep.exercises.solution import Solution
from plystep.export.latex import worksheets
from plystep.export.task import task
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.snapshot import last_step, snapshot
from plystep.trace.trace import SearchTrace
from plystep.values import to_json

MOST_REPEATS = 200


class ClassSet(NamedTuple):
    """Two LaTeX documents with a page for each exercise, and the requests and the answers as JSON."""

    worksheets: str
    keys: str
    json: str


def class_set(wanted: ExerciseRequest, count: int) -> ClassSet:
    pages: dict[str, tuple[str, str, SearchTrace]] = {}
    entries = []
    for seed in range(wanted.seed, wanted.seed + count + MOST_REPEATS):
        fields = make_exercise(wanted.model_copy(update={"seed": seed})).request
        if fields["tree"] in pages:
            continue
        request = SearchRequest.read(fields)
        trace, number = run_search(request), len(pages) + 1
        pages[request.tree] = f"Exercise {number} (seed {seed})", task(request, trace), trace
        entries.append(
            {"exercise": number, "seed": seed, "request": fields, "key": _key(Solution(trace, request))}
        )
        if len(pages) == count:
            blank, key = (worksheets(list(pages.values()), view) for view in ("blank", "key"))
            return ClassSet(blank, key, json.format(to_json(entries)).decode())
    raise InputError(f"These constraints gave only {len(pages)} different trees. Allow more values or nodes.")


def _key(solution: Solution) -> dict[str, Any]:
    """An answer that the grader takes, with nodes by name where they have one."""
    trace, states = solution.trace, snapshot(solution.trace, last_step(solution.trace))

    def called(node: int) -> str | int:
        return trace.nodes[node].name or node

    if trace.method.samples:
        return {
            "values": {
                called(node.id): states[node.id].note for node in trace.nodes if node.visits is not None
            }
        }
    inner = [node.id for node in trace.nodes if not node.terminal and solution.returned(node.id)]
    move = trace.result.move_index
    return {
        "value": trace.result.utilities or trace.result.value,
        "move": None if move is None else called(solution.children[0][move]),
        "pruned": list(map(called, sorted(solution.cut_leaves))),
        "values": {called(node): solution.label(node) for node in inner},
    }
