"""Runs minimax or alpha-beta."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from search.algorithms.alphabeta import Convention, alphabeta
from search.algorithms.alphabeta_script import alphabeta_script
from search.algorithms.minimax import minimax
from search.algorithms.minimax_script import minimax_script
from search.algorithms.watcher import Outcome, OverBudgetError, Variation, Watcher
from search.errors import InputError
from search.limits import Limits
from search.recording.depth_first import DepthFirstRecorder, TraceTooLongError
from search.recording.folding import RECORD_ALL, Census, FoldPlan, Path
from search.request import SearchRequest
from search.subject import Subject
from search.trace import FORMAT, Trace


def run_depth_first(subject: Subject, request: SearchRequest, limits: Limits) -> Trace:
    run = DepthFirstRun(subject, request, limits)
    try:
        return run.trace()
    except OverBudgetError:
        fits = run.deepest_that_fits()
        advice = f"A depth of {fits} fits." if fits else "Try a smaller problem."
        message = f"This search visits more than {limits.search_nodes:,} nodes, which is the limit. {advice}"
        raise InputError(message, "depth") from None


class DepthFirstRun:
    def __init__(self, subject: Subject, request: SearchRequest, limits: Limits) -> None:
        self.subject = subject
        self.request = request
        self.limits = limits
        self.convention = Convention(
            request.cutoff == ">=", request.returns == "fail-hard", request.update_first
        )

    def search(self, watch: Watcher, depth: int) -> Outcome:
        if self.request.algorithm == "minimax":
            return minimax(self.subject.game, watch, depth)
        return alphabeta(self.subject.game, watch, depth, self.convention)

    def trace(self) -> Trace:
        opened = self.opened_paths()
        if not self.request.events:
            return self.assemble(Watcher(self.limits.search_nodes))
        try:
            return self.record(RECORD_ALL)
        except TraceTooLongError:
            census = Census(opened, self.limits.search_nodes)
        self.search(census, self.subject.depth)
        try:
            return self.record(census.plan(self.limits.trace_events))
        except TraceTooLongError:
            message = f"Even folded, the trace has more than {self.limits.trace_events:,} events, the limit."
            raise InputError(f"{message} Open fewer nodes, or set events to false.", "open") from None

    def record(self, plan: FoldPlan) -> Trace:
        subject, limits = self.subject, self.limits
        listing = subject.new_listing()
        recorder = DepthFirstRecorder(
            subject.game,
            listing,
            subject.depth,
            self.convention,
            plan,
            limits.search_nodes,
            limits.trace_events,
        )
        trace = self.assemble(recorder)
        if len(recorder.events) > limits.trace_events:
            raise TraceTooLongError
        trace.nodes, trace.events = listing.nodes, recorder.events
        return trace

    def assemble(self, watch: Watcher) -> Trace:
        subject = self.subject
        value, best = self.search(watch, subject.depth)
        result = subject.result(value, moves_in(best), watch.nodes_visited, watch.leaves_evaluated)
        result.forced = subject.forced(moves_in(best))
        if self.request.algorithm == "minimax":
            script = minimax_script(subject, result)
        else:
            script = alphabeta_script(subject, result, self.convention)
        return Trace(FORMAT, self.request.algorithm, result, subject.players, script, [], [], subject.board)

    def opened_paths(self) -> set[Path]:
        game = self.subject.game
        for number, path in enumerate(self.request.open):
            state = game.start
            for ply, index in enumerate(path):
                moves = () if game.is_over(state) else game.moves(state)
                if index >= len(moves):
                    message = (
                        f"There is no node to open at {path[: ply + 1]}: its parent has {len(moves)} moves."
                    )
                    raise InputError(message, "open", number)
                state = game.play(state, moves[index])
        return set(map(tuple, self.request.open))

    def deepest_that_fits(self) -> int:
        for depth in count(1):
            try:
                self.search(Watcher(self.limits.search_nodes), depth)
            except (OverBudgetError, InputError):  # a pasted tree may have no values at this depth
                break
        return depth - 1


def moves_in(line: Variation) -> Iterator[Any]:
    while line is not None:
        move, line = line
        yield move
