"""Runs self-play within the limits, and assembles its trace."""

import math
from random import Random

from plystep.algorithms.watcher import OverBudgetError
from plystep.errors import InputError
from plystep.games.builtin import GAMES
from plystep.learning.narration import self_play_script
from plystep.learning.request import LearningRequest
from plystep.learning.self_play import COURSES, SelfPlay
from plystep.learning.trace import Learn, LearningResult, LearningTrace, ListedState, Progress
from plystep.limits import Limits
from plystep.registry import TD
from plystep.trace.events import Event
from plystep.trace.trace import FORMAT

NODES_PER_UPDATE = 5  # so that games of random moves, which search nothing, are bounded too
WEIGHT_CHECKPOINTS, TESTS = 100, 4


def run_self_play(name: str, request: LearningRequest, limits: Limits) -> LearningTrace:
    if request.algorithm != TD.name:
        raise InputError("A game’s evaluation is learned by TD.", "algorithm")
    player = SelfPlay(name, request.depth, limits.search_nodes // GAMES[name].node_cost)
    games = request.episodes if "episodes" in request.model_fields_set else COURSES[name].games
    request = request.model_copy(update={"episodes": games, "depth": player.depth})
    try:
        return _learn(player, COURSES[name].test_openings, request, limits)
    except OverBudgetError:
        limit = f"These games visit more than {player.watch.budget:,} nodes, which is the limit."
        if not player.games:
            raise InputError(f"{limit} Try a smaller depth.", "depth") from None
        raise InputError(
            f"{limit} Try {max(1, player.games // 3):,} games, or a smaller depth.", "episodes"
        ) from None


def _learn(player: SelfPlay, test_openings: int, request: LearningRequest, limits: Limits) -> LearningTrace:
    game, names, rng = player.game, [feature.name for feature in player.game.features], Random(request.seed)
    alpha, recorded = request.alpha or 0.03, limits.recorded_updates if request.events else 0
    events: list[Event] = []
    # Deeper searches get fewer test games, to leave the budget for learning.
    openings = max(4, test_openings // max(1, request.depth - 1) ** 2)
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
        if player.watch.nodes_visited + updates * NODES_PER_UPDATE > player.watch.budget:
            raise OverBudgetError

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
