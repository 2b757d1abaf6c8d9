"""What a search of one node returns."""

from collections.abc import Iterator, Sequence
from typing import Any

# A line of play: the first move and the line after it. Sharing tails makes it free to extend.
Variation = tuple[Any, "Variation"] | None
# A value from MAX's view, and the line of play that leads to it.
Outcome = tuple[float, Variation]


def moves_in(line: Variation) -> Iterator[Any]:
    while line is not None:
        move, line = line
        yield move


def line_of(moves: Sequence[Any]) -> Variation:
    return (moves[0], line_of(moves[1:])) if moves else None
