"""From a request to its trace."""

from typing import Any

from plystep.games.builtin import GAMES
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.registry import ALGORITHMS, DEFAULT
from plystep.runners.families import AnyRequest, models_of
from plystep.runners.request import SearchRequest
from plystep.runners.subject import BoardSubject, Subject
from plystep.runners.tree_subject import TreeSubject, implied_by_counts
from plystep.text.located import locating
from plystep.trace.trace import SearchTrace, Trace
from plystep.trees.notation.read import read_tree
from plystep.values import UndefinedMeanError


def read_any_request(fields: object) -> AnyRequest:
    algorithm = fields.get("algorithm", DEFAULT.name) if isinstance(fields, dict) else DEFAULT.name
    return models_of(algorithm).request.read(fields)


def run_request(request: AnyRequest, limits: Limits = DEFAULT_LIMITS) -> Trace[Any, Any]:
    if isinstance(request, SearchRequest):
        return run_search(request, limits)
    trace: Trace[Any, Any] = ALGORITHMS[request.algorithm].load()(request, limits)
    return trace


def run_search(request: SearchRequest, limits: Limits = DEFAULT_LIMITS) -> SearchTrace:
    if request.game is not None:
        game = GAMES[request.game](request.position or "", request.quick_wins, request.weights)
        return search_subject(BoardSubject(game, request), limits)
    with locating(request.tree):
        named = request.algorithm if "algorithm" in request.model_fields_set else None
        reading = read_tree(request.tree, limits, named, request.unknowns)
        reading.options = (
            implied_by_counts(reading.tree, request.with_implied(reading.options)) | reading.options
        )
        trace = search_subject(
            TreeSubject(reading.tree, request.with_implied(reading.options), limits), limits
        )
    trace.notation, trace.options = reading.notation, reading.options
    trace.alternatives, trace.ignored = reading.alternatives, reading.ignored or None
    return trace


def search_subject(subject: Subject, limits: Limits) -> SearchTrace:
    try:
        trace: SearchTrace = ALGORITHMS[subject.request.algorithm].load()(subject, subject.request, limits)
    except UndefinedMeanError as error:
        raise subject.undefined_mean(error.state) from None
    return trace
