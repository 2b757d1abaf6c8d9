"""What the captions need to know about a search, besides its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from plystep.games.protocol import Players, Turn
from plystep.values import Interval


@dataclass(frozen=True)
class Setting:
    players: Players
    root: Turn
    depth: int | None  # the limit, if it could stop any line before its end
    has_table: bool
    alternates: bool
    is_over: bool  # already, at the root
    has_board: bool = False
    move_word: str = ""  # what goes before a move's label in a sentence, such as "column "
    scoring: str = ""  # a sentence on where a win's number comes from, if that is not plain
    wins: Mapping[Any, str] = field(default_factory=dict)  # what each winning score means
    window: Interval | None = None  # the root's, if the request gives one
    bounds: Interval | None = None

    @property
    def limited(self) -> bool:
        return self.depth is not None

    @property
    def mover(self) -> str:
        return self.players.min if self.root == "min" else self.players.max
