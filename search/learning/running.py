"""From a learning request to its trace."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from search.captions import Script
from search.errors import InputError, excerpt
from search.events import Event
from search.game import Players
from search.learning.blackjack import blackjack_world
from search.learning.grid import grid_world, read_policy
from search.learning.learners import Learner, Update, episode
from search.learning.replay import named_world, read_transitions, resolve
from search.learning.request import Bellman, Learn, LearningRequest, LearningResult, LearningTrace, Progress
from search.learning.script import learner_script, value_iteration_script
from search.learning.training import run_self_play
from search.learning.value_iteration import has_settled, largest_change, never_settles, sweeps, true_values
from search.learning.world import Transition, World
from search.limits import Limits
from search.nodes import Node
from search.trace import FORMAT
from search.values import show

CHECKPOINTS, MOST_SWEEPS, DIVERGED = 100, 20_000, 1e15
LINEAR_NUMBERS_PER_EVENT = 30  # with more states than this, fewer linear updates are recorded


def run_learning(request: LearningRequest, limits: Limits) -> LearningTrace:
    kind = request.world or ("states" if request.transitions and not request.grid else "grid")
    if kind in ("tictactoe", "connect4"):
        return run_self_play(kind, request, limits)
    is_planning = request.algorithm == "value-iteration"
    if kind == "states" and (is_planning or request.features == "linear"):
        raise InputError("Named states have no model and no features. Use tabular TD or Q-learning.", "world")
    rows: list[list[Any]] = []
    initial: dict[str, Any] = dict(request.initial)
    if not is_planning and (request.transitions or kind == "states"):
        rows, written = read_transitions(request.transitions, on_grid=kind == "grid")
        initial = written | initial
    if kind == "grid":
        world = grid_world(request.grid, request.noise, request.living_reward)
    else:
        world = blackjack_world() if kind == "blackjack" else named_world(rows, initial)
    most_sweeps = min(MOST_SWEEPS, limits.learning_steps // len(world.names))
    recorded = limits.recorded_updates if request.events else 0
    if is_planning:
        return _plan(world, request, most_sweeps, recorded)
    return LearnerRun(world, request, initial, limits).run(resolve(rows, world), most_sweeps, recorded)


def _trace(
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


def _by_name(world: World, items: list[Any]) -> dict[str, Any]:
    return dict(zip(world.names, items, strict=True))


def _plan(world: World, request: LearningRequest, most_sweeps: int, recorded: int) -> LearningTrace:
    if (request.sweeps or 0) > most_sweeps:
        raise InputError(f"This world is limited to {most_sweeps:,} sweeps.", "sweeps")
    values = zeros = [0.0] * len(world.names)
    policy, changes = [next(iter(actions)) for actions in world.model], []
    events: list[Event] = []
    count = most_sweeps if request.sweeps is None else request.sweeps
    for sweep, (after, policy) in enumerate(islice(sweeps(world, request.gamma), count), 1):
        for state in range(min(len(after), recorded - len(events))):
            events.append(_bellman(world, state, sweep, policy[state], values, after[state]))
        changes.append(largest_change(values, after))
        is_settled, values = has_settled(values, after), after
        if is_settled and request.sweeps is None:
            break
    else:
        if request.sweeps is None:
            raise never_settles(count)
    at = list(range(1, len(changes) + 1, math.ceil(len(changes) / CHECKPOINTS) or 1))
    chart = Progress(
        "Largest change in a sweep", "sweeps", at, {"change": [changes[sweep - 1] for sweep in at]}
    )
    result = LearningResult(
        len(changes) * len(values), _by_name(world, values), [chart] if at else [], _by_name(world, policy)
    )
    return _trace(
        request,
        world,
        zeros,
        result,
        value_iteration_script(request, len(changes), len(events), result.updates),
        events,
    )


def _bellman(world: World, state: int, sweep: int, action: str, before: list[float], value: float) -> Bellman:
    outcomes = world.model[state][action]
    reward = round(sum(each.probability * each.reward for each in outcomes), 9)
    terms = [
        f"{show(round(p, 3))} × {show(round(before[after], 3))}"
        for p, after, _ in outcomes
        if after is not None
    ]
    return Bellman(
        state, "bellman" if terms else "bellman.exit", sweep, value, action, reward, " + ".join(terms)
    )


class LearnerRun:
    def __init__(
        self, world: World, request: LearningRequest, initial: dict[str, Any], limits: Limits
    ) -> None:
        self.world, self.request, self.limits = world, request, limits
        is_linear, learns_q = request.features == "linear", request.algorithm == "q-learning"
        alpha = request.alpha or (0.01 if is_linear else 0.1)
        self.learner = Learner(world, learns_q, is_linear, alpha, request.gamma, request.decay)
        for name, given in initial.items():
            self.start_from(name, given)
        follows = (
            request.policy and not learns_q and request.world in (None, "grid") and not request.transitions
        )
        self.policy = read_policy(request.policy, world) if follows else None

    def start_from(self, name: str, given: Any) -> None:
        if self.learner.is_linear:
            raise InputError(
                "Starting values are for tabular learning. Linear weights start at 0.", "initial"
            )
        if name not in self.world.names:
            raise InputError(f"A starting value is given for the unknown state {excerpt(name)}.", "initial")
        state = self.world.names.index(name)
        actions = self.world.model[state]
        if not isinstance(given, dict):
            if (
                self.learner.learns_q and not actions
            ):  # an end such as "lose" keeps its value under Q-learning too
                actions["stay"] = []
            given = dict.fromkeys(actions if self.learner.learns_q else [None], given)
        elif not self.learner.learns_q or not given.keys() <= actions.keys():
            raise InputError(
                f"The starting values of {excerpt(name)} must be for Q-learning, by its actions.", "initial"
            )
        self.learner.weights.update({(state, action): value for action, value in given.items()})

    def values(self) -> list[float]:
        return [self.learner.value(state) for state in range(len(self.world.names))]

    def explore(self) -> Iterator[Iterator[Transition]]:
        request, rng = self.request, Random(self.request.seed)
        starts = (request.starts == "S" and self.world.starts) or range(len(self.world.names))
        for _ in range(request.episodes):
            yield episode(
                self.learner, starts[int(rng.random() * len(starts))], request.epsilon, self.policy, rng
            )

    def run(self, replayed: list[Transition], most_sweeps: int, recorded: int) -> LearningTrace:
        world, request, learner = self.world, self.request, self.learner
        truth = None if replayed else true_values(world, request.gamma, self.policy, most_sweeps)
        if learner.is_linear:
            recorded = recorded * LINEAR_NUMBERS_PER_EVENT // max(LINEAR_NUMBERS_PER_EVENT, len(world.names))
        start, updates, stride = self.values(), 0, math.ceil(request.episodes / CHECKPOINTS)
        events: list[Event] = []
        errors = {0: _error(start, truth)} if truth else {}
        for number, steps in enumerate([iter(replayed)] if replayed else self.explore(), 1):
            for step in steps:
                update, updates = learner.learn(step), updates + 1
                if not abs(update.new) < DIVERGED:
                    raise InputError(
                        f"The values diverge, after {updates:,} updates. Lower α, or γ.", "alpha"
                    )
                if len(events) < recorded:
                    events.append(self.describe(number, step, update))
            if updates > self.limits.learning_steps:
                limit = f"This run passes the limit of {self.limits.learning_steps:,} steps."
                raise InputError(f"{limit} Up to {number - 1:,} episodes fit.", "episodes")
            if truth and (number % stride == 0 or number == request.episodes):
                errors[number] = _error(self.values(), truth)

        result = LearningResult(updates, _by_name(world, self.values()), [])
        if truth:
            result.true_values, result.error = _by_name(world, truth), errors[request.episodes]
            result.progress = [
                Progress(
                    "Error against the true values",
                    "episodes",
                    list(errors),
                    {"error": list(errors.values())},
                )
            ]
        if learner.learns_q or truth:
            result.policy = {
                name: action for state, name in enumerate(world.names) if (action := self.best(state))
            }
        if learner.learns_q:
            q = [
                {action: learner.estimate(s, action) for action in actions}
                for s, actions in enumerate(world.model)
            ]
            result.q = _by_name(world, q)
        result.weights = self.weights() if learner.is_linear else None
        return _trace(
            request, world, start, result, learner_script(request, bool(truth), len(events), updates), events
        )

    def best(self, state: int) -> str | None:
        return self.policy[state] if self.policy else next(iter(self.learner.greedy(state)), None)

    def weights(self) -> dict[str, float]:
        actions = (
            dict.fromkeys(a for each in self.world.model for a in each) if self.learner.learns_q else [None]
        )
        return {
            f"{action}: {name}" if action else name: self.learner.weights.get((name, action), 0)
            for action in actions
            for name in self.world.feature_names
        }

    def describe(self, number: int, step: Transition, update: Update) -> Learn:
        learner, line = self.learner, "learn.end" if step.next is None else "learn"
        old, ahead, delta, rate, new = update
        event = Learn(
            step.state,
            line,
            number,
            step.action,
            step.reward,
            old,
            ahead,
            delta,
            rate,
            new,
            learner.value(step.state),
            step.next,
        )
        if learner.learns_q or self.policy:
            event.best = self.best(step.state)
        if learner.is_linear:
            event.weights, event.values = list(self.weights().values()), self.values()
        elif learner.learns_q:
            event.q = [learner.estimate(step.state, action) for action in self.world.model[step.state]]
        return event


def _error(values: list[float], truth: list[float]) -> float:
    return math.dist(values, truth) / math.sqrt(len(truth))
