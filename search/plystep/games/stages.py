"""The ways to enter a move that has several hops, so that a page can take them one click at a time."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import TypeVar

from msgspec import Struct

from plystep.games.protocol import Changes

Midway = TypeVar("Midway", bound=Hashable)


class Hop(Struct):
    """One piece goes from the cell `source` to `target`, which leads to another `stage`."""

    label: str
    source: int
    target: int
    stage: int


class Stage(Struct, omit_defaults=True):
    """A move as far as it has been entered, with its `changes` so far. A finished one has its `move`."""

    changes: Changes
    hops: list[Hop]
    move: str | None = None


def stages_from(
    start: Midway,
    hops: Callable[[Midway], dict[Midway, tuple[str, int, int]]],
    move: Callable[[Midway], str | None],
    changes: Callable[[Midway], Changes],
) -> list[Stage]:
    """The first is the start. `move` is asked where no hop is left. Hops that end in none are left out."""
    hops = cache(hops)

    @cache
    def can_finish(midway: Midway) -> bool:
        return any(map(can_finish, hops(midway))) if hops(midway) else move(midway) is not None

    found, numbers, stages = [start], {start: 0}, []
    for midway in found:  # the list grows as stages are found
        onward = {hop: after for after, hop in hops(midway).items() if can_finish(after)}
        for after in onward.values():
            if after not in numbers:
                numbers[after] = len(found)
                found.append(after)
        listed = [Hop(*hop, numbers[after]) for hop, after in onward.items()]
        stages.append(Stage(changes(midway), listed, None if listed else move(midway)))
    return stages
