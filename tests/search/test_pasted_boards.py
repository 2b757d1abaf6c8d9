"""Boards, heaps, grids and policies as people paste them, and the account of what was left out."""

import random
from contextlib import suppress

import pytest

from plystep import InputError, run
from plystep.games.builtin import GAMES
from plystep.text.noise import visible
from tests.search.accounting import assert_accounted


def connect4(empty, first, second, between="", edge=""):
    rows = [[empty] * 7] * 4 + [[empty] * 3 + [second] + [empty] * 3, [empty] * 3 + [first] * 2 + [empty] * 2]
    return "\n".join(edge + between.join(row) + edge for row in rows)


FORMS = {
    ("tictactoe", "XO./.X./..O"): [
        "state = [[1, -1, 0], [0, 1, 0], [0, 0, -1]]",
        "import numpy as np\nboard = np.array([[1, 2, 0], [0, 1, 0], [0, 0, 2]], dtype=int)  # 1 is X",
        "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
        "[['X' 'O' ' ']\n [' ' 'X' ' ']\n [' ' ' ' 'O']]",
        "1 -1 0\n0 1 0\n0 0 -1",
        "120010002",
        "120/010/002",
        'let cells = ["X","O",2,3,"X",5,6,7,"O"];',
        "[['X', 'O', 0], [0, 'X', 0], [0, 0, 'O']]",
        "[[X, O, EMPTY], [EMPTY, X, EMPTY], [EMPTY, EMPTY, O]]",
        "char g[3][3] = {{'X','O',' '},{' ','X',' '},{' ',' ','O'}};",
        "char[][] b = new char[][] {{'x','o','_'},{'_','x','_'},{'_','_','o'}};",
        "('X', 'O', ' ')\n(' ', 'X', ' ')\n(' ', ' ', 'O')",
        "['XO ', ' X ', '  O']",
        'board = "XO..X...O"',
        "[X O .; . X .; . . O]",
        "XO. .X. ..O",
        "|XO |\n| X |\n|  O|",
        "XO.|.X.|..O",
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
        "| X || O ||   |\n---------------\n|   || X ||   |\n---------------\n|   ||   || O |",
        "X|O|\n-----\n|X|\n-----\n||O",
        "X | O |  \n- - - - -\n  | X |  \n- - - - -\n  |   | O",
        "   |   |\n X | O |\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n   |   | O\n   |   |",
        "╔═══╦═══╦═══╗\n║ X ║ O ║   ║\n╠═══╬═══╬═══╣\n"
        "║   ║ X ║   ║\n╠═══╬═══╬═══╣\n║   ║   ║ O ║\n╚═══╩═══╩═══╝",
        "| | | |\n|-|-|-|\n|X|O| |\n| |X| |\n| | |O|",
        "|   | a | b | c |\n|---|---|---|---|\n| 3 | X | O |   |\n| 2 |   | X |   |\n| 1 |   |   | O |",
        "Board after move 4:\n  0 1 2\n0 X O .\n1 . X .\n2 . . O\nPlayer X's turn",
        "sep=;\nX;O;;\n;X;;\n;;O;\n;;;",
        '"X","O",""\n"","X",""\n"","","O"',
    ],
    ("tictactoe", "XO./.X./..O, O to move"): [
        "X O .\n. X .\n. . O\nTurn: o",
        "1 -1 0\n0 1 0\n0 0 -1\n-1 to play",
    ],
    ("tictactoe", ".../.../..."): ["0 1 2\n3 4 5\n6 7 8", "1|2|3\n4|5|6\n7|8|9", "[0,0,0,0,0,0,0,0,0]"],
    ("connect4", "445"): [
        connect4(".", "X", "0", " "),
        connect4("⚪", "🔴", "⚫"),
        connect4("⚫", "🔴", "🟡") + "\nYellow to move",
        "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n" + connect4("⚪", "🔴", "🟡"),
        "Connect 4\n A B C D E F G\n" + connect4(" ", "X", "O", "|", "|") + "\n+-------------+",
        "0,1,2,3,4,5,6\n" + connect4("0", "1", "2", ","),
        "c1;c2;c3;c4;c5;c6;c7\n" + connect4("", "R", "Y", ";"),
        connect4(" ", "X", "O", "", "|"),
        connect4("_", "X", "O", " ") + "\n|1|2|3|4|5|6|7|",
        connect4("", "1", "2", ","),
        connect4("-", "x", "o") + "\n1234567",
        "\n".join(f"{5 - n} | {row} |" for n, row in enumerate(connect4(".", "X", "O", " ").split("\n"))),
        "\n".join(f"{n} {row}" for n, row in enumerate(connect4(".", "X", "O").split("\n"), 1)),
        "int b[6][7] = {{" + connect4("0", "1", "2", ",").replace("\n", "},\n{") + "}};",
        "int[] moves = {4, 4, 5};",
        "1. 4 4 2. 5",
        "https://example.org/en/?pos=445",
    ],
    ("nim", "1 3 5"): [
        "int[] piles = {1, 3, 5}; // Marienbad, less 7",
        '"heap","size"\n"A","1.0"\n"B","3.0"\n"C","5.0"',
        "Heap 1 1\nHeap 2 3\nHeap 3 5",
        "heap,size\nA,1\nB,3\nC,5",
        "| A | B | C |\n|---|---|---|\n| 1 | 3 | 5 |",
        "1. |\n2. |||\n3. |||||",
        "Pile 1: 1, pile 2: 3, pile 3: 5",
        "sep=;\n1;3;5;;\n;;;;",
        "heaps 1, 3 and 5",
    ],
    ("nim", "1 3 5 MIN"): ["MIN to move\n1 3 5", "[1, 3, 5] (min first)", "1 3 5\nMIN"],
    ("grid", "S _ 0.5\n_ # -1"): [
        "S|_|0.5|\n_|#|-1|",
        "S\t_\t0.5,\n_\t#\t-1;",
        "S 0 0.5\n0 # -1",
        "S;_;0,5\n_;#;-1",
        "sep=;\nS;;0,5;;\n;#;-1;;\n;;;;",
        'S,,"0,5"\n,#,-1',
        "S\t\t0,5\n\t#\t-1",
        "S\t\t_\t0.5\n_\t#\t-1",
        "S _ 1/2; _ # -1",
        "[S _ 0.5\n _ # -1]",
        "[[S, _, 0.5], [_, #, -1]]",
        "[['S', ' ', 0.5],\n [' ', '#', -1]]",
        "['S', ' ', 0.5]\n[' ', '#', -1]",
        "world = [['S', 0, 0.5], [0, None, -1]]  # 2 rows",
        'String[][] g = {{"S", " ", "0.5"}, {" ", "#", "-1"}};',
        'class: "Test"\n# _ is empty\ngrid: """\n    S   _  0.5\n    _   #   -1\n"""\ndiscount: "0.9"',
        "Figure 3\n2 S _ 0.5\n1 _ # -1\n  1 2 3",
        ",0,1,2\n0,S,_,0.5\n1,_,#,-1",
        "| a | b | c |\n|---|---|---|\n| S | | 0.5 |\n| | # | -1 |",
        "| | | |\n|---|---|---|\n| S | | 0.5 |\n| | # | -1 |",
        "+---+---+---+\n| S |   |0.5|\n+---+---+---+\n|   | # | -1|\n+---+---+---+",
    ],
    ("grid", "_ _ 2\n_ # -2"): [
        "R = [[-0.04, -0.04, 2], [-0.04, None, -2]]",
        "[[ 0.  0.  2.]\n [ 0. nan -2.]]",
        "0 0 2\n0 # -2",
    ],
    ("grid", "S _ _\n_ 0 1"): ["SFF\nFHG", 'desc = ["SFF", "FHG"]', "S F F\nF H G"],
    ("grid", "S _ #\n_ _ _"): ["S.#\n...", "S-#\n---"],
    ("policy", "> > _\n^ _ _"): [
        ">>.\n^#.",
        "right,right,+1\nup,,-1",
        "pi = [['E', 'E', 'exit'], ['N', 'wall', 'exit']]",
        "Policy:\n| → | → | 1 |\n| ↑ |   | -1 |",
    ],
}
CASES = [(kind, clean, text) for (kind, clean), texts in FORMS.items() for text in texts]


