"""Edits made on the drawing, applied to the tree's text."""

import re
from contextlib import suppress

from msgspec import Struct

from search.bulk import without_cycle_collection
from search.errors import InputError
from search.games.tree import TreeGame
from search.limits import DEFAULT_LIMITS, Limits
from search.notation import locating, read_tree
from search.notation.comments import read_comments
from search.notation.labels import refuse_long_labels
from search.notation.noise import clean, visible
from search.notation.numbers import NUMBER
from search.notation.writer import write_number, write_tree
from search.request import EditRequest
from search.tree_edit import Edit


class EditedTree(Struct):
    """`path` leads to the node that was changed, added or moved; or to a deleted node's parent."""

    text: str
    path: list[int]


@without_cycle_collection()
def edit_tree(request: EditRequest, limits: Limits = DEFAULT_LIMITS) -> EditedTree:
    with locating(request.text, "text"):
        reading = read_tree(request.text, limits)
        TreeGame(reading.tree, limits=limits)  # so that only a sound tree, of a bounded size, is walked
    edit = Edit(reading.tree, request.path)
    value_at, comments = edit.node.value_at, read_comments(request.text, reading.tree)
    try:
        edit.apply(request.action, None if request.to == "" else request.to)
        refuse_long_labels(reading.tree, limits)
        TreeGame(reading.tree, limits=limits)
    except InputError as error:
        raise InputError(error.message, "to") from None

    # Changing a number where it stands keeps the author's notation and layout.
    if request.action == "value" and value_at is not None and edit.node.value is not None:
        with suppress(InputError):
            text = _with_number(request.text, value_at, edit.node.value)
            if read_tree(text, limits).tree == reading.tree:
                return EditedTree(text, edit.path)
    return EditedTree(write_tree(reading.tree, reading.options, comments), edit.path)


def _with_number(source: str, at: int, value: float) -> str:
    old = re.compile(rf"""["']?({NUMBER})""").match(clean(source), at)
    text = visible(source)
    return text[: old.start(1)] + write_number(value) + text[old.end(1) :] if old else text
