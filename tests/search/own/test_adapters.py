"""Each library's games give the values that its own searches, or the game's theory, give."""

import copy
import json
import subprocess
import sys
from collections import namedtuple
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pyspiel
import pytest
from easyAI import AI_Player, Negamax
from easyAI.games import Nim, TicTacToe
from easyAI.games.Hexapawn import Hexapawn
from open_spiel.python.algorithms.minimax import alpha_beta_search, expectiminimax
from typer.testing import CliRunner

import plystep
from plystep import InputError, Rules, run
from plystep_app.cli.commands import cli
from tests.search.own import tictactoe

SEARCHES = ["minimax", "alphabeta"]


def spiel(name, *actions):
    state = pyspiel.load_game(name).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def shown(trace, node):
    """A node's cells, as the page works them out."""
    line = []
    while node is not None:
        line.insert(0, trace.nodes[node])
        node = trace.nodes[node].parent
    cells = dict(enumerate(trace.board.cells))
    for each in line:
        cells.update(each.changes or ())
    return [cell.rstrip() for cell in cells.values()]


@pytest.mark.parametrize("algorithm", SEARCHES)
@pytest.mark.parametrize(
    "state",
    [
        spiel("tic_tac_toe", 0, 1, 4),
        spiel("tic_tac_toe", 4, 0, 8),
        spiel("dots_and_boxes", 0, 2, 6, 3, 1, 9),
        spiel("nim(pile_sizes=1;2;3)"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"table": True}, {"budget": 100_000, "evaluate": lambda state: 0}])
def test_open_spiel_gives_its_own_value(state, algorithm, options):
    before = state.history()
    trace = run(game=state, algorithm=algorithm, **options)
    assert trace.result.value == alpha_beta_search(state.get_game(), state, maximizing_player_id=0)[0]
    assert state.history() == before
    assert " ".join(shown(trace, 1)).split() == str(state.child(state.legal_actions()[0])).split()


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_open_spiels_chance_nodes_are_averaged(algorithm):
    state = spiel("pig(winscore=6,horizon=4,diceoutcomes=3)")
    value = run(game=state, algorithm=algorithm).result.value
    assert 0 < value == pytest.approx(expectiminimax(state, 99, None, 0)[0])


def test_in_open_spiels_chess_max_is_white():
    mate_in_one = pyspiel.load_game("chess").new_initial_state("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    result = run(game=mate_in_one, depth=1, evaluate=lambda state: 0).result
    assert (result.value, result.move) == (1, "Ra8#")


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("kuhn_poker", "hidden information"),
        ("matrix_rps", "simultaneous"),
        ("pig(players=3)", "3 players"),
        ("chess", "Give a depth"),
        ("connect_four", "Give a depth"),
    ],
)
def test_an_open_spiel_game_that_cannot_work_is_told_why(name, problem):
    with pytest.raises(InputError, match=problem):
        run(game=pyspiel.load_game(name), algorithm="alphabeta")


def after(game, *moves):
    for move in moves:
        game.play_move(move)
    return game


@pytest.mark.parametrize("algorithm", SEARCHES)
@pytest.mark.parametrize(
    "game",
    [
        after(TicTacToe([None, None]), 1, 2, 5),
        after(TicTacToe([None, None]), 1, 5, 9, 3),
        Nim(piles=(1, 2, 2)),
        Hexapawn([AI_Player(None), AI_Player(None)], (3, 3)),
    ],
)
def test_easy_ai_gives_its_own_value_from_the_first_players_view(game, algorithm):
    before, negamax = (
        repr({**vars(game), "players": 0}),
        Negamax(12, getattr(type(game), "scoring", lambda game: -game.lose())),
    )
    value = run(game=game, algorithm=algorithm).result.value
    assert repr({**vars(game), "players": 0}) == before
    negamax(copy.deepcopy(game))
    assert np.sign(value) == np.sign(negamax.alpha) * (1 if game.current_player == 1 else -1)


Sticks = namedtuple("Sticks", "left to_move")


class Aima4:
    """Whoever takes the last stick wins. As in the 4th edition's notebook, the state says who moves."""

    initial = Sticks(7, "Ann")

    def actions(self, state):
        return {take for take in (1, 2) if take <= state.left}

    def result(self, state, take):
        return Sticks(state.left - take, "Bob" if state.to_move == "Ann" else "Ann")

    def is_terminal(self, state):
        return state.left == 0

    def utility(self, state, player):
        return -1 if state.to_move == player else 1


class Aima3(Aima4):
    terminal_test, is_terminal = Aima4.is_terminal, None

    def to_move(self, state):
        return state.to_move


