"""What a Python program calls."""

from os import PathLike
from pathlib import Path
from typing import Any

from plystep.errors import InputError
from plystep.export.formats import BY_SUFFIX
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.own.runner import run_own_game
from plystep.runners.dispatch import read_any_request, run_request
from plystep.runners.loading import read_trace
from plystep.trace.trace import SearchTrace, Trace

# The exports are built on traces, so a trace is told of them here and does not import them.
SearchTrace.writers = BY_SUFFIX


def run(limits: Limits = DEFAULT_LIMITS, /, **fields: Any) -> Trace[Any, Any]:
    """Run an algorithm, taking the fields of an API request as arguments. Bad input raises InputError.

    `game` may also be an object with the `Game` protocol.

    >>> run(algorithm="alphabeta", tree=[[3, 5], [2, 9]])
    <SearchTrace: alphabeta, value 3, move “B”, 18 events>
    """
    if isinstance(fields.get("game"), str | None):
        return run_request(read_any_request(fields), limits)
    return run_own_game(fields, limits)


def load(path: str | PathLike[str]) -> Trace[Any, Any]:
    """The trace in a JSON file that `save`, the API or the command line wrote."""
    try:
        return read_trace(Path(path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text. Save it as UTF-8, and try again.") from None
