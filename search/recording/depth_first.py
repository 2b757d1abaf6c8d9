"""Records minimax and alpha-beta, and works out what they have proved and why they cut."""

from collections.abc import Sequence
from typing import Any

from search.algorithms.alphabeta import Convention
from search.algorithms.table import Entry
from search.algorithms.watcher import Watcher
from search.events import Backup, Evaluate, Event, Hit, Kind, Probe, Prune, Store, Update, Visit
from search.game import Turn
from search.recording.folding import FoldPlan, Path
from search.subject import Subject
from search.values import INF, NEG_INF

# Where α or β came from: the ancestor, its child, and the leaf below that.
Source = tuple[int | None, int | None, int | None]
STARTING_WINDOW = (None, None, None)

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


class Frame:
    """A node that the search has entered and not yet left."""

    __slots__ = (
        *("node", "state", "turn", "moves", "children", "done", "v", "low", "high", "leaf"),
        *("alpha", "beta", "alpha_source", "beta_source", "path", "plies_left"),
    )

    def __init__(self, node: int, state: Any, turn: Turn, alpha: float | None, beta: float | None) -> None:
        self.node = node
        self.state = state
        self.turn = turn
        self.alpha = alpha
        self.beta = beta
        self.moves: Sequence[Any] = ()  # in the order of the search, as are the ids in `children`
        self.children: Sequence[int] = ()
        self.done = 0  # children that have returned
        self.v: float
        self.low: float  # this and `high` cover only the children that have returned
        self.high: float
        self.v = self.low = self.high = NEG_INF if turn == "max" else INF
        self.leaf = node  # whose value v is
        self.alpha_source: Source = STARTING_WINDOW
        self.beta_source: Source = STARTING_WINDOW
        self.path: Path | None = None  # kept only on the way to an opened subtree
        self.plies_left = 0  # that are recorded below this node

    def proved(self) -> tuple[float, float]:
        """Where the true value lies, given that an unread child could be worth anything."""
        if self.done == len(self.moves):
            return self.low, self.high
        return (self.low if self.turn == "max" else NEG_INF), (self.high if self.turn == "min" else INF)


def kind_of(returned: float, low: float, high: float) -> Kind:
    if low == returned == high:
        return "exact"
    return "upper" if returned >= high else "lower"


