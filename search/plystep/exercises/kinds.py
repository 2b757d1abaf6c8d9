"""Exercises that are not a plain tree of numbers: utility tuples, and an iteration of MCTS from counts."""

from collections.abc import Iterator
from random import Random
from typing import Any

from plystep.errors import InputError
from plystep.exercises.questions import has_clear_winner
from plystep.exercises.requests import ExerciseRequest
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.events import Ucb
from plystep.trees.game import letters
from plystep.trees.model import Tree
from plystep.trees.notation.writer import write_tree

MOST_VISITS, MOST_TRIES = 9, 200


def with_tuples(tree: Tree, wanted: ExerciseRequest, rng: Random) -> dict[str, Any]:
    span = wanted.high - wanted.low + 1
    for leaf in (node for node in tree.walk() if not node.children):
        leaf.utilities = tuple(wanted.low + int(rng.random() * span) for _ in range(wanted.players))
    return {"tree": write_tree(tree)}


def with_counts(tree: Tree, wanted: ExerciseRequest, rng: Random) -> dict[str, Any]:
    """Counts that a search could have reached, and that leave no choice to the third decimal."""
    rows = [tree]
    for node, name in zip(rows, letters(), strict=False):  # the list grows as children are found
        node.name = name
        rows += node.children
    for _ in range(MOST_TRIES):
        _count(tree, rng)
        fields = {"tree": "\n".join(_lines(tree, 0)), "playouts": [int(rng.random() * 2)]}
        trace = run_search(SearchRequest.read(fields | {"algorithm": wanted.algorithm, "root": wanted.root}))
        if all(
            has_clear_winner(each.scores)
            for each in trace.events
            if isinstance(each, Ucb) and each.scores[1:]
        ):
            return fields
    raise InputError("No counts were found that make every choice clear. Try a smaller tree.", "depth")


def _count(node: Tree, rng: Random) -> tuple[int, int]:
    """The wins of the player who chose the node, and its visits. Its children's wins are the opponent's."""
    below = [_count(child, rng) for child in node.children]
    visits = sum(visits for _, visits in below) or 1 + int(rng.random() * MOST_VISITS)
    wins = visits - sum(wins for wins, _ in below) if below else int(rng.random() * (visits + 1))
    node.total, node.visits = wins, visits
    return wins, visits


def _lines(node: Tree, depth: int) -> Iterator[str]:
    yield f"{'  ' * depth}{node.name}: {node.total}/{node.visits}"
    for child in node.children:
        yield from _lines(child, depth + 1)
