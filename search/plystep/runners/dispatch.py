"""From a request to its trace."""

from typing import Any

from plystep.bandits.request import BanditRequest
from plystep.errors import InputError
from plystep.learning.dispatch import run_learning
from plystep.learning.request import ALGORITHMS, LearningRequest
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.runners.depth_first import run_depth_first
from plystep.runners.mcts import run_mcts
from plystep.runners.request import SearchRequest
from plystep.runners.subject import BoardSubject, TreeSubject
from plystep.text.located import locating
from plystep.trace.trace import Trace
from plystep.trees.notation.read import read_tree

RUNNERS = {"minimax": run_depth_first, "alphabeta": run_depth_first, "mcts": run_mcts}
AnyRequest = SearchRequest | BanditRequest | LearningRequest
REQUESTS: dict[str, type[AnyRequest]] = {
    **dict.fromkeys(RUNNERS, SearchRequest),
    "bandit": BanditRequest,
    **dict.fromkeys(ALGORITHMS, LearningRequest),
}


def run(limits: Limits = DEFAULT_LIMITS, /, **fields: Any) -> Trace:
    """Search, taking the fields of an API request as arguments. Bad input raises InputError.

    >>> run(algorithm="alphabeta", tree=[[3, 5], [2, 9]]).result.leaves_evaluated
    3
    """
    return run_request(read_any_request(fields), limits)


def read_any_request(fields: object) -> AnyRequest:
    algorithm = fields.get("algorithm", "minimax") if isinstance(fields, dict) else "minimax"
    if not isinstance(algorithm, str) or algorithm not in REQUESTS:
        raise InputError(f"The algorithm is one of {', '.join(REQUESTS)}.", "algorithm")
    return REQUESTS[algorithm].read(fields)


def run_request(request: AnyRequest, limits: Limits = DEFAULT_LIMITS) -> Trace:
    if isinstance(request, LearningRequest):
        return run_learning(request, limits)
    if isinstance(request, BanditRequest):
        from plystep.bandits.runner import run_bandit  # numpy takes longer to import than most searches take

        return run_bandit(request, limits)
    if request.game is not None:
        return RUNNERS[request.algorithm](BoardSubject(request.game, request), request, limits)
    with locating(request.tree):
        reading = read_tree(request.tree, limits)
        request = request.with_implied(reading.options)
        trace = RUNNERS[request.algorithm](TreeSubject(reading.tree, request, limits), request, limits)
    trace.notation, trace.options, trace.alternatives = (
        reading.notation,
        reading.options,
        reading.alternatives,
    )
    return trace
