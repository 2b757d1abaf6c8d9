"""Runs and records value iteration."""

import math
from itertools import chain, islice

from plystep.errors import InputError
from plystep.learning.narration import value_iteration_script
from plystep.learning.request import LearningRequest
from plystep.learning.trace import Bellman, LearningResult, LearningTrace, Progress
from plystep.learning.value_iteration import has_settled, largest_change, never_settles, sweeps
from plystep.learning.world import World
from plystep.learning.world_trace import CHECKPOINTS, by_name, world_trace
from plystep.trace.equations import worked
from plystep.trace.events import Event
from plystep.values import in_full


def plan(world: World, request: LearningRequest, most_sweeps: int, recorded: int) -> LearningTrace:
    if (request.sweeps or 0) > most_sweeps:
        raise InputError(f"This world is limited to {most_sweeps:,} sweeps.", "sweeps")
    values = zeros = [0.0] * len(world.names)
    policy, changes = [next(iter(actions)) for actions in world.model], []
    events: list[Event] = []
    count = most_sweeps if request.sweeps is None else request.sweeps
    for sweep, (after, policy) in enumerate(islice(sweeps(world, request.gamma), count), 1):
        for state in range(min(len(after), recorded - len(events))):
            events.append(_bellman(world, request.gamma, state, sweep, policy[state], values, after[state]))
        changes.append(largest_change(values, after))
        is_settled, values = has_settled(values, after), after
        if is_settled and request.sweeps is None:
            break
    else:
        if request.sweeps is None:
            raise never_settles(world, count)
    at = list(range(1, len(changes) + 1, math.ceil(len(changes) / CHECKPOINTS) or 1))
    chart = Progress(
        "Largest change in a sweep", "sweeps", at, {"change": [changes[sweep - 1] for sweep in at]}
    )
    result = LearningResult(
        len(changes) * len(values), by_name(world, values), [chart] if at else [], by_name(world, policy)
    )
    return world_trace(
        request,
        world,
        zeros,
        result,
        value_iteration_script(request, len(changes), len(events), result.updates),
        events,
    )


def _bellman(
    world: World, gamma: float, state: int, sweep: int, action: str, before: list[float], value: float
) -> Bellman:
    outcomes = world.model[state][action]
    reward = float(f"{math.fsum(each.probability * each.reward for each in outcomes):.15g}")
    pairs = [(p, before[after]) for p, after, _ in outcomes if after is not None]
    if not pairs:
        return Bellman(state, "bellman.exit", sweep, value, action, reward, "")
    terms = " + ".join(["{} × {}"] * len(pairs))
    first, *factors, answer = worked(f"{{}} + {in_full(gamma)} × ({terms})", [reward, *chain(*pairs)], value)
    return Bellman(state, "bellman", sweep, value, action, reward, terms.format(*factors), first, answer)
