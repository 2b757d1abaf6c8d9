"""From a learning request to its trace."""

from typing import Any

from plystep.errors import InputError
from plystep.learning.blackjack_world import blackjack_world
from plystep.learning.grid_world import grid_world, is_blank, read_policy
from plystep.learning.listed_actions import find_actions, given_actions, listed_only
from plystep.learning.listed_transitions import (
    Listed,
    episode_numbers,
    named_world,
    read_transitions,
    resolve,
)
from plystep.learning.request import LearningRequest
from plystep.learning.self_play import COURSES
from plystep.learning.self_play_runner import run_self_play
from plystep.learning.temporal_difference_runner import LearnerRun
from plystep.learning.trace import LearningTrace
from plystep.learning.value_iteration_runner import plan
from plystep.limits import Limits
from plystep.registry import Q_LEARNING, VALUE_ITERATION
from plystep.text.located import locating
from plystep.text.source import Source

MOST_SWEEPS = 20_000


def run_learning(request: LearningRequest, limits: Limits) -> LearningTrace:
    is_planning = request.algorithm == VALUE_ITERATION.name
    only_transitions = request.transitions is not None and is_blank(request.grid)
    kind = request.world or ("states" if only_transitions else "grid")
    if kind in COURSES:
        return run_self_play(kind, request, limits)
    if kind == "states" and (is_planning or request.features == "linear"):
        raise InputError("Named states have no model and no features. Use tabular TD or Q-learning.", "world")
    rows: list[Listed] = []
    initial: dict[str, Any] = dict(request.initial)
    listed, given = request.transitions, given_actions(request.actions)
    takes_actions = kind == "states" and request.algorithm == Q_LEARNING.name
    # Where there is a world to explore, a blank list is how a form says that it has nothing to replay.
    if not is_planning and (kind == "states" or not is_blank(request.transitions)):
        listed = Source(listed, "transitions") if isinstance(listed, str) else listed
        with locating(request.transitions, "transitions"):
            given = (find_actions(listed, takes_actions) if isinstance(listed, Source) else {}) | given
            rows, written = read_transitions(listed, kind == "grid", limits)
        initial = written | initial
    grid, policy, assumptions = request.grid, request.policy, list[str]()
    actions = None
    if kind == "grid":
        grid = Source(grid, "grid") if isinstance(grid, str) else grid
        world = grid_world(grid, request.noise, request.living_reward, assumptions)
        if not (is_planning or rows or request.algorithm == Q_LEARNING.name or is_blank(policy)):
            # Every row may start with the arrow >, as the lines of a quoted message do.
            policy = Source(policy, "policy", may_be_quoted=False) if isinstance(policy, str) else policy
            actions = read_policy(policy, world, assumptions)
    elif kind == "blackjack":
        world = blackjack_world()
    else:
        with locating(request.transitions, "transitions"):
            world = named_world(rows, initial, given if takes_actions else {})
        if takes_actions and not given:
            assumptions.append(listed_only(world))
    with locating(request.transitions, "transitions"):
        replayed = resolve(rows, world)
    most_sweeps = min(MOST_SWEEPS, limits.learning_steps // len(world.names))
    recorded = limits.recorded_updates if request.events else 0
    if is_planning:
        trace = plan(world, request, most_sweeps, recorded)
    else:
        learner = LearnerRun(world, request, initial, actions, limits)
        trace = learner.run(replayed, episode_numbers(rows, listed), most_sweeps, recorded)
    sources = [each for each in (grid, policy, listed) if isinstance(each, Source)]
    trace.ignored = [part for source in sources for part in source.ignored()] or None
    trace.assumptions = assumptions or None
    return trace
