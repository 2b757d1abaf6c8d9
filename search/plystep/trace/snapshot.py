"""What a drawing of a trace shows at one step, for exports and for grading. Step n follows event n.

The page works out the same in static/js/stories/, and tests/browser/test_snapshot.py holds the two equal.
"""

from dataclasses import dataclass
from typing import Literal

from plystep.trace.events import Backup, Evaluate, Expand, Hit, MctsBackup, Prune, Update, Visit
from plystep.trace.trace import SearchTrace
from plystep.values import INF, NEG_INF, show

BOUND_SIGNS = {"exact": "", "lower": "≥", "upper": "≤"}


@dataclass
class NodeState:
    status: Literal["waiting", "open", "done", "unread"] = "waiting"
    label: str = ""
    note: str = ""  # MCTS's total reward and visits, with * if another node shares them
    window: tuple[float, float] | None = None
    is_severed: bool = False
    is_drawn: bool = True
    is_active: bool = False
    is_best: bool = False


def proved_label(value: float, low: float, high: float) -> str:
    """ "5", "≥6", "≤2" or nothing: never a bound passed off as a value."""
    if low == high:
        return show(low)
    if high != INF and (low == NEG_INF or value >= high):
        return f"≤{show(high)}"
    return "" if low == NEG_INF else f"≥{show(low)}"


def children_of(trace: SearchTrace) -> list[list[int]]:
    children: list[list[int]] = [[] for _ in trace.nodes]
    for node in trace.nodes[1:]:
        children[node.parent or 0].append(node.id)
    return children


def last_step(trace: SearchTrace) -> int:
    return len(trace.events) + 1


def snapshot(trace: SearchTrace, step: int) -> list[NodeState]:
    is_mcts, states = trace.method.samples, [NodeState() for _ in trace.nodes]
    for node, state in zip(trace.nodes, states, strict=True):
        if node.terminal and node.value is not None and (is_mcts or not trace.board):
            state.label = show(node.value)
        if is_mcts and node.id:
            state.status, state.is_drawn = "unread", not trace.board
        elif is_mcts:
            state.note = "0/0"
    children = children_of(trace)

    for event in trace.events[:step]:
        state, skipped = states[event.node], []
        match event:
            case Visit() | Update():
                state.status = "open"
                is_inner = children[event.node] or trace.nodes[event.node].folded
                if is_inner and event.alpha is not None and event.beta is not None:
                    state.window = (event.alpha, event.beta)
                if isinstance(event, Update):
                    state.label = proved_label(event.value, event.low, event.high)
            case Evaluate():
                state.status, state.label, state.window = "done", show(event.value), None
                skipped = children[event.node]
            case Backup():
                state.status, state.label = "done", proved_label(event.value, event.low, event.high)
            case Hit():
                state.label = BOUND_SIGNS[event.kind] + show(event.value)
                skipped = children[event.node]
            case Prune():
                skipped = event.skipped
            case Expand():
                for child in event.children:
                    states[child].status, states[child].note, states[child].is_drawn = "waiting", "new", True
            case MctsBackup():
                record = states[trace.nodes[event.node].same_as or event.node]
                total = show(event.total, 1).removesuffix(".0")
                record.status, record.note = "done", f"{total}/{event.visits}"
        for child in skipped:
            states[child].status, states[child].is_severed = "unread", isinstance(event, Prune)

    for node, state in zip(trace.nodes[1:], states[1:], strict=True):
        if states[node.parent or 0].status == "unread":
            state.status = "unread"
    _share_statistics(trace, states)
    if 0 < step <= len(trace.events):
        states[trace.events[step - 1].node].is_active = True
    elif step:
        best = 0
        for index in trace.result.path:
            if index >= len(children[best]):  # the rest is folded
                break
            best = children[best][index]
            states[best].is_best = True
    return states


def _share_statistics(trace: SearchTrace, states: list[NodeState]) -> None:
    """In MCTS with a table, the nodes of one position show one record, once they are in the tree."""
    copies = {node.id: node.same_as for node in trace.nodes if node.same_as is not None}
    for copy, first in copies.items():
        if states[copy].status != "unread":
            states[copy].status, states[copy].note = states[first].status, states[first].note
    for shared in {*copies, *copies.values()}:
        is_pasted_leaf = trace.nodes[shared].terminal and not trace.board
        if states[shared].status == "done" and not is_pasted_leaf:
            states[shared].note += "*"
