"""Runs self-play within the limits, and assembles its trace."""

import math
from random import Random

from plystep.errors import InputError
from plystep.learning.narration import self_play_script
from plystep.learning.request import LearningRequest
from plystep.learning.self_play import SelfPlay
from plystep.learning.trace import Learn, LearningResult, LearningTrace, ListedState, Progress
from plystep.limits import Limits
from plystep.registry import TD
from plystep.trace.events import Event
from plystep.trace.trace import FORMAT

NODES_PER_UPDATE = 5  # so that games of random moves, which search nothing, are bounded too
WEIGHT_CHECKPOINTS, TESTS, TEST_OPENINGS = 100, 4, 50


def run_self_play(name: str, request: LearningRequest, limits: Limits) -> LearningTrace:
    if request.algorithm != TD.name:
        raise InputError("A game’s evaluation is learned by TD.", "algorithm")
    player, rng = SelfPlay(name, request.depth), Random(request.seed)
    game, names = player.game, [feature.name for feature in player.game.features]
    most_nodes = limits.search_nodes // game.node_cost
    alpha, recorded = request.alpha or 0.03, limits.recorded_updates if request.events else 0
    events: list[Event] = []
    # Deeper searches get fewer test games, to leave the budget for learning.
    openings = max(4, TEST_OPENINGS // max(1, request.depth - 1) ** 2)
    weights, scores, updates = {0: player.weights}, {0: player.score(openings, request.seed)}, 0
    for number in range(1, request.episodes + 1):
        for state, old, target, is_final in player.train(alpha, request.epsilon, rng):
            updates += 1
            if len(events) < recorded:
                line, new = "learn.end" if is_final else "learn", player.estimate(state)
                event = Learn(0, line, number, "", 0, old, target, target - old, alpha, new, new)
                event.weights, event.cells = player.weights, game.board(state).cells
                events.append(event)
        if not all(abs(weight) <= 1e6 for weight in player.weights):
            raise InputError(f"The weights diverge, in game {number:,}. Lower α.", "alpha")
        if number % math.ceil(request.episodes / WEIGHT_CHECKPOINTS) == 0 or number == request.episodes:
            weights[number] = player.weights
        if number % math.ceil(request.episodes / TESTS) == 0 or number == request.episodes:
            scores[number] = player.score(openings, request.seed)
        if player.watch.nodes_visited + updates * NODES_PER_UPDATE > most_nodes:
            limit = f"These games visit more than {most_nodes:,} nodes, which is the limit."
            raise InputError(f"{limit} Try {max(1, number // 3):,} games, or a smaller depth.", "episodes")

    by_name = {name: [each[index] for each in weights.values()] for index, name in enumerate(names)}
    charts = [
        Progress("Weights", "games", list(weights), by_name),
        Progress(
            "Share of points against zero weights", "games", list(scores), {"score": list(scores.values())}
        ),
    ]
    learned = dict(zip(names, player.weights, strict=True))
    result = LearningResult(updates, {}, charts, weights=learned, score=scores[request.episodes])
    script, states = self_play_script(request, len(events), updates), [ListedState(0, "the position", 0)]
    return LearningTrace(
        FORMAT, TD.name, result, script, states, events, board=game.board(game.start), players=game.players
    )
