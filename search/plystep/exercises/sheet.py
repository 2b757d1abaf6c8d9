"""What a student has written, read from their answer."""

import re
from dataclasses import dataclass
from typing import Literal

from plystep.errors import InputError, excerpt
from plystep.exercises.requests import StudentAnswer
from plystep.exercises.rounding import Claim
from plystep.exercises.solution import Solution
from plystep.text.numbers import read_lone_number

SIGNS = (
    dict.fromkeys(["≥", ">=", "=>", ">"], "≥")
    | dict.fromkeys(["≤", "<=", "=<", "<"], "≤")
    | {"=": "", "": ""}
)
# Something that a sheet says about a node.
Mark = tuple[Literal["value", "α", "β", "cut", "move"], int]


@dataclass(frozen=True)
class Sheet:
    claims: list[tuple[Mark, Claim | None]]  # None for a box that was left blank
    cut_leaves: set[int]
    move: int | None
    needs_signs: bool

    @property
    def filled_in(self) -> list[tuple[Mark, Claim]]:
        return [(mark, claim) for mark, claim in self.claims if claim]


def read_sheet(solution: Solution, answer: StudentAnswer, needs_signs: bool) -> Sheet:
    for field in ("pruned", "values", "windows"):
        for node in getattr(answer, field):
            if not 0 <= node < len(solution.trace.nodes):
                raise InputError(f"The tree has no node {node}.", "answer", field)
    if answer.move is not None and answer.move not in solution.children[0]:
        raise InputError(f"Node {answer.move} is not a child of the root.", "answer", "move")
    claims: list[tuple[Mark, Claim | None]] = [(("value", 0), read_claim(answer.value, "the root", "value"))]
    for node, text in answer.values.items():
        claims.append((("value", node), read_claim(text, solution.name(node), "values", node)))
    for node, ends in answer.windows.items():
        alpha, beta = (read_claim(end, solution.name(node), "windows", node) for end in ends)
        claims += (("α", node), alpha), (("β", node), beta)
    return Sheet(claims, solution.leaves_under(answer.pruned), answer.move, needs_signs)


def read_claim(written: str | float | None, place: str, *loc: str | int) -> Claim | None:
    """None for a blank."""
    if written is None or not isinstance(written, str):
        return None if written is None else Claim("", written)
    if not written.strip():
        return None
    parts = re.fullmatch(r"\s*(>=|=>|<=|=<|[≥≤<>=]?)(.*)", written, re.S)
    try:
        number = read_lone_number(parts[2]) if parts else None
    except InputError as error:
        raise InputError(f"At {place}: {error}", "answer", *loc) from None
    if parts is None or number is None:
        raise InputError(
            f"{excerpt(written)}, at {place}, is not a number or a bound such as <=2.", "answer", *loc
        )
    if "/" in written:
        return Claim(SIGNS[parts[1]], number, None)
    decimals = re.search(r"[.,](\d+)\s*$", written)
    return Claim(SIGNS[parts[1]], number, len(decimals[1]) if decimals else 0)
