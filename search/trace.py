"""The reply to a request: everything needed to replay a search, with no search logic."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from search.captions import Script, fill
from search.errors import Alternative
from search.events import Event
from search.game import Board, Players
from search.nodes import Node
from search.rewards import RewardScale
from search.values import Value, to_json

FORMAT = 1


class Result(Struct, omit_defaults=True):
    """The outcome of the whole search, however much of it the events show.

    `value` is from MAX's view. `move` and `move_index` are null if the root is a leaf or a chance
    node. `principal_variation` is the line of best play as labels, and `path` as move indices.
    In a game, `forced` is who wins with best play, if the search has proved it.
    """

    value: Value
    move: str | None
    move_index: int | None
    nodes_visited: int
    leaves_evaluated: int
    principal_variation: list[str]
    path: list[int]
    leaves_total: int | None = None
    forced: Literal["max", "min", "draw"] | None = None
    iterations: int | None = None
    mean_reward: float | None = None
    scale: RewardScale | None = None


class Trace(Struct, omit_defaults=True):
    """A recorded search. With `events: false`, `nodes` and `events` are empty."""

    format: int
    algorithm: str
    result: Result
    players: Players
    script: Script
    nodes: list[Node]
    events: list[Event]
    board: Board | None = None
    notation: str | None = None
    options: dict[str, Any] | None = None
    alternatives: list[Alternative] | None = None

    def captions(self) -> Iterator[str]:
        """One sentence for each step: the start, every event, then the result."""
        lines = self.script.lines
        if self.events:
            yield fill(lines["start"].caption, self.result, self.nodes, self.players)
        for event in self.events:
            yield fill(lines[event.line].caption, event, self.nodes, self.players)
        yield fill(lines["end"].caption, self.result, self.nodes, self.players)

    def to_json(self) -> bytes:
        return to_json(self)
