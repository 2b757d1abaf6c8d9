"""Makes a finished trace smaller, for a place such as a notebook that has no way to ask for more of it."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from plystep.trace.events import (
    Backup,
    Evaluate,
    Event,
    Expand,
    Hit,
    MctsBackup,
    Prune,
    Rollout,
    Store,
    Update,
    Visit,
)
from plystep.trace.snapshot import children_of
from plystep.trace.trace import SearchTrace, Trace
from plystep.values import to_json

# The fields of events that hold a node's id, or a list of them.
NODE_FIELDS = {
    *("node", "order", "child", "skipped", "ancestor", "via", "leaf", "source", "replaces"),
    *("children", "chosen", "path", "best"),
}


def abridged(trace: Trace[Any, Any], most_bytes: int, step: int = 0) -> tuple[Trace[Any, Any], int]:
    """A trace whose nodes and events take about this much JSON at most, and where `step` is in it."""
    if len(trace.events) < most_bytes // 40 and len(to_json([trace.nodes, trace.events])) <= most_bytes:
        return trace, step
    if isinstance(trace, SearchTrace) and not trace.method.samples:
        return _folded(trace, most_bytes, step)
    shorter = _first_rounds(trace, most_bytes)
    return shorter, min(step, len(shorter.events) + 1)


def _folded(trace: SearchTrace, room: int, step: int) -> tuple[SearchTrace, int]:
    """Opens the way to the step and the line of best play, and then one ply after another."""
    children, nodes = children_of(trace), trace.nodes
    cost = Counter[int | None]()  # of opening each node
    for node in nodes:
        cost[node.parent] += len(to_json(node))
    for event in trace.events:
        cost[event.node if _is_inside(event) else nodes[event.node].parent] += len(to_json(event))

    wanted = [trace.events[step - 1].node] if 0 < step <= len(trace.events) else [0]
    while (above := nodes[wanted[0]].parent) is not None:
        wanted.insert(0, above)
    best = 0
    for index in trace.result.path:
        if index < len(children[best]):
            wanted.append(best := children[best][index])
    opened: set[int | None] = {None}
    by_ply = [0]
    for node_id in by_ply:  # the list grows as children are found
        by_ply += children[node_id]
    for node_id in dict.fromkeys([*wanted, *by_ply]):
        if nodes[node_id].parent in opened and cost[node_id] <= room:
            opened.add(node_id)
            room -= cost[node_id]

    stand_in: list[int] = []  # for each node, itself or the folded node that hides it
    for node in nodes:
        stand_in.append(node.id if node.parent in opened else stand_in[node.parent or 0])
    events, below, leaves, new_step = list[Event](), Counter[int](), Counter[int](), step
    for number, event in enumerate(trace.events, 1):
        top = stand_in[event.node]
        if top != event.node:
            below[top] += isinstance(event, Visit)
            leaves[top] += isinstance(event, Evaluate)
            if isinstance(event, Backup):
                below[top] += event.nodes_below or 0
                leaves[top] += event.leaves or 0
        elif top in opened or not _is_inside(event):
            if isinstance(event, Backup) and below[top]:
                event = replace(
                    event, line=f"{nodes[top].type}.folded", nodes_below=below[top], leaves=leaves[top]
                )
            events.append(_without_hidden(event, stand_in, top in opened))
        if number <= step:
            new_step = len(events) + (step > len(trace.events))
    kept = [
        replace(node, folded=True) if children[node.id] and node.id not in opened else node
        for node in nodes
        if node.parent in opened
    ]
    return _renumbered(replace(trace, nodes=kept, events=events), stand_in.__getitem__), new_step


def _is_inside(event: Event) -> bool:
    """Whether the event is about its node's children."""
    return isinstance(event, Update | Prune)


def _without_hidden(event: Event, stand_in: list[int], is_open: bool) -> Event:
    match event:
        case Visit(order=list()) if not is_open:
            return replace(event, order=None)
        case Hit(source=int(source)) if stand_in[source] != source:
            return replace(event, source=None, line=f"{event.line.partition('.')[0]}.hit.folded")
        case Store(replaces=int(replaced)) if stand_in[replaced] != replaced:
            return replace(event, replaces=None)
    return event


def _first_rounds(trace: Trace[Any, Any], room: int) -> Trace[Any, Any]:
    """As many whole iterations, pulls or updates as fit. The last caption says that there were more."""
    if not isinstance(trace, SearchTrace):
        room -= len(to_json(trace.nodes))
        count = sum(size <= room for size in accumulate(len(to_json(event)) for event in trace.events))
        shorter = replace(trace, events=trace.events[: count - count % 2])  # a pull is two events
    else:
        children, opened, needed, count = children_of(trace), set[int](), set[int](), 0
        for number, event in enumerate(trace.events, 1):
            for parent in set(_parents_shown(event)) - opened:
                opened.add(parent)
                room -= sum(len(to_json(trace.nodes[child])) for child in children[parent])
            if (room := room - len(to_json(event))) < 0:
                break
            if isinstance(event, MctsBackup) and event.node == 0:
                count = number
        needed.update(*map(_parents_shown, trace.events[:count]))
        kept = [node for node in trace.nodes if node.parent is None or node.parent in needed]
        shorter = _renumbered(replace(trace, nodes=kept, events=trace.events[:count]), int)
    end = trace.script.lines["end"]
    note = (
        f"There was room here for the first {len(shorter.events):,} of {len(trace.events):,} steps. In all:"
    )
    lines = trace.script.lines | {"end": replace(end, caption=f"{note} {end.caption}")}
    return replace(shorter, script=replace(trace.script, lines=lines))


def _parents_shown(event: Event) -> Iterable[int]:
    """The nodes whose children a step of MCTS brings into the drawing."""
    if isinstance(event, Rollout) and event.path:
        return [event.node, *event.path[:-1]]
    return [event.node] if isinstance(event, Expand) else []


def _renumbered(trace: SearchTrace, stand_in: Callable[[int], int]) -> SearchTrace:
    """Ids are indices, so they must close up where nodes have been left out."""
    ids = {node.id: index for index, node in enumerate(trace.nodes)}

    def new(old: Any) -> Any:
        return list(map(new, old)) if isinstance(old, list) else old and ids.get(stand_in(old))

    nodes = [
        replace(node, id=new(node.id), parent=new(node.parent), same_as=new(node.same_as))
        for node in trace.nodes
    ]
    events = [
        replace(
            event,
            **{name: new(getattr(event, name)) for name in NODE_FIELDS.intersection(event.__struct_fields__)},
        )
        for event in trace.events
    ]
    return replace(trace, nodes=nodes, events=events)
