import math
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plystep import InputError, Limits, run
from tests.oracles import any_trees, of_type


def mcts(**fields):
    return run(algorithm="mcts", **fields)


def chooser(nodes, node):
    """The last player to move before this node; at the root, its own."""
    while node:
        node = nodes[node].parent
        if nodes[node].type != "chance":
            break
    return "min" if nodes[node].type == "min" else "max"


@given(any_trees(), st.sampled_from(["all", "one"]), st.sampled_from([0, 0.7, 2]), st.integers(0, 99))
def test_every_number_follows_from_the_playouts(tree, expand, c, seed):
    trace = mcts(tree=tree, expand=expand, c=c, seed=seed, iterations=30)
    visits, totals = Counter(), Counter()
    for event in trace.events:
        if event.type == "rollout":
            for_max = event.reward
            assert event.value == trace.nodes[[event.node, *event.path][-1]].value
        elif event.type == "backup":
            visits[event.node] += 1
            totals[event.node] += for_max if chooser(trace.nodes, event.node) == "max" else 1 - for_max
            assert (event.visits, event.total) == (visits[event.node], pytest.approx(totals[event.node]))
        elif event.type == "ucb":
            means = [totals[child] / visits[child] if visits[child] else None for child in event.children]
            scores = [
                math.inf
                if mean is None
                else mean + c * math.sqrt(math.log(visits[event.node]) / visits[child])
                for mean, child in zip(means, event.children, strict=True)
            ]
            assert (event.means, event.scores) == (pytest.approx(means), pytest.approx(scores))
            assert event.children.index(event.chosen) == scores.index(pytest.approx(max(scores), rel=1e-12))
    assert visits[0] == 30
    assert len(list(trace.captions())) == len(trace.events) + 2


def test_means_that_differ_only_by_rounding_are_a_tie():
    # Tenths, added in different orders, differ in their last binary digit.
    ties = 0
    for seed in range(30):
        trace = mcts(tree=[[0, 1, 2, 3, 10], [3, 2, 1, 0, 10]], seed=seed, c=0, iterations=40)
        for event in of_type(trace, "ucb"):
            exact = [math.inf if mean is None else round(mean, 9) for mean in event.means]
            ties += exact.count(max(exact)) > event.scores.count(max(event.scores))
            assert event.children.index(event.chosen) == exact.index(max(exact))
            assert not event.line.endswith("explore")
    assert ties


def test_expansion_rules():
    everything = mcts(game="tictactoe", iterations=10)
    assert [len(e.children) for e in of_type(everything, "expand")] == [9, 8]
    assert [
        len(e.children) for e in of_type(mcts(game="tictactoe", iterations=10, expand="one"), "expand")
    ] == [1] * 10


def test_final_move_rules_can_disagree():
    # Two iterations visit each leaf once: the visits tie, and the means do not.
    assert mcts(tree=[1, 5], iterations=2).result.move_index == 0
    assert mcts(tree=[1, 5], iterations=2, final="mean").result.move_index == 1


def test_the_seed_decides_the_trace():
    first = mcts(game="tictactoe", seed=4)
    assert (
        first.to_json()
        == mcts(game="tictactoe", seed=4).to_json()
        != mcts(game="tictactoe", seed=5).to_json()
    )
    assert first.result == mcts(game="tictactoe", seed=4, events=False).result


@pytest.mark.parametrize("seed", range(5))
def test_finds_the_minimax_move_whatever_the_units(seed):
    result = mcts(tree=[[900, 950, 100], [600, 550, 640]], iterations=1_500, seed=seed).result
    assert result.move_index == 1
    assert 550 <= result.value <= 640
    assert mcts(game="tictactoe", position="X../XO./...", iterations=1_500, seed=seed).result.move == "7"


