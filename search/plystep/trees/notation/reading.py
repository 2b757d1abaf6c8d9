"""What a reader returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from plystep.errors import Alternative, InputError
from plystep.limits import Limits
from plystep.text.source import Ignored
from plystep.trees.game import TreeGame
from plystep.trees.model import Tree
from plystep.trees.notation.labels import refuse_long_labels
from plystep.trees.notation.writer import write_tree

Options = dict[str, Any]


@dataclass
class Reading:
    """A tree, its notation, the request fields that it implies, other readings, and what was left out."""

    tree: Tree
    notation: str
    options: Options = field(default_factory=dict)
    alternatives: list[Alternative] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)


Read = Callable[[Any], Reading]


def offer(description: str, tree: Tree, options: Options, limits: Limits) -> list[Alternative]:
    """Another reading, if it makes a tree that could be searched."""
    try:
        refuse_long_labels(tree, limits)
        TreeGame(tree, limits=limits)
    except InputError:
        return []
    return [Alternative(description, write_tree(tree, options))]
