"""What a drawing of a trace shows at one step, for exports and for grading. Step n follows event n.

The page works out the same in static/js/stories/, and tests/browser/test_snapshot.py holds the two equal.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from plystep.trace.events import Backup, Evaluate, Expand, Hit, MctsBackup, Prune, Ucb, Update, Visit
from plystep.trace.labels import labelling, total_texts
from plystep.trace.trace import SearchTrace
from plystep.values import INF, NEG_INF, in_full

BOUND_SIGNS = {"exact": "", "lower": "≥", "upper": "≤"}


@dataclass
class NodeState:
    write: Callable[[float], str]  # how this drawing writes a value
    status: Literal["waiting", "open", "done", "unread"] = "waiting"
    label: str = ""
    note: str = ""  # MCTS's total reward and visits, with * if another node shares them
    window: tuple[float, float] | None = None
    is_severed: bool = False
    is_drawn: bool = True
    is_active: bool = False
    is_best: bool = False


def proved_label(value: float, low: float, high: float, write: Callable[[float], str] = in_full) -> str:
    """ "5", "≥6", "≤2" or nothing: never a bound passed off as a value."""
    if low == high:
        return write(low)
    if high != INF and (low == NEG_INF or value >= high):
        return f"≤{write(high)}"
    return "" if low == NEG_INF else f"≥{write(low)}"


def label_of(event: Update | Backup, trace: SearchTrace, write: Callable[[float], str]) -> str:
    node = trace.nodes[event.node]
    if event.utilities:
        if event.low == event.high:
            return ",".join(map(write, event.utilities))
        places = (
            f"≥{write(event.low)}" if place == node.player else "?" for place in range(len(event.utilities))
        )
        return "" if node.type == "chance" else ",".join(places)
    if node.type == "chance" and NEG_INF < event.low < event.high < INF:
        return f"{write(event.low)}…{write(event.high)}"
    return proved_label(event.value, event.low, event.high, write)


def children_of(trace: SearchTrace) -> list[list[int]]:
    children: list[list[int]] = [[] for _ in trace.nodes]
    for node in trace.nodes[1:]:
        children[node.parent or 0].append(node.id)
    return children


def is_new(trace: SearchTrace, node: int) -> bool:
    """Whether a search from given counts has added a node that the question does not have."""
    return (
        trace.result.root_for is not None
        and trace.nodes[node].visits is None
        and not trace.nodes[node].terminal
    )


def paths_chosen(trace: SearchTrace) -> list[list[int]]:
    """For each iteration of MCTS, the nodes that it goes through, from the root down."""
    paths: list[list[int]] = [[]]
    for event in trace.events:
        if isinstance(event, MctsBackup):
            paths[-1].insert(0, event.node)
            paths += [[]] * (event.node == 0)
    return paths[:-1]


def last_step(trace: SearchTrace) -> int:
    return len(trace.events) + 1


def snapshot(trace: SearchTrace, step: int) -> list[NodeState]:
    values = (getattr(each, "value", None) for each in (*trace.nodes, *trace.events))
    utilities = (
        each for item in (*trace.nodes, *trace.events) for each in getattr(item, "utilities", None) or ()
    )
    write = labelling(value for value in (*values, *utilities) if value is not None)
    is_mcts, states = trace.method.samples, [NodeState(write) for _ in trace.nodes]
    records: dict[int, MctsBackup] = {}
    for node, state in zip(trace.nodes, states, strict=True):
        if node.terminal and node.value is not None and (is_mcts or not trace.board):
            state.label = ",".join(map(write, node.utilities or [node.value]))
        if node.visits is not None:
            state.note = "new" if node.id else "0/0"
            if node.visits:
                records[node.id] = MctsBackup(node.id, "", 0, node.visits, node.total or 0)
        elif is_mcts and node.id:
            state.status, state.is_drawn = "unread", not (trace.board or is_new(trace, node.id))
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
                    state.label = label_of(event, trace, write)
            case Evaluate():
                state.status, state.label, state.window = (
                    "done",
                    ",".join(map(write, event.utilities or [event.value])),
                    None,
                )
                skipped = children[event.node]
            case Backup():
                state.status, state.label = "done", label_of(event, trace, write)
            case Hit():
                state.label = BOUND_SIGNS[event.kind] + write(event.value)
                skipped = children[event.node]
            case Prune():
                skipped = event.skipped
            case Expand():
                for child in event.children:
                    states[child].status, states[child].note, states[child].is_drawn = "waiting", "new", True
            case MctsBackup():
                records[trace.nodes[event.node].same_as or event.node] = event
        for child in skipped:
            states[child].status, states[child].is_severed = "unread", isinstance(event, Prune)

    for node, state in zip(trace.nodes[1:], states[1:], strict=True):
        if states[node.parent or 0].status == "unread":
            state.status = "unread"
    if is_mcts:
        _note_statistics(trace, step, states, records)
    if 0 < step <= len(trace.events):
        states[trace.events[step - 1].node].is_active = True
    elif step and trace.result.needs_playout is not None:
        states[trace.result.needs_playout].is_active = True
    elif step:
        best = 0
        for index in trace.result.path:
            if index >= len(children[best]):  # the rest is folded
                break
            best = children[best][index]
            states[best].is_best = True
    return states


def _note_statistics(
    trace: SearchTrace, step: int, states: list[NodeState], records: dict[int, MctsBackup]
) -> None:
    """In MCTS with a table, the nodes of one position show one record, once they are in the tree."""
    shared = {each for node in trace.nodes if node.same_as is not None for each in (node.id, node.same_as)}
    # A reader may work out this step's selection, or the next step's.
    at_hand = {each.node: each for each in trace.events[max(0, step - 1) : step + 1] if isinstance(each, Ucb)}
    for parent, family in [(-1, [0]), *enumerate(children_of(trace))]:
        added = (node for node in family if states[node].status != "unread")
        owners = {node: trace.nodes[node].same_as or node for node in added}
        siblings = {node: records[owner] for node, owner in owners.items() if owner in records}
        for node, total in total_texts(siblings, at_hand.get(parent)).items():
            is_pasted_leaf = trace.nodes[node].terminal and not trace.board
            mark = "*" if node in shared and not is_pasted_leaf else ""
            states[node].status, states[node].note = "done", f"{total}/{siblings[node].visits}{mark}"
