"""Writes the open calls of a part as plain data, and reads them back for the next part."""

from fractions import Fraction
from typing import Any

from plystep.recording.log import Call
from plystep.values import Exact, Infinity, exactly, tidy


def write_calls(call: Call | float, opened: set[Call]) -> Any:
    if not isinstance(call, Call):
        return _write_number(call)
    children = [write_calls(child, opened) for child in call.children or ()] if call in opened else None
    numbers = map(_write_number, (call.value, *(call.proved or ())))
    return [children, call.nodes, call.leaves, call.cuts, call.steps, *numbers]


def read_calls(written: Any) -> Any:
    if not isinstance(written, list):
        return _read_number(written)
    children, nodes, leaves, cuts, steps, *numbers = written
    value, *proved = map(_read_number, numbers)
    below = children and list(map(read_calls, children))
    return Call(value, nodes, leaves, cuts, 0, steps, (proved[0], proved[1]) if proved else None, below)


def _write_number(number: float) -> float | str:
    """A mean keeps its fraction, or a tie with α or β might be lost."""
    if isinstance(number, Exact):
        return str(number.fraction)
    return str(number) if isinstance(number, Infinity) else number


def _read_number(written: float | str) -> Any:
    if not isinstance(written, str):
        return written
    return exactly(Fraction(written)) if "/" in written else tidy(float(written))
