"""Finds the literals in a text, whichever language declares them."""

import re
from typing import Any

from plystep.errors import InputError
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.text.literals import ignore_item, parse_statements
from plystep.text.located import Call, Items, Pair, Statement, Word, place, placed, steps_of
from plystep.text.program import CODE, strip_program
from plystep.text.python import CHANGES, read_script
from plystep.text.source import Source
from plystep.text.words import is_list

# A bracket that starts the text, or that is assigned, returned or handed to numpy.
LITERAL = re.compile(
    r"(?:\A(?:\s|(?:#|//)[ ]\w\w.*)*+|=\s*+|\breturn[ ])"
    r"(?:new[ ][\w\[\] ]+|[\w.]*(?:array|tensor)\(\s*)?[\[({]"
)


def read_statements(source: Source, limits: Limits = DEFAULT_LIMITS) -> list[Statement]:
    """Code, comments and declarations are dropped through `source`."""
    if (statements := read_script(source, limits)) is not None:
        return statements
    strip_program(source)
    return parse_statements(source, limits)


def the_literal(source: Source, limits: Limits = DEFAULT_LIMITS) -> Any:
    """The one list in a text, or its bare lists as rows. None if the text is not bracketed data."""
    if not LITERAL.search(source.text):
        return None
    assigned: list[Pair] = []
    bare: list[Any] = []
    for item in (item for statement in read_statements(source, limits) for item in statement):
        if changes_a_variable(item):
            raise InputError(
                "This changes the data, and programs are never run. Paste the finished data.", at=item.at
            )
        if isinstance(item, Pair) and is_list(item.value):
            assigned.append(item)
        elif isinstance(item, Pair | Call):
            ignore_item(source, item.at, CODE)
        else:
            bare.append(item)
    if assigned and (others := [*assigned[1:], *bare]):
        raise InputError("There is more data here than one list. Paste just the one.", at=place(others[0]))
    if assigned:
        ignore_variable(source, assigned[0])
        return assigned[0].value
    return placed(Items(bare), place(bare[0])) if len(bare) > 1 else next(iter(bare), None)


def changes_a_variable(item: object) -> bool:
    """As `board[1][1] = "X"` and `node.children.append(leaf)` do."""
    if isinstance(item, Call):
        *owner, method = steps_of(item.name)
        return bool(owner and CHANGES.fullmatch(str(method)))
    return (
        isinstance(item, Pair)
        and item.sign == "="
        and isinstance(item.key, Word)
        and len(steps_of(item.key)) > 1
    )


def ignore_variable(source: Source, assignment: Pair) -> None:
    if assignment.at is not None:
        end = place(assignment.value) or assignment.at + len(str(assignment.key))
        source.ignore(assignment.at, end, "a declaration")