@pytest.mark.parametrize("algorithm", [*SEARCHES, "mcts"])
@pytest.mark.parametrize("game", [Aima3(), Aima4()])
def test_aima_games_are_valued_for_the_first_player_whoever_moves(game, algorithm):
    for state, value in ((None, 1), (Sticks(4, "Bob"), -1)):
        trace = run(game=game, state=state, algorithm=algorithm, iterations=2_000)
        assert (trace.result.move, trace.result.value) == ("1", pytest.approx(value, abs=0.2))
        assert (trace.players.max, trace.players.min) == ("Ann", "Bob")


def test_aimas_dice_are_rolled_after_each_move():
    Roll = namedtuple("Roll", "total moves chance to_move")
    game = SimpleNamespace(
        initial=Roll(0, 2, None, "A"),
        chances=lambda state: [1, 4],
        probability=lambda roll: 0.75 if roll == 1 else 0.25,
        outcome=lambda state, roll: state._replace(chance=roll),
        actions=lambda state: [1, 2],
        result=lambda state, times: Roll(state.total + times * state.chance, state.moves - 1, None, "B"),
        terminal_test=lambda state: state.moves == 0,
        utility=lambda state, player: state.total,
    )
    assert run(game=game).result.value == (2 + 1) * 1.75


X, O, _ = "X", "O", None  # noqa: E741
O_WINS = [[X, X, _], [O, O, _], [X, _, _]]


@pytest.mark.parametrize("algorithm", [*SEARCHES, "mcts"])
def test_a_cs50_module_is_drawn_as_a_board(algorithm):
    board = copy.deepcopy(O_WINS)
    trace = run(game=tictactoe, state=board, algorithm=algorithm, iterations=500)
    assert (trace.result.move, trace.result.value) == ("(1, 2)", pytest.approx(-1, abs=0.1))
    assert board == O_WINS
    assert shown(trace, 2) == ["X", "X", "", "O", "O", "O", "X", "", ""]


class Maze:
    """A Berkeley GameState in which each agent adds one of its numbers to the score."""

    def __init__(self, score=0):
        self.score = score

    def getNumAgents(self):  # noqa: N802
        return 3

    def getLegalActions(self, agent=0):  # noqa: N802
        return [10**agent, 2 * 10**agent]

    def generateSuccessor(self, agent, action):  # noqa: N802
        return Maze(self.score + action)

    def isWin(self):  # noqa: N802
        return False

    isLose = isWin  # noqa: N815

    def getScore(self):  # noqa: N802
        return self.score

    def __str__(self):
        return f"%%%\n% <b>{self.score}\n"


def test_each_ghost_is_a_min_ply():
    trace = run(game=Maze(), algorithm="alphabeta", depth=4)
    assert trace.result.value == 2 + 10 + 100 + 2
    assert shown(trace, 1) == ["%%%", "% <b>1"]
    assert run(game=Maze(), depth=3, evaluate=lambda state: -state.score).result.value == -221
    with pytest.raises(InputError, match="no end"):
        run(game=Maze())


class Step:
    def __init__(self, by):
        self.by = by


def counting(**changes):
    rules = {
        "start": np.zeros((2, 2), dtype=int),
        "moves": lambda grid: {Step(1), Step(2)},
        "play": lambda grid, step: grid + step.by,
        "is_over": lambda grid: grid[0, 0] >= 3,
        "utility": lambda grid: grid[0, 0],
    }
    return Rules(**rules | changes)


def test_rules_take_turns_and_any_objects():
    trace = run(game=counting(), table=True)
    assert (trace.result.value, trace.result.principal_variation) == (3, ["Step(by=1)", "Step(by=2)"])
    assert (trace.board.game, shown(trace, 2)) == ("grid", ["2"] * 4)
    assert run(game=counting(), root="min", state=np.full((2, 2), 2)).result.value == 3
    assert run(game=counting(), state=np.full((2, 2), 2)).result.value == 4


def in_place(board, move):
    board[move[0]][move[1]] = tictactoe.player(board)
    return board


def only_at_the_end(board, move):
    after = tictactoe.result(board, move)
    return in_place(board, move) if tictactoe.terminal(after) else after


