"""Reads a flat list of leaves, whose shape is given apart from it or has to be asked for."""

from math import prod

from plystep.errors import Alternative, InputError
from plystep.limits import Limits, too_deep
from plystep.trees.model import Tree
from plystep.trees.notation.reading import Options, Reading, offer

Shape = list[int]  # the branching on each level, from the root down
MOST_SHAPES = 6
# The most leaves for which shapes are suggested. A longer list must say how it branches.
LONGEST_GUESS = 4_096


def read_flat(row: Tree, settings: Options, limits: Limits, is_declared: bool) -> Reading:
    """`row` has all the leaves. A program that declares such a list means a binary tree."""
    leaves, options = row.children, dict(settings)
    depth, branching = options.pop("depth", None), options.pop("branching", None)
    if len(branching or []) > limits.tree_levels:
        raise too_deep(limits, row.at)

    def offers(shapes: list[Shape]) -> list[Alternative]:
        return [
            each
            for shape in shapes
            for each in offer(_describe(shape), _build(leaves, shape), options, limits)
        ]

    if depth is None and branching is None:
        guesses, binary = _guesses(len(leaves)), _shape(len(leaves), None, [2])
        if not is_declared or not binary or len(binary) == 1:
            return Reading(row, "one node and its leaves", options, offers(guesses))
        others = [shape for shape in guesses if shape != binary] + [[len(leaves)]] * bool(guesses)
        return Reading(_build(leaves, binary), f"flat list, {_times(binary)}", options, offers(others))
    # Some courses count levels, which are one more than the plies.
    by_plies = _shape(len(leaves), depth, branching)
    by_levels = _shape(len(leaves), depth - 1, branching) if depth is not None and depth > 2 else None
    shape = by_plies or (by_levels if branching else None)
    if shape is None:
        given = [f"depth {depth}"] * (depth is not None) + [f"branching {_times(branching or [])}"] * bool(
            branching
        )
        message = f"{len(leaves):,} leaves do not fill a tree of {' and '.join(given)}."
        raise InputError(message, at=row.at, alternatives=offers(_guesses(len(leaves))))
    others = [by_levels] if by_levels and by_levels != shape else []
    return Reading(_build(leaves, shape), f"flat list, {_times(shape)}", options, offers(others))


def _shape(count: int, depth: int | None, branching: Shape | None) -> Shape | None:
    if branching and len(branching) > 1:
        return branching if prod(branching) == count and depth in (None, len(branching)) else None
    for plies in range(1, count.bit_length() + 1):
        width = round(count ** (1 / plies))
        if width**plies == count and depth in (None, plies) and branching in (None, [width]):
            return [width] * plies
    return None


def _guesses(count: int) -> list[Shape]:
    """Uniform shapes first, the deepest leading, since lab code means a binary tree."""
    if count > LONGEST_GUESS:
        return []
    uniform = [shape for plies in range(count.bit_length(), 1, -1) if (shape := _shape(count, plies, None))]
    widths = [width for width in range(2, 9) if count % width == 0]
    mixed = [[a, count // a] for a in widths] + [[a, b, count // a // b] for a in widths for b in widths]
    mixed = [shape for shape in mixed if prod(shape) == count and min(shape) > 1 and shape not in uniform]
    return (uniform + sorted(mixed, key=lambda shape: max(shape) + len(shape)))[:MOST_SHAPES]


def _build(leaves: list[Tree], shape: Shape) -> Tree:
    row = leaves
    for width in reversed(shape):
        row = [
            Tree(children=row[first : first + width], at=row[first].at) for first in range(0, len(row), width)
        ]
    return row[0]


def _times(shape: Shape) -> str:
    return " × ".join(map(str, shape))


def _describe(shape: Shape) -> str:
    if len(shape) == 1:
        return f"One node with {shape[0]} leaves"
    if len(set(shape)) > 1:
        return f"Depth {len(shape)}, branching {_times(shape)}"
    return (
        f"A binary tree of depth {len(shape)}"
        if shape[0] == 2
        else f"Depth {len(shape)}, branching {shape[0]}"
    )
