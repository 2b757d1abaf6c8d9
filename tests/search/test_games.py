"""The rules and values of every game, against OpenSpiel and published counts."""

import random
from itertools import pairwise

import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import alpha_beta_search

from plystep import InputError, run
from plystep.games.builtin import GAMES
from plystep.games.positions import PositionRequest, describe_position
from tests.oracles import of_type

PEERS = {
    "tictactoe": "tic_tac_toe",
    "connect4": "connect_four",
    "nim": "nim(is_misere=False,pile_sizes=3;4;5)",
    "chess": "chess",
}


def label_of(name, peer, action):
    if name == "nim":
        return f"{action // 3 + 1} from {'ABC'[action % 3]}"
    return peer.action_to_string(action).rstrip("+#") if name == "chess" else str(action + 1)


def random_game(name, seed):
    """Our game, and each position of one random game as (our moves so far, our state, OpenSpiel's state)."""
    rng, game = random.Random(seed), GAMES[name]()
    played, state, peer = [], game.start, pyspiel.load_game(PEERS[name]).new_initial_state()
    positions = [(played, state, peer)]
    while not peer.is_terminal() and len(played) < 200:
        ours = {game.label(state, move).rstrip("+#"): move for move in game.moves(state)}
        theirs = {label_of(name, peer, action): action for action in peer.legal_actions()}
        assert not game.is_over(state)
        assert ours.keys() == theirs.keys()
        label = rng.choice(sorted(ours))
        played, state, peer = [*played, ours[label]], game.play(state, ours[label]), peer.child(theirs[label])
        positions.append((played, state, peer))
    return game, positions


def first_player(name):
    return 1 if name == "chess" else 0  # OpenSpiel numbers White 1


@pytest.mark.parametrize("name", PEERS)
@pytest.mark.parametrize("seed", range(8))
def test_rules_boards_and_text_match_openspiel(name, seed):
    game, positions = random_game(name, seed)
    cells = game.board(game.start).cells
    for (_, before, _), (played, state, _) in pairwise(positions):
        for cell, piece in game.view(before, played[-1]).changes:
            cells[cell] = piece
        again = GAMES[name](game.write(played))
        assert cells == game.board(state).cells == again.board(again.start).cells
        assert again.key(again.start) == game.key(state)
    _, state, peer = positions[-1]
    outcome = peer.returns()[first_player(name)]
    if outcome or name != "chess":  # OpenSpiel also draws by repetition and the clock
        assert game.is_over(state)
        assert game.winner(state) == outcome


@pytest.mark.parametrize("name", PEERS)
@pytest.mark.parametrize("seed", range(8))
def test_values_match_openspiel(name, seed):
    game, positions = random_game(name, seed)
    depth = {"chess": 2, "connect4": 5}.get(name, 12)
    played, _, peer = positions[max(0, len(positions) - 2 - seed % 4)] if name != "chess" else positions[40]
    if name == "chess":
        peer = pyspiel.load_game("chess").new_initial_state(game.write(played))

    def material(state):
        pieces = str(state).split()[0] if name == "chess" else ""
        return (
            sum(
                worth * (pieces.count(p.upper()) - pieces.count(p))
                for p, worth in zip("pnbrq", (1, 3, 3, 5, 9), strict=True)
            )
            / 1000
        )

    expected, _ = alpha_beta_search(peer.get_game(), peer, material, depth, first_player(name))
    weights = {feature.name: 0 for feature in game.features if name != "chess" or feature.name == "mobility"}
    value = run(
        algorithm="alphabeta",
        game=name,
        position=game.write(played),
        depth=depth,
        weights=weights,
        quick_wins=False,
        events=False,
    ).result.value
    assert value / (1000 if name == "chess" else 1) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("position", "depth", "leaves"),
    [
        ("", 3, 8_902),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 3, 2_812),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 2, 1_486),
    ],
)
def test_published_chess_move_counts(position, depth, leaves):
    assert run(game="chess", position=position, depth=depth, events=False).result.leaves_evaluated == leaves


