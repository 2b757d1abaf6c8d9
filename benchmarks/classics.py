"""Checkers and backgammon, result only, against OpenSpiel's Python searches.

The two programs' trees differ: OpenSpiel splits a jump or a double into several moves, has 36 rolls, and
lists some plays twice. So the depth-first searches are also compared by their time for each leaf.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts, minimax

from benchmarks.timing import Row, Work, seconds
from plystep import run
from plystep.games.builtin import GAMES

ROUNDS, ITERATIONS = 3, 1_000
# What is cut depends on the evaluation, so ours counts only the men, as the one given to OpenSpiel does.
COUNTING = {"checkers": dict.fromkeys(["kings", "advancement", "back_row", "mobility"], 0)}
OPENING_ROLL = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def peer_start(game: str) -> Any:
    state = pyspiel.load_game(game).new_initial_state()
    if state.is_chance_node():
        state.apply_action(
            next(
                each
                for each in state.legal_actions()
                if "X starts, (roll: 13" in state.action_to_string(each)
            )
        )
    return state


def material(state: Any) -> float:
    """OpenSpiel has no evaluation. This one only counts the pieces in its drawing of the board."""
    board = str(state)
    return (board.count("o") - board.count("x" if "Dice" in board else "+")) / 30


def best(work: Work) -> float:
    return min(seconds(work) for _ in range(ROUNDS))


def peer_depth_first(state: Any, depth: int) -> tuple[float, int]:
    """Its time, and the leaves that it scores. Its alpha-beta takes no dice, so those need expectiminimax."""
    leaves: list[float] = []

    def scored(leaf: Any) -> float:
        leaves.append(value := material(leaf))
        return value

    def search() -> object:
        leaves.clear()
        if state.get_game().get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC:
            return minimax.alpha_beta_search(state.get_game(), state, scored, depth, 0)
        return minimax.expectiminimax(state, depth, scored, 0)

    return best(search), len(leaves)


def peer_mcts(state: Any, plies: int) -> object:
    rng = np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng, max_length=plies)
    return mcts.MCTSBot(
        state.get_game(), 8**0.5, ITERATIONS, evaluator, solve=False, random_state=rng
    ).mcts_search(state)


def rows(url: str) -> Iterator[Row]:
    # OpenSpiel does not count a roll as a ply.
    for game, position, depth, their_depth in (("checkers", "", 8, 8), ("backgammon", OPENING_ROLL, 3, 2)):
        state, title = peer_start(game), GAMES[game].title
        ours = partial(run, game=game, position=position, events=False)
        theirs, their_leaves = peer_depth_first(state, their_depth)
        pruning = partial(ours, algorithm="alphabeta", depth=depth, weights=COUNTING.get(game, {}))
        time, leaves = best(pruning), pruning().result.leaves_evaluated
        yield Row(f"{title}: alpha-beta to depth {depth}", "OpenSpiel", time, theirs, 2)
        yield Row(
            "The same, for each leaf",
            "OpenSpiel",
            time / leaves * 1e6,
            theirs / their_leaves * 1e6,
            unit="µs",
        )
        sampling = partial(ours, algorithm="mcts", iterations=ITERATIONS)
        theirs = best(partial(peer_mcts, state, GAMES[game].playout_plies))
        yield Row(f"{title}: MCTS, {ITERATIONS:,} iterations", "OpenSpiel", best(sampling), theirs, 2)
