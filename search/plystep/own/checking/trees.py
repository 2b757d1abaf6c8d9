"""The trees that a search is tried on, and smaller ones to try once it has failed."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import floor
from random import Random

from plystep.own.observing.locating import Lists

MOST_LEAVES, WIDEST, EXHAUSTED_UP_TO = 24, 4, 5
# Narrow ranges give ties and zeros; the others keep to one sign, or have few ties.
RANGES = [(-9, 9), (-2, 2), (0, 3), (-9, -1), (1, 9), (-20, 20), (-1, 1)]
# Its values all differ in size, and are neither depths nor indices. Both orders of search cut something.
PROBE = [[[[13, 16], [11, 17]], [[12, 19], [14, 18]]], [[[6, 7], [8, 9]], [[21, 22], [10, 23]]]]


def seeded_trees(count: int, is_binary: bool, seed: int) -> list[Lists]:
    """From the smallest up. A binary tree is also full."""
    random = Random(seed).random

    def between(low: int, high: int) -> int:
        return low + floor(random() * (high - low + 1))

    def grow(depth: int, values: tuple[int, int], stops: float) -> Lists:
        width = 2 if is_binary else (1, 2, 2, 2, 2, 3, 3, WIDEST)[between(0, 7)]
        return [
            grow(depth - 1, values, stops) if depth > 1 and random() >= stops else between(*values)
            for _ in range(width)
        ]

    trees: dict[str, Lists] = {}
    while len(trees) < count:
        depth = (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4 if is_binary else 5)[between(0, 10)]
        tree = grow(
            depth, RANGES[between(0, len(RANGES) - 1)], 0 if is_binary else (0, 0.2, 0.35)[between(0, 2)]
        )
        if len(leaves(tree)) <= MOST_LEAVES:
            trees[repr(tree)] = tree
    return sorted(trees.values(), key=size)


def leaves(tree: Lists) -> list[int]:
    return [leaf for child in tree for leaf in leaves(child)] if isinstance(tree, list) else [tree]


def size(tree: Lists) -> tuple[int, int, int]:
    """Fewer nodes are simpler; then smaller values; then fewer negative ones."""
    values = leaves(tree)
    return len(values) + repr(tree).count("["), sum(map(abs, values)), sum(value < 0 for value in values)


def is_full_binary(tree: Lists) -> bool:
    row = [tree]
    while all(isinstance(node, list) and len(node) == 2 for node in row):
        row = [child for node in row for child in node]
    return not any(isinstance(node, list) for node in row)


def shrink(tree: Lists, fails: Callable[[Lists], bool]) -> Lists:
    """Take simpler trees for as long as one fails. Then try every tiny tree that is smaller still."""
    while simpler := next(
        (
            each
            for each in _simpler(tree)
            if isinstance(each, list) and size(each) < size(tree) and fails(each)
        ),
        None,
    ):
        tree = simpler
    tiny = (each for nodes in range(2, min(size(tree)[0], EXHAUSTED_UP_TO + 1)) for each in _all_trees(nodes))
    return next(filter(fails, tiny), tree)


def _simpler(tree: Lists) -> Iterator[Lists]:
    yield from (changed for child in tree for changed in (child, _mapped(child, lambda leaf: -leaf)))
    yield from _edits(tree)
    ranked = sorted(set(leaves(tree)))
    for lowest in range(-len(ranked), 2):  # the same order and ties, in small numbers
        yield _mapped(tree, {value: lowest + rank for rank, value in enumerate(ranked)}.__getitem__)


def _edits(tree: Lists) -> Iterator[Lists]:
    if not isinstance(tree, list):
        yield from (0, 1, -1, tree - (tree > 0) + (tree < 0))
        return
    yield from dict.fromkeys(leaves(tree))
    yield from (below for child in tree if isinstance(child, list) for below in (*child, child))
    for index, child in enumerate(tree):
        if len(tree) > 1:
            yield tree[:index] + tree[index + 1 :]
        yield from ([*tree[:index], edited, *tree[index + 1 :]] for edited in _edits(child))


def _mapped(tree: Lists, change: Callable[[int], int]) -> Lists:
    return [_mapped(child, change) for child in tree] if isinstance(tree, list) else change(tree)


@cache
def _all_trees(nodes: int) -> list[Lists]:
    """With exactly this many nodes, and leaves of 0, 1 and −1."""
    if nodes == 1:
        return [0, 1, -1]
    trees = [[only] for only in _all_trees(nodes - 1)]
    for first in range(1, nodes - 1):
        trees += [[child, *rest] for child, rest in product(_all_trees(first), _all_trees(nodes - first))]
    return sorted(trees, key=size)
