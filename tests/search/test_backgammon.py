"""Backgammon's rules, against OpenSpiel, GNU Backgammon and sums done by hand."""

import random
from fractions import Fraction

import pyspiel
import pytest

from plystep import InputError, run
from plystep.games.builtin.backgammon import Backgammon
from plystep.games.positions import PositionRequest, describe_position
from tests.oracles import PRESETS, of_type
from tests.search.accounting import assert_accounted_when_mutated
from tests.search.test_parts import check_parts

OPENING = "-b----E-C---eE---c-e----B-"


def xgid(points, dice="00", turn=1):
    return f"XGID={points}:0:0:{turn}:{dice}:0:0:0:0:10"


def described(position, *moves, **fields):
    return describe_position(
        PositionRequest(game="backgammon", position=position, moves=list(moves), **fields)
    )


def their_sides(peer):
    """The checkers on each side's own points 1 to 24, and on the bar. Its first player moves up from 0."""
    bar = str(peer).partition("Bar:")[2].partition("\n")[0]
    first, second = ([peer.board(player, point) for point in range(24)] for player in (0, 1))
    return bytes([*first[::-1], bar.count("x")]), bytes([*second, bar.count("o")])


def their_turns(peer):
    """There, a double is played as two actions."""
    for action in peer.legal_actions():
        child = peer.child(action)
        yield from [child] if child.is_terminal() or child.is_chance_node() else their_turns(child)


@pytest.mark.parametrize("seed", range(12))
def test_random_games_reach_the_positions_that_openspiel_does(seed):
    rng, game = random.Random(seed), Backgammon()
    peer = pyspiel.load_game("backgammon(scoring_type=full_scoring)").new_initial_state()
    state, played = game.start, []
    while not peer.is_terminal():
        # Its first roll also decides who starts.
        rolls = [action for action in peer.legal_actions() if "O starts" not in peer.action_to_string(action)]
        dice = peer.action_to_string(action := rng.choice(rolls))[-3:-1]
        played.append(game.find_move(state, dice))
        state, peer = game.play(state, played[-1]), peer.child(action)
        plays = game.moves(state)
        ours = {tuple(side[1:] for side in game.play(state, play).sides()): play for play in plays}
        theirs = {their_sides(child): child for child in their_turns(peer)}
        assert ours.keys() == theirs.keys()
        assert len(ours) == len(plays) == len({game.label(state, play) for play in plays})
        reached = rng.choice(sorted(ours))
        assert game.find_move(state, game.label(state, ours[reached])) == ours[reached]
        assert Backgammon(game.write(played)).start == state
        state, peer, played = game.play(state, ours[reached]), theirs[reached], [*played, ours[reached]]
    assert (game.is_over(state), game.utility(state)) == (True, peer.returns()[0])


@pytest.mark.parametrize("seed", range(4))
def test_the_stages_lead_to_every_play_and_to_no_other(seed):
    rng, game = random.Random(seed), Backgammon()
    state = game.start
    while not game.is_over(state):
        stages, move = game.stages(state), rng.choice(game.moves(state))
        if state.dice:
            assert {stage.move for stage in stages if not stage.hops} == {
                game.label(state, play) for play in game.moves(state)
            }
        cells = game.board(state).cells
        for cell, piece in game.view(state, move).changes:
            cells[cell] = piece
        state = game.play(state, move)
        assert cells == game.board(state).cells


def test_the_opening_has_447_plays_over_its_21_rolls():
    trace = run(game="backgammon", depth=2)
    assert trace.result.leaves_evaluated == 447
    assert sorted(node.probability * 36 for node in trace.nodes[1:22]) == pytest.approx([1] * 6 + [2] * 15)


@pytest.mark.parametrize(
    ("position", "labels"),
    [
        (xgid("--b----------A-----------" + "-", "65"), ["13/7"]),  # either die, but not both: the larger
        (xgid("-------b-----A----------a-", "65"), ["13/2"]),  # by way of 8
        (xgid("------A------------bbbbbbA", "31"), ["pass"]),
        (xgid("--A--A------------------a-", "64"), ["5/off 2/off", "5/1 2/off"]),
        (xgid("-------a-----A------------", "61"), ["13/7*/6", "13/6"]),
    ],
)
def test_plays(position, labels):
    assert sorted(move.label for move in described(position).moves) == sorted(labels)


