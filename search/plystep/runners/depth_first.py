"""Runs a depth-first search within the limits, ordered and deepened as its request asks."""

from abc import ABC, abstractmethod
from typing import Any

from plystep.algorithms.deepening import deepen
from plystep.algorithms.minimax import minimax
from plystep.algorithms.ordering import heuristic_order, line_first, reversed_order, true_order
from plystep.algorithms.search import Order, Search
from plystep.algorithms.table import Table
from plystep.algorithms.variation import Outcome, Variation, line_of, moves_in
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.errors import InputError
from plystep.limits import Limits
from plystep.narration.negamax import negamax_script
from plystep.recording.listing import Listing
from plystep.recording.minimax import MinimaxRecorder
from plystep.recording.negamax import turn_to_movers_view
from plystep.recording.proofs import Prover
from plystep.registry import SEARCHES
from plystep.runners.baselines import baselines, fewest_for
from plystep.runners.cases import Sweep, in_words
from plystep.runners.parts import Outline, outline_in
from plystep.runners.request import SearchRequest
from plystep.runners.sizing import is_hopeless, sizes_by_depth
from plystep.runners.subject import Subject
from plystep.runners.tree_subject import TreeSubject
from plystep.trace.captions import Script
from plystep.trace.results import Answer, Baselines, Deepening, Result
from plystep.trace.trace import SearchTrace

# An eighth of the node limit may go on finding a depth to suggest, and a fortieth on each baseline,
# and a tenth on the intervals of unknowns.
ADVICE_SHARE, BASELINE_SHARE, CASES_SHARE = 8, 40, 10


class DepthFirstRun(ABC):
    """A subclass names the algorithm, its recorder and its script."""

    def __init__(self, subject: Subject, request: SearchRequest, limits: Limits) -> None:
        self.subject = subject
        self.game = subject.game
        self.request, self.limits = request, limits
        self.outline = outline_in(request)
        self.most_nodes = limits.search_nodes // self.game.node_cost
        self.most_events = limits.trace_events // self.game.node_cost
        self.convention = request.convention()
        self.order = self.new_order(self.most_nodes // 2)
        self.deepening: Deepening | None = None
        self.leaves_in_all = 0  # over all the depths of the deepening
        self.favoured: Variation = None  # the line that its last depth tried first

    @abstractmethod
    def algorithm(self, search: Search[Any, Any], *window: float) -> Outcome:
        """By default, in the starting window."""

    @abstractmethod
    def recorder(self, listing: Listing, is_reordered: bool) -> MinimaxRecorder: ...

    @abstractmethod
    def script(self, result: Result) -> Script: ...

    def prover(self) -> Prover | None:
        """For a search that may return a bound."""
        return None

    def new_recorder(self) -> MinimaxRecorder:
        return self.recorder(self.subject.new_listing(), self.order is not None)

    def true_value(self, search: Search[Any, Any]) -> Outcome:
        """For the best and the worst order. They need most nodes' values, which minimax finds once each."""
        return minimax(search)

    def baselines(self) -> Baselines:
        return baselines(self.subject, self.convention, self.most_nodes // BASELINE_SHARE)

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

    def settle_depth(self) -> None:
        request = self.request
        if request.budget is not None and self.subject.window:
            raise InputError("Deepening needs each depth’s value, so it takes no starting window.", "window")
        if self.outline:
            self.resume(self.outline)
        elif request.budget is not None and self.subject.depth > 0:
            self.deepen(request.budget)

    def resume(self, outline: Outline) -> None:
        """Take up any deepening where an earlier part left it."""
        if deepening := outline.result.deepening:
            self.favoured = line_of(self.subject.moves_along(outline.notes[0]))
            self.order = line_first(self.game, self.favoured, self.order)
            self.subject.set_depth(len(deepening.answers))

    def deepen(self, budget: int) -> None:
        """Find the deepest search that the budget allows. That is then the one to record."""
        if budget > self.most_nodes:
            raise InputError(
                f"The budget may be {self.most_nodes:,} nodes at most, which is the limit.", "budget"
            )
        subject, answers, unfinished = self.subject, list[Answer](), None
        deepest, nodes, leaves = max(1, min(subject.depth, subject.plies_left)), 0, 0
        best: Variation = None
        for search, outcome in deepen(self.search(Watcher(), deepest, self.order), self.algorithm, budget):
            watch = search.watch
            # A search notices that it is over its budget only as a node returns.
            nodes += min(watch.nodes_visited, watch.budget)
            leaves += min(watch.leaves_evaluated, watch.budget)
            if outcome is None:
                unfinished = search.depth
                break
            self.favoured, (value, best) = best, outcome
            move = self.game.label(self.game.start, best[0]) if best else None
            answers.append(Answer(search.depth, value, move, watch.nodes_visited, watch.leaves_evaluated))
            self.order = search.order
            if subject.is_solved(moves_in(best), watch.estimates):
                break
        if not answers:
            raise InputError(f"A budget of {budget:,} nodes does not finish even depth 1.", "budget")
        self.deepening, self.leaves_in_all = Deepening(answers, nodes, unfinished), leaves
        subject.set_depth(len(answers))

    def result(self, watch: Watcher, outcome: Outcome) -> Result:
        subject, (value, best) = self.subject, outcome
        result = subject.result(value, moves_in(best), watch.nodes_visited, watch.leaves_evaluated)
        result.forced, result.deepening = subject.forced(moves_in(best), watch.estimates), self.deepening
        if self.deepening:
            result.nodes_visited, result.leaves_evaluated = self.deepening.nodes, self.leaves_in_all
        if subject.window:
            self.note_what_is_proved(result)
        if isinstance(subject, TreeSubject) and subject.unknowns:
            self.add_cases(subject, result)
        return result

    def trace_of(
        self, result: Result, recorder: MinimaxRecorder | None = None, has_baselines: bool = True
    ) -> SearchTrace:
        subject, request = self.subject, self.request
        is_asked = "order" in request.model_fields_set if request.baselines is None else request.baselines
        if is_asked and has_baselines:
            result.baselines = result.baselines or self.baselines()
        if request.form == "minimax":
            trace = subject.trace(result, self.script(result))
        else:
            convention = self.convention if SEARCHES[request.algorithm].prunes else None
            trace = subject.trace(result, negamax_script(subject.setting(), result, convention))
            trace.form = "negamax"
        if recorder:
            trace.nodes, trace.events = recorder.nodes, recorder.events
            if trace.form:
                turn_to_movers_view(trace.nodes, trace.events)
        return trace

    def proved_by(self, value: float) -> tuple[float, float]:
        prover = self.prover()
        return prover.by_result(value, *self.subject.starting_window()) if prover else (value, value)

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