class DepthFirstRecorder(Watcher):
    def __init__(self, subject: Subject, convention: Convention, plan: FoldPlan, most_events: int) -> None:
        super().__init__()
        self.game = subject.game
        self.depth = subject.depth
        self.listing = subject.new_listing()
        self.convention = convention
        self.plan = plan
        self.most_events = most_events
        self.most_nodes = len(self.listing.nodes) + most_events // 2  # a cut lists nodes with no events
        self.events: list[Event] = []
        self.stack: list[Frame] = []
        self.entered: Visit
        self.entries = 0
        self.hidden = 0  # how many levels down a folded subtree the search is, counting its top
        self.before_fold = (0, 0)
        self.returned: tuple[Frame, float, float, float]  # the latest child, its result, low and high

    def visit(self, state: Any, alpha: float | None = None, beta: float | None = None) -> None:
        Watcher.visit(self, state)
        if self.hidden:
            self.hidden += 1
            return
        frame = self.enter(state, alpha, beta)
        is_leaf = self.listing.nodes[frame.node].terminal or len(self.stack) == self.depth
        self.stack.append(frame)
        self.entered = Visit(frame.node, LINES[frame.turn]["enter.leaf" if is_leaf else "enter"], alpha, beta)
        self.events.append(self.entered)

    def enter(self, state: Any, alpha: float | None, beta: float | None) -> Frame:
        if not self.stack:
            root = Frame(0, state, self.game.turn(state), alpha, beta)
            root.path, root.plies_left = (), self.plan[()]
            return root
        parent = self.stack[-1]
        node = parent.children[parent.done]
        frame = Frame(node, state, self.listing.nodes[node].type, alpha, beta)
        frame.plies_left = parent.plies_left - 1
        if parent.path is not None and (path := (*parent.path, parent.moves[parent.done])) in self.plan:
            frame.path, frame.plies_left = path, max(frame.plies_left, self.plan[path])
        if parent.turn != "chance":
            frame.alpha_source, frame.beta_source = parent.alpha_source, parent.beta_source
        return frame

    def expand(self, moves: Sequence[Any]) -> None:
        if self.hidden:
            return
        if len(self.events) > self.most_events or len(self.listing.nodes) > self.most_nodes:
            raise TraceTooLongError
        frame = self.stack[-1]
        if not frame.plies_left:
            self.hidden = 1
            self.before_fold = (self.nodes_visited, self.leaves_evaluated)
            return
        given = self.game.moves(frame.state)
        frame.moves, frame.children = moves, self.listing.add(frame.node, frame.state, given)
        if moves is not given and list(moves) != list(given):
            ids = dict(zip(given, frame.children, strict=True))
            frame.children = self.entered.order = [ids[move] for move in moves]

    def probe(self, entry: Entry | None, is_enough: bool) -> None:
        if self.hidden:
            return
        frame = self.stack[-1]
        lines = LINES[frame.turn]
        if entry is None or not is_enough:
            self.events.append(Probe(frame.node, lines["miss.bound" if entry else "miss"], self.entries))
            return
        frame.v, frame.low, frame.high = entry.value, entry.low, entry.high
        line, kind = (
            lines["hit.folded" if entry.node is None else "hit"],
            kind_of(frame.v, frame.low, frame.high),
        )
        leaves = self.listing.count_leaves([frame.node])
        self.events.append(Hit(frame.node, line, entry.value, kind, entry.depth, entry.node, leaves))

    def store(self, entry: Entry) -> None:
        self.entries = entry.table_size
        if self.hidden > 1:
            return
        frame = self.stack[-1]
        entry.node, kind = frame.node, kind_of(entry.value, entry.low, entry.high)
        self.events.append(
            Store(
                frame.node,
                LINES[frame.turn]["store"],
                entry.value,
                kind,
                self.entries,
                entry.depth,
                entry.replaces,
            )
        )

    def evaluate(self, value: float) -> None:
        self.leaves_evaluated += 1
        if self.hidden:
            self.hidden -= 1
            return
        frame = self.stack.pop()
        if self.listing.nodes[frame.node].terminal:
            step, features = "leaf.max" if value > 0 else "leaf.min" if value < 0 else "leaf", None
        else:
            step, features = "limit", self.listing.features(frame.state)
        self.events.append(Evaluate(frame.node, LINES[frame.turn][step], value, features))
        self.returned = (frame, value, value, value)

    def update(self, v: float, alpha: float | None = None, beta: float | None = None) -> None:
        if self.hidden:
            return
        frame = self.stack[-1]
        child, returned, low, high = self.returned
        frame.done += 1
        if frame.turn == "chance":
            frame.low = frame.high = v
            step = "add"
        else:
            best = max if frame.turn == "max" else min
            frame.low, frame.high = best(frame.low, low), best(frame.high, high)
            step = self.weigh(frame, child, v, alpha, beta)
        frame.v = v
        line, kind = LINES[frame.turn][step], kind_of(returned, low, high)
        self.events.append(
            Update(frame.node, line, child.node, returned, kind, v, *frame.proved(), alpha, beta)
        )

    def weigh(self, frame: Frame, child: Frame, v: float, alpha: float | None, beta: float | None) -> str:
        """Note what the child changed, and name the step."""
        if v == frame.v and frame.done > 1:
            return "keep"
        frame.leaf = child.leaf
        if alpha is None or beta is None:
            return "better"
        if alpha != frame.alpha:
            frame.alpha, frame.alpha_source = alpha, (frame.node, child.node, child.leaf)
        elif beta != frame.beta:
            frame.beta, frame.beta_source = beta, (frame.node, child.node, child.leaf)
        else:
            return "test-first" if (v > alpha if frame.turn == "max" else v < beta) else "better"
        return "tie" if alpha == beta and not self.convention.cut_on_ties else "narrow"

    def prune(self) -> None:
        if self.hidden:
            return
        frame = self.stack[-1]
        skipped = list(frame.children[frame.done :])
        if not skipped:
            self.events[-1].line = LINES[frame.turn]["last"]
            return
        if frame.turn == "max":
            bound, source = frame.beta, frame.beta_source
        else:
            bound, source = frame.alpha, frame.alpha_source
        assert bound is not None
        step = "cut.outright" if source is STARTING_WINDOW else "cut.tie" if frame.v == bound else "cut"
        leaves = self.listing.count_leaves(skipped)
        self.events.append(
            Prune(frame.node, LINES[frame.turn][step], skipped, frame.v, bound, *source, leaves)
        )

    def backup(self, value: float) -> None:
        if self.hidden > 1:
            self.hidden -= 1
            return
        frame = self.stack.pop()
        if self.hidden:
            event = self.step_over(frame, value)
        else:
            low, high = frame.proved()
            kind = kind_of(value, low, high)
            step = kind if value == frame.v else f"{'exact' if low == high else kind}.clamped"
            step = "recalled" if step == kind and not frame.moves else step
            event = Backup(frame.node, LINES[frame.turn][step], value, kind, low, high)
        self.events.append(event)
        self.returned = (frame, value, event.low, event.high)

    def step_over(self, frame: Frame, value: float) -> Backup:
        """A folded node is a closed box: all that is shown of it is what its result proves."""
        self.hidden = 0
        self.listing.nodes[frame.node].folded = True
        low = high = value
        if frame.alpha is not None and frame.beta is not None:
            low, high = self.convention.proves(value, frame.alpha, frame.beta)
        nodes, leaves = self.nodes_visited - self.before_fold[0], self.leaves_evaluated - self.before_fold[1]
        line = LINES[frame.turn]["folded"]
        return Backup(frame.node, line, value, kind_of(value, low, high), low, high, nodes, leaves)
