"""The reply to a request: everything needed to replay a run, with no search logic."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from plystep.errors import Alternative, InputError, excerpt
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, Changes, Players
from plystep.registry import ALGORITHMS, Algorithm
from plystep.text.source import Ignored
from plystep.trace.captions import Script, fill
from plystep.trace.events import Event
from plystep.trace.nodes import Node
from plystep.trace.parts import Part
from plystep.trace.results import Result
from plystep.values import Value, brief, in_full, to_json

FORMAT = 1
# What every trace's JSON starts with in this format, in order.
COMMON_FIELDS = ("format", "algorithm", "result", "players", "script", "nodes", "events")

AnyResult = TypeVar("AnyResult")
AnyNode = TypeVar("AnyNode")


class Viewer(Protocol):
    def cell(self, words: str, trace: "Trace[Any, Any]") -> str: ...

    def open_in_browser(self, trace: "Trace[Any, Any]") -> Path: ...


class Noted(Struct, omit_defaults=True, kw_only=True):
    """What was left out of the request's text, if anything was."""

    ignored: list[Ignored] | None = None


class Trace(Noted, Generic[AnyResult, AnyNode]):
    """A recorded run of any algorithm. Each event is about one of the `nodes`."""

    format: int
    algorithm: str
    result: AnyResult
    script: Script
    nodes: list[AnyNode]
    events: list[Event]

    # The files that `save` can write besides JSON, by suffix.
    writers: ClassVar[dict[str, Callable[[Any], bytes]]] = {}
    viewer: ClassVar["Viewer"]

    @property
    def method(self) -> Algorithm:
        return ALGORITHMS[self.algorithm]

    def captions(self) -> Iterator[str]:
        """One sentence for each step: the start, every event, then the result."""
        return map(self.caption, range(0 if self.events else 1, len(self.events) + 2))

    def caption(self, step: int) -> str:
        """Step 0 is the start, step n follows event n, and the step after the last event is the result."""
        if 0 < step <= len(self.events):
            event = self.events[step - 1]
            return fill(self.script.lines[event.line].caption, event, self)
        return fill(self.script.lines["end" if step else "start"].caption, self.result, self)

    def number(self, number: float) -> str:
        """How its captions write a number that is in no equation."""
        return brief(number)

    def to_json(self) -> bytes:
        # The format has players and tree nodes even where they mean nothing, as for a bandit.
        common = dict.fromkeys(COMMON_FIELDS) | {"players": Players()}
        own = {field: value for field, value in asdict(self).items() if value is not None}
        return to_json(common | own | {"nodes": self.tree_nodes()})

    def tree_nodes(self) -> Sequence[Node]:
        raise NotImplementedError

    def save(self, path: str | PathLike[str]) -> None:
        """Write the kind of file that the suffix names. `plystep.load` reads a .json file back."""
        writers, suffix = {".json": Trace.to_json, **self.writers}, Path(path).suffix.lower()
        if suffix not in writers:
            raise InputError(
                f"This trace can be saved as {', '.join(writers)}, and not as {excerpt(Path(path).name)}."
            )
        Path(path).write_bytes(writers[suffix](self))

    def show(self) -> Path:
        """Open the player in a browser. Returns the temporary file that holds it."""
        return self.viewer.open_in_browser(self)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return self.viewer.cell(repr(self), self)

    def summary(self) -> str:
        """The result, in a few words."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.algorithm}, {self.summary()}, {len(self.events):,} events>"


class SearchTrace(Trace[Result, Node]):
    """A recorded search. With `events: false`, `nodes` and `events` are empty."""

    players: Players
    board: Board | None = None
    evaluation: list[Feature] | None = None
    squashed: bool | None = None  # whether an estimate is s / (1 + |s|), where s is the evaluation's sum
    assumptions: list[str] | None = None
    best_play: list[Changes] | None = None  # the cells that each move of the principal variation sets
    wins: list[tuple[int, str]] | None = None  # each winning score, and what it means
    notation: str | None = None
    options: dict[str, Any] | None = None
    alternatives: list[Alternative] | None = None
    bounds: list[Value] | None = None
    form: Literal["negamax"] | None = None
    arranged: bool | None = None  # whether a pasted tree is drawn in the order searched
    part: Part | None = None  # if only a stretch of the steps is here

    def tree_nodes(self) -> Sequence[Node]:
        return self.nodes

    def conditions(self) -> list[str]:
        """In words, how the search depends on each unknown."""
        return [sentence for sentences in (self.result.conditions or {}).values() for sentence in sentences]

    def number(self, number: float) -> str:
        """Only a sample is approximate: what a full search proves is never rounded."""
        return brief(number) if self.method.samples else in_full(number)

    def summary(self) -> str:
        move = "no move" if self.result.move is None else f"move {excerpt(self.result.move)}"
        value = self.result.value  # NaN, if a user's own search gave none
        return f"{f'value {self.number(value)}' if value == value else 'no value'}, {move}"
