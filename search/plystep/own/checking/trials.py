"""Runs a user's search on one tree, and sees as much as it can of which nodes that visits."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any

from plystep.exercises.habits import Habit, simulate
from plystep.own.checking.givens import Handover, Leaf
from plystep.own.checking.spies import Spy
from plystep.own.checking.trees import PROBE
from plystep.own.observing.calls import as_number, parts_of
from plystep.own.observing.locating import (
    KnownTree,
    Lists,
    Matcher,
    Outlines,
    by_argument,
    by_position,
    locate,
    node_arguments,
)
from plystep.own.observing.readings import read
from plystep.own.observing.recursion import Seen, candidates, tree_of
from plystep.own.observing.tracer import Bounds, Stopped, Tracer
from plystep.own.observing.windows import UnclearWindowError
from plystep.own.words import as_label

# A search that passes the first bounds is given the second, once, before it is called endless.
USUAL, AMPLE = Bounds(lines=3_000, calls=500, levels=100), Bounds(lines=300_000, calls=10_000, levels=100)


@dataclass
class Trial:
    tree: KnownTree
    arguments: tuple[Any, ...]
    tracer: Tracer
    returned: Any = None
    error: BaseException | None = None
    calls: Seen | None = None  # if they could be placed in the tree
    visited: list[int] | None = None  # the nodes that it was seen to visit, in order
    is_all_seen: bool = True  # false if it went on in a way that could not be followed
    outline: Outlines = field(default_factory=Outlines)

    @cached_property
    def values(self) -> dict[int, float]:
        """Every node's true value."""
        return simulate(self.tree.fork(), Habit(), None).returned

    @property
    def is_endless(self) -> bool:
        return isinstance(self.error, Stopped)


