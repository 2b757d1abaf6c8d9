"""The right answer to an exercise, in the terms that a student's answer is compared in."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

from plystep.errors import InputError
from plystep.exercises.habits import Fork
from plystep.exercises.rounding import Rounding
from plystep.limits import Limits
from plystep.registry import MINIMAX
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.captions import name_of
from plystep.trace.events import Backup, Evaluate, Prune, Update, Visit
from plystep.trace.snapshot import children_of, proved_label
from plystep.trace.trace import SearchTrace
from plystep.values import as_fraction, as_tuple

MOST_NODES = 2_000


def trace_for_exercise(request: SearchRequest, limits: Limits) -> SearchTrace:
    small = limits.model_copy(update={"tree_nodes": min(limits.tree_nodes, MOST_NODES)})
    if request.tree is None or request.table or request.budget:
        raise InputError("An exercise is a tree, searched without a table or a node budget.", "request")
    try:
        return run_search(request.model_copy(update={"events": True, "pause": False}), small)
    except InputError as error:
        error.loc = ("request", *error.loc)
        raise


class Solution:
    def __init__(self, trace: SearchTrace, request: SearchRequest) -> None:
        self.trace = trace
        self.request = request
        self.convention = request.with_implied(trace.options or {}).convention()
        self.children = children_of(trace)
        self.steps: dict[tuple[str, int], int] = {}  # the last step of each type at each node
        self.cut_at: dict[int, int] = {}  # the step that skips each node, those below a cut included
        self.plies = [0] * len(trace.nodes)
        for step, event in enumerate(trace.events, 1):
            self.steps[event.type, event.node] = step
            if isinstance(event, Prune):
                self.cut_at |= dict.fromkeys(event.skipped, step)
        for node in trace.nodes[1:]:
            self.plies[node.id] = self.plies[node.parent or 0] + 1
            if node.parent in self.cut_at:
                self.cut_at[node.id] = self.cut_at[node.parent]
        self.depth = trace.result.depth if trace.result.depth is not None else math.inf
        self.leaves = [node.id for node in trace.nodes if self.is_leaf(node.id)]
        self.cut_leaves = {leaf for leaf in self.leaves if leaf in self.cut_at}

    @cached_property
    def uncut(self) -> SearchTrace:
        """The same search with no cuts, if the parts that this one skips can be scored."""
        if self.cut_at and self.trace.method.prunes:
            with suppress(InputError):
                return run_search(self.request.model_copy(update={"algorithm": MINIMAX.name, "events": True}))
        return self.trace

    @cached_property
    def rounding(self) -> Rounding:
        events = chain(self.trace.events, self.uncut.events)
        return Rounding(event.value for event in events if isinstance(event, Evaluate | Backup))

    @cached_property
    def tree(self) -> Fork:
        """For simulations, which may go where the right search does not."""
        orders = {event.node: event.order for event in self.uncut.events if isinstance(event, Visit)}
        forks: dict[int, Fork] = {}
        for node in reversed(self.trace.nodes):
            below = [] if self.is_leaf(node.id) else orders.get(node.id) or self.children[node.id]
            children, probability = [forks[child] for child in below], as_fraction(node.probability or 0)
            forks[node.id] = Fork(node.id, node.type, node.value or 0, children, probability)
        return forks[0]

    def is_leaf(self, node: int) -> bool:
        """Whether a search without cuts scores this node."""
        return self.plies[node] == self.depth or (not self.children[node] and self.plies[node] < self.depth)

    def leaves_under(self, marked: Iterable[int]) -> set[int]:
        """The leaves that these marks cut off, whether they are on a branch or on all that is below it."""
        off = set(marked)
        for node in self.trace.nodes[1:]:
            if node.parent in off:
                off.add(node.id)
        for node in reversed(self.trace.nodes):
            if self.children[node.id] and off.issuperset(self.children[node.id]):
                off.add(node.id)
        return off.intersection(self.leaves)

    def last(self, kind: str, node: int) -> Any:
        step = self.steps.get((kind, node))
        return self.trace.events[step - 1] if step else None

    def returned(self, node: int) -> Backup | Evaluate | None:
        event: Backup | Evaluate | None = self.last("backup", node) or self.last("evaluate", node)
        return event

    def window(self, node: int) -> tuple[float, float] | None:
        """α and β as the node returns."""
        events: list[Update | Visit | None] = [self.last("update", node), self.last("visit", node)]
        return next(
            ((e.alpha, e.beta) for e in events if e and e.alpha is not None and e.beta is not None), None
        )

    def name(self, node: int) -> str:
        return name_of(self.trace.nodes[node])

    def label(self, node: int) -> str:
        """What a student should write on an inner node that the search visits."""
        returned = self.last("backup", node)
        return (
            as_tuple(returned.utilities)
            if returned.utilities
            else proved_label(returned.value, returned.low, returned.high)
        )

    def maximises(self, node: int) -> bool:
        return self.trace.form == "negamax" or self.trace.nodes[node].type == "max"

    @property
    def can_be_simulated(self) -> bool:
        """The misconceptions are those of the plain searches."""
        trace = self.trace
        return not (trace.form or trace.bounds or trace.result.utilities) and trace.result.low is None
