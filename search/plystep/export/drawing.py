"""What the exports that draw a tree share: which step to show, and how much they may draw."""

from typing import Literal

from plystep.errors import InputError
from plystep.trace.events import Evaluate, Visit
from plystep.trace.nodes import Node
from plystep.trace.snapshot import NodeState, children_of, last_step, snapshot
from plystep.trace.trace import SearchTrace
from plystep.values import show

View = Literal["key", "blank"]


def refuse_if_over(count: int, limit: int, things: str, export: str) -> None:
    if count > limit:
        message = f"This {export} would have {count:,} {things}, and the limit is {limit:,}."
        raise InputError(f"{message} Use a smaller tree, a smaller depth or fewer iterations.")


def step_for(trace: SearchTrace, view: View, step: int | None) -> int:
    if step is not None and step > last_step(trace):
        raise InputError(f"There is no step {step:,}: the last is {last_step(trace):,}.", "step")
    return 0 if view == "blank" else last_step(trace) if step is None else step


def states_at(trace: SearchTrace, step: int, most_nodes: int, export: str) -> list[NodeState]:
    states = snapshot(trace, step)
    refuse_if_over(sum(state.is_drawn for state in states), most_nodes, "nodes", export)
    if step == 0:  # a worksheet gives the estimates and a game's leaves, as it does a pasted tree's
        for event in trace.events:
            if isinstance(event, Evaluate) and not trace.method.prunes:
                states[event.node].label = show(event.value)
    return states


def drawn_children(trace: SearchTrace) -> list[list[int]]:
    """From left to right, as on the page: a game's moves as they are tried, a tree's as they were written."""
    children = children_of(trace)
    for event in trace.events if trace.board else []:
        if isinstance(event, Visit) and event.order:
            children[event.node] = event.order
    return children


def edge_text(node: Node) -> str:
    return " · ".join(filter(None, [node.move, None if node.probability is None else show(node.probability)]))


def name_of(trace: SearchTrace, node: Node) -> str:
    """In a game, the move on the edge says it all."""
    return "" if trace.board else node.name or ""


def window_lines(state: NodeState) -> list[str]:
    return [f"{name} = {show(end)}" for name, end in zip("αβ", state.window or (), strict=False)]
