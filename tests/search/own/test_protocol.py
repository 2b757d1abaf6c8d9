"""Any object with the Game protocol is traced, as the same tree would be if it were pasted."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plystep import Game, InputError, Limits, run
from plystep.games.board_game import BoardGame
from plystep.games.builtin import GAMES
from plystep.games.positions import PositionRequest, describe_position
from plystep.games.protocol import Board, MoveView, Players
from tests.oracles import PRESETS, of_type, paths_of, trees, true_value


def as_game(tree, **changes):
    """Both its states and its moves are dicts, which cannot be hashed."""
    rules = {
        "start": tree,
        "is_over": lambda node: not node["children"],
        "turn": lambda node: node["type"],
        "moves": lambda node: node["children"],
        "play": lambda node, child: child,
        "utility": lambda node: node["value"],
        "evaluate": lambda node: node["value"],
        "label": lambda node, child: "go",
    }
    return SimpleNamespace(**{name: rule for name, rule in (rules | changes).items() if rule is not None})


def steps(trace):
    paths, numbers = paths_of(trace.nodes), ("line", "value", "alpha", "beta", "low", "high")
    return [(paths[event.node], *(getattr(event, name, None) for name in numbers)) for event in trace.events]


@given(
    trees(types=("max", "min", "chance")),
    st.sampled_from(
        [{"algorithm": "minimax"}, *({"algorithm": "alphabeta"} | each for each in PRESETS.values())]
    ),
    st.sampled_from([None, 2]),
    st.sampled_from(["given", "reversed", "best", "heuristic"]),
)
def test_a_game_takes_the_steps_of_its_tree(tree, options, depth, order):
    options = options | {"depth": depth, "order": order}
    trace = run(game=as_game(tree), **options)
    assert trace.result.value == pytest.approx(float(true_value(tree, depth or 9)))
    assert steps(trace) == steps(run(tree=tree, **options))
    assert not any("None" in caption for caption in trace.captions())


class Pig(Game):
    """MAX holds or rolls a loaded die, twice at most. A roll doubles the pot or empties it."""

    def __init__(self):
        self.start = [30, 2, "max"]

    def is_over(self, state):
        return state[1] == 0

    def turn(self, state):
        return state[2]

    def moves(self, state):
        return ["hold", "roll"] if state[2] == "max" else ["bust", "double"]

    def probabilities(self, state):
        return [0.25, 0.75]

    def play(self, state, move):
        pot, rolls, _ = state
        after = {"hold": [pot, 0, None], "roll": [pot, rolls, "chance"], "bust": [0, 0, None]}
        return after.get(move, [2 * pot, rolls - 1, "max"])

    def utility(self, state):
        return state[0]


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_a_dice_game_has_its_probabilities_and_its_pseudocode(algorithm):
    trace = run(game=Pig(), algorithm=algorithm)
    assert (trace.result.value, trace.result.move) == (30 * 1.5 * 1.5, "roll")
    assert any("With probability 0.75" in caption for caption in trace.captions())
    assert not any("r ← min_value" in row for row in trace.script.pseudocode)


def test_mcts_scales_a_games_own_values():
    trace = run(game=Pig(), algorithm="mcts", iterations=3_000)
    assert (trace.result.scale.low, trace.result.scale.high, trace.result.move) == (0, 120, "roll")
    assert trace.result.value == pytest.approx(67.5, rel=0.1)
    assert {event.probability for event in of_type(trace, "sample")} == {0.25, 0.75}
    assert all(trace.captions())


def test_a_key_lets_a_table_be_used():
    tree = {"type": "min", "value": 0, "children": [{"type": "max", "value": 4, "children": []}]}
    twice = {"type": "max", "value": 0, "children": [tree, dict(tree)]}
    assert len(of_type(run(game=as_game(twice, key=str), table=True), "hit")) == 1
    assert len(of_type(run(game=as_game(twice), table=True), "hit")) == 1
    tree["unlike any other"] = lambda: None
    with pytest.raises(InputError, match="Give the game a “key”"):
        run(game=as_game(twice), table=True)


def test_deepening_stops_once_no_line_is_cut_short():
    game = Pig()
    game.evaluate = game.utility
    deepening = run(game=game, budget=10_000).result.deepening
    assert (len(deepening.answers), deepening.answers[-1].value, deepening.unfinished) == (4, 67.5, None)


def test_a_long_search_of_a_game_is_folded():
    counting = as_game(
        [], is_over=lambda s: len(s) == 7, turn=lambda s: "max", moves=lambda s: [0, 1, 2], utility=sum
    )
    counting.play = lambda state, move: [*state, move]
    trace = run(Limits(trace_events=500), game=counting)
    assert (trace.result.value, trace.result.leaves_evaluated) == (14, 3**7)
    assert any(node.folded for node in trace.nodes)


LEAF = {"type": "min", "value": 1, "children": []}
ROOT = {"type": "max", "value": 0, "children": [LEAF, LEAF]}


@pytest.mark.parametrize(
    ("changes", "fields", "problem"),
    [
        ({"play": None}, {}, "has no “play”"),
        ({"turn": lambda node: 1}, {}, "must give max, min or chance"),
        ({"moves": lambda node: []}, {}, "no moves"),
        ({"utility": lambda node: "win"}, {}, "not a number"),
        ({"evaluate": None}, {"depth": 0}, "no “evaluate”"),
        ({"play": lambda node, move: node}, {}, "has no end"),
        ({"play": lambda node, move: node, "moves": lambda node: [0]}, {}, "not over after 200 plies"),
        ({"play": lambda node, move: node}, {"algorithm": "mcts"}, "not over after 10,000 plies"),
        ({"turn": lambda node: "chance", "probabilities": lambda node: [1, 1]}, {}, "add up to 1"),
        ({}, {"position": "X.."}, "for a built-in game"),
    ],
)
def test_a_game_that_cannot_work_is_told_why(changes, fields, problem):
    with pytest.raises(InputError, match=problem):
        run(game=as_game(ROOT, **changes), **fields)


class Gamble(BoardGame):
    """A coin is tossed, and then Ann moves twice. She wins if the coin and her moves add up to 3."""

    title, players, features, advantage, longest = "Gamble", Players("Ann", "Bob"), (), 1, 3

    def read(self, text):
        return ()

    def write(self, moves):
        return ""

    def is_over(self, state):
        return len(state) == 3

    def turn(self, state):
        return "max" if state else "chance"

    def moves(self, state):
        return (0, 1)

    def probabilities(self, state):
        return [Fraction(1, 4), Fraction(3, 4)]

    def play(self, state, move):
        return (*state, move)

    def winner(self, state):
        return 1 if sum(state) == 3 else -1

    def plies(self, state):
        return len(state)

    def measure(self, state):
        return ()

    def board(self, state):
        return Board("gamble", 3, [*map(str, state), "", "", ""][:3])

    def view(self, state, move):
        return MoveView(str(move), str(move), ((len(state), str(move)),))


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_chance_and_repeated_turns_work_on_a_board(algorithm):
    trace = run(game=Gamble(quick_wins=False), algorithm=algorithm, iterations=2_000)
    assert trace.result.value == pytest.approx(0.5, abs=0.1 if algorithm == "mcts" else 0)
    assert [node.probability for node in trace.nodes[1:3]] == [0.25, 0.75]
    assert algorithm == "mcts" or any("Ann moves after 1," in caption for caption in trace.captions())
    assert not any("r ← min_value" in row for row in trace.script.pseudocode)


def test_a_position_may_wait_for_chance(monkeypatch):
    monkeypatch.setattr(type(GAMES), "__getitem__", lambda games, name: Gamble)
    position = describe_position(PositionRequest(game="nim"))
    assert (position.turn, position.description) == ("chance", "Chance decides")
