"""Ordering, the transposition table and iterative deepening change the work, and never the value."""

import random
import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plystep import InputError, Limits, run
from plystep.games.builtin import GAMES
from plystep.trace.events import Hit, Store
from plystep.values import show
from tests.oracles import PRESETS, any_trees, of_type, paths_of, subtree, true_value

ORDERS = ("given", "reversed", "heuristic", "best", "worst")
SEARCHES = [{"algorithm": "minimax"}, *({"algorithm": "alphabeta", **preset} for preset in PRESETS.values())]
CHESS_ENDING = "8/5k2/8/3p4/8/2P5/4K3/R7 w - - 0 1"


def random_position(name, seed, plies):
    rng, game = random.Random(seed), GAMES[name](CHESS_ENDING if name == "chess" else "")
    state, played = game.start, []
    while len(played) < plies and not game.is_over(state):
        played.append(rng.choice(game.moves(state)))
        state = game.play(state, played[-1])
    return game.write(played)


@pytest.mark.parametrize(
    ("name", "plies", "depth"),
    [("tictactoe", 3, None), ("connect4", 12, 4), ("nim", 2, None), ("nim", 1, 3), ("chess", 3, 3)],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_value_and_the_worth_of_the_move_never_change(name, plies, depth, seed):
    fields = {
        "game": name,
        "position": random_position(name, seed, plies),
        "depth": depth,
        "baselines": False,
    }
    plain = run(**fields)
    worth = {plain.nodes[e.child].move: e.returned for e in of_type(plain, "update") if e.node == 0}
    for number, (order, table) in enumerate(product(ORDERS, (False, True))):
        search = SEARCHES[(number // 2 + seed * 2) % len(SEARCHES)]
        result = run(**fields, **search, order=order, table=table, events=False).result
        assert result.value == plain.result.value == worth[result.move]
        assert list(worth).index(result.move) == result.move_index


@st.composite
def graphs(draw):
    """Node objects in which later nodes reuse earlier ones, at any depth."""
    pool = [
        {"type": "max", "value": value, "children": []}
        for value in draw(st.lists(st.integers(-2, 2), min_size=2, max_size=4))
    ]
    for number in range(draw(st.integers(2, 6))):
        children = draw(st.lists(st.sampled_from(pool[-4:]), min_size=1, max_size=3))
        turn = draw(st.sampled_from(["max", "min", "max", "min", "chance"]))
        pool.append(
            {"key": f"k{number}", "type": turn, "value": draw(st.integers(-2, 2)), "children": children}
        )
    return pool[-1]


@given(
    graphs() | any_trees(), st.sampled_from(SEARCHES), st.sampled_from(ORDERS), st.sampled_from([None, 2, 3])
)
def test_every_bound_and_entry_holds_on_shared_nodes(tree, search, order, depth):
    trace = run(tree=tree, table=True, order=order, depth=depth, **search)
    plies, paths = depth or 99, paths_of(trace.nodes)
    true = [float(true_value(subtree(tree, path), plies - len(path))) for path in paths]
    assert trace.result.value == pytest.approx(true[0])
    assert float(true_value(subtree(tree, trace.result.path), plies - len(trace.result.path))) == true[0]
    for event in of_type(trace, "update") + of_type(trace, "backup"):
        assert event.low <= true[event.node] <= event.high
    for event in of_type(trace, "hit") + of_type(trace, "store"):
        value = true[event.node]
        assert {"exact": value == event.value, "lower": value >= event.value, "upper": value <= event.value}[
            event.kind
        ]
    for hit in of_type(trace, "hit"):
        assert trace.nodes[hit.source].key == trace.nodes[hit.node].key is not None
    assert len(list(trace.captions())) == len(trace.events) + 2


def test_a_table_searches_each_tic_tac_toe_position_once():
    trace = run(game="tictactoe", table=True)
    assert (
        of_type(trace, "store")[-1].entries == 5_478 - 958
    )  # the published positions, less the finished ones


def test_a_key_does_not_make_different_subtrees_one():
    tree = [{"key": "a", "children": [1, 2]}, {"key": "a", "children": [7, 8]}]
    assert run(tree=tree, table=True).result.value == 7


@pytest.mark.parametrize(("width", "depth"), [(2, 5), (3, 4), (4, 3)])
def test_best_ordering_reads_the_textbook_minimum(width, depth):
    leaves = random.Random(depth).sample(range(1000), width**depth)
    tree = f"{leaves}, branching = {width}"
    minimum = width ** -(-depth // 2) + width ** (depth // 2) - 1
    assert run(algorithm="alphabeta", tree=tree, order="best").result.leaves_evaluated == minimum
    worst = run(algorithm="alphabeta", tree=tree, order="worst").result
    assert (worst.baselines.minimax.leaves, worst.baselines.best.leaves) == (width**depth, minimum)
    assert worst.leaves_evaluated > minimum


def test_baselines_are_counted_or_marked_as_estimates():
    counted = run(algorithm="alphabeta", game="tictactoe", order="heuristic", events=False).result.baselines
    assert (counted.minimax.leaves, counted.minimax.exact) == (255_168, True)
    fields = {"algorithm": "alphabeta", "game": "connect4", "depth": 6, "order": "heuristic", "events": False}
    assert not run(Limits(search_nodes=40_000), **fields).result.baselines.minimax.exact


def test_reordered_moves_keep_their_ids_and_can_be_opened():
    fields = {"algorithm": "alphabeta", "game": "connect4", "depth": 5, "order": "reversed"}
    trace = run(Limits(trace_events=3_000), **fields, open=[[1, 6]])
    assert [node.move for node in trace.nodes if node.parent == 0] == list("1234567")
    assert [trace.nodes[node].move for node in trace.events[0].order] == list("7654321")
    assert any(path[:2] == (1, 6) and len(path) > 3 for path in paths_of(trace.nodes))


def test_iterative_deepening():
    fields = {"algorithm": "alphabeta", "game": "connect4", "position": "4453"}
    trace = run(**fields, budget=2_000)
    answers = trace.result.deepening.answers
    assert [each.value for each in answers] == [
        run(**fields, depth=each.depth).result.value for each in answers
    ]
    assert sum(each.nodes for each in answers) <= trace.result.deepening.nodes == 2_000
    assert trace.result.deepening.unfinished == trace.result.depth + 1 == len(answers) + 1
    assert (trace.result.move, trace.result.nodes_visited) == (answers[-1].move, 2_000)
    assert trace.nodes[trace.events[1].node].move == answers[-2].move
    assert run(game="connect4", position="121212", budget=2_000).result.deepening.unfinished is None
    with pytest.raises(InputError, match="even depth 1"):
        run(**fields, budget=3)


def test_deepening_a_pasted_tree():
    result = run(tree="A\n  B: 9\n    1\n  C: 2\n    5", budget=100).result
    assert [(each.move, each.value) for each in result.deepening.answers] == [("B", 9), ("C", 5)]


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "chess", "depth": 6},
        {"game": "chess", "depth": 5_000},
        {"game": "connect4", "depth": 42, "order": "best"},
    ],
)
def test_a_refusal_names_a_depth_that_fits(fields):
    limits = Limits(search_nodes=20_000)
    with pytest.raises(InputError) as refusal:
        run(limits, algorithm="alphabeta", **fields)
    fits = int(re.search(r"depth of (\d+) fits", refusal.value.message)[1])
    assert run(limits, algorithm="alphabeta", **fields | {"depth": fits}).result.depth == fits


def test_a_hopeless_chess_search_is_refused_on_a_forecast_and_one_that_fits_is_not():
    limits, request = (
        Limits(search_nodes=90_000),
        {"algorithm": "alphabeta", "game": "chess", "events": False},
    )
    with pytest.raises(InputError, match=r"would visit far more than 10,000 nodes.*depth of [23] fits"):
        run(limits, **request, depth=9)
    # Kings and a pawn have few moves, and a table keeps their tree small.
    ending = {"position": "8/8/8/4k3/8/8/4P3/4K3 w", "table": True, "order": "heuristic", "baselines": False}
    assert run(limits, **request, **ending, depth=8).result.nodes_visited < 10_000


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_a_hit_that_differs_from_its_entry_says_why(algorithm):
    trace = run(algorithm=algorithm, game="nim", position="2 3 4", table=True)
    entries, reasons = {}, set()

    def plies(node):
        return plies(trace.nodes[node].parent) + 1 if node else 0

    for step, event in enumerate(trace.events, 1):
        if isinstance(event, Store):
            entries[event.node] = event.value
        elif isinstance(event, Hit) and event.value != entries[event.source]:
            reason = "fewer plies" if plies(event.node) < plies(event.source) else "more plies"
            reasons.add(reason)
            for part in (reason, show(entries[event.source]), show(event.value)):
                assert part in trace.caption(step)
    assert "fewer plies" in reasons
