"""What the traces of all the worlds have in common."""

from typing import Any

from plystep.games.protocol import Players
from plystep.learning.request import LearningRequest, LearningResult, LearningTrace
from plystep.learning.world import World
from plystep.trace.captions import Script
from plystep.trace.events import Event
from plystep.trace.nodes import Node
from plystep.trace.trace import FORMAT

CHECKPOINTS = 100  # on a chart


def world_trace(
    request: LearningRequest,
    world: World,
    start: list[float],
    result: LearningResult,
    script: Script,
    events: list[Event],
) -> LearningTrace:
    nodes = [
        Node(state, None, "max", name, None, start[state], list(world.model[state]) == ["exit"])
        for state, name in enumerate(world.names)
    ]
    return LearningTrace(
        FORMAT, request.algorithm, result, Players(), script, nodes, events, layout=world.layout()
    )


def by_name(world: World, items: list[Any]) -> dict[str, Any]:
    return dict(zip(world.names, items, strict=True))
