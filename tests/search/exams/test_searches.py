"""Each kind of exam question, against an answer that is found by trying everything."""

import math
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plystep import InputError, Limits, load, run
from tests.oracles import PRESETS, of_type, paths_of, subtree, trees, true_value

WITH_CHANCE = ("max", "min", "chance")
CONVENTIONS = st.sampled_from(list(PRESETS.values()))


def alphabeta(tree, **fields):
    return run(algorithm="alphabeta", tree=tree, **fields)


def leaves_read(trace):
    paths = paths_of(trace.nodes)
    return [paths[event.node] for event in of_type(trace, "evaluate")]


def leaf_paths(node, path=()):
    below = [
        each for index, child in enumerate(node["children"]) for each in leaf_paths(child, (*path, index))
    ]
    return below or [path]


def with_leaves(node, values, path=()):
    children = [with_leaves(child, values, (*path, index)) for index, child in enumerate(node["children"])]
    return node | {"children": children, "value": values.get(path, node["value"])}


@given(trees(types=WITH_CHANCE), CONVENTIONS, st.sampled_from([(-3, 3), (-4, 7), (-3, "inf"), ("-inf", 3)]))
def test_with_bounds_the_value_holds_and_every_interval_is_true(tree, convention, bounds):
    trace = alphabeta(tree, bounds=bounds, **convention)
    assert trace.result.value == float(true_value(tree))
    paths = paths_of(trace.nodes)
    for event in (*of_type(trace, "update"), *of_type(trace, "backup")):
        assert event.low <= float(true_value(subtree(tree, paths[event.node]))) <= event.high
    assert all(trace.captions())
    assert (
        alphabeta(tree, bounds=bounds, table=True, events=False, **convention).result.value
        == trace.result.value
    )


@given(trees(depth=3, types=WITH_CHANCE))
def test_with_bounds_no_leaf_is_skipped_that_matters_nor_read_once_the_value_is_known(tree):
    read, leaves = leaves_read(alphabeta(tree, bounds=[-3, 3])), leaf_paths(tree)

    def range_after(count):
        unread = set(leaves) - set(read[:count])
        return {true_value(with_leaves(tree, dict.fromkeys(unread, end))) for end in (-3, 3)}

    assert len(range_after(len(read))) == 1
    assert len(read) == 1 or len(range_after(len(read) - 1)) == 2


def test_a_tie_between_long_fractions_still_cuts():
    def layers(first):
        return "chance(0.37: " * 5 + first + ", 0.63: 7)" * 5

    trace = alphabeta(
        f"max({layers('chance(3, 10)')}, {layers('chance(3, 9)')})".replace(": 7", ": 10"), bounds=[0, 10]
    )
    assert trace.result.leaves_evaluated == 7 + 1


def test_a_chance_cut_explains_itself():
    trace = alphabeta("max(chance(min(2,2), min(1,2)), chance(min(0,2), min(-1,0)))", bounds="-2 to 2")
    assert "Even if the rest is 2, this is at most 1, and MAX already has 1.5 at A." in " ".join(
        trace.captions()
    )


@given(
    trees(types=WITH_CHANCE),
    CONVENTIONS,
    st.sampled_from([(-1, 1), (0, 2), ("-inf", 0), (0.5, "inf")]),
    st.booleans(),
)
def test_a_window_proves_what_it_says(tree, convention, window, is_bounded):
    trace = alphabeta(tree, window=window, bounds=[-3, 3] if is_bounded else None, **convention)
    result, true = trace.result, float(true_value(tree))
    assert result.low <= true <= result.high
    if float(window[0]) < true < float(window[1]):
        assert result.low == result.high == result.value
    if result.move is not None:
        worth = float(true_value(tree["children"][result.move_index]))
        assert worth >= result.low if tree["type"] == "max" else worth <= result.high
    assert not any("nothing can beat" in caption for caption in trace.captions())


