"""Printed arithmetic holds: whoever works an equation with a calculator gets the printed result."""

import math
import re
from random import Random

import pytest

from plystep import run
from plystep.trace.equations import equation
from plystep.trace.snapshot import snapshot
from plystep.values import decimals_apart, in_full
from tests.arithmetic import check_equations, rounds_to, work_out

T = "[[3,12,8],[2,4,6],[14,5,2]]"


@pytest.mark.parametrize(
    "wrong",
    [
        "0.33/1 + 1.41 × √(ln 3 / 1) = 1.82",
        "so δ = 1 + 0.9 × (−2) = −0.7.",
        "0.5 + √(2 ln 4 / 2) = 1.67, and",
    ],
)
def test_the_calculator_finds_a_wrong_equation(wrong):
    with pytest.raises(AssertionError):
        check_equations(wrong)


def test_short_forms_are_kept():
    assert equation("{} + {} × {}", [0.1, 1 / 3, -2], 0.1 - 2 / 3) == "0.1 + 1/3 × (−2) = −17/30"
    assert equation("{} + {} − {}", [0.1, 0.2, 0.3], 0.1 + 0.2 - 0.3) == "0.1 + 0.2 − 0.3 = 0"
    assert equation("{}/{} + √{}", [1 / 3, 2, 2], 1 / 6 + 2**0.5, 2) == "(1/3)/2 + √2 = 1.58"
    assert decimals_apart([1.2341, 1.2344, 0.3, 0.1 + 0.2, math.inf]) == 4


def test_equations_with_numbers_of_any_size():
    rng = Random(1)
    for _ in range(2000):
        a, b, c = (
            round(rng.uniform(-9, 9), rng.choice([0, 2, 17])) * 10 ** rng.randint(-6, 5) for _ in "abc"
        )
        assert check_equations(equation("{} + {} × {}", [a, b, c], a + b * c)) == 1
        assert work_out(in_full(a)) == a


@pytest.mark.parametrize("c", [None, 0, 0.004, "1/√2", "1/3", 1.23456789, 250])
def test_mcts_selections(c):
    captions = run(tree=T, algorithm="mcts", iterations=100, **({} if c is None else {"c": c})).captions()
    assert sum(map(check_equations, captions)) > 100


def awkward_tree(rng, plies=2):
    """Leaves that are whole, close together, long, tiny or huge."""
    leaf = rng.choice(
        [
            lambda: rng.randint(-20, 99),
            lambda: round(0.1234 + rng.random() / 10**4, rng.randint(4, 9)),
            rng.random,
            lambda: rng.randint(1, 999) / 10**9,
            lambda: 10**14 + rng.randint(0, 9),
        ]
    )

    def below(plies):
        return [below(plies - 1) for _ in range(rng.randint(2, 4))] if plies else leaf()

    return below(plies)


@pytest.mark.parametrize("seed", range(15))
def test_mcts_labels_give_the_choice(seed):
    rng = Random(seed)
    c = rng.choice([0, 0.004, 0.7, 1.41, 30])
    trace = run(tree=awkward_tree(rng), algorithm="mcts", iterations=50, c=c, seed=seed)
    assert sum(map(check_equations, trace.captions())) > 150
    for step, event in enumerate(trace.events, 1):
        if event.type != "ucb" or not event.chosen_visits:
            continue
        assert f" + {c} × " in trace.caption(step)
        for states in (snapshot(trace, step - 1), snapshot(trace, step)):
            notes = [states[child].note.split("/") for child in event.children]
            scores = [work_out(f"{total}/{n} + {c} × √(ln {event.visits} / {n})") for total, n in notes]
            assert event.scores[scores.index(max(scores))] >= max(event.scores) - 1e-12, notes


@pytest.mark.parametrize("seed", range(15))
def test_a_proved_value_is_never_rounded_and_no_two_labels_are_alike(seed):
    trace = run(tree=awkward_tree(Random(seed), 3), algorithm="minimax")
    for step, event in enumerate(trace.events, 1):
        if event.type == "backup":
            assert work_out(re.search(r"exactly (.*)\.$", trace.caption(step))[1]) == event.value
    labels = [state.label for state in snapshot(trace, len(trace.events))]
    leaves = {(labels[node.id], node.value) for node in trace.nodes if node.terminal}
    assert len({work_out(label) for label, _ in leaves}) == len(leaves)
    assert all(rounds_to(value, label) for label, value in leaves)


def test_floats_that_differ_in_their_last_digit_print_apart():
    states = snapshot(run(tree=[0.3, 0.1 + 0.2]), 0)
    assert [state.label for state in states[1:]] == ["0.3", "0.30000000000000004"]


@pytest.mark.parametrize("seed", range(15))
def test_a_chance_nodes_sum_follows_from_its_printed_terms(seed):
    rng = Random(seed)

    def chance(plies):
        if not plies:
            return str(round(rng.uniform(-9, 9), rng.choice([0, 0, 2])))
        odds = rng.choice([["1/3", "2/3"], ["1/7", "2/7", "4/7"], ["0.37", "0.63"], ["0.0004", "0.9996"]])
        return f"chance({', '.join(f'{p}: {chance(plies - 1)}' for p in odds)})"

    trace, sums = run(tree=chance(3), algorithm="minimax"), {}
    for step, event in enumerate(trace.events, 1):
        if event.type == "update":
            odds, outcome, total = re.findall(r"−?\d[\d./e-]*\d|−?\d", trace.caption(step))
            worked = sums.get(event.node, 0) + work_out(odds) * work_out(outcome)
            sums[event.node] = work_out(total)
            assert worked == pytest.approx(sums[event.node], abs=1e-13)
    assert sums
