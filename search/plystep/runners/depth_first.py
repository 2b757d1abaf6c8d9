"""Runs minimax or alpha-beta."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from plystep.algorithms.alphabeta import Convention, alphabeta
from plystep.algorithms.deepening import deepen
from plystep.algorithms.minimax import minimax
from plystep.algorithms.ordering import heuristic_order, reversed_order, true_order
from plystep.algorithms.search import Order, Search
from plystep.algorithms.table import Table
from plystep.algorithms.watcher import Outcome, OverBudgetError, Variation, Watcher
from plystep.errors import InputError
from plystep.limits import Limits
from plystep.narration.alphabeta import alphabeta_script
from plystep.narration.minimax import minimax_script
from plystep.recording.alphabeta import AlphaBetaRecorder
from plystep.recording.census import Census, FoldPlan, Path
from plystep.recording.folder import Folder
from plystep.recording.minimax import MinimaxRecorder, TraceTooLongError
from plystep.runners.baselines import baselines
from plystep.runners.request import SearchRequest
from plystep.runners.sizing import is_hopeless, sizes_by_depth
from plystep.runners.subject import Subject
from plystep.trace.trace import Answer, Deepening, Trace

# The shares of the node limit that may go on finding a depth to suggest, and on each baseline.
ADVICE_SHARE, BASELINE_SHARE = 8, 40
DEAR = 5  # a node cost


def run_depth_first(subject: Subject, request: SearchRequest, limits: Limits) -> Trace:
    run = DepthFirstRun(subject, request, limits)
    if run.is_hopeless():
        raise run.refusal("would visit far more")
    try:
        return run.trace()
    except OverBudgetError:
        raise run.refusal("visits more") from None


class DepthFirstRun:
    def __init__(self, subject: Subject, request: SearchRequest, limits: Limits) -> None:
        self.subject = subject
        self.game = subject.game
        self.request = request
        self.most_nodes = limits.search_nodes // self.game.node_cost
        self.most_events = limits.trace_events // self.game.node_cost
        self.convention = request.convention()
        self.order = self.new_order(self.most_nodes // 2)
        self.deepening: Deepening | None = None

    def algorithm(self, search: Search[Any, Any]) -> Outcome:
        return minimax(search) if self.request.algorithm == "minimax" else alphabeta(search, self.convention)

    def new_order(self, budget: int) -> Order[Any, Any] | None:
        match self.request.order:
            case "given":
                return None
            case "reversed":
                return reversed_order(self.game)
            case "heuristic":
                return heuristic_order(self.game)
        # Where nearly every node's value is needed, minimax with a table finds each just once.
        needs_few = (
            self.request.order == "best" and self.request.algorithm == "alphabeta" and self.subject.board
        )
        return true_order(
            self.game, self.request.order == "best", alphabeta if needs_few else minimax, Watcher(budget)
        )

    def search(self, watch: Watcher, depth: int, order: Order[Any, Any] | None) -> Search[Any, Any]:
        return Search(
            self.game, self.game.start, watch, depth, order, Table(self.game) if self.request.table else None
        )

    def run(self, watch: Watcher) -> Outcome:
        watch.budget = self.most_nodes
        return self.algorithm(self.search(watch, self.subject.depth, self.order))

    def trace(self) -> Trace:
        opened = self.opened_paths()
        if self.request.budget is not None:
            self.deepen(self.request.budget)
        if not self.request.events:
            watch = Watcher()
            return self.assemble(watch, self.run(watch))
        # Most traces fit, so recording is simply tried; but not where listing nodes in vain would be dear.
        census = self.take_census(opened) if self.game.node_cost >= DEAR else None
        if census is None or census.may_fit(self.most_events):
            with suppress(TraceTooLongError):
                return self.record()
        census = census or self.take_census(opened)
        events_per_node = 6 if self.request.table else 4
        try:
            return self.record(census.plan(self.most_events // events_per_node))
        except TraceTooLongError:
            message = f"Even folded, the trace has more than {self.most_events:,} events, the limit."
            raise InputError(f"{message} Open fewer nodes, or set events to false.", "open") from None

    def take_census(self, opened: set[Path]) -> Census:
        census = Census(opened)
        self.run(census)
        return census

    def deepen(self, budget: int) -> None:
        """Find the deepest search that the budget allows. That is then the one to record."""
        if budget > self.most_nodes:
            raise InputError(
                f"The budget may be {self.most_nodes:,} nodes at most, which is the limit.", "budget"
            )
        subject, answers = self.subject, []
        deepest = max(1, min(subject.depth, subject.plies_left))
        for search, (value, best) in deepen(
            self.search(Watcher(), deepest, self.order), self.algorithm, budget
        ):
            move = self.game.label(self.game.start, best[0]) if best else None
            answers.append(Answer(search.depth, value, move, search.watch.nodes_visited))
            self.order = search.order
            if subject.forced(moves_in(best)):  # looking further cannot change it
                deepest = search.depth
                break
        if not answers:
            raise InputError(f"A budget of {budget:,} nodes does not finish even depth 1.", "budget")
        unfinished = None if len(answers) == deepest else len(answers) + 1
        self.deepening = Deepening(
            answers, budget if unfinished else sum(each.nodes for each in answers), unfinished
        )
        subject.set_depth(len(answers))

    def record(self, plan: FoldPlan | None = None) -> Trace:
        common = (self.subject, self.order is not None, self.most_events)
        is_minimax = self.request.algorithm == "minimax"
        recorder = MinimaxRecorder(*common) if is_minimax else AlphaBetaRecorder(*common, self.convention)
        watch = Folder(recorder, plan) if plan else recorder
        outcome = self.run(watch)
        if watch.nodes_visited > self.most_nodes:  # a recorder stops only at the limit on events
            raise OverBudgetError
        if len(recorder.events) > self.most_events:
            raise TraceTooLongError
        trace = self.assemble(watch, outcome)
        trace.nodes, trace.events = recorder.nodes, recorder.events
        return trace

    def assemble(self, watch: Watcher, outcome: Outcome) -> Trace:
        subject, request, (value, best) = self.subject, self.request, outcome
        result = subject.result(value, moves_in(best), watch.nodes_visited, watch.leaves_evaluated)
        result.forced, result.deepening = subject.forced(moves_in(best)), self.deepening
        if "order" in request.model_fields_set if request.baselines is None else request.baselines:
            result.baselines = baselines(subject, self.convention, self.most_nodes // BASELINE_SHARE)
            if request.algorithm == "alphabeta" and subject.leaves:
                result.baselines.other_tie_rule = self.leaves_under_other_tie_rule()
        if request.algorithm == "minimax":
            return subject.trace("minimax", result, minimax_script(subject, result))
        return subject.trace("alphabeta", result, alphabeta_script(subject, result, self.convention))

    def leaves_under_other_tie_rule(self) -> int | None:
        other = Convention(cut_on_ties=not self.convention.cut_on_ties)
        search = self.search(Watcher(), self.subject.depth, self.order)
        try:
            alphabeta(search, other)
        except InputError:  # it reaches a node with no estimate
            return None
        return search.watch.leaves_evaluated

    def opened_paths(self) -> set[Path]:
        opened = set()
        for number, indices in enumerate(self.request.open):
            state, path = self.game.start, []
            for ply, index in enumerate(indices):
                moves = () if self.game.is_over(state) else self.game.moves(state)
                if index >= len(moves):
                    message = f"There is no node to open at {indices[: ply + 1]}."
                    raise InputError(message, "open", number)
                path.append(moves[index])
                state = self.game.play(state, moves[index])
            opened.add(tuple(path))
        return opened

    def shallow_sizes(self, deepest: int) -> list[int]:
        budget = self.most_nodes // ADVICE_SHARE if self.most_nodes > 10_000 else self.most_nodes
        order = self.new_order(budget // 2)
        return sizes_by_depth(
            lambda watch, depth: self.algorithm(self.search(watch, depth, order)), deepest, budget
        )

    def is_hopeless(self) -> bool:
        """Only an endless game's tree can be trusted to keep growing."""
        depth = self.subject.depth
        if not self.game.is_endless or self.request.budget is not None or self.game.is_over(self.game.start):
            return False
        return depth > self.subject.plies_left or is_hopeless(
            self.shallow_sizes(depth - 2), depth, self.most_nodes
        )

    def refusal(self, how_many: str) -> InputError:
        fits = len(self.shallow_sizes(min(self.subject.depth - 1, self.subject.plies_left))) - 1
        advice = f"A depth of {fits} fits, and a little more may." if fits else "Try a smaller problem."
        return InputError(
            f"This search {how_many} than {self.most_nodes:,} nodes, which is the limit. {advice}", "depth"
        )


def moves_in(line: Variation) -> Iterator[Any]:
    while line is not None:
        move, line = line
        yield move
