"""Checkers' rules, against OpenSpiel and published counts, and the text that people paste."""

import random

import pyspiel
import pytest

from plystep import InputError, run
from plystep.games.builtin.checkers import Checkers
from plystep.games.positions import PositionRequest, describe_position
from tests.search.accounting import assert_accounted_when_mutated

# OpenSpiel draws its first player at the bottom, and writes men as o and +, and kings as 8 and *.
THEIR_MARKS = {"o": "b", "8": "B", "+": "w", "*": "W", ".": ""}


def their_cells(peer):
    return tuple(THEIR_MARKS[mark] for row in str(peer).splitlines()[:8] for mark in row[1:])[::-1]


def their_turns(peer):
    """There, each hop of a jump is an action of its own."""
    for action in peer.legal_actions():
        child = peer.child(action)
        if not child.is_terminal() and child.current_player() == peer.current_player():
            yield from their_turns(child)
        else:
            yield child


@pytest.mark.parametrize("seed", range(40))
def test_random_games_reach_the_positions_that_openspiel_does(seed):
    rng, game, peer = random.Random(seed), Checkers(), pyspiel.load_game("checkers").new_initial_state()
    state, played, cells = game.start, [], game.board(game.start).cells
    while not peer.is_terminal():
        ours = {tuple(game.board(game.play(state, move)).cells): move for move in game.moves(state)}
        theirs = {their_cells(child): child for child in their_turns(peer)}
        assert ours.keys() == theirs.keys()
        assert not game.is_over(state)
        reached = rng.choice(sorted(ours))
        for cell, piece in game.view(state, ours[reached]).changes:
            cells[cell] = piece
        assert tuple(cells) == reached
        assert game.find_move(state, game.label(state, ours[reached])) == ours[reached]
        state, peer, played = game.play(state, ours[reached]), theirs[reached], [*played, ours[reached]]
    assert game.key(Checkers(game.write(played)).start) == game.key(state)
    if outcome := peer.returns()[0]:  # it also calls a draw after 40 plies with no capture
        assert (game.is_over(state), game.winner(state)) == (True, outcome)


def test_the_published_counts_of_moves():
    counts = [
        run(game="checkers", depth=depth, events=False).result.leaves_evaluated for depth in range(1, 7)
    ]
    assert counts == [7, 49, 302, 1_469, 7_361, 36_768]


def described(position, *moves):
    return describe_position(PositionRequest(game="checkers", position=position, moves=list(moves)))


@pytest.mark.parametrize(
    ("position", "labels"),
    [
        ("W:W22:B11,18", ["22x15x8"]),
        ("B:W26,27:B22", ["22x31"]),  # a king could go on over 27
        ("B:W26,27:BK22", ["22x31x24"]),
        ("B:W14,15,22,23:BK10", ["10x17x26x19x10", "10x19x26x17x10"]),
        ("B:W14,23:B9,20", ["9x18x27"]),  # and 20 may not step
    ],
)
def test_jumps(position, labels):
    assert [move.label for move in described(position).moves] == labels


def test_a_side_that_cannot_move_has_lost():
    assert described("B:W8,11:B4").description == "Game over: White has won"
    assert "Black wins in 1 move" in list(run(game="checkers", position="B:W14:B9").captions())[-1]


def test_the_features_are_counted_by_hand():
    game = Checkers("B:W21,30,K10:B1,2,18")
    # Black has come 0 + 0 + 4 rows and White 2 + 0.
    # Black could reach 5, 6, 7, 22 and 23; White 17, 25, 26, 6, 7, 14, 15.
    assert game.measure(game.start) == (1, -1, 2, 1, -2)


def test_a_jump_is_entered_a_hop_at_a_time():
    stages = described("B:W14,22,23:B9").stages
    (first,) = stages[0].hops
    assert [piece for _, piece in stages[first.stage].changes] == ["", "b", ""]
    assert [stages[hop.stage].move for hop in stages[first.stage].hops] == ["9x18x25", "9x18x27"]


OPENING = "B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12"
PASTED = [
    "11-15 22-18 15x22 25x18",
    "1. 11-15 22-18 2. 15x22 25x18 *",
    "1.11–15 22–18\r\n2.15×22 25×18",
    "11-15, 22-18, 15-22, 25-18",
    "11 - 15 22 - 18 15:22! 25:18",
    '[Event "Club"]\n[GameType "21"]\n\n'
    "1. 11-15 {Old Faithful} 22-18 (1... 23-19 2. 8-11) 2. 15x22 25x18 1/2-1/2",
    '[FEN "W:W21-32:B1-10,12,15."]\n1... 22-18 2. 15x22 25x18',
    "b: w 18, 21, 23, 24, 26-32: b 1-10, 12",
    '[FEN "B:B1-10,12:W18,21,23,24,26-32:H0:F3"]',
    "```\nW18,21,23,24,26-32:B1-10,12\nBlack to move\n```",
    f"\ufeff{OPENING}\n",
    "B:W21-32:B2-12,1,\n1. 11-15 22-18 2. 15x22 25x18",
    "11-15* 22-18 (Single Corner) 15x22(a) 25x18 1-0 (White resigns)",
    "B:\tW18,21,23,24,26-32:  B1-10,12 Black to move and win",
]


@pytest.mark.parametrize("text", PASTED)
def test_every_form_of_one_position(text):
    assert described(text).position == OPENING


@pytest.mark.parametrize("text", PASTED)
def test_every_word_counts_or_is_listed(text):
    def read(changed):
        position = described(changed)
        return position.position, position.ignored

    assert_accounted_when_mutated(read, text.replace("\r", "").replace("\ufeff", ""))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("11-15 22-18 8-11", "a capture is possible"),
        ("22-18", "Black is to move, and has no piece on 22"),
        ("1-5", "square 5 is taken"),
        ("11-15 21-17 15-11", "only a king may move backwards"),
        ("W:W22:B11,18 22x15", "a jump must go on"),
        ("B:W14,15,22,23:BK10 10x10", "give every square"),
        ("11-19", "cannot go there"),
        ("32-38", "numbered from 1 to 32"),
        ("B:W14:B9 9x18 5-1", "after the game has ended"),
        ("W:W31-50:B1-20", "numbered from 1 to 32"),
        ("B:W5:B5", "square 5 has two pieces"),
        ("B:W20:B1-13", "Black has 13 pieces"),
        ("B:W3:B9", "White’s man on 3 would be a king"),
        ("B:W:B9", "White has no pieces"),
        ("B:W21:W22", "lists one side twice"),
        ('[GameType "20"] 32-28', "Only English draughts"),
        ('11-15 1-0 [Event "Next"] 9-13', "more than one game"),
        ("B:W21:B1 B:W22:B2", "A second position"),
        ('[Event "a"] [FEN "B:W21:B9"] * [Event "b"] 1. 9-13 *', "more than one game"),
        ("B:W21,22:B9,14K", "“B:W21,22:B9,14K” is not a FEN"),
        ("c3-d4", "is not a move or a position"),
        ("11-15 Black to move", "it is the other side"),
    ],
)
def test_a_refusal_gives_its_reason(text, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        described(text)
    assert (refusal.value.loc, refusal.value.line) == (("position",), 1)
