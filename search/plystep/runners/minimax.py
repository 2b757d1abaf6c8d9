"""Runs minimax."""

from typing import Any

from plystep.algorithms.minimax import minimax
from plystep.algorithms.search import Search
from plystep.algorithms.variation import Outcome
from plystep.limits import Limits
from plystep.narration.minimax import minimax_script
from plystep.recording.listing import Listing
from plystep.recording.minimax import MinimaxRecorder
from plystep.runners.depth_first import DepthFirstRun
from plystep.runners.recordings import trace_or_refusal
from plystep.runners.request import SearchRequest
from plystep.runners.subject import Subject
from plystep.trace.captions import Script
from plystep.trace.results import Result
from plystep.trace.trace import SearchTrace


def run_minimax(subject: Subject, request: SearchRequest, limits: Limits) -> SearchTrace:
    return trace_or_refusal(MinimaxRun(subject, request, limits))


class MinimaxRun(DepthFirstRun):
    def algorithm(self, search: Search[Any, Any], *window: float) -> Outcome:
        return minimax(search)

    def recorder(self, listing: Listing, is_reordered: bool) -> MinimaxRecorder:
        return MinimaxRecorder(listing, is_reordered, self.most_events)

    def script(self, result: Result) -> Script:
        return minimax_script(self.subject.setting(), result)