@pytest.mark.parametrize("seed", range(10))
def test_connect_four_features_against_counting_every_line(seed):
    game, positions = random_game("connect4", seed)
    _, state, _ = positions[-2]
    cells = game.board(state).cells
    steps = ((0, 1), (1, 0), (1, 1), (1, -1))
    lines = [
        [cells[(row + k * down) * 7 + column + k * across] for k in range(4)]
        for row in range(6)
        for column in range(7)
        for down, across in steps
        if row + 3 * down < 6 and 0 <= column + 3 * across < 7
    ]

    def lead(count):
        return sum(
            sign
            for line in lines
            for mark, sign in (("X", 1), ("O", -1))
            if (line.count(mark), line.count("")) == (count, 4 - count)
        )

    assert len(lines) == 69
    assert game.measure(state) == (lead(3), lead(2), cells[3::7].count("X") - cells[3::7].count("O"))


def test_estimates_are_itemised_and_never_outrank_a_win():
    fields = {"game": "chess", "position": "6k1/5ppp/8/8/8/8/q7/R3K2R w - - 0 1", "depth": 1}
    trace = run(**fields, weights={"mobility": 0.5})
    estimates = [event for event in of_type(trace, "evaluate") if event.features]
    assert estimates
    for event in estimates:
        assert event.value == sum(f.weight * x for f, x in zip(trace.evaluation, event.features, strict=True))
    assert trace.result.move == "Rxa2"
    mate_or_queen = "6k1/5ppp/8/7q/8/8/8/R3K2R w - - 0 1"
    assert run(game="chess", position=mate_or_queen, depth=1, weights={"queens": 1e6}).result.move == "Ra8#"
    with pytest.raises(InputError, match="no feature “queen”"):
        run(**fields, weights={"queen": 1})


def test_nim_searches_to_the_end_only_when_that_is_near():
    assert run(game="nim", table=True).result.forced == "max"
    far = run(algorithm="alphabeta", game="nim", position="20 30 40").result
    assert (far.depth, far.move) == (2, "30 from C")  # 20 xor 30 is 10


def position(game, text):
    return describe_position(PositionRequest(game=game, position=text))


ITALIAN = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4"
EMPTY_ROWS = 4


