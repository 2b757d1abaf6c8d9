"""Edits made on the drawing, applied to the tree's text."""

import re
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from pydantic import Field

from plystep.errors import InputError
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.request import Index, Request
from plystep.text.located import locating
from plystep.text.noise import plainly_typed, visible
from plystep.text.numbers import NUMBER
from plystep.trees.game import TreeGame
from plystep.trees.node_edit import Edit, UnevenError
from plystep.trees.notation.comments import read_comments
from plystep.trees.notation.labels import refuse_long_labels
from plystep.trees.notation.read import read_tree
from plystep.trees.notation.writer import write_number, write_tree


class EditRequest(Request):
    text: str
    """A tree as text."""
    path: list[Index] = Field([], max_length=200)
    """Child indices from the root to the node to change."""
    action: Literal["value", "name", "move", "type", "probability", "add", "delete", "left", "right"]
    """A field to set; or add a child, delete the node, or move it among its siblings."""
    to: str | float | None = None
    """The field's new content. Null or "" clears it."""
    keep: dict[Index, str | float | None] = Field({}, max_length=1000)
    """By index, the outcomes whose probabilities stay: as given here or, if null, as they are."""
    free: list[Index] | None = Field(None, max_length=1000)
    """If given, the only outcomes whose written probabilities may change to make the sum 1."""


class EditedTree(Struct, omit_defaults=True):
    """`path` leads to the node that was changed, added or moved; or to a deleted node's parent."""

    text: str
    path: list[int]
    free: list[int] | None = None
    """If the request has `free` and probabilities were shared out, the outcomes that took up the rest."""


def edit_tree(request: EditRequest, limits: Limits = DEFAULT_LIMITS) -> EditedTree:
    with locating(request.text, "text"):
        reading = read_tree(request.text, limits)
        TreeGame(reading.tree, limits=limits)  # so that only a sound tree, of a bounded size, is walked
    edit = Edit(reading.tree, request.path, request.keep, request.free)
    value_at, comments = edit.node.value_at, read_comments(request.text, reading.tree)
    try:
        edit.apply(request.action, None if request.to == "" else request.to)
        refuse_long_labels(reading.tree, limits)
        TreeGame(reading.tree, limits=limits)
    except InputError as error:
        raise InputError(error.message, "keep" if isinstance(error, UnevenError) else "to") from None

    # Changing a number where it stands keeps the author's notation and layout.
    if request.action == "value" and value_at is not None and edit.node.value is not None:
        with suppress(InputError):
            text = _with_number(request.text, value_at, edit.node.value)
            if read_tree(text, limits).tree == reading.tree:
                return EditedTree(text, edit.path)
    free = None if request.free is None else edit.worked_out
    return EditedTree(write_tree(reading.tree, reading.options, comments), edit.path, free)


def _with_number(source: str, at: int, value: float) -> str:
    old = re.compile(rf"""["']?({NUMBER})""").match(plainly_typed(source), at)
    text = visible(source)
    return text[: old.start(1)] + write_number(value) + text[old.end(1) :] if old else text