class Trials:
    """One run on a telling tree settles how this search is best observed: by its calls, or by its leaves."""

    def __init__(self, search: Callable[..., Any], handover: Handover) -> None:
        self.search, self.handover = search, handover
        self.bounds, self.is_endless = USUAL, False
        self.kept: list[Trial] = []  # a search may cache by id(), so no tree's may be used again
        self.circle: frozenset[CodeType] = frozenset()
        self.names: dict[CodeType, str] = {}
        self.sees_leaves = self.has_spies = self.negates = False
        self.probe = self.run(KnownTree(PROBE))
        self.first_answer = as_label(self.probe.returned)
        self.choose_calls(self.probe)
        self.has_spies = not self.sees_leaves and bool(self.spy_on(self.probe))
        self.probe = self.on(PROBE)

    @property
    def sees(self) -> set[str]:
        """Which kinds of node show when they are visited."""
        if self.has_spies:
            return {"leaves"}
        return {"leaves", "inner"} if self.sees_leaves else {"inner"} if self.circle else set()

    @property
    def is_reversed(self) -> bool:
        return bool(self.probe.visited) and max(self.probe.tree.leaves) in (self.probe.visited or [])[:6]

    def remembers(self) -> bool:
        """Whether the first tree now gets another answer."""
        return as_label(self.run(self.probe.tree).returned) != self.first_answer

    def on(self, lists: Lists, mins: int = 1) -> Trial:
        trial = self.run(KnownTree(lists, mins))
        if self.has_spies:
            trial.visited = self.spy_on(trial)
        elif self.circle and (root := tree_of(trial.tracer.top, self.circle)):
            trial.is_all_seen = locate(root, trial.tree, self.matcher(trial, self.names))
            trial.calls, trial.visited = root, [seen.node for seen in root.walk()]
        return trial

    def run(self, tree: KnownTree, leaf: Leaf = lambda _, value: value) -> Trial:
        trial = self.attempt(tree, leaf, self.bounds)
        if trial.is_endless and not self.is_endless:
            trial = self.attempt(tree, leaf, AMPLE)
            self.is_endless = trial.is_endless
            if not trial.is_endless:
                self.bounds = AMPLE
        return trial

    def attempt(self, tree: KnownTree, leaf: Leaf, bounds: Bounds) -> Trial:
        trial = Trial(tree, self.handover.arguments(tree, leaf), Tracer(bounds))
        trial.outline(trial.arguments[0])  # before the search can change it
        self.kept.append(trial)
        try:
            with redirect_stdout(io.StringIO()):
                trial.returned = trial.tracer.run(self.search, *trial.arguments)
        except (Exception, SystemExit, Stopped) as error:
            trial.error = error
        return trial

    def matcher(self, trial: Trial, names: dict[CodeType, str]) -> Matcher:
        return by_argument(names, trial.tree, trial.outline) if names else by_position(trial.tree)

    def choose_calls(self, probe: Trial) -> None:
        """Of all the recursions, the search is the first that follows the tree and returns its values."""
        for circle in candidates(probe.tracer):
            if root := tree_of(probe.tracer.top, circle):
                names = (
                    node_arguments(root, probe.tree, probe.outline) if self.handover.given != "leaves" else {}
                )
                is_placed = locate(root, probe.tree, self.matcher(probe, names)) or bool(names)
                if is_placed and root.children and _returns_values(root, probe):
                    self.circle, self.names = circle, names
                    self.sees_leaves = any(seen.node in probe.tree.leaves for seen in root.walk())
                    return

    def agrees(self, trial: Trial, nodes: set[int]) -> bool:
        """Whether the search visited just these nodes, as far as that can be seen."""
        theirs, due = (
            {
                node
                for node in each
                if node and ("leaves" if node in trial.tree.leaves else "inner") in self.sees
            }
            for each in (trial.visited or [], nodes)
        )
        # A leaf that is never compared cannot be seen to be used.
        return theirs == due or (self.has_spies and theirs < due and len(due - theirs) == 1)

    def read_calls(self, runs: list[Trial]) -> None:
        """Many runs together tell more than one small one. Negamax's numbers are turned to MAX's view."""
        if roots := [trial.calls for trial in runs if trial.calls]:
            try:
                read(roots)
            except UnclearWindowError:
                read(roots, ())
            self.negates = any(seen.sign < 0 for root in roots for seen in root.walk())
        for trial in runs:
            if trial.calls:
                _for_max(trial.calls, trial.tree, 1)

    def spy_on(self, trial: Trial) -> list[int] | None:
        """The leaves that the search uses; or None if it can tell them from plain numbers."""
        used: dict[int, None] = {}

        def spy(node: int, value: int) -> int:
            leaf = Spy(value)
            leaf.used = lambda: used.setdefault(node)
            return leaf

        again = self.run(trial.tree, spy)
        leaves = list(used)
        answers = [[as_number(part) for part in parts_of(each.returned).values()] for each in (trial, again)]
        return leaves if answers[0] == answers[1] and type(again.error) is type(trial.error) else None


def _returns_values(root: Seen, probe: Trial) -> bool:
    """And does not count the nodes, or build others like them."""
    tree, sizes = probe.tree, {abs(probe.tree.lists[leaf]) for leaf in probe.tree.leaves}
    done = [seen for seen in root.walk() if seen.call.has_returned and seen.is_recursive]
    if any(seen.children and probe.outline(seen.call.returned) == tree.lists[seen.node] for seen in done):
        return False
    lowest = [seen.call.parts.values() for seen in done if not seen.children]
    return not lowest or any(abs(as_number(part) or 0) in sizes for parts in lowest for part in parts)


def _for_max(seen: Seen, tree: KnownTree, sign: int) -> None:
    sign *= seen.sign
    if sign < 0:
        seen.value = None if seen.value is None else -seen.value
        seen.window, *seen.windows = (each and (-each[1], -each[0]) for each in [seen.window, *seen.windows])
    seen.sign, seen.turn = 1, tree.turn(seen.node)
    for child in seen.children:
        _for_max(child, tree, sign)
