"""Records some of a logged search: it runs again, but a node that stays folded just returns its result."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from plystep.algorithms.aids import Rule
from plystep.algorithms.table import Entry
from plystep.algorithms.variation import Outcome
from plystep.recording.log import Call, Log
from plystep.recording.minimax import LINES, MinimaxRecorder
from plystep.trace.events import Backup, Prune
from plystep.values import INF, Interval

# The moves from the root.
Path = tuple[Any, ...]
# How many plies to record below the node at each path.
Plan = dict[Path, int]


@dataclass
class Wanted:
    """Which nodes are open. Any one reason will do."""

    plan: Plan
    stretch: range = range(0)  # those that are being searched at any of these steps
    least_nodes: float = INF  # those with a subtree this large
    lines: set[Call] = field(default_factory=set)  # these, and best play from them
    sources: list[int] = field(default_factory=list)  # those above these nodes of the log, which are in order


class Level(NamedTuple):
    """An open node on the path."""

    calls: Iterator[Call]  # its inner children that are still to come
    path: Path
    last_ply: int  # the deepest that the plan records below it


class Replay:
    def __init__(
        self,
        root: Call,
        wanted: Wanted,
        recorder: MinimaxRecorder,
        prove: Callable[..., Interval] | None,
        search_below: Callable[..., Log],
    ) -> None:
        """`prove` takes a call, its state and its window; `search_below` a state, any window and a depth."""
        self.wanted, self.recorder, self.prove, self.search_below = wanted, recorder, prove, search_below
        self.levels = [Level(iter([root]), (), 0)]
        self.opened: set[Call] = set()
        self.folded: dict[int, Call] = {}  # by node id
        self.ids: dict[int | None, int] = {}  # by number in the log, for the table's entries
        self.sources: set[int] = set()  # the folded-away nodes whose entries the stretch uses
        self.steps: list[int] = []  # of the events so far, in the whole search
        self.hidden = 0  # the steps that have been left out
        self.returns: list[int] = []  # where the folded nodes' backups are among the events

    def skipping(self, rule: Rule) -> Rule:
        """Wraps the search's rule for a node's value, and takes the place of its table."""

        def value(search: Any, state: Any, *window_and_depth: Any) -> Outcome:
            here, above = self.recorder.here, self.levels[-1]
            call, path = next(above.calls), (*above.path, here.move) if here.ply else ()
            last_ply = max(above.last_ply, here.ply + self.wanted.plan.get(path, 0))
            visit, stretch = self.step(), self.wanted.stretch
            is_current = visit < stretch.stop and stretch.start < visit + call.steps
            table = call.log if call.log and call.log.has_table else None
            if table:
                self.probe(table, call, is_current)
            if call.nodes > 1 and not (is_current or last_ply > here.ply or self.is_wanted(call)):
                self.fold(call, visit, state, window_and_depth[:-1])
            elif call.nodes > 1:
                self.levels.append(Level(self.open(call, state, window_and_depth), path, last_ply))
                rule(search, state, *window_and_depth)
                self.levels.pop()
                call.proved = (here.notes.low, here.notes.high) if self.prove else None
            if table:
                self.store(table, call, is_current)
            return call.value, None

        return value

    def step(self) -> int:
        return len(self.recorder.events) + self.hidden

    def is_wanted(self, call: Call) -> bool:
        sources, span = self.wanted.sources, call.span
        if bisect_left(sources, span.stop - 1) > bisect_left(sources, span.start):
            return True
        return call.nodes >= self.wanted.least_nodes or call in self.wanted.lines

    def open(self, call: Call, state: Any, window_and_depth: tuple[Any, ...]) -> Iterator[Call]:
        if call.children is None:
            log = call.log or self.search_below(state, *window_and_depth)
            call.children = log.children(call.span or log.root())
        self.opened.add(call)
        if call in self.wanted.lines and (turn := self.recorder.here.notes.turn) != "chance":
            best = (max if turn == "max" else min)(call.children, key=_value_of)
            self.wanted.lines.update([best] if isinstance(best, Call) else [])
        return (child for child in call.children if isinstance(child, Call))

    def fold(self, call: Call, visit: int, state: Any, window: tuple[float, ...]) -> None:
        notes, events = self.recorder.here.notes, self.recorder.events
        if self.prove:
            notes.low, notes.high = self.prove(call, state, *window)
        self.folded[notes.node] = call
        self.number_events()
        stores = call.log is not None and call.span[-1] in call.log.entries
        self.hidden += visit + call.steps - 2 - stores - self.step()  # its store and its backup are to come
        self.returns.append(len(events) + stores)

    def probe(self, log: Log, call: Call, is_current: bool) -> None:
        here = self.recorder.here
        self.ids[call.span[-1]] = here.notes.node
        if call.nodes == 1:
            entry = log.entries[call.span[-1]]
            self.recorder.probe(replace(entry, node=self.id_of(entry.node, is_current)), True)
        else:
            self.recorder.probe(log.near_misses.get((call.span.start, here.ply)), False)

    def store(self, log: Log, call: Call, is_current: bool) -> None:
        entry: Entry | None = log.entries.get(call.span[-1]) if call.nodes > 1 else None
        if entry:
            self.recorder.store(replace(entry, replaces=self.id_of(entry.replaces, is_current)))
        self.recorder.table_size = log.table_size(call.span)

    def id_of(self, number: int | None, is_needed: bool) -> int | None:
        if is_needed and number is not None and number not in self.ids:
            self.sources.add(number)
        return self.ids.get(number)

    def number_events(self) -> None:
        self.steps += range(len(self.steps) + 1 + self.hidden, self.step() + 1)

    def finish(self) -> None:
        """Mark the folded nodes, and say in their backups how much was searched below them."""
        self.number_events()
        for index in self.returns:
            backup = self.recorder.events[index]
            assert isinstance(backup, Backup)
            node, call = self.recorder.nodes[backup.node], self.folded[backup.node]
            node.folded, backup.line = True, LINES[node.type]["folded"]
            backup.nodes_below, backup.leaves = call.nodes - 1, call.leaves
            if self.wanted.stretch:
                backup.cuts, backup.hits = call.cuts or None, call.hits or None

    def want_what_is_cited(self) -> bool:
        """Want the folded-away nodes that the stretch's cuts and hits point to, if there are any."""
        lines = {
            self.folded[event.leaf]
            for step, event in zip(self.steps, self.recorder.events, strict=True)
            if isinstance(event, Prune) and event.leaf in self.folded and step in self.wanted.stretch
        }
        self.wanted.lines, self.wanted.sources = lines, sorted(self.sources)
        return bool(lines or self.sources)


def _value_of(child: Call | float) -> float:
    return child.value if isinstance(child, Call) else child
