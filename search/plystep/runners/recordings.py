"""Records a depth-first search: whole, folded to its top plies, or a part at a time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from plystep.algorithms.variation import Outcome
from plystep.errors import InputError
from plystep.recording.log import Call, Log
from plystep.recording.minimax import MinimaxRecorder, TraceTooLongError
from plystep.recording.plans import fits, top_plies, ways_to
from plystep.recording.replay import Path, Replay, Wanted
from plystep.runners.parts import Sizes

if TYPE_CHECKING:
    from plystep.runners.depth_first import DepthFirstRun

# A part opens every node that has this share of the search, so no other part has more than that to search.
TOP_SHARE = 16


class Recordings:
    def __init__(self, run: "DepthFirstRun") -> None:
        self.run, self.subject = run, run.subject
        self.logged: tuple[Log, Outcome] | None = None

    def log(self) -> tuple[Log, Outcome]:
        """The one search that folded traces and parts are made from."""
        if self.logged is None:
            log = Log(self.run.request.table)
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

    def folded(self, opened: set[Path]) -> Replay:
        log, prover = self.log()[0], self.run.prover()
        events_per_node = 6 if log.has_table else 4
        plan = top_plies(log, opened, self.run.most_events // events_per_node)
        return self.replay(self.root(), Wanted(plan), prover.briefly if prover else None)

    def part(self, root: Call, around: int, sizes: Sizes, opened: set[Path]) -> Replay:
        first = max(0, min(around - sizes.lead, root.steps + 1 - sizes.stretch))
        stretch = range(first, min(first + sizes.stretch, root.steps + 1) + 1)
        wanted = Wanted(ways_to(opened) | dict.fromkeys(opened, 1), stretch, root.nodes / TOP_SHARE)
        prover = self.run.prover()
        replay = self.replay(root, wanted, prover.by_children if prover else None)
        return self.replay(root, wanted, replay.prove) if replay.want_what_is_cited() else replay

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
