"""A transposition table: what has been proved about positions, for when they come up again."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from plystep.algorithms.variation import Variation
from plystep.games.protocol import Game
from plystep.limits import depth_left


class Entry(Struct, gc=False):
    """The search of `state` returned `value`, which proves that it is worth from `low` to `high`."""

    state: Any
    depth: int | None
    value: float
    low: float
    high: float
    line: Variation
    table_size: int = 0
    node: int | None = None  # where a trace shows that search
    replaces: int | None = None  # and the one whose entry this took over
    stored: float | None = None  # the value in the table, where a probe has rebased it to another


class Table:
    """An entry serves only the depth that it was searched to: a deeper one would change the root's value."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.entries: dict[tuple[Hashable, int | None], Entry] = {}

    def probe(self, state: Any, depth: int) -> Entry | None:
        entry = self.entries.get((self.game.key(state), depth_left(depth)))
        if entry is None or entry.state == state:
            return entry
        value, low, high = (
            self.game.rebase(each, entry.state, state) for each in (entry.value, entry.low, entry.high)
        )
        stored = None if value == entry.value else entry.value
        return replace(entry, value=value, low=low, high=high, stored=stored)

    def store(
        self, state: Any, depth: int, value: float, proved: tuple[float, float], line: Variation
    ) -> Entry:
        entry = Entry(state, depth_left(depth), value, proved[0], proved[1], line)
        key = (self.game.key(state), entry.depth)
        entry.replaces = self.entries[key].node if key in self.entries else None
        self.entries[key] = entry
        entry.table_size = len(self.entries)
        return entry
