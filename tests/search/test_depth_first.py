import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plystep import InputError, run
from plystep.algorithms.alphabeta import alphabeta
from plystep.algorithms.convention import Convention
from plystep.algorithms.search import Search
from plystep.algorithms.watcher import Watcher
from plystep.trees.game import TreeGame
from plystep.trees.notation.read import read_tree
from tests.oracles import PRESETS, any_trees, of_type, paths_of, subtree, trees, true_value

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
searches = st.sampled_from(
    [{"algorithm": "minimax"}, *({"algorithm": "alphabeta", **p} for p in PRESETS.values())]
)
ends = st.sampled_from([-math.inf, -2, -1, -0.5, 0, 1, 2, 2.5, math.inf])


def leaves_read(trace):
    return [event.value for event in of_type(trace, "evaluate")]


@given(any_trees(), searches, st.sampled_from([None, 1, 2, 3]))
def test_value_and_first_best_move_match_plain_minimax(tree, search, depth):
    result = run(tree=tree, depth=depth, **search).result
    plies = depth or math.inf
    assert result.value == float(true_value(tree, plies))
    values = [true_value(child, plies - 1) for child in tree["children"]]
    chooses = values and tree["type"] != "chance"
    assert result.move_index == (values.index(true_value(tree, plies)) if chooses else None)
    assert true_value(subtree(tree, result.path), plies - len(result.path)) == true_value(tree, plies)


@pytest.mark.parametrize("cut_on_ties", [True, False])
@pytest.mark.parametrize("fail_hard", [True, False])
@given(
    tree=any_trees(), update_first=st.booleans(), window=st.lists(ends, min_size=2, max_size=2, unique=True)
)
def test_postcondition_in_any_window(tree, cut_on_ties, fail_hard, update_first, window):
    alpha, beta = sorted(window)
    convention = Convention(cut_on_ties, fail_hard, update_first)
    result, _ = alphabeta(Search(TreeGame(read_tree(tree).tree), 0, Watcher()), convention, (alpha, beta))
    true = float(true_value(tree))
    if true <= alpha:
        assert true <= result <= alpha
    elif true >= beta:
        assert beta <= result <= true
    else:
        assert result == true
    if fail_hard and tree["children"]:
        assert alpha <= result <= beta
    low, high = convention.proves(result, alpha, beta)
    assert low <= true <= high


@given(any_trees(), searches)
def test_every_displayed_bound_holds(tree, search):
    trace = run(tree=tree, **search)
    true = [float(true_value(subtree(tree, path))) for path in paths_of(trace.nodes)]
    for event in of_type(trace, "update") + of_type(trace, "backup"):
        assert event.low <= true[event.node] <= event.high
        said, about = (event.returned, event.child) if event.type == "update" else (event.value, event.node)
        assert {"exact": true[about] == said, "lower": true[about] >= said, "upper": true[about] <= said}[
            event.kind
        ]
    assert len(list(trace.captions())) == len(trace.events) + 2


@given(trees(), searches)
def test_a_cut_names_an_ancestor_and_a_leaf_that_justify_it(tree, search):
    trace = run(tree=tree, **search)
    paths = paths_of(trace.nodes)
    for cut in of_type(trace, "prune"):
        above = paths[cut.ancestor]
        assert paths[cut.node][: len(above)] == above
        assert trace.nodes[cut.ancestor].type != trace.nodes[cut.node].type
        assert trace.nodes[cut.via].parent == cut.ancestor
        assert paths[cut.leaf][: len(above) + 1] == paths[cut.via]
        assert trace.nodes[cut.leaf].value == cut.bound == true_value(subtree(tree, paths[cut.via]))
    saved = sum(cut.leaves for cut in of_type(trace, "prune"))
    assert saved + trace.result.leaves_evaluated == trace.result.leaves_total


@given(any_trees(), searches)
def test_the_result_does_not_depend_on_recording(tree, search):
    assert run(tree=tree, events=False, **search).result == run(tree=tree, **search).result


def test_textbook_tree():
    trace = run(algorithm="alphabeta", tree=TEXTBOOK)
    assert leaves_read(trace) == [3, 12, 8, 2, 14, 5, 2]
    assert (trace.result.value, trace.result.move, trace.result.nodes_visited) == (3, "B", 11)
    assert run(tree=TEXTBOOK, root="min").result.value == 6


def test_a_tie_cuts_only_under_the_loose_rule():
    assert leaves_read(run(algorithm="alphabeta", tree=[4, [4, 1]])) == [4, 4]
    assert leaves_read(run(algorithm="alphabeta", tree=[4, [4, 1]], cutoff=">")) == [4, 4, 1]


@pytest.mark.parametrize(("update_first", "beta"), [(True, 2), (False, math.inf)])
def test_testing_first_leaves_the_window_alone(update_first, beta):
    trace = run(algorithm="alphabeta", tree=[5, [2, 9]], update_first=update_first)
    assert of_type(trace, "update")[1].beta == beta


def test_fail_hard_returns_the_window_but_proves_the_value():
    backup = of_type(run(algorithm="alphabeta", tree=[5, [2]], returns="fail-hard"), "backup")[0]
    assert (backup.value, backup.low, backup.high) == (5, 2, 2)


def test_chance_keeps_the_turn_order_and_exact_ties():
    outcomes = [{"probability": p, "children": [3, 8]} for p in (0.1, 0.2, 0.7)]
    trace = run(tree=[3, {"type": "chance", "children": outcomes}, {"type": "chance", "children": [3] * 49}])
    assert {node.type for node in trace.nodes if node.parent == 2} == {"min"}
    assert [event.value for event in of_type(trace, "backup")] == [3] * 6
    assert trace.result.move_index == 0


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_an_undefined_average_is_refused_even_where_it_would_be_pruned(algorithm):
    with pytest.raises(InputError, match="“dice” is a chance node that mixes"):
        run(
            algorithm=algorithm,
            tree=[9, [1, {"name": "dice", "type": "chance", "children": ["inf", "-inf"]}]],
        )


def test_a_leaf_on_the_horizon_is_not_estimated():
    trace = run(game="tictactoe", position="XX./OO./...", depth=1)
    assert (trace.result.move, trace.result.value) == ("3", 5)


def test_a_missing_estimate_names_the_node_and_its_place():
    with pytest.raises(InputError, match="Node “B” is at the depth limit") as refusal:
        run(tree="[7,\n [1, 2]]", depth=1)
    assert (refusal.value.line, refusal.value.column) == (2, 2)


def test_a_mean_of_many_unlike_fractions_is_right_to_the_last_digit():
    denominators = range(1000, 3000)
    exact = sum(Fraction(1, each) for each in denominators) / len(denominators)
    assert run(tree=f"chance({','.join(f'1/{each}' for each in denominators)})").result.value == float(exact)
