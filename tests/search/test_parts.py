"""Stepping through a search's parts gives exactly the events of one whole recording."""

import json
import random
from dataclasses import dataclass
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plystep import InputError, Limits, Rules, run
from plystep.games.builtin.tictactoe import TicTacToe
from plystep.trace.abridging import NODE_FIELDS
from plystep_harness.inputs import chain
from tests.oracles import PRESETS, any_trees, paths_of, trees

DEPTH_FIRST = [{"algorithm": "minimax"}, *({"algorithm": "alphabeta", **each} for each in PRESETS.values())]
ENDING = {"game": "connect4", "position": "72156736477111765214417634662"}
GAMES = [
    {"game": "tictactoe", "position": "X../.O./..X"},
    {"game": "tictactoe", "depth": 3},
    {"game": "tictactoe", "position": "X../.O./..X", "quick_wins": False, "window": [-1, 0]},
    {"game": "connect4", "position": "4453", "depth": 3},
    {"game": "connect4", "position": "44", "budget": 400},
    {"game": "nim", "position": "1 2 3"},
    {"game": "chess", "position": "8/8/8/8/8/1k6/p7/2K5 b - - 0 1", "depth": 3},
]


def told(trace):
    """Each event by its step in the whole search, with nodes as what they are and where, and not as ids."""
    written, paths = json.loads(trace.to_json()), paths_of(trace.nodes)

    def node(value):
        if isinstance(value, list):
            return list(map(node, value))
        return paths[value], trace.nodes[value].name, trace.nodes[value].changes

    events = [
        {field: node(value) if field in NODE_FIELDS else value for field, value in event.items()}
        for event in written["events"]
    ]
    return dict(zip(trace.part.steps if trace.part else range(1, len(events) + 1), events, strict=True))


def parts(request, stretch, rng):
    """From the first to the last, each made from the outline of some earlier one, or of none."""
    outlines, around = [None], 0
    while True:
        trace = run(
            **request, around=around, stretch=stretch, outline=rng.choice(outlines[-3:] + outlines[:2])
        )
        yield trace
        if not trace.part or trace.part.last == trace.part.end:
            return
        assert trace.part.first <= trace.part.around == around <= trace.part.last
        outlines.append(trace.part.outline)
        around = trace.part.last + 1


def check_parts(request, stretch, seed=0):
    whole = run(**request)
    events, seen = told(whole), set()
    for trace in parts(request, stretch, random.Random(seed)):
        here, part = told(trace), trace.part
        steps = events.keys() & range(part.first, part.last + 1) if part else events.keys()
        assert {step: here[step] for step in steps} == {step: events[step] for step in steps}
        assert trace.script == whole.script
        assert not part or part.end == len(events) + 1
        # What is known of the nodes beside the stretch is no less, folded or not.
        for step, event in here.items():
            assert (event["node"], event.get("low"), event.get("high")) == tuple(
                map(events[step].get, ("node", "low", "high"))
            )
        seen |= steps
    assert seen == events.keys()
    assert json.loads(trace.to_json())["result"] == json.loads(whole.to_json())["result"]
    return trace.part


@settings(max_examples=300)
@given(
    any_trees() | trees(6),
    st.sampled_from(DEPTH_FIRST),
    st.fixed_dictionaries(
        {},
        optional={
            "table": st.just(True),
            "depth": st.integers(2, 4),
            "order": st.sampled_from(["reversed", "heuristic", "best", "worst", "fewest"]),
            "window": st.sampled_from([[-1, 1], [0, 2]]),
            "bounds": st.just([-3, 3]),
            "budget": st.just(200),
        },
    ),
    st.integers(0, 9),
)
def test_a_trees_parts(tree, search, options, seed):
    request = {"tree": tree, **search, **options}
    try:
        run(**request)
    except InputError:  # some options exclude each other
        with pytest.raises(InputError):
            run(**request, around=0, stretch=10)
    else:
        check_parts(request, 10, seed)


@pytest.mark.parametrize("seed", range(60))
def test_the_parts_of_a_tree_with_uneven_chances_and_bounds(seed):
    rng = random.Random(seed)

    def tree(depth):
        if depth == 0:
            return {"value": rng.randint(0, 4)}
        turn, children = rng.choice(["max", "min", "chance"]), [tree(depth - 1) for _ in range(3)]
        for child, odds in zip(children, ("1/7", "2/7", "4/7") * (turn == "chance"), strict=False):
            child["probability"] = odds
        return {"type": turn, "children": children}

    request = {"tree": tree(5), **rng.choice(DEPTH_FIRST[1:]), "bounds": rng.choice([[0, 4], [-1, 9], None])}
    check_parts(request, 25, seed)


@pytest.mark.parametrize(("search", "table"), list(product(DEPTH_FIRST, (False, True))))
@pytest.mark.parametrize("position", GAMES)
def test_a_games_parts(position, search, table):
    rng = random.Random(str((position, search, table)))
    options = {"order": rng.choice(["given", "reversed", "heuristic", "best", "worst"]), "table": table}
    assert check_parts(position | search | options | {"form": rng.choice(["minimax", "negamax"])}, 30)


@pytest.mark.parametrize("seed", range(40))
def test_the_parts_of_mcts(seed):
    rng = random.Random(seed)
    chancy = {"tree": "[[{type: chance, children: [[1,5],[2,[7,3]]]}, 4], [[3,[8,1]],[6,2]]]"}
    subject = rng.choice([*({key: game[key] for key in game if key != "budget"} for game in GAMES), chancy])
    choices = {
        "table": (False, True),
        "expand": ("all", "one"),
        "final": ("visits", "mean"),
        "playout": ("random", "heuristic")[: 1 + ("game" in subject)],
        "counts_for": ("chooser", "max"),
        "rewards": ("scaled", "raw"),
        "shown": (0, 1),
    }
    request = subject | {field: rng.choice(values) for field, values in choices.items()}
    assert check_parts(
        request | {"algorithm": "mcts", "iterations": 70, "searches": 2, "seed": seed}, 60, seed
    )


