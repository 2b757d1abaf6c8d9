"""Chess as people paste it."""

import random

import chess
import chess.pgn
import pytest

from plystep import InputError
from plystep.games.positions import PositionRequest, describe_position
from tests.search.accounting import assert_accounted_when_mutated

ROOK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
KNIGHTS = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
READABLE = [
    ("1. e4 ; best by {test\ne5 2. Nf3 {ok; (so} Nc6 *", KNIGHTS, ["; best by {test", "{ok; (so}"]),
    (
        "1. e4 e5\n\n2. Nf3± Nc6 +/- (2... d6 {a)} (2... f5)) 1-0",
        KNIGHTS,
        ["(2... d6 {a)} (2... f5))", "1-0"],
    ),
    ('[White "A \\"B\\" {"] [Black "C"]\n\n\n1.e4 e5 2.Nf3+- Nc6 $14', KNIGHTS, None),
    (
        "% saved\n1) e4 e5 +0.30 2) Nf3 N Nc6 White resigns",
        KNIGHTS,
        ["% saved", "+0.30", "N", "White resigns"],
    ),
    ("1 e4 e5 3 Nf3 Nc6 (White to move)", KNIGHTS, ["3"]),
    (f"{{from {ROOK}}} e4, e5, Nf3, Nc6.", KNIGHTS, [f"{{from {ROOK}}}"]),
    ("lichess.org/analysis/pgn/e4_e5_Nf3_Nc6_d4#4", KNIGHTS, ["lichess.org/analysis/pgn/", "d4"]),
    ("https://www.chess.com/analysis?pgn=1.+e4+e5%202.+Nf3+Nc6&flip=true", KNIGHTS, None),
    (f"{ROOK} acd 12; bm Ra8#;", f"{ROOK} 0 1", ["acd 12; bm Ra8#;"]),
    (f'{ROOK} c1 "e4; e5"; hmvc 7; fmvn 30;', f"{ROOK} 7 30", ['c1 "e4; e5";']),
    (f"{ROOK} 3 9 bm Ra8#", f"{ROOK} 3 9", ["bm Ra8#"]),
    (f"{ROOK} ;D1 15 ;D2 99", f"{ROOK} 0 1", [";D1 15 ;D2 99"]),
    (f"{ROOK}\nWhite to move\n1. Ra2 ; slow", "6k1/5ppp/8/8/8/8/R7/4K3 b - - 1 1", ["; slow"]),
    ("4k3/8/8/8/8/8/8/4K2R w K - 0 1\n1. 00", "4k3/8/8/8/8/8/8/5RK1 b - - 1 1", []),
]


def position(text):
    return describe_position(PositionRequest(game="chess", position=text))


def reading(text):
    read = position(text)
    return (read.position, read.assumptions, [each.why for each in read.ignored]), read.ignored


@pytest.mark.parametrize(("text", "fen", "ignored"), READABLE)
def test_what_is_read_and_what_is_ignored(text, fen, ignored):
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n") + "\r\n"):
        read = position(saved)
        assert read.position == fen
        assert ignored is None or [each.text for each in read.ignored] == ignored


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[White "a"]\n\n1. e4 e5\n\n[White "b"]\n\n1. d4 d5', "Line 5, column 1: .*more than one game"),
        ('[White "a"]\n[White "b"]\n1. d4', "Line 2.*more than one game"),
        ("1. e4 e5\n\n1. d4 d5", "Line 3.*more than one game"),
        ("e4 e5 1-0 d4", "column 11: “d4” comes after the result"),
        (f"{ROOK} bm Ra8#;\n{ROOK} bm Ra7;", "Line 2.*second position"),
        ("1. e4 e5 2. Nf9 Nc6", "column 13: “Nf9” .* is not a move"),
        ("1. e4 e5 2. Sf3 Sc6", "“Sf3” .* is not a move"),  # python-chess alone would play f3 and c6
        ("1. e4 e5 2. Nf3Nc6", "“Nf3Nc6” .* is not a move"),
        ("1. e4 -- 2. d4 Z0", "is not"),
        ("1. e4 { e5 2. Nf3", "column 7: This comment is never closed"),
        ("1. e4 (1. d4 e5 2. Nf3", "column 7: This variation is never closed"),
        ("1. e4 e5) Nf3", "closes no variation"),
        ("(1. e4 e5)", "Remove the brackets"),
        ('[FEN "lost"] 1. e4', "“lost” is not a FEN"),
        ('[Variant "Atomic"] 1. e4', "standard chess"),
    ],
)
def test_refusals_point_to_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        position(text)


def test_a_faulty_epd_operation_is_reported():
    read = position(f"{ROOK} bm Qh5;")
    assert read.position == f"{ROOK} 0 1"
    assert "illegal san: 'Qh5'" in read.assumptions[0]


def annotated_game(rng):
    game = node = chess.pgn.Game()
    for _ in range(rng.randrange(1, 14)):
        moves = list(node.board().legal_moves)
        main, *others = rng.sample(moves, min(len(moves), rng.choice([1, 1, 2])))
        comment, nags = rng.choice(["", "", "not d4; (1. c4"]), rng.choice([[], [], [14]])
        parent, node = node, node.add_variation(main, comment=comment, nags=nags)
        for move in others:
            parent.add_variation(move)
    return game


@pytest.mark.parametrize("seed", range(12))
def test_exported_games_read_back_and_every_word_is_accounted_for(seed):
    game = annotated_game(random.Random(seed))
    assert position(str(game)).position == game.end().board().fen()
    assert_accounted_when_mutated(reading, str(game), seed)


@pytest.mark.parametrize("text", [text for text, *_ in READABLE])
def test_every_word_is_accounted_for(text):
    assert_accounted_when_mutated(reading, text)
