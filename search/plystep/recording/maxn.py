"""Records maxⁿ. Its events are minimax's, with the whole tuple beside the mover's own number."""

from typing import Any

from plystep.recording.listing import Listing
from plystep.recording.minimax import LINES, MinimaxRecorder
from plystep.recording.path import PathWatcher
from plystep.trace.events import Backup, Evaluate, Kind, Prune, Update, Visit
from plystep.values import INF, NEG_INF, as_fraction, rounded


class MaxnRecorder(MinimaxRecorder):
    def __init__(self, listing: Listing, most_events: int, utility_sum: float) -> None:
        super().__init__(listing, False, most_events)
        self.utility_sum = utility_sum

    def leaf(self, move: Any, state: Any, value: Any, alpha: Any = None, beta: Any = None) -> Any:
        self.leaves_evaluated += 1
        node, lines = self.here.notes.children[move].id, LINES["max"]
        self.events += (
            Visit(node, lines["enter.leaf"]),
            Evaluate(node, lines["leaf"], value[0], None, list(value)),
        )
        return value

    def update(
        self, move: Any, r: Any, v: Any, alpha: Any = None, beta: Any = None, is_cut: bool = False
    ) -> None:
        """`beta` is what would be enough for the mover."""
        notes = self.here.notes
        child, me = notes.children[move], self.nodes[notes.node].player or 0
        is_last, was_cut = child is notes.last_child, self.events[-1].line == LINES["max"]["lower"]
        step = (
            "add"
            if notes.turn == "chance"
            else "last"
            if was_cut
            else "keep"
            if v[me] == notes.v
            else "better"
        )
        # A player who has the whole sum leaves nothing unknown.
        is_whole = is_last or (is_cut and v[me] == self.utility_sum)
        notes.v, notes.low = v[me], v[me] if is_whole or notes.turn != "chance" else NEG_INF
        notes.high = v[me] if is_whole else INF
        kind: Kind = "upper" if was_cut else "exact"
        returned = rounded(as_fraction(self.utility_sum) - as_fraction(r[child.player])) if was_cut else r[me]
        self.events.append(
            Update(
                notes.node,
                notes.lines[step],
                child.id,
                returned,
                kind,
                v[me],
                notes.low,
                notes.high,
                None,
                None,
                list(v),
                list(r),
            )
        )
        if is_cut and not is_last:
            self.prune(child.id, v[me], beta, is_whole)

    def prune(self, child: int, v: float, enough: float, is_whole: bool) -> None:
        notes, above = self.here.notes, self.here.parent.notes
        skipped = [other.id for other in notes.children.values() if other.id > child]
        line, leaves = notes.lines["cut.outright" if is_whole else "cut"], self.listing.count_leaves(skipped)
        ancestor, bound = (None, enough) if is_whole else (above.node, above.v)
        self.events.append(Prune(notes.node, line, skipped, v, bound, ancestor, leaves=leaves))

    def leave(self, move: Any, value: Any) -> None:
        notes = self.here.notes
        kind: Kind = "exact" if notes.low == notes.high else "lower"
        self.events.append(
            Backup(notes.node, notes.lines[kind], notes.v, kind, notes.low, notes.high, utilities=list(value))
        )
        PathWatcher.leave(self, move, value)
