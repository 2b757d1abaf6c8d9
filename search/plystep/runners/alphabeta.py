"""Runs alpha-beta."""

from typing import Any

from plystep.algorithms.alphabeta import alphabeta
from plystep.algorithms.convention import Convention
from plystep.algorithms.search import Search
from plystep.algorithms.variation import Outcome
from plystep.algorithms.watcher import Watcher
from plystep.limits import Limits
from plystep.narration.alphabeta import alphabeta_script
from plystep.recording.alphabeta import AlphaBetaRecorder
from plystep.recording.listing import Listing
from plystep.recording.proofs import Prover
from plystep.runners.depth_first import DepthFirstRun
from plystep.runners.recordings import trace_or_refusal
from plystep.runners.request import SearchRequest
from plystep.runners.subject import UNSCORABLE, Subject
from plystep.trace.captions import Script
from plystep.trace.results import Baselines, Result
from plystep.trace.trace import SearchTrace


def run_alphabeta(subject: Subject, request: SearchRequest, limits: Limits) -> SearchTrace:
    return trace_or_refusal(AlphaBetaRun(subject, request, limits))


class AlphaBetaRun(DepthFirstRun):
    def algorithm(self, search: Search[Any, Any], *window: float) -> Outcome:
        alpha, beta = window or self.subject.starting_window()
        return alphabeta(search, self.convention, (alpha, beta), self.subject.bounds)

    def recorder(self, listing: Listing, is_reordered: bool) -> AlphaBetaRecorder:
        return AlphaBetaRecorder(
            listing, is_reordered, self.most_events, self.convention, self.subject.bounds
        )

    def prover(self) -> Prover:
        return Prover(self.game, self.convention, self.subject.bounds)

    def script(self, result: Result) -> Script:
        return alphabeta_script(self.subject.setting(), result, self.convention)

    def true_value(self, search: Search[Any, Any]) -> Outcome:
        """In the best order, most of a game's tree is cut, and so few values are needed."""
        needs_few = self.request.order == "best" and self.subject.leaves is None
        return alphabeta(search) if needs_few else super().true_value(search)

    def baselines(self) -> Baselines:
        counts = super().baselines()
        if self.subject.leaves:
            counts.other_tie_rule = self.leaves_under_other_tie_rule()
        return counts

    def leaves_under_other_tie_rule(self) -> int | None:
        search = self.search(Watcher(), self.subject.depth, self.order)
        try:
            other = Convention(cut_on_ties=not self.convention.cut_on_ties)
            alphabeta(search, other, self.subject.starting_window(), self.subject.bounds)
        except UNSCORABLE:
            return None
        return search.watch.leaves_evaluated