@pytest.mark.parametrize(
    ("game", "clean", "text"),
    [
        ("chess", ITALIAN, "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0"),
        ("chess", ITALIAN, "e4 e5 nf3 nc6 Bc4 Bc5 o–o"),
        ("chess", ITALIAN, "position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1"),
        (
            "chess",
            ITALIAN,
            '\ufeff[Event "x"]\r\n\r\n1. e4 {good; 1/2} e5 2. ♘f3 '
            "(2. f4 (2. d4)) 2... Nc6 $1 3. Bc4! Bc5 4. O-O *",
        ),
        (
            "chess",
            ITALIAN,
            '[FEN "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4"]\n4. 0-0 1-0',
        ),
        ("chess", ITALIAN, "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0-0"),
        ("chess", ITALIAN, f"https://lichess.org/analysis/standard/{ITALIAN.replace(' ', '_')}?color=black"),
        ("chess", ITALIAN, f"lichess.org/editor?fen={ITALIAN.replace(' ', '+').replace('/', '%2F')}"),
        ("chess", ITALIAN, "https://lichess.org/analysis/pgn/e4_e5_Nf3_Nc6_Bc4_Bc5_O-O_Nf6#7"),
        ("chess", ITALIAN, f"FEN: “{ITALIAN}”"),
        ("connect4", "445", "[4, 4, 5]"),
        ("connect4", "445", "4 4 5\r\n"),
        ("connect4", "445", ".......\n" * EMPTY_ROWS + "...O...\n...XX.."),
        (
            "connect4",
            "445",
            "| | | | | | | |\n" * EMPTY_ROWS + "| | | |Y| | | |\n| | | |R|R| | |\n 1 2 3 4 5 6 7",
        ),
        ("connect4", "445", "0 0 0 0 0 0 0\n" * EMPTY_ROWS + "0 0 0 2 0 0 0\n0 0 0 1 1 0 0"),
        ("connect4", "445", str([[0, 0, 0, 1, 1, 0, 0], [0, 0, 0, -1, 0, 0, 0], *[[0] * 7] * EMPTY_ROWS])),
        ("connect4", "445", "⚪⚪⚪⚪⚪⚪⚪\n" * EMPTY_ROWS + "⚪⚪⚪🔴⚪⚪⚪\n⚪⚪⚪🟡🟡⚪⚪"),
        ("nim", "1 3 5", "piles = [1, 3, 5]"),
        ("nim", "1 3 5", "1-3-5"),
        ("nim", "1 3 5", "A=1 B=3 C=5"),
        ("nim", "1 3 5", "Heap 1: 1\nHeap 2: 3\nHeap 3: 5"),
        ("nim", "1 3 5", "I III IIIII"),
        ("connect4", "4453", "1. 4 4 2. 5 3."),
        ("connect4", "44", ".......\n" * EMPTY_ROWS + "...R...\n...Y..."),
        ("connect4", "54", ".......\n" * 5 + "...XO..\nO to move"),
        ("chess", "e4 e5 Bc4", "e4 e5 bc4"),
        ("chess", "k7/8/8/8/8/8/8/1R5K b", "k7/8/8/8/8/8/8/1R5K, Black to move"),
        ("nim", "1 3 5", "|\n|||\n|||||"),
    ],
)
def test_positions_as_people_have_them(game, clean, text):
    read, expected = position(game, text), position(game, clean)
    assert (read.board, read.turn, read.moves) == (expected.board, expected.turn, expected.moves)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("chess", "1. e4 e5 2. Ke3", r"“Ke3” \(move 2 for White\) is not legal"),
        ("chess", "1. d4 d5 2. Nf3 e6 3. Nd2", "more than one piece"),
        ("chess", "f3 e5 g4 Qh4# a3", "after the game has ended"),
        ("chess", "e4 hello", "“hello”.* is not a move"),
        ("chess", "8/8/8/8/8/8/8/K7 w - - 0 1", "king is missing"),
        ("chess", "k7/8/8/8/8/8/8/R6K w - - 0 1", "not to move is in check"),
        ("chess", "k7/8/8/8/8/8/7K w", "eight ranks"),
        ("chess", "https://lichess.org/abcd1234", "not fetched"),
        ("connect4", "1111111", "Move 7 is in column 1, which is full"),
        ("connect4", "12121212", "after the game was won"),
        ("connect4", "330", "numbered from 1 to 7"),
        (
            "connect4",
            ".......\n" * EMPTY_ROWS + "...O...\nX......",
            "column 4 has a disc above an empty cell",
        ),
        ("connect4", ".......\n" * EMPTY_ROWS + "...X...\n...O...\nX to move", "no order of alternate moves"),
        ("connect4", ".......\n" * 5 + "XXX....", "take turns"),
        ("chess", "lichess.org/analysis/atomic/k7/8/8/8/8/8/8/1R5K_w", "standard chess"),
        ("connect4", "44o3", "“o” is not a column"),
        ("nim", "3 4 5 misère", "normal game"),
        ("nim", "3 -4", "whole number"),
        ("nim", "1.5 2", "whole number"),
        ("nim", "345", "spaces between"),
    ],
)
def test_bad_positions_name_the_reason(game, text, cause):
    with pytest.raises(InputError, match=cause):
        position(game, text)


def test_assumptions_and_finished_games():
    assert "taken to be Black" in position("chess", "k7/8/8/8/8/8/8/R6K").assumptions[0]
    assert "taken to be Nf3" in position("chess", "e4 e5 Nxf3").assumptions[0]
    assert position("chess", "f3 e5 g4 Qh4#").description == "Game over: Black has won"
    assert position("chess", "k7/2Q5/8/8/8/8/8/7K b - - 0 1").status == "drawn"
    assert position("connect4", "1212121").winner == "max"
    assert position("nim", "0 0, MIN to move").winner == "max"
