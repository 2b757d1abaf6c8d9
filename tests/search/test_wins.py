"""A winning score is put in words that count the winner's own moves."""

import random

import chess
import pyspiel
import pytest

from plystep import run

LEGAL = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1"


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        (LEGAL, "White mates in 2"),
        (chess.Board(LEGAL).mirror().fen(), "Black mates in 2"),
        ("k7/7R/1K6/8/8/8/8/8 b - - 0 1", "White mates in 1"),
    ],
)
def test_mates(fen, words):
    *_, result = run(game="chess", position=fen, algorithm="alphabeta", depth=3).captions()
    assert f"({words})" in result


def test_the_count_is_that_of_the_winners_moves_in_best_play():
    luck, said = random.Random(4), set()
    for _ in range(60):
        state = pyspiel.load_game("tic_tac_toe").new_initial_state()
        for _ in range(luck.randint(2, 4)):
            state.apply_action(luck.choice(state.legal_actions()))
        trace = run(game="tictactoe", position=str(state), algorithm="alphabeta")
        movers = []
        for move, changes in zip(trace.result.principal_variation, trace.best_play, strict=True):
            movers.append("XO"[state.current_player()])
            assert changes == ((int(move) - 1, movers[-1]),)
            state.apply_action(int(move) - 1)
        if state.returns()[0]:
            said.add(words := f"({movers[-1]} wins in {movers.count(movers[-1])} move")
            assert words in list(trace.captions())[-1]
    assert len(said) >= 4


def test_where_all_wins_score_alike_no_distance_is_claimed():
    trace = run(game="tictactoe", position="XO./.X./..O", quick_wins=False)
    assert "(X wins)" in list(trace.captions())[-1]
    assert trace.wins is None
