"""What the traces of all the worlds have in common."""

from typing import Any

from plystep.learning.request import LearningRequest
from plystep.learning.trace import LearningResult, LearningTrace, ListedState
from plystep.learning.world import World
from plystep.trace.captions import Script
from plystep.trace.events import Event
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
    states = [
        ListedState(state, name, start[state], list(world.model[state]) == ["exit"])
        for state, name in enumerate(world.names)
    ]
    return LearningTrace(FORMAT, request.algorithm, result, script, states, events, layout=world.layout())


def by_name(world: World, items: list[Any]) -> dict[str, Any]:
    return dict(zip(world.names, items, strict=True))
