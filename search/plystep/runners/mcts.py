"""Runs MCTS: one search, or several independent ones whose root statistics are merged."""

from collections.abc import Callable
from functools import partial
from math import fsum
from random import Random
from typing import Any

from msgspec.structs import replace

from plystep.algorithms.mcts import MERITS, Mcts, MctsNode, MctsOptions, MctsWatcher, Record, best_child
from plystep.algorithms.mcts_given import GivenMcts, MissingPlayoutError
from plystep.errors import InputError, excerpt
from plystep.games.protocol import Player
from plystep.limits import Limits
from plystep.narration.mcts import mcts_script
from plystep.recording.mcts import MctsRecorder
from plystep.recording.mcts_part import MctsPartRecorder
from plystep.runners.mcts_parts import USUAL_STEPS, PartTaker
from plystep.runners.parts import outline_in, sizes
from plystep.runners.request import SearchRequest
from plystep.runners.subject import Subject
from plystep.trace.results import MoveStatistics, Result
from plystep.trace.trace import SearchTrace
from plystep.trees.counts import CountedGame

# A guided playout move takes as long as this many random ones.
HEURISTIC_COST = 4
# Adding a node counts as scoring this many children, without and with a table. That bounds the memory too.
NODE_COST, TABLE_NODE_COST = 6, 16


