"""Records minimax."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from plystep.algorithms.table import Entry
from plystep.games.protocol import Turn
from plystep.recording.listing import Listing
from plystep.recording.path import PathWatcher
from plystep.trace.events import Backup, Evaluate, Event, Hit, Kind, Probe, Store, Update, Visit
from plystep.trace.nodes import Node
from plystep.values import INF, NEG_INF

STEPS = (
    *("enter", "enter.leaf", "leaf", "leaf.max", "leaf.min", "limit"),
    *("add", "better", "keep", "narrow", "test-first", "tie", "last", "cut", "cut.tie", "cut.outright"),
    *("cut.window", "cut.bounds", "cut.chance", "add.part", "cut.low", "cut.high", "cut.below", "cut.above"),
    *("exact", "lower", "upper", "exact.clamped", "lower.clamped", "upper.clamped", "folded"),
    *("miss", "miss.bound", "hit", "hit.sooner", "hit.later", "hit.folded", "store", "recalled"),
)
# Made once, so that half a million events share a few strings.
LINES = {turn: {step: f"{turn}.{step}" for step in STEPS} for turn in ("max", "min", "chance")}


class TraceTooLongError(Exception):
    """The events do not fit; the search must be recorded again with subtrees folded."""


class Notes(Struct, gc=False):
    """What the recorder knows of a node on the path."""

    node: int
    turn: Turn
    lines: dict[str, str]
    visit: Visit
    alpha: Any  # alpha-beta's window, as it is now
    beta: Any
    children: Any = None  # by move, in the order of the search, once the node is expanded
    last_child: Node | None = None
    v: float | None = None
    recalled: float | None = None  # the table's result, if that settled the node
    # Alpha-beta: what the children that have returned prove; the leaf whose value v is; and, if this
    # node has narrowed the window, the child and the leaf that it did so with.
    low: float = NEG_INF
    high: float = INF
    leaf: int | None = None
    narrowed_by: tuple[int, int] | None = None
    outcomes: Any = None  # at a chance node, if the leaves are bounded


def kind_of(returned: float, low: float, high: float) -> Kind:
    if low == returned == high:
        return "exact"
    return "upper" if returned >= high else "lower"


def hit_step(entry: Entry) -> str:
    if entry.node is None:
        return "hit.folded"
    if entry.stored is None:
        return "hit"
    return "hit.sooner" if abs(entry.value) > abs(entry.stored) else "hit.later"


class MinimaxRecorder(PathWatcher):
    def __init__(self, listing: Listing, is_reordered: bool, most_events: int) -> None:
        super().__init__()
        self.listing = listing
        self.nodes = listing.nodes
        self.events: list[Event] = []
        self.is_reordered = is_reordered
        self.most_events = most_events
        self.most_nodes = len(self.nodes) + most_events // 2  # a cut lists nodes with no events
        self.table_size = 0
        # Above the root, as if chance had chosen it: no bound comes from there.
        self.here.notes = Notes(-1, "chance", {}, Visit(-1, ""), None, None, {None: self.nodes[0]})

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.leaves_evaluated += 1
        node = self.here.notes.children[move]
        lines, step = LINES[node.type], "leaf.max" if value > 0 else "leaf.min" if value < 0 else "leaf"
        self.events += Visit(node.id, lines["enter.leaf"], alpha, beta), Evaluate(node.id, lines[step], value)
        return value

    def estimate(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        node = self.here.notes.children[move]
        lines = LINES[node.type]
        self.events.append(Visit(node.id, lines["enter.leaf"], alpha, beta))
        self.events.append(Evaluate(node.id, lines["limit"], value, self.listing.features(state)))
        return super().estimate(move, state, value)

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        node = self.here.notes.children[move]
        lines = LINES[node.type]
        visit = Visit(node.id, lines["enter"], alpha, beta)
        self.events.append(visit)
        PathWatcher.enter(self, move, state)
        self.here.notes = Notes(node.id, node.type, lines, visit, alpha, beta)

    def expand(self, moves: Sequence[Any]) -> None:
        if len(self.events) > self.most_events or len(self.nodes) > self.most_nodes:
            raise TraceTooLongError
        state, notes = self.here.state, self.here.notes
        # Nodes are listed in the game's own order of moves, so the visit tells of any other.
        given = self.listing.game.moves(state) if self.is_reordered else moves
        notes.children = children = dict(zip(given, self.listing.add(notes.node, state, given)))  # noqa: B905
        if self.is_reordered and list(moves) != list(given):
            notes.children = {move: children[move] for move in moves}
            notes.visit.order = [children[move].id for move in moves]
        notes.last_child = children[moves[-1]]

    def update(
        self, move: Any, r: float, v: float, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        notes = self.here.notes
        child = notes.children[move]
        step = "add" if notes.turn == "chance" else "keep" if v == notes.v else "better"
        notes.v = low = high = v
        if child is not notes.last_child:  # a child that is still unread could be worth anything
            low, high = (v if notes.turn == "max" else NEG_INF), (v if notes.turn == "min" else INF)
        self.events.append(Update(notes.node, notes.lines[step], child.id, r, "exact", v, low, high))

    def leave(self, move: Any, value: float) -> None:
        notes = self.here.notes
        step = "exact" if notes.recalled is None else "recalled"
        self.events.append(Backup(notes.node, notes.lines[step], value, "exact", value, value))
        PathWatcher.leave(self, move, value)

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        notes = self.here.notes
        if entry is None or not is_enough:
            self.events.append(
                Probe(notes.node, notes.lines["miss.bound" if entry else "miss"], self.table_size)
            )
            return
        notes.recalled, notes.low, notes.high = entry.value, entry.low, entry.high
        line = notes.lines[hit_step(entry)]
        kind, leaves = kind_of(entry.value, entry.low, entry.high), self.listing.count_leaves([notes.node])
        self.events.append(
            Hit(notes.node, line, entry.value, kind, entry.depth, entry.node, leaves, entry.stored)
        )

    def store(self, entry: Entry) -> None:
        node, line = self.here.notes.node, self.here.notes.lines["store"]
        entry.node, self.table_size = node, entry.table_size
        kind = kind_of(entry.value, entry.low, entry.high)
        self.events.append(Store(node, line, entry.value, kind, self.table_size, entry.depth, entry.replaces))
