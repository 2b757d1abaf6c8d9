"""From pasted text, or JSON, to a tree."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from plystep.errors import Alternative, InputError
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.text.literals import parse_statements
from plystep.text.located import Statement
from plystep.text.program import strip_program
from plystep.text.python import read_script
from plystep.text.source import Source
from plystep.trees.model import Tree
from plystep.trees.notation.berkeley import is_berkeley, read_berkeley
from plystep.trees.notation.commas import comma_readings
from plystep.trees.notation.document import DocumentReader
from plystep.trees.notation.edges import has_edge_header, read_edge_table
from plystep.trees.notation.exams import read_question
from plystep.trees.notation.foreign import refuse_foreign
from plystep.trees.notation.labels import refuse_long_labels
from plystep.trees.notation.node_types import type_in_name
from plystep.trees.notation.outline import is_outline, read_outline
from plystep.trees.notation.reading import Reading
from plystep.trees.notation.settings import MIN_FIRST, Settings, drop_leaves_label

# As in `1.`, `(b)` or `Question 2a:`, before a bracket, a call, or a row of whole numbers.
QUESTION_NUMBER = re.compile(
    r"""\A\s*+(?:(?:
          \(?(?:\d{1,3}(?:\.\d{1,2})*+[a-z]?|[a-z])[.)]
        | (?:q|question|problem|exercise|tree|ex\.?)[ ]?\d[\w.]{0,5}+(?:[:)]|(?<![a-z]\d))
    )\s++){1,3}(?=[\[({]|\w+[ ]?[(=]|[-+\d][^.]*+\Z)""",
    re.I | re.X,
)


def read_tree(
    given: Any, limits: Limits = DEFAULT_LIMITS, algorithm: str | None = None, unknowns: Collection[str] = ()
) -> Reading:
    """The algorithm that is to search it settles what tuples and fractions mean."""
    return read_question(given, partial(_read_plainly, limits=limits), algorithm, unknowns)


def _read_plainly(given: Any, limits: Limits) -> Reading:
    source = Source(given if isinstance(given, str) else "", "tree")
    if isinstance(given, str):
        reading = _read_pasted(source, limits)
    else:
        reading = DocumentReader(Settings(source), limits).data(given)
    refuse_long_labels(reading.tree, limits)
    reading.ignored = source.ignored()
    return reading


def _read_pasted(source: Source, limits: Limits) -> Reading:
    whole = source.text
    if (damage := max(whole.find("\0"), whole.find("\ufffd"))) >= 0:
        raise InputError("This text was not saved as UTF-8. Save it as UTF-8, and try again.", at=damage)
    if is_berkeley(whole):
        return read_berkeley(source, limits)
    script = read_script(source, limits)
    if script is None:
        strip_program(source)
        refuse_foreign(source.text)
    commas = comma_readings(source.text)
    try:
        reading = (
            _read_text(source, limits)
            if script is None
            else _read_statements(script, Settings(source), limits)
        )
    except InputError as error:
        if commas:
            error.message += " The commas between digits could be part of the numbers."
            error.alternatives = commas
        raise
    reading.alternatives[:0] = commas
    if reading.tree.type is None and "root" not in reading.options and MIN_FIRST.search(whole):
        reading.alternatives.append(
            Alternative("MIN moves first, as a comment or a call says", f"root = min\n{whole}")
        )
    return reading


def _read_text(source: Source, limits: Limits) -> Reading:
    settings = Settings(source)
    settings.take_from_prose()
    if not source.text.replace(";", "").strip():
        raise InputError("The tree is empty, or is all comments and settings. Try [[3, 5], [2, 9]].")
    if has_edge_header(source.text):
        return _read_statements([Statement([edge]) for edge in read_edge_table(source)], settings, limits)
    if is_outline(source.text):
        return read_outline(source, settings.for_written_tree(), limits)
    source.drop(QUESTION_NUMBER, "a question’s number")
    drop_leaves_label(source)
    return _read_statements(parse_statements(source, limits), settings, limits)


def _read_statements(statements: list[Statement], settings: Settings, limits: Limits) -> Reading:
    reading = DocumentReader(settings, limits).statements(statements)
    _take_types_from_names(reading.tree)
    return reading


def _take_types_from_names(root: Tree) -> None:
    """Someone who calls a node MIN means it."""
    for node in root.distinct_nodes():
        if node.name and node.children and node.type is None:
            node.type = type_in_name(node.name)