@pytest.mark.parametrize(
    ("points", "value", "words"),
    [
        ("-A----------------n-------", 1, "White has won"),
        ("-A----------------o-------", 2, "White has won a gammon"),
        ("-A----a-----------n-------", 3, "White has won a backgammon"),
        ("aA----------------n-------", 3, "White has won a backgammon"),
    ],
)
def test_what_a_win_is_worth(points, value, words):
    assert run(game="backgammon", position=xgid(points, "21")).result.value == value
    assert described(xgid(points, "21"), "1/off").description == f"Game over: {words}"
    mirrored = xgid(points[::-1].swapcase(), "21", -1)
    assert run(game="backgammon", position=mirrored, algorithm="alphabeta").result.value == -value


@pytest.mark.parametrize(("points", "wins"), [("--A--A", 19), ("------A", 27), ("------B", 4), ("---B", 17)])
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_a_last_roll_is_worth_its_winning_rolls_less_the_others(points, wins, algorithm):
    result = run(
        game="backgammon", position=xgid(f"{points:-<24}a-"), algorithm=algorithm, iterations=3_000
    ).result
    assert result.value == pytest.approx(
        float(Fraction(2 * wins - 36, 36)), abs=0.08 * (algorithm == "mcts") + 1e-12
    )
    assert result.depth is None


@pytest.mark.parametrize("seed", range(15))
def test_alpha_beta_cuts_at_rolls_and_keeps_the_value(seed):
    rng, points = random.Random(seed), ["-"] * 26
    for point, mark in zip(rng.sample(range(1, 25), 4), "ABab", strict=True):
        points[point] = mark
    asked = {"game": "backgammon", "position": xgid("".join(points), "52", rng.choice((1, -1))), "depth": 3}
    plain = run(**asked, events=False).result
    for preset in PRESETS.values():
        pruned = run(**asked, **preset, algorithm="alphabeta", table=seed % 2, events=False).result
        assert (pruned.value, pruned.move) == (plain.value, plain.move)


def test_a_bear_off_has_cuts_at_rolls_in_every_part():
    asked = {
        "game": "backgammon",
        "algorithm": "alphabeta",
        "position": xgid("--A---A--------------a-a--", "21"),
    }
    trace = run(**asked, order="heuristic")
    assert any(trace.nodes[cut.node].type == "chance" for cut in of_type(trace, "prune"))
    assert check_parts(asked | {"order": "heuristic"}, 400)


def test_no_estimate_outranks_a_win_whatever_the_weights():
    asked = {"game": "backgammon", "position": xgid("-A-A----------------n-----", "31"), "depth": 1}
    for weight in (-1e6, 1e6):
        result = run(**asked, weights={"off": weight, "pips": weight}).result
        assert (result.move, result.value) == ("3/off 1/off", 1)


def test_the_features_are_counted_by_hand():
    game = Backgammon(xgid("-A---aB-A----------b-----A"))
    # White's 1, 6, 6, 8 and bar make 46 pips, and Black's 20, 6 and 6 make 32.
    # White's blot on 1 is out of reach.
    assert game.measure(game.start) == [46 - 32, 1 - 1, 1 - 1, 1, 10 - 12]


def test_seeded_dice_repeat_and_are_fair():
    rolls = [described("", seed=seed).description[-3:] for seed in range(1_800)]
    assert rolls[:5] == [described("", seed=seed).description[-3:] for seed in range(5)]
    assert 250 < sum(roll[0] == roll[2] for roll in rolls) < 350
    assert len(set(rolls)) == 21