def nested(rng, depth):
    return [
        nested(rng, depth - 1) if depth > 1 and rng.random() < 0.7 else rng.randint(-3, 3)
        for _ in range(rng.randint(1, 3))
    ]


def plain_negamax(tree, alpha, beta, colour, log):
    log.append((alpha, beta))
    if isinstance(tree, int):
        return colour * tree
    best = -math.inf
    for child in tree:
        if (best := max(best, -plain_negamax(child, -beta, -max(alpha, best), -colour, log))) >= beta:
            break
    return best


@pytest.mark.parametrize("seed", range(60))
def test_negamax_has_the_windows_of_a_real_one(seed):
    tree, root, windows = nested(Random(seed), 4), ("max", "min")[seed % 2], []
    value = plain_negamax(tree, -math.inf, math.inf, colour := 1 - 2 * (seed % 2), windows)
    trace = alphabeta(tree, form="negamax", root=root)
    assert [(event.alpha, event.beta) for event in of_type(trace, "visit")] == windows
    assert (trace.events[-1].value, trace.result.value) == (value, colour * value)
    assert all(trace.captions())


def reorderings(node):
    for children in product(*map(reorderings, node["children"])):
        for order in [children] if node["type"] == "chance" else permutations(children):
            yield node | {"children": list(order)}


def count_orders(node):
    own = 1 if node["type"] == "chance" else math.factorial(len(node["children"]))
    return own * math.prod(map(count_orders, node["children"]))


@given(
    trees(depth=3, types=WITH_CHANCE).filter(lambda tree: count_orders(tree) <= 72),
    st.sampled_from([each for name, each in PRESETS.items() if name != "strict-fail-hard"]),
    st.sampled_from([{}, {"bounds": [-3, 3]}, {"window": [-1, 1]}]),
)
def test_no_order_reads_fewer_leaves_than_the_fewest(tree, convention, question):
    fields = convention | question
    least = min(alphabeta(each, events=False, **fields).result.leaves_evaluated for each in reorderings(tree))
    result = alphabeta(tree, order="fewest", **fields).result
    assert result.leaves_evaluated == result.baselines.best.leaves == least


def test_best_move_first_can_be_worse_than_the_given_order():
    counts = [
        alphabeta([[7, 8], [5, [1, 2, 3]]], order=order).result.leaves_evaluated
        for order in ("best", "fewest")
    ]
    assert counts == [5, 3]


def holds(case, x):
    return (case.low < x or (case.low_included and case.low == x)) and (
        x < case.high or (case.high_included and x == case.high)
    )


@given(
    trees(depth=3, types=WITH_CHANCE),
    CONVENTIONS,
    st.sampled_from([None, (-3, 3)]),
    st.randoms(use_true_random=False),
)
def test_the_cases_of_an_unknown_are_what_running_each_value_gives(tree, convention, bounds, rng):
    places = {rng.choice(leaf_paths(tree)) for _ in range(2)}
    fields = convention | {"bounds": bounds}
    trace = alphabeta(with_leaves(tree, dict.fromkeys(places, "x")), unknowns={"x": 0}, **fields)
    cases = trace.result.cases["x"]
    ends = [end for case in cases for end in (case.low, case.high) if math.isfinite(end)]
    tried = {end + nudge for end in ends for nudge in (0, 1 / 512, -1 / 512)} | {-100, -2.5, 0.25, 100}
    for x in (x for x in tried if not bounds or -3 <= x <= 3):
        (case,) = (case for case in cases if holds(case, x))
        known = alphabeta(with_leaves(tree, dict.fromkeys(places, x)), **fields)
        assert case.pruned == sorted(node for event in of_type(known, "prune") for node in event.skipped)
        assert case.move_index == known.result.move_index
        assert eval(case.formula.replace("·", "*").replace("−", "-"), {"x": x}) == pytest.approx(
            known.result.value
        )
    for left, right in zip(cases, cases[1:], strict=False):  # noqa: RUF007
        assert (left.pruned, left.move_index, left.formula) != (right.pruned, right.move_index, right.formula)