def run_mcts(subject: Subject, request: SearchRequest, limits: Limits) -> SearchTrace:
    is_given = bool(request.playouts) or isinstance(subject.game, CountedGame)
    size = sizes(subject, limits)
    is_long = request.iterations > min(size.whole // USUAL_STEPS, limits.recorded_iterations)
    in_parts = request.events and request.around is not None and is_long and not is_given
    options, outline = _options(subject, limits, in_parts), outline_in(request) if in_parts else None
    make = partial(GivenMcts, playouts=request.playouts) if is_given else Mcts
    recorder = None
    if request.events:
        kind = MctsPartRecorder if in_parts else MctsRecorder
        recorder = kind(subject.new_listing(), options, _owner(subject, request))
    # With an outline, the result is known, so the other searches are not needed.
    searches: dict[int, Mcts[Any, Any]] = {
        n: make(
            subject.game,
            options,
            Random(request.seed + n),
            recorder if recorder and n == request.shown and not in_parts else MctsWatcher(),
        )
        for n in ([request.shown] if outline else range(request.searches))
    }
    shown, budget = searches[request.shown], Budget(subject, request, limits)
    taker = PartTaker(subject, shown, recorder, size) if isinstance(recorder, MctsPartRecorder) else None
    # In step, so that a refusal can say how many iterations fit. The searches never see each other.
    waiting = None
    try:
        for done in range(request.iterations):
            for search in searches.values():
                search.iterate()
                budget.check(search, done)
            if recorder:
                budget.check_trace(shown, recorder, done)
            if taker:
                taker.after(done + 1)
                if outline and taker.is_done:
                    break
    except MissingPlayoutError as error:
        waiting = error.node.state
        if not request.pause:
            raise _no_playout(subject, waiting, done) from None

    result = outline.result if outline else _result(subject, list(searches.values()))
    if isinstance(subject.game, CountedGame):
        result.root_for, result.needs_playout = subject.game.root_owner, waiting
        if waiting is not None:
            result.move, result.move_index, result.principal_variation = None, None, []
            result.path, result.leaves_evaluated = subject.game.path_to(waiting), done
    script = mcts_script(
        subject.setting(), result, options, shown.scale, _is_tied(result, options), bool(request.playouts)
    )
    trace = subject.trace(result, script)
    if recorder:
        trace.nodes, trace.events = recorder.listing.nodes, recorder.events
    trace.part = taker.part(result, outline) if taker else None
    return trace


def _options(subject: Subject, limits: Limits, in_parts: bool) -> MctsOptions:
    request = subject.request
    most = limits.iterations // request.searches
    is_at_once = request.events and not in_parts
    if request.iterations > (min(most, limits.recorded_iterations) if is_at_once else most):
        at_once = f"MCTS can record up to {limits.recorded_iterations:,} iterations at once, so use fewer. "
        in_all = (
            f"A search in parts or without events may have {limits.iterations:,}, shared among its searches."
        )
        raise InputError(
            at_once + in_all if is_at_once else f"There are too many iterations. {in_all}", "iterations"
        )
    if request.rewards != "raw" and not all(0 <= reward <= 1 for reward in request.playouts):
        raise InputError(
            "A playout’s reward for MAX is from 0 to 1. For others, set rewards to raw.", "playouts"
        )
    return MctsOptions(
        request.iterations,
        request.c,
        request.expand,
        request.final,
        request.playout,
        request.table,
        subject.depth,
        request.rewards == "raw",
    )


def _result(subject: Subject, searches: list[Mcts[Any, Any]]) -> Result:
    request, merged = subject.request, merge_roots(searches)
    shown, choice = searches[request.shown], best_child(merged, request.final) or merged
    line = _line_from(shown, choice) if choice is not merged else []
    mean = choice.record.mean if choice.record.visits else 0
    value = shown.scale.value(mean if choice.chooser == "max" else shown.full - mean)
    result = subject.result(
        value, line, sum(search.size for search in searches), request.iterations * len(searches)
    )
    result.iterations, result.scale, result.mean_reward = request.iterations, shown.scale, mean
    result.root_moves = [
        _statistics(subject, searches, merged, index) for index in range(len(merged.children))
    ]
    result.shown = request.shown if request.searches > 1 else None
    result.counts_for = "max" if request.counts_for == "max" else None
    return result


def _is_tied(result: Result, options: MctsOptions) -> bool:
    """Whether another move is as good as the chosen one."""
    nodes = (
        MctsNode(None, None, "max", _record(move.visits, move.total)) for move in result.root_moves or ()
    )
    merits = list(map(MERITS[options.final], nodes))
    return result.move is not None and merits.count(max(merits)) > 1


def _record(visits: int, total: float) -> Record:
    return Record(visits, total, total / visits) if visits else Record()


def _owner(subject: Subject, request: SearchRequest) -> Callable[[MctsNode], Player] | None:
    if isinstance(game := subject.game, CountedGame):
        return lambda node: game.owner(node.state, node.chooser)
    return (lambda node: "max") if request.counts_for == "max" else None


def _no_playout(subject: Subject, node: int, done: int) -> InputError:
    assert isinstance(subject.game, CountedGame)
    where = (
        f"Iteration {done + 1} needs a playout from {excerpt(subject.game.names[node])}, where the tree ends."
    )
    return InputError(f"{where} Give MAX’s reward from each playout, as in playouts = 1, 0.", "playouts")


def merge_roots(searches: list[Mcts[Any, Any]]) -> MctsNode:
    """A root and its children, with the sums of their statistics. All searches list them alike."""

    def merged(nodes: tuple[MctsNode, ...]) -> MctsNode:
        visits, total = sum(each.record.visits for each in nodes), fsum(each.record.total for each in nodes)
        return replace(nodes[0], record=_record(visits, total))

    roots = tuple(search.root for search in searches)
    root = merged(roots)
    root.children = [merged(nodes) for nodes in zip(*(each.children for each in roots), strict=True)]
    return root


def _line_from(search: Mcts[Any, Any], choice: MctsNode) -> list[Any]:
    """The chosen move, and then this search's best play."""
    line = [next(child for child in search.root.children if child.move == choice.move)]
    while best := best_child(line[-1], search.options.final):
        line.append(best)
    return [node.move for node in line]


def _statistics(
    subject: Subject, searches: list[Mcts[Any, Any]], merged: MctsNode, index: int
) -> MoveStatistics:
    child, records = merged.children[index], [search.root.children[index].record for search in searches]
    visits, totals = [each.visits for each in records], [each.total for each in records]
    return MoveStatistics(
        subject.game.label(merged.state, child.move), sum(visits), fsum(totals), visits, totals
    )


class Budget:
    """Each of the independent searches may do an equal share of the work."""

    def __init__(self, subject: Subject, request: SearchRequest, limits: Limits) -> None:
        game, self.limits = subject.game, limits
        self.share = limits.mcts_work // request.searches
        self.node_cost = game.node_cost * (TABLE_NODE_COST if request.table else NODE_COST)
        self.move_cost = game.playout_cost * (HEURISTIC_COST if request.playout == "heuristic" else 1)
        self.label_cost = subject.label_cost()
        self.unrecorded = 0  # the work before a part's recording began

    def check(self, search: Mcts[Any, Any], fits: int) -> None:
        if search.scored + search.size * self.node_cost + search.playout_moves * self.move_cost > self.share:
            raise _past(f"{self.limits.mcts_work:,} units of work", fits)

    def check_trace(self, shown: Mcts[Any, Any], recorder: MctsRecorder, fits: int) -> None:
        work = shown.scored + shown.size + shown.playout_moves * self.label_cost
        if shown.watch is not recorder:
            self.unrecorded = work
        elif work - self.unrecorded > self.limits.recorded_mcts_work:
            raise _past(f"{self.limits.recorded_mcts_work:,} scores, nodes and moves in one trace", fits)
        elif len(recorder.events) > self.limits.trace_events:
            raise _past(f"{self.limits.trace_events:,} events", fits)


def _past(limit: str, fits: int) -> InputError:
    advice = f"Up to {fits:,} iterations fit." if fits else "Try fewer searches, or a narrower tree."
    return InputError(f"This search passes the limit of {limit}. {advice}", "iterations")
