from itertools import product

import pytest

from plystep import InputError, run
from plystep.games.builtin.tictactoe import TicTacToe


def reads_as(text):
    game = TicTacToe(text)
    return game.write([])


@pytest.mark.parametrize(
    "text",
    [
        "XO./.X./..O",
        "xo..x...o",
        "xo  x   o",
        "XO-\r\n-X-\r\n--O\r\n",
        "\ufeffX O _\n_ X _\n_ _ O",
        "XO \n X \n  O",
        "X|O| \n |X| \n | |O",
        " X | O |   \n---+---+---\n   | X |\n---+---+---\n   |   | O",
        "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
        "X\tO\t\n\tX\t\n\t\tO\n",
        "X,O,\n,X,\n,,O",
        "X;O;\n;X;\n;;O",
        "X O 3\n4 X 6\n7 8 O",
        "board = [['X', 'O', ''], [' ', 'X', None], ['', '', 'O']]",
        "[“X”, “O”, null, null, “X”, null, null, null, “O”];",
        "```\nX\u00a0O\u00a0–\n–\u00a0X\u00a0–\n–\u00a0–\u00a0O\n```",
    ],
)
def test_boards_as_people_type_them(text):
    assert reads_as(text) == "XO./.X./..O"


@pytest.mark.parametrize(
    "text", ["---/-X-/---", "----X----", "-|-|-\n-|X|-\n-|-|-", "   \n X \n   ", " | | \n |X| \n | | "]
)
def test_empty_rows_are_rows(text):
    assert reads_as(text) == ".../.X./..."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO./.X.", "has 2 rows"),
        ("XO./.X/...", "Row 2 needs 3 cells"),
        ("XO.X", "has 4 cells"),
        ("X0./.../...", "zero could mean"),
        ("XQ./.../...", "Cell 2 is “Q”"),
        ("OO./X../...", "X moves first"),
        ("XXX/OOO/...", "both players"),
        ("XXX/OO./O..", "after X had already won"),
    ],
)
def test_bad_boards_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        TicTacToe(text)


def test_exactly_the_reachable_positions_are_accepted():
    def is_accepted(cells):
        try:
            return bool(TicTacToe("".join(cells)))
        except InputError:
            return False

    assert sum(map(is_accepted, product("XO.", repeat=9))) == 5_478  # the published count


def test_quick_wins():
    late_or_now = {"game": "tictactoe", "position": "X.O/.XO/..."}
    assert run(**late_or_now).result.move == "9"
    assert run(game="tictactoe", position="XO./OX./...", quick_wins=False).result.move != "9"
    assert run(**late_or_now, quick_wins=False).result.value == 1


def test_alpha_beta_visits_the_published_count():
    assert (
        run(algorithm="alphabeta", game="tictactoe", quick_wins=False, events=False).result.nodes_visited
        == 18_297
    )


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_a_finished_game_has_no_move(algorithm):
    result = run(algorithm=algorithm, game="tictactoe", position="OOO/XX./X..").result
    assert result.move is None
    assert result.value < 0
