from itertools import product

import pytest

from plystep import InputError, run
from plystep.games.builtin.tictactoe import TicTacToe

ROWS, COLUMNS = [slice(n, n + 3) for n in (0, 3, 6)], [slice(n, 9, 3) for n in range(3)]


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
        ("OO./.../...", "take turns"),
        ("XXX/OOO/...", "both players"),
        ("XXX/OO./OO.", "after X had already won"),
        ("X../.../...\nX to move", "by the marks it is O"),
        ("XO./.../...\nZ to move", "players are X and O"),
        ("1 -1 2\n0 0 0\n0 0 0", "not X, O or empty"),
        ("board = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]\nboard[1][1] = 1", "never run"),
    ],
)
def test_bad_boards_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        TicTacToe(text)


def test_exactly_the_reachable_positions_are_accepted():
    def after(cells, mark):
        lines = [cells[part] for part in (*ROWS, *COLUMNS, slice(0, 9, 4), slice(2, 7, 2))]
        free = [] if "XXX" in lines or "OOO" in lines else [n for n in range(9) if cells[n] == "."]
        return {cells[:n] + mark + cells[n + 1 :] for n in free}

    def reachable(marks):
        levels = [{"." * 9}]
        for mark in marks:
            levels.append({child for cells in levels[-1] for child in after(cells, mark)})
        return set().union(*levels)

    def is_accepted(cells):
        try:
            return bool(TicTacToe(cells))
        except InputError:
            return False

    assert len(reachable("XOXOXOXOX")) == 5_478  # the published count
    accepted = set(filter(is_accepted, map("".join, product("XO.", repeat=9))))
    assert accepted == reachable("XOXOXOXOX") | reachable("OXOXOXOXO")


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize(
    "position", [".../.../...", "XO./.../...", "X../.../...", "XO./X../...", "XO./XO./..."]
)
def test_swapping_the_marks_and_the_mover_negates_the_value(position, table):
    mover = "O" if position.count("X") == position.count("O") else "X"
    swapped = f"{position.translate(str.maketrans('XO', 'OX'))}\n{mover} to move"
    usual, other = (
        run(algorithm="alphabeta", game="tictactoe", position=text, table=table, events=False).result
        for text in (position, swapped)
    )
    assert (other.value, other.move) == (-usual.value, usual.move)


def test_a_game_that_o_starts_reads_back_after_every_move():
    game = TicTacToe("O to move")
    state, moves = game.start, [0, 3, 1, 4, 8, 5]
    for count, move in enumerate(moves, 1):
        state = game.play(state, move)
        assert TicTacToe(game.write(moves[:count])).start is state
    assert game.winner(state) == 1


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