@pytest.mark.parametrize(
    ("leaves", "rewards"),
    [([10, 20, 50], [0, 0.25, 1]), ([7, 7], [0.5, 0.5]), (["-inf", 2, 4, "inf"], [0, 0.25, 0.75, 1])],
)
def test_rewards_are_scaled(leaves, rewards):
    trace = mcts(tree=leaves, iterations=len(leaves), final="mean")
    assert [event.reward for event in of_type(trace, "rollout")] == rewards
    assert trace.result.value == float(leaves[-1])


def test_chance_is_sampled_by_its_probabilities():
    outcomes = [
        {"value": 0, "probability": 0.8},
        {"value": 9, "probability": 0},
        {"value": 10, "probability": 0.2},
    ]
    trace = mcts(tree={"type": "chance", "children": outcomes}, iterations=3_000)
    assert trace.result.value == pytest.approx(2, abs=0.3)
    assert 9 not in {event.value for event in of_type(trace, "rollout")}
    assert trace.result.move is None


def test_a_depth_limit_uses_the_estimates():
    tree = [{"value": 1, "children": [100]}, {"value": 2, "children": [-100]}]
    assert mcts(tree=tree, depth=1).result.move_index == 1


def test_with_a_table_a_position_has_one_record():
    trace = mcts(game="nim", position="2 2 1", table=True, iterations=300)
    heaps, visits = [("2", "2", "1")], Counter()
    for node in trace.nodes[1:]:
        ((heap, left),) = node.changes
        heaps.append((*heaps[node.parent][:heap], left, *heaps[node.parent][heap + 1 :]))
    assert any(node.same_as for node in trace.nodes)
    for event in of_type(trace, "backup"):
        position = heaps[event.node], trace.nodes[event.node].type
        visits[position] += 1
        assert event.visits == visits[position]
    assert trace.result.move == "1 from C"


def test_merged_searches_are_the_sum_of_separate_ones():
    fields = {"game": "connect4", "position": "44", "iterations": 80}
    merged = mcts(**fields, searches=3, seed=7, shown=2)
    separate = [mcts(**fields, seed=seed) for seed in (7, 8, 9)]
    for index, move in enumerate(merged.result.root_moves):
        assert move.visits_by_search == [trace.result.root_moves[index].visits for trace in separate]
        assert move.visits == sum(move.visits_by_search)
    assert merged.result.move == max(merged.result.root_moves, key=lambda move: move.visits).move
    assert merged.events == separate[2].events


def test_heuristic_playouts_usually_take_a_win():
    def wins_at_once(playout):
        traces = (
            mcts(game="connect4", position="72737", iterations=1, seed=s, playout=playout) for s in range(200)
        )
        return sum(of_type(trace, "rollout")[0].moves == ["7"] for trace in traces)

    assert wins_at_once("random") < 50 < 130 < wins_at_once("heuristic")


def test_chess_playouts_stop_and_an_estimate_is_never_a_sure_win():
    playouts = of_type(mcts(game="chess", iterations=30, weights={"mobility": 1e6}), "rollout")
    assert {len(playout.moves) for playout in playouts} == {10}
    assert all(0 < playout.reward < 1 for playout in playouts)


def test_a_wide_tree_is_refused_with_a_count_that_fits():
    limits, request = Limits(recorded_mcts_work=5_000), {"algorithm": "mcts", "tree": list(range(100))}
    with pytest.raises(InputError, match="5,000") as refusal:
        run(limits, **request, iterations=500)
    fits = int(re.search(r"Up to (\d+)", refusal.value.message)[1])
    assert run(limits, **request, iterations=fits).result.iterations == fits
    with pytest.raises(InputError):
        run(limits, **request, iterations=fits + 1)


def test_long_labels_count_against_the_size_of_a_trace():
    def chain(name):
        return {"children": [{"children": [{"name": name, "value": 1}]}] * 50}

    limits, request = Limits(recorded_mcts_work=200), {"algorithm": "mcts", "expand": "one", "iterations": 50}
    assert run(limits, **request, tree=chain("x")).result.iterations == 50
    with pytest.raises(InputError, match="200 scores, nodes and moves"):
        run(limits, **request, tree=chain("x" * 100))
