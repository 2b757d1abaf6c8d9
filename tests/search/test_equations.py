"""Printed arithmetic holds: whoever works an equation with a calculator gets the printed result."""

import math
from random import Random

import pytest

from plystep import run
from plystep.trace.equations import equation
from plystep.values import decimals_apart, in_full
from tests.arithmetic import check_equations, work_out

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