@pytest.mark.parametrize(
    "result", [in_place, lambda board, move: in_place(board.copy(), move), only_at_the_end]
)
def test_a_result_that_changes_its_argument_is_refused_before_it_can(result):
    board = copy.deepcopy(O_WINS)
    with pytest.raises(InputError, match="changed the state"):
        run(game=SimpleNamespace(**vars(tictactoe) | {"result": result}), state=board)
    assert board == O_WINS


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_an_exception_keeps_its_traceback_and_gains_the_moves(algorithm):
    def broken(state):
        return 1 / 0 if state in (Sticks(4, "Ann"), "x.o\n...\n...") else 0

    with pytest.raises(ZeroDivisionError) as caught:
        run(game=Aima4(), algorithm=algorithm, depth=2, evaluate=broken)
    assert caught.traceback[-1].name == "broken"
    assert caught.value.__notes__ == ["This happened after the moves 1 → 2."]
    with pytest.raises(ZeroDivisionError) as caught:
        run(
            game=spiel("tic_tac_toe"), algorithm=algorithm, depth=2, evaluate=lambda state: broken(str(state))
        )
    assert caught.value.__notes__ == ["This happened after the moves x(0,0) → o(0,2)."]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"game": Aima4}, "is a class"),
        ({"game": object()}, "plystep.Rules"),
        ({"game": SimpleNamespace(actions=1, result=1, is_terminal=1)}, "has no “utility”"),
        ({"game": "nim", "evaluate": len}, "takes weights"),
        ({"game": Aima4(), "depth": 1}, "Give evaluate"),
    ],
)
def test_a_wrong_call_is_told_why(fields, problem):
    with pytest.raises(InputError, match=problem):
        run(**fields)


def test_no_adapter_imports_its_library():
    code = "import plystep, sys; print({'pyspiel', 'easyAI', 'numpy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


class Node:
    def __init__(self, value=None, children=(), move=None):
        self.value, self.children, self.move, self.player = value, children, move, "X"
        for child in children:
            child.parent = self


def test_run_takes_pythons_own_data():
    plain = run(algorithm="alphabeta", tree=[[3, 5], [2, 0.5]], depth=2).to_json()
    nodes = Node(
        None, [Node(None, [Node(3), Node(np.int64(5))]), Node(None, (Node(2), Node(Fraction(1, 2))))]
    )
    for tree in (np.array([[3, 5], [2, 0.5]]), [np.array([3, 5]), [np.int8(2), np.float32(0.5)]], nodes):
        trace = run(algorithm="alphabeta", tree=tree, depth=np.int64(2))
        trace.notation = "nested list"
        assert trace.to_json() == plain
    assert (
        run(tree=Node("Top", [Node(1, move=(0, 1)), Node(2, move=(np.int64(1), 1))])).result.move == "(1, 1)"
    )
    assert run(tree={"children": {(0, 1): [3, 4], (1, 1): [2, 9]}}).result.move == "(0, 1)"
    assert run(game="tictactoe", state=O_WINS).result.move == "6"
    loop = Node(1)
    loop.children = [loop]
    with pytest.raises(InputError, match="levels deep"):
        run(tree=loop)


def test_exercises_grading_and_exports_are_functions():
    request = plystep.make_exercise(depth=3, branching=2, cuts=2, seed=np.int64(4))
    trace = run(**request)
    pruned = [node for event in trace.events if event.type == "prune" for node in event.skipped]
    assert plystep.grade(request, value=trace.result.value, pruned=pruned).correct
    assert len(plystep.grade(request, value=trace.result.value).mistakes) == 2
    question = plystep.questions(request)[0]
    assert not plystep.grade(request, step=question.step, guess="1234").correct
    assert "Best move" in plystep.export_as("forest", request, view="blank")
    assert "(1, 2)" in plystep.export_as("html", {"game": tictactoe, "state": O_WINS}, against="alphabeta")
    with pytest.raises(InputError, match="Did you mean “view”"):
        plystep.export_as("dot", request, veiw="blank")


GAME_FILE = """
from easyAI.games import TicTacToe
print("importing")
class MyGame:
    initial = 4
    def actions(self, state): return [1, 2][: abs(state)]
    def result(self, state, take): return take - state if state > 0 else -take - state or 0
    def is_terminal(self, state): return state == 0
    def to_move(self, state): return state >= 0
    def utility(self, state, player): return 1
def score(state): return state
if __name__ == "__main__":
    raise SystemExit("played")
"""


def test_the_command_line_loads_a_game_from_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_file.py").write_text(GAME_FILE)

    def result(*arguments):
        done = CliRunner().invoke(cli, ["trace", "--game", *arguments])
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)["result"]

    assert result("my_file.py:MyGame", "--depth", "1", "-s", "evaluate=score")["value"] == -2
    assert result("my_file.py:TicTacToe", "--depth", "2")["nodes_visited"] == 82
    assert result(tictactoe.__file__, "--position", repr(O_WINS))["move"] == "(1, 2)"
    assert "nothing called “Mine”" in CliRunner().invoke(cli, ["trace", "--game", "my_file.py:Mine"]).stderr

    (tmp_path / "request.json").write_text('{"game": "my_file.py:MyGame"}')
    refused = CliRunner().invoke(cli, ["trace", "request.json"])
    assert (refused.exit_code, "importing" in refused.output) == (2, False)
