"""Seeded random trees."""

from random import Random

from msgspec import Struct
from pydantic import Field

from plystep.errors import InputError
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.request import Real, Request, Whole
from plystep.trees.model import Tree
from plystep.trees.notation.writer import write_tree


class RandomRequest(Request):
    depth: Whole = Field(3, ge=1, le=200)
    """Plies from the root to the deepest leaves."""
    branching: Whole = Field(3, ge=1, le=100_000)
    """The most children that a node has."""
    low: Whole = Field(0, ge=-(10**9), le=10**9)
    high: Whole = Field(20, ge=-(10**9), le=10**9)
    """Leaves are whole numbers from `low` to `high`."""
    unevenness: Real = Field(0, ge=0, le=1)
    """How likely a node is to have fewer children, or to be a leaf early."""
    seed: Whole = Field(1, ge=0, lt=2**53)


class RandomTree(Struct):
    text: str


def random_tree(request: RandomRequest, limits: Limits = DEFAULT_LIMITS) -> RandomTree:
    return RandomTree(write_tree(grow_tree(request, Random(request.seed), limits)))


def grow_tree(request: RandomRequest, rng: Random, limits: Limits) -> Tree:
    if request.low > request.high:
        raise InputError(f"The lowest value, {request.low}, is above the highest, {request.high}.", "low")
    if request.depth > limits.tree_levels:
        raise InputError(f"A tree may be {limits.tree_levels} levels deep at most.", "depth")
    random = rng.random  # the one method whose numbers every Python version repeats
    size = 0

    def between(least: int, most: int) -> int:
        return least + int(random() * (most - least + 1))

    def grow(plies: int, must_reach_bottom: bool) -> Tree:
        nonlocal size
        size += 1
        if size > limits.tree_nodes:
            message = f"That tree has more than {limits.tree_nodes:,} nodes, which is the limit."
            raise InputError(f"{message} Choose a smaller depth or branching.", "depth")
        if plies == 0 or (not must_reach_bottom and random() < request.unevenness / 2):
            return Tree(between(request.low, request.high))
        width = request.branching
        if width > 2 and random() < request.unevenness:
            width = between(2, width - 1)
        deepest = between(0, width - 1) if must_reach_bottom else None
        return Tree(children=[grow(plies - 1, index == deepest) for index in range(width)])

    return grow(request.depth, must_reach_bottom=True)
