"""Limits on names, moves and keys. Captions, exports and the copies of a shared node all repeat them."""

from itertools import islice

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.text.words import checked_label
from plystep.trees.model import Tree

MOST_CHARACTERS = 8_000_000


def refuse_long_labels(root: Tree, limits: Limits) -> None:
    """A tree that unrolls past the node limit is refused elsewhere, so no more of it is walked."""
    characters = 0
    for node in islice(root.walk(), limits.tree_nodes):
        for label in (node.name, node.move, node.key):
            if label is not None:
                characters += len(checked_label(label, node.at))
    if characters > MOST_CHARACTERS:
        message = (
            f"The names, moves and keys have more than {MOST_CHARACTERS:,} characters, which is the limit."
        )
        raise InputError(f"{message} A shared node counts once for each way to it.")