def test_an_unknowns_cases_are_put_in_words():
    conditions = alphabeta("[[5,8],[6,x],[y,7]]", unknowns={"x": 4}).result.conditions
    assert conditions["y"][0] == "The leaf 7 is cut when y ≤ 5."
    assert "The value is x when 5 < x ≤ 6." in alphabeta("[[5,8],[6,x],[0,7]]").conditions()
    assert "The move is B when x > 7/3." in alphabeta("max(1, chance(3/4: x, 1/4: -3))").conditions()


def shares(rng, players, total):
    ends = sorted(rng.randint(0, total) for _ in range(players))
    return tuple(high - low for low, high in zip([0, *ends], ends, strict=False))


@pytest.mark.parametrize("seed", range(80))
def test_maxn_finds_each_players_best_with_cuts_or_without(seed):
    rng, players = Random(seed), 2 + seed % 5

    def grow(depth):
        return [
            grow(depth - 1) if depth > 1 and rng.random() < 0.8 else shares(rng, players, 4)
            for _ in range(rng.randint(1, 3))
        ]

    def best(node, ply):
        return (
            node
            if isinstance(node, tuple)
            else max((best(each, ply + 1) for each in node), key=lambda each: each[ply % players])
        )

    tree = grow(4)
    whole, cut = (run(algorithm="maxn", tree=repr(tree), utility_sum=most) for most in (None, 4))
    assert whole.result.utilities == cut.result.utilities == list(best(tree, 0))
    assert whole.result.path == cut.result.path
    for event in (event for event in of_type(cut, "backup") if event.kind == "exact"):
        assert (
            event.utilities
            == next(each for each in of_type(whole, "backup") if each.node == event.node).utilities
        )
    assert all(cut.captions())


def test_maxn_makes_shallow_cuts_and_averages_chance():
    tree = "[[(3,3,3),(4,2,3)], [(1,7,1),(2,2,2)], [(1,6,2),(1,1,1)], [(1,5,2),(1,1,1)]]"
    assert run(algorithm="maxn", tree=tree, utility_sum=9).result.leaves_evaluated == 6
    assert run(algorithm="maxn", tree="[chance([(1,2),(3,4)], [(0,9)]), (1,0)]").result.utilities == [
        1.5,
        6.5,
    ]


def by_hand(node, rewards, c, is_for_max, full):
    """Each node is [total, visits, children]. MAX is at the root, whose own total is MAX's."""
    for reward in rewards:
        path = [node]
        while children := path[-1][2]:
            is_turned = is_for_max and len(path) % 2 == 0

            def score(child, visits=path[-1][1], is_turned=is_turned):
                mean = Fraction(child[0]) / (child[1] or 1)
                return (
                    round(
                        (full - mean if is_turned else mean) + c * math.sqrt(math.log(visits) / child[1]), 9
                    )
                    if child[1]
                    else math.inf
                )

            path.append(max(children, key=score))
        if path[-1][1]:
            path[-1][2].append([0, 0, []])
            path.append(path[-1][2][0])
        for ply, each in enumerate(path):
            each[0] += reward if is_for_max or ply % 2 or ply == 0 else full - reward
            each[1] += 1


