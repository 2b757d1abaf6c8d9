"""Runs and records TD or Q-learning, exploring a world or replaying transitions."""

import math
from collections.abc import Iterator
from random import Random
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.learning.narration import learner_script
from plystep.learning.request import LearningRequest
from plystep.learning.temporal_difference import Learner, Update, episode
from plystep.learning.trace import Learn, LearningResult, LearningTrace, Progress
from plystep.learning.value_iteration import true_values
from plystep.learning.world import Transition, World
from plystep.learning.world_trace import CHECKPOINTS, by_name, world_trace
from plystep.limits import Limits
from plystep.registry import Q_LEARNING
from plystep.trace.events import Event

DIVERGED = 1e15
LINEAR_NUMBERS_PER_EVENT = 30  # with more states than this, fewer linear updates are recorded


class LearnerRun:
    def __init__(
        self,
        world: World,
        request: LearningRequest,
        initial: dict[str, Any],
        policy: list[str] | None,
        limits: Limits,
    ) -> None:
        self.world, self.request, self.limits = world, request, limits
        is_linear, learns_q = request.features == "linear", request.algorithm == Q_LEARNING.name
        alpha = request.alpha or (0.01 if is_linear else 0.1)
        self.learner = Learner(world, learns_q, is_linear, alpha, request.gamma, request.decay)
        for name, given in initial.items():
            self.start_from(name, given)
        self.policy = policy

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
            # An end such as "lose" keeps its value under Q-learning too.
            if self.learner.learns_q and not actions:
                actions["stay"] = []
            given = dict.fromkeys(actions if self.learner.learns_q else [None], given)
        elif not self.learner.learns_q or not given.keys() <= actions.keys():
            raise InputError(
                f"The starting values of {excerpt(name)} must be for Q-learning, by its actions.", "initial"
            )
        self.learner.weights.update({(state, action): value for action, value in given.items()})

    def values(self) -> list[float]:
        return [self.learner.value(state) for state in range(len(self.world.names))]

    def q(self) -> list[dict[str, float]]:
        return [
            {action: self.learner.estimate(state, action) for action in actions}
            for state, actions in enumerate(self.world.model)
        ]

    def explore(self) -> Iterator[Iterator[Transition]]:
        request, rng = self.request, Random(self.request.seed)
        starts = (request.starts == "S" and self.world.starts) or range(len(self.world.names))
        for _ in range(request.episodes):
            yield episode(
                self.learner, starts[int(rng.random() * len(starts))], request.epsilon, self.policy, rng
            )

    def run(
        self, replayed: list[Transition], episodes: list[int], most_sweeps: int, recorded: int
    ) -> LearningTrace:
        """Explores, unless there are transitions to replay. `episodes` has the number of each one's."""
        world, request, learner = self.world, self.request, self.learner
        truth = None if replayed else true_values(world, request.gamma, self.policy, most_sweeps)
        if learner.is_linear:
            recorded = recorded * LINEAR_NUMBERS_PER_EVENT // max(LINEAR_NUMBERS_PER_EVENT, len(world.names))
        start, updates, stride = self.values(), 0, math.ceil(request.episodes / CHECKPOINTS)
        events: list[Event] = []
        errors = {0: _error(start, truth)} if truth else {}
        starting_q = [list(values.values()) for values in self.q()]
        listed = ((number, iter([step])) for number, step in zip(episodes, replayed, strict=True))
        for number, steps in listed if replayed else enumerate(self.explore(), 1):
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

        result = LearningResult(updates, by_name(world, self.values()), [])
        if truth:
            result.true_values, result.error = by_name(world, truth), errors[request.episodes]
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
            result.q = by_name(world, self.q())
        result.weights = self.weights() if learner.is_linear else None
        script = learner_script(request, bool(truth), len(events), updates)
        trace = world_trace(request, world, start, result, script, events)
        if learner.learns_q and not learner.is_linear:
            trace.starting_q = starting_q
        return trace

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
        if learner.learns_q and step.next is not None and self.world.is_listed:
            event.among = ", ".join(self.world.model[step.next])
            event.line = "learn.among" if event.among else "learn.stuck"
        if learner.learns_q or self.policy:
            event.best = self.best(step.state)
        if learner.is_linear:
            event.weights, event.values = list(self.weights().values()), self.values()
        elif learner.learns_q:
            event.q = [learner.estimate(step.state, action) for action in self.world.model[step.state]]
        return event


def _error(values: list[float], truth: list[float]) -> float:
    return math.dist(values, truth) / math.sqrt(len(truth))
