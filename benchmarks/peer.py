"""OpenSpiel's Python searches, set to do the same work as a Plystep request. They record nothing."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts, minimax

NAMES = {"tictactoe": "tic_tac_toe", "connect4": "connect_four"}


def state_after(game: str, moves: str) -> Any:
    """`moves` are cells or columns, from 1."""
    state = pyspiel.load_game(NAMES[game]).new_initial_state()
    for move in moves:
        state.apply_action(int(move) - 1)
    return state


def search(algorithm: str, state: Any, iterations: int = 0) -> object:
    if algorithm == "minimax":
        return minimax.expectiminimax(state, 99, None, 0)
    if algorithm == "alphabeta":
        return minimax.alpha_beta_search(state.get_game(), state, maximum_depth=99, maximizing_player_id=0)
    rng = np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    # OpenSpiel's rewards span -1..1, twice our range, so its c is twice our √2.
    bot = mcts.MCTSBot(state.get_game(), 8**0.5, iterations, evaluator, solve=False, random_state=rng)
    return bot.mcts_search(state)


def nodes_visited(algorithm: str, start: Any) -> int:
    """Both depth-first searches ask each node once whether it is terminal."""
    asked = []

    @dataclass
    class Counted:
        state: Any

        def __getattr__(self, name: str) -> Any:
            if name == "is_terminal":
                asked.append(name)
            return partial(Counted, self.state.clone()) if name == "clone" else getattr(self.state, name)

    search(algorithm, Counted(start))
    return len(asked)
