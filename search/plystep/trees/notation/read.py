"""From pasted text, or JSON, to a tree."""

from typing import Any

from plystep.errors import Alternative, InputError
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.text.literals import parse_statements
from plystep.text.program import strip_program
from plystep.text.source import Source
from plystep.trees.model import Tree
from plystep.trees.notation.berkeley import is_berkeley, read_berkeley
from plystep.trees.notation.commas import comma_readings
from plystep.trees.notation.document import DocumentReader
from plystep.trees.notation.foreign import refuse_foreign
from plystep.trees.notation.labels import refuse_long_labels
from plystep.trees.notation.node_types import type_in_name
from plystep.trees.notation.outline import OutlineReader, is_outline
from plystep.trees.notation.reading import Reading
from plystep.trees.notation.settings import comment_says_min, strip_leaves_label, take_settings


def read_tree(source: Any, limits: Limits = DEFAULT_LIMITS) -> Reading:
    if isinstance(source, str):
        reading = _read_pasted(Source(source, "tree"), limits)
    else:
        reading = DocumentReader({}, limits, is_text=False).data(source)
    refuse_long_labels(reading.tree, limits)
    return reading


def _read_pasted(source: Source, limits: Limits) -> Reading:
    text = source.text
    if (damage := max(text.find("\0"), text.find("\ufffd"))) >= 0:
        raise InputError("This text was not saved as UTF-8. Save it as UTF-8, and try again.", at=damage)
    if is_berkeley(text):
        return read_berkeley(text, limits)
    strip_program(source)
    commented, text = text, source.text
    refuse_foreign(text)
    commas = comma_readings(text)
    try:
        reading = _read_text(text, limits)
    except InputError as error:
        if commas:
            error.message += " The commas between digits could be part of the numbers."
            error.alternatives = commas
        raise
    reading.alternatives[:0] = commas
    if reading.tree.type is None and "root" not in reading.options and comment_says_min(commented):
        reading.alternatives.append(
            Alternative("MIN moves first, as a comment says", f"root = min\n{commented}")
        )
    return reading


def _read_text(text: str, limits: Limits) -> Reading:
    text, options = take_settings(text)
    if not text.replace(";", "").strip():
        raise InputError("The tree is empty. Try [[3, 5], [2, 9]].")
    if is_outline(text):
        options.pop("branching", None)
        return Reading(OutlineReader(options, limits).read(text), "outline", options)
    statements = parse_statements(Source(strip_leaves_label(text), "tree"), limits)
    reading = DocumentReader(options, limits, is_text=True).statements(statements)
    _take_types_from_names(reading.tree)
    return reading


def _take_types_from_names(root: Tree) -> None:
    """Someone who calls a node MIN means it. Shared subtrees are visited once."""
    waiting, seen = [root] if root.children else [], set()
    while waiting:
        node = waiting.pop()
        if node.name and node.type is None:
            node.type = type_in_name(node.name)
        if id(node.children) not in seen:
            seen.add(id(node.children))
            waiting += [child for child in node.children if child.children]
