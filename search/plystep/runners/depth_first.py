"""Runs a depth-first search within the limits: ordered, deepened and folded as its request asks."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

from plystep.algorithms.deepening import deepen
from plystep.algorithms.minimax import minimax
from plystep.algorithms.ordering import heuristic_order, reversed_order, true_order
from plystep.algorithms.search import Order, Search
from plystep.algorithms.table import Table
from plystep.algorithms.variation import Outcome, moves_in
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.errors import InputError
from plystep.limits import Limits
from plystep.narration.negamax import negamax_script
from plystep.recording.census import Census, FoldPlan
from plystep.recording.folder import Folder
from plystep.recording.listing import Listing
from plystep.recording.minimax import MinimaxRecorder, TraceTooLongError
from plystep.recording.negamax import turn_to_movers_view
from plystep.recording.path import Path
from plystep.registry import SEARCHES
from plystep.runners.baselines import baselines, fewest_for
from plystep.runners.cases import Sweep, in_words
from plystep.runners.request import SearchRequest
from plystep.runners.sizing import is_hopeless, sizes_by_depth
from plystep.runners.subject import Subject
from plystep.runners.tree_subject import TreeSubject
from plystep.trace.captions import Script
from plystep.trace.results import Answer, Baselines, Deepening, Result
from plystep.trace.trace import SearchTrace
from plystep.values import INF, NEG_INF, Interval

# An eighth of the node limit may go on finding a depth to suggest, and a fortieth on each baseline,
# and a tenth on the intervals of unknowns.
ADVICE_SHARE, BASELINE_SHARE, CASES_SHARE = 8, 40, 10
# From this `node_cost` up, a game is too slow to record a search that may turn out not to fit.
SLOW_NODE_COST = 5


class DepthFirstRun(ABC):
    """A subclass names the algorithm, its recorder and its script."""

    def __init__(self, subject: Subject, request: SearchRequest, limits: Limits) -> None:
        self.subject = subject
        self.game = subject.game
        self.request = request
        self.most_nodes = limits.search_nodes // self.game.node_cost
        self.most_events = limits.trace_events // self.game.node_cost
        self.convention = request.convention()
        self.order = self.new_order(self.most_nodes // 2)
        self.deepening: Deepening | None = None
        self.leaves_in_all = 0  # over all the depths of the deepening

    @abstractmethod
    def algorithm(self, search: Search[Any, Any]) -> Outcome: ...

    @abstractmethod
    def recorder(self, listing: Listing, is_reordered: bool) -> MinimaxRecorder: ...

    @abstractmethod
    def script(self, result: Result) -> Script: ...

    def folder(self, recorder: MinimaxRecorder, plan: FoldPlan) -> Folder:
        return Folder(recorder, plan)

    def true_value(self, search: Search[Any, Any]) -> Outcome:
        """For the best and the worst order. They need most nodes' values, which minimax finds once each."""
        return minimax(search)

    def baselines(self) -> Baselines:
        return baselines(self.subject, self.convention, self.most_nodes // BASELINE_SHARE)

    def trace_or_refusal(self) -> SearchTrace:
        if self.is_hopeless():
            raise self.refusal("would visit far more")
        try:
            return self.trace()
        except OverBudgetError:
            raise self.refusal("visits more") from None

    def new_order(self, budget: int) -> Order[Any, Any] | None:
        match self.request.order:
            case "given":
                return None
            case "reversed":
                return reversed_order(self.game)
            case "heuristic":
                return heuristic_order(self.game)
            case "fewest":
                return self.fewest_order()
        return true_order(self.game, self.request.order == "best", self.true_value, Watcher(budget))

    def fewest_order(self) -> Order[Any, Any]:
        if self.request.budget is not None:
            raise InputError("The fewest leaves are for one depth, and so not for a node budget.", "order")
        if (fewest := fewest_for(self.subject, self.convention)) is None:
            raise InputError(
                "The fewest leaves are not known for fail-hard where a tie does not cut.", "order"
            )
        orders = fewest.orders(self.subject.starting_window())
        return lambda state, depth: orders.get(state) or self.game.moves(state)

    def search(self, watch: Watcher, depth: int, order: Order[Any, Any] | None) -> Search[Any, Any]:
        return Search(
            self.game, self.game.start, watch, depth, order, Table(self.game) if self.request.table else None
        )

    def run(self, watch: Watcher) -> Outcome:
        watch.budget = self.most_nodes
        return self.algorithm(self.search(watch, self.subject.depth, self.order))

    def trace(self) -> SearchTrace:
        opened = self.opened_paths()
        if self.request.budget is not None and self.subject.window:
            raise InputError("Deepening needs each depth’s value, so it takes no starting window.", "window")
        if self.request.budget is not None and self.subject.depth > 0:
            self.deepen(self.request.budget)
        if not self.request.events:
            watch = Watcher()
            return self.assemble(watch, self.run(watch))
        # Most traces fit, so recording is simply tried.
        census = self.take_census(opened) if self.game.node_cost >= SLOW_NODE_COST else None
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
        subject, answers, unfinished = self.subject, list[Answer](), None
        deepest, nodes, leaves = max(1, min(subject.depth, subject.plies_left)), 0, 0
        for search, outcome in deepen(self.search(Watcher(), deepest, self.order), self.algorithm, budget):
            watch = search.watch
            # A search notices that it is over its budget only as a node returns.
            nodes += min(watch.nodes_visited, watch.budget)
            leaves += min(watch.leaves_evaluated, watch.budget)
            if outcome is None:
                unfinished = search.depth
                break
            value, best = outcome
            move = self.game.label(self.game.start, best[0]) if best else None
            answers.append(Answer(search.depth, value, move, watch.nodes_visited, watch.leaves_evaluated))
            self.order = search.order
            if subject.is_solved(moves_in(best), watch.estimates):
                break
        if not answers:
            raise InputError(f"A budget of {budget:,} nodes does not finish even depth 1.", "budget")
        self.deepening, self.leaves_in_all = Deepening(answers, nodes, unfinished), leaves
        subject.set_depth(len(answers))

    def record(self, plan: FoldPlan | None = None) -> SearchTrace:
        recorder = self.recorder(self.subject.new_listing(), self.order is not None)
        watch = self.folder(recorder, plan) if plan else recorder
        outcome = self.run(watch)
        if len(recorder.events) > self.most_events:
            raise TraceTooLongError
        trace = self.assemble(watch, outcome)
        trace.nodes, trace.events = recorder.nodes, recorder.events
        if trace.form:
            turn_to_movers_view(trace.nodes, trace.events)
        return trace

    def assemble(self, watch: Watcher, outcome: Outcome) -> SearchTrace:
        subject, request, (value, best) = self.subject, self.request, outcome
        result = subject.result(value, moves_in(best), watch.nodes_visited, watch.leaves_evaluated)
        result.forced, result.deepening = subject.forced(moves_in(best), watch.estimates), self.deepening
        if self.deepening:
            result.nodes_visited, result.leaves_evaluated = self.deepening.nodes, self.leaves_in_all
        if "order" in request.model_fields_set if request.baselines is None else request.baselines:
            result.baselines = self.baselines()
        if subject.window:
            self.note_what_is_proved(result)
        if isinstance(subject, TreeSubject) and subject.unknowns:
            self.add_cases(subject, result)
        if request.form == "minimax":
            return subject.trace(result, self.script(result))
        convention = self.convention if SEARCHES[request.algorithm].prunes else None
        trace = subject.trace(result, negamax_script(subject.setting(), result, convention))
        trace.form = "negamax"
        return trace

    def proved_by(self, value: float) -> Interval:
        low, high = self.convention.proves(value, *self.subject.starting_window())
        floor, ceiling = self.subject.bounds or (NEG_INF, INF)
        return max(low, floor), min(high, ceiling)

    def proves_a_move(self, value: float) -> bool:
        """Whether the root's player is sure of that much."""
        low, high = self.proved_by(value)
        return value == (low if self.game.turn(self.game.start) == "max" else high)

    def note_what_is_proved(self, result: Result) -> None:
        result.low, result.high = self.proved_by(result.value)
        if result.low != result.high:
            result.forced = None
            # The first move may prove a bound, but the rest of the line need not be best play.
            keeps = int(self.proves_a_move(result.value))
            result.path, result.principal_variation = result.path[:keeps], result.principal_variation[:keeps]
            result.move, result.move_index = (result.move, result.move_index) if keeps else (None, None)

    def add_cases(self, subject: TreeSubject, result: Result) -> None:
        request = self.request
        if request.order not in ("given", "reversed") or request.table or request.budget:
            field = "table" if request.table else "budget" if request.budget else "order"
            message = "A tree with unknowns is searched from left to right or from right to left"
            raise InputError(f"{message}, with no table and no node budget.", field)
        budget = self.most_nodes // CASES_SHARE

        def search(watch: Watcher) -> Outcome:
            value, line = self.algorithm(self.search(watch, subject.depth, self.order))
            return value, line if not subject.window or self.proves_a_move(value) else None

        sweep = Sweep(subject.game, search, subject.bounds, budget)
        try:
            result.cases = {name: sweep.cases(name, leaves) for name, leaves in subject.unknowns.items()}
        except OverBudgetError:
            message = f"Finding the unknowns’ intervals takes more than {budget:,} nodes, which is the limit."
            raise InputError(f"{message} Try a smaller tree.", "tree") from None
        result.conditions = {
            name: in_words(name, cases, subject.game, bool(subject.window))
            for name, cases in result.cases.items()
        }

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
