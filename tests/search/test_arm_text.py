"""Arms as people paste them."""

from fractions import Fraction

import pytest

from plystep import InputError, run
from plystep.bandits.arms import read_arms
from plystep.text.source import Source
from tests.search.accounting import assert_accounted_when_mutated

COINS = [[(Fraction(tenths, 10), 1), (Fraction(10 - tenths, 10), 0)] for tenths in (3, 8, 1)]
PRIZES = [[(Fraction(1, 4), 3), (Fraction(3, 4), 0)], [(1, 1.5)]]
READABLE = [
    (COINS, "0.3, 4 / 5 10%", []),
    (COINS, "Arm 1: 0.3 # poor\nArm 2 (red): 0.8\nC = 0.1", ["Arm 1:", "# poor", "Arm 2 (red):", "C ="]),
    (COINS, "p1 = 0.3, p2 = 0.8, p3 = 0.1", ["p1 =", "p2 =", "p3 ="]),
    (COINS, "1. 0.3\n2. 0.8\n3. 0.1", ["1.", "2.", "3."]),
    (COINS, "Arm 1 0.3\nArm 2 0.8\nArm 3 0.1", None),
    (COINS, "A,0.3\nB,0.8\nC,0.1\n,", ["A", "B", "C"]),
    (COINS, "My arms\nA\tB\tC\n30%\t80%\t10%", ["My arms A B C"]),
    (COINS, "arm,win rate\n0,0.3\n1,0.8\n2,0.1", ["arm", "win rate", "0", "1", "2"]),
    (COINS, "| Arm | P(win) |\n|---|---|\n| 1 | 0.3 |\n| 2 | 0.8 |\n| 3 | 0.1 |", None),
    (COINS, "probability,0.3,0.8,0.1", ["probability"]),
    (COINS, "0,3\n0,8\n0,1", []),
    (COINS, "0,3; 0,8; 0,1", []),
    (COINS, '"0,3","0,8","0,1"', []),
    (COINS, "Arm;Chance\n1;0,3\n2;0,8\n3;0,1", None),
    (COINS, "import numpy as np\nprobs = np.array([0.3, 0.8, 0.1])\nbandit = Bandit(probs)", None),
    (COINS, "double[] p = new double[]{0.3, 0.8, 0.1};", None),
    (COINS, "const arms = [\n  0.3, // poor\n  0.8,\n  0.1,\n];", None),
    (COINS, "arms = {'A': 0.3, 'B': 0.8, 'C': 0.1}", None),
    (COINS, "[0.3 0.8 0.1]", []),
    (PRIZES, "A: 1/4: 3, 3/4: 0\nB: 1 → 1.5", ["A:", "B:"]),
    (PRIZES, "0,25: 3; 0,75: 0\n1: 1,5", []),
    (PRIZES, "arm,payout,probability\nA,3,0.25\n,0,0.75\nB,1.5,1", None),
    (PRIZES, '[[{"p": 0.25, "payout": 3}, {"p": "3/4", "payout": 0}], [{"p": 1, "payout": 1.5}]]', []),
]


def read(text):
    source = Source(text, "arms")
    return read_arms(source), source.ignored()


@pytest.mark.parametrize(("arms", "text", "ignored"), READABLE)
def test_what_is_read_and_what_is_ignored(arms, text, ignored):
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n") + "\r\n"):
        assert read(saved)[0] == arms
        listed = run(algorithm="bandit", arms=saved, pulls=3).ignored or []
        assert ignored is None or [each.text for each in listed] == ignored


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,1\n0,1", "decimal comma"),
        ("0.5\n0,3", "Line 2, column 1: .*decimal comma"),
        ("0,3,0,8", "decimal comma"),
        ("O.3\n0.8\n0.1", "Line 1.*“O.3” cannot be read"),
        ("x 0.8 0.1", "cannot be read"),
        ("0.3\nx\n0.1", "Line 2.*“x” cannot be read"),
        ("[x, 0.8, 0.1]", "column 2: “x” is not a number"),
        ("0.3 0.8\nepsilon = 0.1", "Line 2.*“epsilon” is not an arm"),
        ("arm,p\nA,\nB,0.8\nC,0.1", "Line 2, column 3: This row has no probability"),
        ("A,n/a\nB,0.8\nC,0.1", "Line 1.*“n/a” cannot be read"),
        ("#DIV/0!\n0.8\n0.1", "Line 1.*cannot be read"),
        ("arm,p\nA,0.3\nB", "Line 3.*header has 2"),
    ],
)
def test_refusals_point_to_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        run(algorithm="bandit", arms=text)


@pytest.mark.parametrize("text", [text for _, text, _ in READABLE])
def test_every_word_is_accounted_for(text):
    assert_accounted_when_mutated(read, text)