@dataclass
class Pile:
    stones: int
    taken: int = 0


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_the_parts_of_a_users_game(algorithm):
    rules = Rules(
        start=Pile(9),
        moves=lambda pile: set(range(1, min(3, pile.stones) + 1)),
        play=lambda pile, move: Pile(pile.stones - move, pile.taken + 1),
        is_over=lambda pile: not pile.stones,
        utility=lambda pile: 1 if pile.taken % 2 else -1,
    )
    assert check_parts({"game": rules, "algorithm": algorithm}, 50)


def test_a_part_of_mcts_starts_from_the_statistics_so_far():
    request = {"algorithm": "mcts", "game": "tictactoe", "iterations": 600, "table": True}
    trace, whole = run(**request, around=3_000), run(**request)
    records = {
        path: node.same_as or node.id for path, node in zip(paths_of(whole.nodes), whole.nodes, strict=True)
    }
    latest = {
        whole.nodes[event.node].same_as or event.node: (event.total, event.visits)
        for event in whole.events[: trace.part.steps[0] - 1]
        if event.type == "backup"
    }
    for path, node in zip(paths_of(trace.nodes), trace.nodes, strict=True):
        if node.same_as is None:
            assert (node.total or 0, node.visits or 0) == latest.get(records[path], (0, 0))
    assert trace.part.history[-1].visits == [move.visits for move in whole.result.root_moves]


def test_mcts_can_be_stepped_past_the_iterations_that_it_records_at_once():
    limits, request = Limits(recorded_iterations=100), {"algorithm": "mcts", **ENDING, "iterations": 2_000}
    with pytest.raises(InputError, match="100 iterations at once"):
        run(limits, **request)
    last = run(limits, **request, around=10**15)
    assert (last.events[-1].visits, last.part.last) == (2_000, last.part.end)


@pytest.fixture
def played(monkeypatch):
    """The moves that tic-tac-toe has been asked to play."""
    moves, play = [], TicTacToe.play
    monkeypatch.setattr(TicTacToe, "play", lambda *call: moves.append(call) or play(*call))
    return moves


def test_the_first_part_searches_once_and_later_ones_only_their_own_subtree(played):
    request = {"game": "tictactoe", "position": "X../.../..."}
    first = run(**request, around=0)
    nodes = first.result.nodes_visited
    assert nodes < len(played) < 1.05 * nodes
    assert len(first.to_json()) < 300_000
    played.clear()
    run(**request, around=0, outline=first.part.outline, open=[[5, 4]])
    assert len(played) < 0.05 * nodes
    played.clear()
    run(**request, around=100_000, outline=first.part.outline)
    assert len(played) < 0.1 * nodes


def test_an_exam_size_search_comes_whole():
    for request in (
        {"tree": [[3, 12, 8], [2, 4, 6]]},
        {"game": "tictactoe", "algorithm": "mcts"},
        {"tree": 5},
    ):
        assert run(**request, around=7).to_json() == run(**request).to_json()


def test_the_baselines_come_with_the_last_step():
    request = {"algorithm": "alphabeta", "game": "tictactoe", "baselines": True}
    first = run(**request, around=0)
    last = run(**request, around=first.part.end, outline=first.part.outline)
    assert (first.result.baselines, last.result.baselines) == (None, run(**request).result.baselines)


def test_a_step_of_a_folded_trace_is_found_in_the_whole_search():
    limits, request = (
        Limits(trace_events=1_500),
        {"algorithm": "alphabeta", **GAMES[1], "depth": 6, "open": [[3, 1]]},
    )
    folded = run(limits, **request)
    events = told(folded)
    assert any(node.folded for node in folded.nodes)
    for step in range(1, len(events) + 1, 37):
        trace = run(limits, **request, around=step, counts_folded=True)
        found = told(trace)[trace.part.around]
        assert [found.get(field) for field in ("type", "node", "child")] == [
            events[step].get(field) for field in ("type", "node", "child")
        ]
    trace = run(limits, **request, around=len(events) + 1, counts_folded=True)
    assert trace.part.around == trace.part.end


def test_an_outline_serves_only_its_own_search():
    request = {"algorithm": "alphabeta", "game": "tictactoe", "around": 0}
    outline = run(**request).part.outline
    for fields in ({"outline": outline, "depth": 7}, {"outline": outline[:-9]}, {"outline": ""}):
        with pytest.raises(InputError, match="outline is damaged, or is another search’s"):
            run(**request | fields)


@pytest.mark.parametrize("search", DEPTH_FIRST)
def test_the_parts_of_the_deepest_tree(search):
    assert check_parts({"tree": chain(200), **search, "table": "cutoff" in search}, 100)


def test_every_part_of_a_wide_tree_fits_in_the_limit():
    request = {"algorithm": "mcts", "tree": list(range(4_500)), "expand": "one", "iterations": 5_000}
    assert run(**request, around=19_000).part.last > 19_000


def test_mcts_refuses_to_open_a_node_that_does_not_exist():
    with pytest.raises(InputError, match=r"no node to open at \[99\]"):
        run(algorithm="mcts", game="tictactoe", iterations=900, around=0, open=[[99]])


@pytest.mark.parametrize("algorithm", ["alphabeta", "mcts"])
def test_the_shortest_stretch(algorithm):
    assert check_parts({"algorithm": algorithm, **GAMES[0], "depth": 2, "iterations": 12}, 1)
