"""What the exports that draw a tree share: what a step shows, and how much they may draw."""

from plystep.errors import InputError
from plystep.trace.events import Evaluate, Visit
from plystep.trace.nodes import Node
from plystep.trace.snapshot import NodeState, children_of, last_step, paths_chosen, snapshot
from plystep.trace.trace import SearchTrace
from plystep.values import brief

SMALLER = "Use a smaller tree, a smaller depth or fewer iterations."


def refuse_if_over(count: int, limit: int, things: str, export: str, advice: str = SMALLER) -> None:
    if count > limit:
        raise InputError(f"This {export} would have {count:,} {things}, and the limit is {limit:,}. {advice}")


def states_at(trace: SearchTrace, step: int, most_nodes: int, export: str) -> list[NodeState]:
    states = snapshot(trace, step)
    refuse_if_over(sum(state.is_drawn for state in states), most_nodes, "nodes", export)
    if step == 0:  # a worksheet gives the estimates and a game's leaves, as it does a pasted tree's
        for event in trace.events:
            if isinstance(event, Evaluate) and not trace.method.prunes:
                states[event.node].label = states[event.node].label or states[event.node].write(event.value)
        for node in trace.nodes:
            states[node.id].label = node.unknown or states[node.id].label
    if step == last_step(trace) and trace.result.root_for:  # the question is the path, not the move
        chosen = {node for path in paths_chosen(trace) for node in path[1:]}
        for number, state in enumerate(states):
            state.is_best = number in chosen
    return states


def drawn_children(trace: SearchTrace) -> list[list[int]]:
    """From left to right, as on the page: as they are tried, unless a tree is to stay as it was written."""
    children = children_of(trace)
    for event in trace.events if trace.board or trace.arranged else []:
        if isinstance(event, Visit) and event.order:
            children[event.node] = event.order
    return children


def edge_text(node: Node) -> str:
    return " · ".join(
        filter(None, [node.move, None if node.probability is None else brief(node.probability)])
    )


def name_of(trace: SearchTrace, node: Node) -> str:
    """In a game, the move on the edge says it all."""
    if node.player is not None and node.type == "max" and not node.terminal:
        return f"{node.name}: P{node.player + 1}"
    return "" if trace.board else node.name or ""


def window_lines(state: NodeState) -> list[str]:
    return [f"{name} = {state.write(end)}" for name, end in zip("αβ", state.window or (), strict=False)]


def conditions_at(trace: SearchTrace, step: int) -> list[str]:
    """How the search depends on each unknown is part of its result, and so only the last step says."""
    return trace.conditions() if step == last_step(trace) else []
