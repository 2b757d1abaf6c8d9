"""Records a depth-first search: whole, folded to its top plies, or a part at a time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from plystep.algorithms.variation import Outcome, moves_in
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.errors import InputError
from plystep.recording.log import Call, Log
from plystep.recording.minimax import MinimaxRecorder, TraceTooLongError
from plystep.recording.outlines import read_calls, write_calls
from plystep.recording.plans import fits, top_plies, ways_to
from plystep.recording.replay import Replay, Wanted
from plystep.runners.depth_first import DepthFirstRun
from plystep.runners.parts import Outline, sizes
from plystep.trace.parts import Part
from plystep.trace.trace import SearchTrace

# A part opens every node that has this share of the search, so no other part has more than that to search.
TOP_SHARE = 16


def trace_or_refusal(run: DepthFirstRun) -> SearchTrace:
    if not run.outline and run.is_hopeless():
        raise run.refusal("would visit far more")
    try:
        return Recordings(run).trace()
    except OverBudgetError:
        raise run.refusal("visits more") from None


class Recordings:
    def __init__(self, run: DepthFirstRun) -> None:
        self.run, self.subject, self.request = run, run.subject, run.request
        self.opened = run.subject.opened_paths()
        self.logged: tuple[Log, Outcome] | None = None

    def trace(self) -> SearchTrace:
        run, around = self.run, self.request.around
        run.settle_depth()
        if not self.request.events:
            watch = Watcher()
            return run.trace_of(run.result(watch, run.run(watch)))
        if (self.is_worth_trying_whole() if around is None else self.is_short()) and (whole := self.whole()):
            return run.trace_of(run.result(*whole), whole[0])
        if around is None:
            return run.trace_of(run.result(*self.log()), self.folded().recorder)
        return self.part(self.unfolded(around) if self.request.counts_folded else around)

    def log(self) -> tuple[Log, Outcome]:
        """The one search that folded traces and parts are made from."""
        if self.logged is None:
            log = Log(self.request.table)
            self.logged = log, self.run.run(log)
            log.close()
        return self.logged

    def root(self) -> Call:
        log = self.log()[0]
        return log.call(log.root())

    def whole(self) -> tuple[MinimaxRecorder, Outcome] | None:
        """None if the events do not fit."""
        with suppress(TraceTooLongError):
            recorder = self.run.new_recorder()
            outcome = self.run.run(recorder)
            if len(recorder.events) <= self.run.most_events:
                return recorder, outcome
        return None

    def is_worth_trying_whole(self) -> bool:
        """Most traces fit, so recording is simply tried; but in a slow game a failed try is too dear."""
        if not self.subject.is_slow:
            return True
        log, most = self.log()[0], self.run.most_events
        return 3 * log.nodes_visited - 1 <= most and fits(log, log.root(), most // 2)

    def is_short(self) -> bool:
        """Each part of a pasted tree would read and list it again, which is most of the work."""
        if self.run.outline:
            return False
        is_tree = self.subject.leaves is not None and self.request.stretch is None
        return is_tree or self.root().steps <= sizes(self.subject, self.run.limits).whole

    def unfolded(self, step: int) -> int:
        """A step of the trace that is given at once, as a step of the whole search."""
        if self.is_worth_trying_whole() and self.whole():
            return step
        steps = [0, *self.folded().steps]
        return steps[step] if step < len(steps) else steps[-1] + 1

    def folded(self) -> Replay:
        log, prover = self.log()[0], self.run.prover()
        events_per_node = 6 if log.has_table else 4
        plan = top_plies(log, self.opened, self.run.most_events // events_per_node)
        return self.replay(self.root(), Wanted(plan), prover.briefly if prover else None)

    def part(self, around: int) -> SearchTrace:
        run, subject, outline, has_table = self.run, self.subject, self.run.outline, self.request.table
        result = outline.result if outline else run.result(*self.log())
        root = read_calls(outline.notes[1]) if outline and not has_table else self.root()
        size, end = sizes(subject, run.limits), root.steps + 1
        first = max(0, min(around - size.lead, end - size.stretch))
        last = min(first + size.stretch, end)

        opened, prover = {*self.opened, subject.moves_along(result.path)}, run.prover()
        plan = ways_to(opened) | dict.fromkeys(opened, 1)
        wanted = Wanted(plan, range(first, last + 1), root.nodes / TOP_SHARE)
        replay = self.replay(root, wanted, prover.by_children if prover else None)
        if replay.want_what_is_cited():
            replay = self.replay(root, wanted, replay.prove)

        # Only the last step shows a game's baselines, and they can take longer than the search.
        trace = run.trace_of(result, replay.recorder, last == end or subject.leaves is not None)
        notes = [
            subject.indices_of(moves_in(run.favoured)),
            None if has_table else write_calls(root, replay.opened),
        ]
        written = Outline(result, notes).written(self.request)
        trace.part = Part(min(around, end), first, last, end, replay.steps, written)
        return trace

    def replay(self, root: Call, wanted: Wanted, prove: Callable[..., tuple[float, float]] | None) -> Replay:
        run = self.run
        replay = Replay(root, wanted, run.new_recorder(), prove, self.search_below)
        search = run.search(replay.recorder, self.subject.depth, run.order)
        with suppress(TraceTooLongError):
            run.algorithm(replace(search, table=None, shortcut=replay.skipping))
            if len(replay.recorder.events) <= run.most_events:
                replay.finish()
                return replay
        message = f"Even folded, the trace has more than {run.most_events:,} events, the limit."
        raise InputError(f"{message} Open fewer nodes, or set events to false.", "open")

    def search_below(self, state: Any, *window_and_depth: Any) -> Log:
        """With no table, a subtree's search depends on nothing but its window."""
        run, log, (*window, depth) = self.run, Log(has_table=False), window_and_depth
        log.budget = run.most_nodes
        run.algorithm(replace(run.search(log, depth, run.order), start=state), *window)
        return log