def reader(kind):
    def read_position(text):
        game = GAMES[kind](text)
        return (game.board(game.start), game.turn(game.start)), game.source.ignored()

    def read_grid(text):
        trace = run(algorithm="value-iteration", grid=text, sweeps=0)
        return trace.layout, trace.ignored

    def read_policy(text):
        trace = run(algorithm="td", grid="S _ 1\n_ # -1", policy=text, episodes=1, gamma=0.1)
        return trace.result.policy, trace.ignored

    return {"grid": read_grid, "policy": read_policy}.get(kind, read_position)


@pytest.mark.parametrize(("kind", "clean", "text"), CASES)
def test_forms_read_like_clean_text(kind, clean, text):
    read, from_windows = reader(kind), "\ufeff" + text.replace("\n", "\r\n") + "\r\n"
    assert read(text)[0] == read(from_windows)[0] == read(clean)[0]


def mutated(text, rng):
    at, stray = (
        rng.randrange(len(text) + 1),
        rng.choice(["7", "0", " 12 ", "q", " note ", "\n9\n", ",", "|", "\n", ""]),
    )
    return text[:at] + stray + text[at + rng.randrange(2) :]


@pytest.mark.parametrize(("kind", "clean", "text"), CASES)
def test_every_number_and_word_is_accounted_for(kind, clean, text):
    def read(text):
        """A word that had an effect may, once changed, join the list instead."""
        reading, ignored = reader(kind)(text)
        return (reading, [(part.line, part.length) for part in ignored or []]), ignored

    rng, text = random.Random(text), visible(text)
    assert_accounted(read, text)
    for _ in range(12):
        with suppress(InputError):
            assert_accounted(read, mutated(text, rng))


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("grid", "S;_;1,000", "1.000 or 1000"),
        ("grid", "[['S', None, 1]]", "wall or an open cell"),
        ("grid", "[[-0.02, -0.02, 1], [-0.02, None, -1]]", "make it the living reward"),
        ("grid", "open _ 1\nS _ _", "Cell 1,2"),
        ("grid", "S _ G", "Cell 3,1"),
        ("nim", "heap,size\nA,n/a\nB,4", "“n/a” is not a size"),
        ("nim", "A,\nB,4", "“A” is not a size"),
        ("nim", "3 4 5, take = 3", "Label every heap or none"),
        ("nim", "heaps: 3 4 5\nlimit: 2", "Label every heap or none"),
        ("tictactoe", "1 -1\n0 0 0\n0 0 0", "Row 1 needs 3 cells"),
        ("tictactoe", "X,,O,X\n,O,\n,,", "Row 1 needs 3 cells"),
    ],
)
def test_doubtful_text_asks(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        reader(kind)(text)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"game": "tictactoe", "position": "OX./O../..."}, "taken to have moved first"),
        ({"game": "tictactoe", "position": "X O .\nX O .\n. . ."}, "“O to move”"),
        ({"game": "connect4", "position": connect4(".", "X", "0"), "depth": 1}, "0 is taken to be a disc"),
        (
            {"algorithm": "value-iteration", "grid": [[0, 0, 3], ["S", 0, -3]]},
            "0 is taken to be an open cell",
        ),
        ({"algorithm": "value-iteration", "grid": ["SF", "HG"]}, "FrozenLake"),
        ({"algorithm": "value-iteration", "grid": "S,,1\n,,"}, "at the edge are left out"),
    ],
)
def test_assumptions_are_stated(fields, words):
    assert words in " ".join(run(**fields).assumptions)


@pytest.mark.parametrize("grid", ["0 _ S 1", "+0 S 1"])
def test_a_zero_can_still_be_a_terminal(grid):
    assert reader("grid")(grid)[0].exits[0] == 0


@pytest.mark.parametrize("rule", ["", "-", "="])
@pytest.mark.parametrize("margin", ["", " "])
@pytest.mark.parametrize("gap", ["", " ", "  "])
def test_in_a_frame_a_mark_is_placed_by_its_column(gap, margin, rule):
    lines = [f"|{margin}{gap.join(row)}{margin}|" for row in ("  O", " X ", "X  ")]
    game = GAMES["tictactoe"]("\n".join([rule * len(lines[0]), *lines, rule * len(lines[0])]))
    assert game.write([]) == "..O/.X./X.."
