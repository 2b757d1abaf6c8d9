"""Runs maxⁿ."""

from plystep.algorithms.maxn import maxn
from plystep.algorithms.search import Search
from plystep.algorithms.variation import moves_in
from plystep.algorithms.watcher import Watcher
from plystep.errors import InputError
from plystep.limits import Limits
from plystep.narration.maxn import maxn_script
from plystep.recording.maxn import MaxnRecorder
from plystep.recording.minimax import TraceTooLongError
from plystep.runners.request import SearchRequest
from plystep.runners.subject import Subject
from plystep.trace.trace import SearchTrace
from plystep.trees.tuples import TupleGame
from plystep.values import INF


def run_maxn(subject: Subject, request: SearchRequest, limits: Limits) -> SearchTrace:
    game, most = subject.game, request.utility_sum
    assert isinstance(game, TupleGame)  # the request has refused any game
    if most is not None:
        game.require_sum(most)
    recorder = (
        MaxnRecorder(subject.new_listing(), limits.trace_events, most or INF) if request.events else None
    )
    watch = recorder or Watcher()
    try:
        utilities, best = maxn(Search(game, game.start, watch), game, most)
    except TraceTooLongError:
        raise InputError(
            f"The trace has more than {limits.trace_events:,} events, the limit.", "tree"
        ) from None
    result = subject.result(utilities[0], moves_in(best), watch.nodes_visited, watch.leaves_evaluated)
    result.utilities = list(utilities)
    trace = subject.trace(result, maxn_script(result, game.player_count, most))
    if recorder:
        trace.nodes, trace.events = recorder.nodes, recorder.events
    return trace