# The IDs, and the board, are as GNU Backgammon 1.07 writes this position.
MIDDLE = xgid("-a--B-D-B---dE--ac-e--A--A", "63", -1)
PASTED = [
    MIDDLE,
    f" `{MIDDLE.removeprefix('XGID=')}`\n",
    "XGID=-a--B-D-B---dE--ac-e--A--A:1:1:-1:36:2:4:0:7:10",
    "xgid: -a--B-D-B---dE--ac-e--A--A, Black to play 6-3",
    "XGID=-a--B-D-B---dE--ac-e--A--A:0:0:-1:00:0:0:0:0:10\n6-3",
    "mGfwAUTgc+EBEA:MAEPAAAAAAAE",
    "GNU Backgammon  Position ID: mGfwAUTgc+EBEA\n Match ID   : MAEPAAAAAAAE\n"
    " +12-11-10--9--8--7-------6--5--4--3--2--1-+     O: gnubg\n | X        O  O    |   | O        X       |",
    "mGfwAUTgc+EBEA Black to play 63",
    "Problem 1\nXGID=-a--B-D-B---dE--ac-e--A--A\nBlack to play 63\nWhat is best?",
    "XGID=-a--B-D-B---dE--ac-e--A--A\n:0:0:-1:63:0:0:0:0:10",
    "mGfwAUTgc+EBEA:\nMAEPAAAAAAAE",
]


@pytest.mark.parametrize("text", PASTED)
def test_every_form_of_one_position(text):
    assert described(text).position == MIDDLE


@pytest.mark.parametrize("text", PASTED[:5])
def test_every_word_counts_or_is_listed(text):
    def read(changed):
        position = described(changed)
        # The fields for the cube and the match are read, and listed only if they are not the usual ones.
        return (position.position, [each.text for each in position.ignored]), position.ignored

    assert_accounted_when_mutated(read, text)


def test_a_position_id_alone_is_whites_roll():
    position = described("4HPwATDgc/ABMA")
    assert (position.position, position.description) == (xgid(OPENING), "White to roll")
    assert "taken to be White" in position.assumptions[0]


@pytest.mark.parametrize("text", ["8/5 6/5", "6/5, 8/5", "8-5 6-5"])
def test_a_play_may_be_written_in_any_order(text):
    assert described("", "1-3", text).position == xgid("-b---BD-B---eE---c-e----B-", turn=-1)


@pytest.mark.parametrize(
    ("text", "moves", "reason"),
    [
        (xgid(OPENING[1:]), [], "26 letters .* this has 25"),
        (xgid(OPENING.replace("--E", "A-E")), [], "White has 16 checkers"),
        (xgid(f"A{OPENING[1:]}"), [], "starts with Black’s bar"),
        (xgid("-" * 26), [], "the board is empty"),
        (xgid("aBBBBBB------------bbbbbbA"), [], "neither can ever enter"),
        (xgid(OPENING, "70"), [], "is not a roll"),
        (xgid(OPENING, "D"), [], "no doubling cube"),
        (xgid(OPENING, turn=0), [], "turn is 1"),
        (f"XGID={OPENING}:0:0:1", [], "cut short"),
        (f"{xgid(OPENING)} {xgid(OPENING)}", [], "A second position"),
        (f"{xgid(OPENING, '31')} 8/5 6/5", [], "not part of the position"),
        (f"{xgid(OPENING, '31')} 6-5", [], "another turn or roll"),
        ("/////////////w", [], "not a position ID"),
        ("4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAA", [], "12 letters and digits"),
        ("4HPwATDgc/ABMA\nWhite to play 31\nBlack to play 65", [], "more than once"),
        ("the start", [], "not a backgammon position"),
        ("", ["8/5"], "the dice come first"),
        ("", ["31", "13/12 13/10"], "point 12 is blocked"),
        ("", ["31", "8/5"], "as fully as it can be played"),
        ("", ["31", "7/4 6/5"], "no checker on 7"),
        ("", ["61", "6/off 6/5"], "must be home"),
        (xgid("------A-----------------aA", "43"), ["6/3 6/2"], "must enter first"),
    ],
)
def test_a_refusal_gives_its_reason(text, moves, reason):
    with pytest.raises(InputError, match=reason):
        described(text, *moves)
