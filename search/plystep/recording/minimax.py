"""Records minimax. These methods run for every node, so they avoid further calls where they can."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from plystep.algorithms.table import Entry
from plystep.algorithms.watcher import Watcher
from plystep.games.protocol import Turn
from plystep.runners.subject import Subject
from plystep.trace.events import Backup, Evaluate, Event, Hit, Kind, Probe, Store, Update, Visit
from plystep.trace.nodes import Node
from plystep.values import INF, NEG_INF

STEPS = (
    *("enter", "enter.leaf", "leaf", "leaf.max", "leaf.min", "limit"),
    *("add", "better", "keep", "narrow", "test-first", "tie", "last", "cut", "cut.tie", "cut.outright"),
    *("exact", "lower", "upper", "exact.clamped", "lower.clamped", "upper.clamped", "folded"),
    *("miss", "miss.bound", "hit", "hit.folded", "store", "recalled"),
)
# Made once, so that half a million events share a few strings.
LINES = {turn: {step: f"{turn}.{step}" for step in STEPS} for turn in ("max", "min", "chance")}


class TraceTooLongError(Exception):
    """The events do not fit; the search must be recorded again with subtrees folded."""


class Frame(Struct, gc=False):
    """A node that the search has entered and not yet left."""

    parent: Any
    node: int
    turn: Turn
    lines: dict[str, str]
    alpha: Any  # alpha-beta's window, as it is now
    beta: Any
    untried: Iterator[Node] = iter(())  # the children after the current one, in the order of the search
    v: float | None = None
    # Alpha-beta: what the children that have returned prove; the leaf whose value v is; and, if this
    # node has narrowed the window, the child and the leaf that it did so with.
    low: float = NEG_INF
    high: float = INF
    leaf: int | None = None
    narrowed_by: tuple[int, int] | None = None


def kind_of(returned: float, low: float, high: float) -> Kind:
    if low == returned == high:
        return "exact"
    return "upper" if returned >= high else "lower"


class MinimaxRecorder(Watcher):
    def __init__(self, subject: Subject, is_reordered: bool, most_events: int) -> None:
        super().__init__()
        self.game = subject.game
        self.listing = subject.new_listing()
        self.nodes = self.listing.nodes
        self.events: list[Event] = []
        self.is_reordered = is_reordered
        self.most_events = most_events
        self.most_nodes = len(self.nodes) + most_events // 2  # a cut lists nodes with no events
        self.frame = Frame(None, -1, "chance", {}, None, None)  # above the root
        self.next_node: Any = self.nodes[0]  # None when the current node has no child left
        self.table_size = 0

    def leaf(self, state: Any, value: float, alpha: float | None = None, beta: float | None = None) -> float:
        self.leaves_evaluated += 1
        node = self.next_node
        lines = LINES[node.type]
        self.events.append(Visit(node.id, lines["enter.leaf"], alpha, beta))
        if node.terminal:
            step = "leaf.max" if value > 0 else "leaf.min" if value < 0 else "leaf"
            self.events.append(Evaluate(node.id, lines[step], value))
        else:
            self.events.append(Evaluate(node.id, lines["limit"], value, self.listing.features(state)))
        return value

    def visit(self, alpha: float | None = None, beta: float | None = None) -> None:
        node = self.next_node
        lines = LINES[node.type]
        self.frame = Frame(self.frame, node.id, node.type, lines, alpha, beta)
        self.events.append(Visit(node.id, lines["enter"], alpha, beta))

    def expand(self, state: Any, moves: Sequence[Any]) -> None:
        if len(self.events) > self.most_events or len(self.nodes) > self.most_nodes:
            raise TraceTooLongError
        frame = self.frame
        if self.is_reordered:
            frame.untried = iter(self.reordered_children(state, moves))
        else:
            frame.untried = iter(self.listing.add(frame.node, state, moves))
        self.next_node = next(frame.untried)

    def reordered_children(self, state: Any, moves: Sequence[Any]) -> list[Node]:
        """Nodes are listed in the game's own order of moves, so the visit tells of any other."""
        given = self.game.moves(state)
        children = self.listing.add(self.frame.node, state, given)
        if list(moves) != list(given):
            child_by = dict(zip(given, children, strict=True))
            children = [child_by[move] for move in moves]
            visit = next(event for event in reversed(self.events) if isinstance(event, Visit))
            visit.order = [child.id for child in children]
        return children

    def update(self, v: float, alpha: float | None = None, beta: float | None = None) -> None:
        frame = self.frame
        child: Any = self.events[-1]  # its Evaluate or its Backup
        self.next_node = next(frame.untried, None)
        step = "add" if frame.turn == "chance" else "keep" if v == frame.v else "better"
        frame.v = low = high = v
        if self.next_node is not None:  # a child that is still unread could be worth anything
            low, high = (v if frame.turn == "max" else NEG_INF), (v if frame.turn == "min" else INF)
        self.events.append(
            Update(frame.node, frame.lines[step], child.node, child.value, "exact", v, low, high)
        )

    def backup(self, value: float) -> None:
        self.inner_nodes += 1
        frame = self.frame
        self.frame = frame.parent
        step = "recalled" if frame.v is None else "exact"
        self.events.append(Backup(frame.node, frame.lines[step], value, "exact", value, value))

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        frame = self.frame
        if entry is None or not is_enough:
            self.events.append(
                Probe(frame.node, frame.lines["miss.bound" if entry else "miss"], self.table_size)
            )
            return
        frame.low, frame.high = entry.low, entry.high
        line = frame.lines["hit.folded" if entry.node is None else "hit"]
        kind, leaves = kind_of(entry.value, entry.low, entry.high), self.listing.count_leaves([frame.node])
        self.events.append(Hit(frame.node, line, entry.value, kind, entry.depth, entry.node, leaves))

    def store(self, entry: Entry) -> None:
        node, line = self.frame.node, self.frame.lines["store"]
        entry.node, self.table_size = node, entry.table_size
        kind = kind_of(entry.value, entry.low, entry.high)
        self.events.append(Store(node, line, entry.value, kind, self.table_size, entry.depth, entry.replaces))

    def step_over(self, value: float, nodes_below: int, leaves: int) -> None:
        """In place of `backup` for a folded node: a closed box, of which only the result is shown."""
        frame = self.frame
        self.frame = frame.parent
        self.nodes[frame.node].folded = True
        low, high = self.proved_by(value, frame)
        kind = kind_of(value, low, high)
        self.events.append(
            Backup(frame.node, frame.lines["folded"], value, kind, low, high, nodes_below, leaves)
        )

    def proved_by(self, value: float, frame: Frame) -> tuple[float, float]:
        """Where a node's true value lies, going by its result alone."""
        return value, value
