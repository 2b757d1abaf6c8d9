"""What a student has written, read from their answer."""

import re
from dataclasses import dataclass
from typing import Literal

from plystep.errors import InputError, excerpt
from plystep.exercises.names import node_called
from plystep.exercises.requests import StudentAnswer
from plystep.exercises.rounding import Claim
from plystep.exercises.solution import Solution
from plystep.text.numbers import read_lone_number

SIGNS = (
    dict.fromkeys(["≥", ">=", "=>", ">"], "≥")
    | dict.fromkeys(["≤", "<=", "=<", "<"], "≤")
    | {"=": "", "": ""}
)
INTERVAL = re.compile(r"([^…]+?)(?:…|\.\.\.?| to )([^…]+)|\[(.+?)(?:;|, )(.+)\]")
# Something that a sheet says about a node.
Mark = tuple[Literal["value", "α", "β", "cut", "move"], int]
NO_MOVE = 0  # the root stands for a move that was asked for and left blank


@dataclass(frozen=True)
class Sheet:
    claims: list[tuple[Mark, Claim | None]]  # None for a box that was left blank
    cut_leaves: set[int]
    move: int | None
    needs_signs: bool

    @property
    def filled_in(self) -> list[tuple[Mark, Claim]]:
        return [(mark, claim) for mark, claim in self.claims if claim]


def read_sheet(
    solution: Solution, answer: StudentAnswer, needs_signs: bool, has_numbers: bool, asks_value: bool
) -> Sheet:
    """Without `has_numbers`, only the cuts and the move are read."""
    nodes = solution.trace.nodes
    pruned = [node_called(nodes, node, "pruned") for node in answer.pruned]
    move = answer.move if answer.move in (None, "") else node_called(nodes, answer.move or 0, "move")
    if move not in (None, "", *solution.children[0]):
        raise InputError(f"Node {answer.move} is not a child of the root.", "answer", "move")
    claims: list[tuple[Mark, Claim | None]] = []
    if has_numbers and asks_value:
        claims.append((("value", 0), read_claim(answer.value, "the root", "value")))
    for name, text in answer.values.items() if has_numbers else ():
        node = node_called(nodes, name, "values")
        claims.append((("value", node), read_claim(text, solution.name(node), "values", node)))
    for name, ends in answer.windows.items() if has_numbers else ():
        node = node_called(nodes, name, "windows")
        alpha, beta = (read_claim(end, solution.name(node), "windows", node) for end in ends)
        claims += (("α", node), alpha), (("β", node), beta)
    return Sheet(
        claims, solution.leaves_under(pruned), NO_MOVE if isinstance(move, str) else move, needs_signs
    )


def read_claim(written: str | float | list[float] | None, place: str, *loc: str | int) -> Claim | None:
    """None for a blank."""
    if isinstance(written, list):
        raise InputError(f"At {place}, one number is due, and not a list.", "answer", *loc)
    if written is None or not isinstance(written, str):
        return None if written is None else Claim("", written)
    if not written.strip():
        return None
    if ends := INTERVAL.fullmatch(written.strip()):
        low, high = (read_claim(end, place, *loc) for end in ends.groups() if end)
        return low and high and low._replace(sign="…", upto=high)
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
