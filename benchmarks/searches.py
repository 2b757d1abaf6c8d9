"""Plystep's searches against OpenSpiel's Python ones, which record nothing."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import httpx
import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts, minimax

from benchmarks.timing import Row, Work, compare
from search import run

ITERATIONS = 5_000


def peer_state(game: str, moves: list[int]) -> Any:
    state = pyspiel.load_game(game).new_initial_state()
    for move in moves:
        state.apply_action(move)
    return state


def peer_mcts(state: Any) -> None:
    rng = np.random.RandomState(1)
    # Its rewards run from -1 to 1, so twice our c explores alike.
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    mcts.MCTSBot(state.get_game(), 8**0.5, ITERATIONS, evaluator, solve=False, random_state=rng).mcts_search(
        state
    )


def rows(url: str) -> Iterator[Row]:
    empty, cornered = peer_state("tic_tac_toe", []), peer_state("tic_tac_toe", [0])
    game = {"game": "tictactoe", "quick_wins": False}
    cases: list[tuple[str, dict[str, Any], Work]] = [
        (
            "Minimax, tic-tac-toe after one move",
            {**game, "position": "X../.../..."},
            lambda: minimax.expectiminimax(cornered, 9, None, 0),
        ),
        (
            "Alpha-beta, tic-tac-toe",
            {**game, "algorithm": "alphabeta"},
            lambda: minimax.alpha_beta_search(empty.get_game(), empty),
        ),
        (
            f"MCTS, tic-tac-toe, {ITERATIONS:,} iterations",
            {**game, "algorithm": "mcts", "iterations": ITERATIONS},
            lambda: peer_mcts(empty),
        ),
        (
            f"MCTS, Connect Four, {ITERATIONS:,} iterations",
            {"game": "connect4", "algorithm": "mcts", "iterations": ITERATIONS},
            lambda: peer_mcts(peer_state("connect_four", [])),
        ),
    ]
    with httpx.Client(
        base_url=url, trust_env=False, headers={"accept-encoding": "identity"}, timeout=60
    ) as api:
        for title, fields, peer in cases:
            yield compare(f"{title}: result only", partial(run, **fields, events=False), "OpenSpiel", peer)
            yield compare(f"{title}: every event", partial(run, **fields), "OpenSpiel", peer)
            over_http = partial(api.post, "api/v1/traces", json=fields)
            yield compare(f"{title}: every event, over HTTP", over_http, "OpenSpiel", peer)
