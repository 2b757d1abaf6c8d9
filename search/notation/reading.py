"""What a reader returns."""

from dataclasses import dataclass, field
from typing import Any

from search.errors import Alternative, InputError
from search.games.tree import TreeGame
from search.limits import Limits
from search.notation.labels import refuse_long_labels
from search.notation.writer import write_tree
from search.tree import Tree

Options = dict[str, Any]


@dataclass
class Reading:
    """A tree, the notation it was in, the request fields that it implies, and other readings that fit."""

    tree: Tree
    notation: str
    options: Options = field(default_factory=dict)
    alternatives: list[Alternative] = field(default_factory=list)


def offer(description: str, tree: Tree, options: Options, limits: Limits) -> list[Alternative]:
    """Another reading, if it makes a tree that could be searched."""
    try:
        refuse_long_labels(tree, limits)
        TreeGame(tree, limits=limits)
    except InputError:
        return []
    return [Alternative(description, write_tree(tree, options))]
