"""A pasted tree, made ready for any algorithm."""

from math import isfinite
from statistics import median_low

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.recording.listing import CountedListing, Listing, TreeListing, TupleListing
from plystep.registry import MAXN, SEARCHES
from plystep.runners.request import SearchRequest
from plystep.runners.subject import Subject, plies
from plystep.trace.captions import Script
from plystep.trace.results import Result
from plystep.trace.trace import SearchTrace
from plystep.trees.counts import CountedGame
from plystep.trees.game import TreeGame
from plystep.trees.model import Tree
from plystep.trees.tuples import TupleGame
from plystep.values import in_full, tidy

USUAL_LABEL = 20  # characters


def has_counts(tree: Tree) -> bool:
    return any(node.visits is not None for node in (tree, *tree.children))


def implied_by_counts(tree: Tree, request: SearchRequest) -> dict[str, object]:
    """A question on counts asks for an iteration for each playout that it gives."""
    if not (has_counts(tree) and SEARCHES[request.algorithm].samples):
        return {}
    is_raw = any(not 0 <= (node.total or 0) <= (node.visits or 0) for node in tree.distinct_nodes())
    return {"iterations": max(1, len(request.playouts))} | ({"rewards": "raw"} if is_raw else {})


class TreeSubject(Subject):
    game: TreeGame

    def __init__(self, tree: Tree, request: SearchRequest, limits: Limits) -> None:
        self.game = _game(tree, request, limits)
        self.leaves = self.game.leaves_under[0]
        super().__init__(
            request, None if request.algorithm == MAXN.name else request.depth, self.game.plies_left()
        )
        self.unknowns: dict[str, list[int]] = {}  # the leaves that each stands for
        for node, written in enumerate(self.game.written):
            if written.unknown:
                self.unknowns.setdefault(written.unknown, []).append(node)
        self.assumptions = self._give_values() if self.unknowns else []
        if self.bounds:
            self.game.require_within(self.bounds)

    def _give_values(self) -> list[str]:
        """An unknown that the request leaves out is taken to be like the other leaves."""
        game, assumptions = self.game, []
        known = [node.value for node in game.written if not (node.children or node.unknown)]
        usual = median_low([value for value in known if value is not None and isfinite(value)] or [0])
        usual = min(max(usual, self.bounds[0]), self.bounds[1]) if self.bounds else usual
        for name, leaves in self.unknowns.items():
            if name not in self.request.unknowns:
                assumptions.append(f"{name} is an unknown, and is taken to be {in_full(usual)} in this run.")
            for leaf in leaves:
                game.values[leaf] = tidy(self.request.unknowns.get(name, usual))
        return assumptions

    def new_listing(self) -> Listing:
        if isinstance(self.game, TupleGame):
            return TupleListing(self.game)
        return CountedListing(self.game) if isinstance(self.game, CountedGame) else TreeListing(self.game)

    def trace(self, result: Result, script: Script) -> SearchTrace:
        trace = super().trace(result, script)
        trace.assumptions, trace.arranged = (
            self.assumptions or None,
            self.request.arrange == "searched" or None,
        )
        return trace

    def undefined_mean(self, state: int) -> InputError:
        """The tree was checked at the request's own depth, so this is one that deepening tried."""
        problem = "is a chance node that mixes +∞ and −∞, so it has no average."
        return self.game.error(
            state, f"{problem} With a budget, the inner nodes’ values are used as estimates."
        )

    def label_cost(self) -> int:
        labels = (
            tree.move or name or "" for tree, name in zip(self.game.written, self.game.names, strict=True)
        )
        return 1 + max(map(len, labels)) // USUAL_LABEL

    def set_depth(self, depth: int) -> None:
        self.game.set_depth(depth)
        self.depth, self.leaves = depth, self.game.leaves_under[0]


def _game(tree: Tree, request: SearchRequest, limits: Limits) -> TreeGame:
    if request.algorithm == MAXN.name:
        return TupleGame(tree, limits, request.letters)
    if not (has_counts(tree) and SEARCHES[request.algorithm].samples):
        return TreeGame(tree, request.root, plies(request.depth), limits, request.letters)
    for field, usual in (("depth", None), ("table", False), ("searches", 1)):
        if getattr(request, field) != usual:
            raise InputError(f"Given counts are one search of one tree, so “{field}” does not apply.", field)
    return CountedGame(tree, request.root, limits, request.counts_for == "max", request.rewards == "raw")