@pytest.mark.parametrize("seed", range(80))
def test_counts_follow_a_hand_calculation_to_the_digit(seed, tmp_path):
    rng, is_for_max, is_raw = Random(seed), seed % 2, seed % 4 > 1

    def grow(depth):
        children = [grow(depth - 1) for _ in range(rng.randint(2, 3))] if depth and rng.random() < 0.8 else []
        visits = 1 + sum(child[1] for child in children) if children else rng.randint(0, 9)
        return [rng.randint(-5 * visits * is_raw, visits), visits, children]

    def lines(node, name):
        return [
            f"{'  ' * len(name)}N{name}: {node[0]}/{node[1]}",
            *(line for n, child in enumerate(node[2]) for line in lines(child, name + str(n))),
        ]

    below = [grow(2), grow(2), [1, 1, []]]
    tree = [sum(child[0] for child in below), sum(child[1] for child in below), below]
    playouts = [rng.choice([-7, 2.5, 30] if is_raw else [0, 0.5, 1]) for _ in range(5)]
    fields = {"counts_for": ("chooser", "max")[is_for_max], "rewards": ("scaled", "raw")[is_raw], "c": 1.5}
    trace = run(algorithm="mcts", tree="\n".join(lines(tree, "")), playouts=playouts, **fields)
    by_hand(tree, playouts, 1.5, is_for_max, not is_raw)
    paths = paths_of(trace.nodes)
    for path, event in {paths[event.node]: event for event in of_type(trace, "backup")}.items():
        node = tree
        for index in path:
            node = node[2][index]
        assert [event.total, event.visits] == node[:2]
    trace.save(tmp_path / "counts.json")
    assert list(load(tmp_path / "counts.json").captions()) == list(trace.captions())


def test_dictated_playouts_and_raw_rewards_work_on_any_tree():
    trace = run(algorithm="mcts", tree=[[30, 50], [-20, 90]], rewards="raw", playouts=[7], iterations=2)
    first, second = of_type(trace, "rollout")
    assert (first.dictated, first.reward, second.dictated) == (True, 7, False)
    assert second.reward in (-20, 90)


COUNTS = "R: 1/3\n  A: 2/3\n  B: 0/0"


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"tree": [1, [2, 9]], "bounds": [0, 5]}, "is 9, outside the bounds 0 to 5"),
        ({"tree": [1, 2], "bounds": [5, 0]}, "lower one first"),
        ({"tree": [1, 2], "window": "a, b"}, "not a number"),
        ({"tree": [1, 2], "window": [7, 8], "bounds": [0, 5]}, "outside the bounds"),
        ({"tree": [1, 2], "window": [7, 8], "budget": 9}, "no starting window"),
        ({"game": "nim", "bounds": [0, 5]}, "for a tree"),
        ({"game": "nim", "order": "fewest"}, "not for a game"),
        ({"tree": [1, 2], "order": "fewest", "returns": "fail-hard", "cutoff": ">"}, "not known"),
        ({"tree": "max(chance(1, 2), 3)", "form": "negamax"}, "take turns"),
        ({"tree": "[1, x]", "unknowns": {"z": 1}}, "no leaf “z”"),
        ({"tree": "[1, x]", "order": "best"}, "left to right"),
        ({"tree": "[(1,2), 3]", "algorithm": "maxn"}, "not a tuple"),
        ({"tree": "[(1,2), (1,2,3)]", "algorithm": "maxn"}, "another has 2"),
        ({"tree": "[(1,2), (1,9)]", "algorithm": "maxn", "utility_sum": 5}, "more than 5"),
        ({"tree": "[(1,2), (-1,2)]", "algorithm": "maxn", "utility_sum": 5}, "negative"),
        ({"tree": COUNTS, "algorithm": "mcts"}, "needs a playout from “B”"),
        ({"tree": COUNTS, "algorithm": "mcts", "playouts": [5]}, "from 0 to 1"),
        ({"tree": COUNTS.replace("1/3", "0/0"), "algorithm": "mcts"}, "has no visits"),
        ({"tree": {"total": 1, "visits": 2, "children": [{"total": 1, "visits": 2}]}}, "only MCTS"),
    ],
)
def test_a_question_that_cannot_be_answered_is_told_why(fields, problem):
    with pytest.raises(InputError, match=problem):
        run(**{"algorithm": "alphabeta"} | fields)


def test_the_work_on_unknowns_is_bounded():
    with pytest.raises(InputError, match="more than 100 nodes"):
        run(Limits(search_nodes=1_000), tree=f"[x, {str(list(range(200)))[1:]}")
