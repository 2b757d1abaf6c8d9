"""Transitions as people paste them."""

import random
from itertools import pairwise

import pytest

from plystep import InputError, run
from plystep.learning.listed_transitions import read_transitions
from plystep.limits import DEFAULT_LIMITS
from plystep.text.source import Source
from tests.search.accounting import assert_accounted_when_mutated

NAMED = [("A", "east", "B", -2), ("B", "exit", None, 10)]
NUMBERED = [("0", "1", "1", -2), ("1", "1", "2", 8)]
PLACES = [("1,1", "up", "1,2", -0.5), ("1,2", "up", "1,3", 1)]
READABLE = [
    (NAMED, "A east B -2\nB exit none 10", []),
    (NAMED, "(A, east, B, -2), (B, exit, None, 10)", []),
    (NAMED, "Episode 1: <A, east, B, −2> ⟨B, exit, -, +10⟩ # done", ["Episode 1:", "# done"]),
    (NAMED, "A east B -2; B exit end 10", []),
    (NAMED, "Observed:\n1. A, east → B, -2\n2) B, exit ⇒ none, 10", ["Observed:", "1.", "2)"]),
    (NAMED, "A --east--> B (-2)\nB -exit-> none: 10", []),
    (NAMED, "- A → east → B → -2\n- B → exit → none → 10", []),
    (NAMED, "A → B, east, -2\nB → none, exit, 10", []),
    (NAMED, "A east -2 B\nB exit 10 none", []),
    (NAMED, "s=A, a=east, r=-2, s'=B\nB exit -> none, reward: 10", []),
    (NAMED, "state,action,reward,next_state\nA,east,-2,B\nB,exit,10,\n,,,", []),
    (NAMED, 'Run 7;;;;\n\nt;"S";"A";"Next state";"R"\n1;A;east;B;-2,0\n2;B;exit;;10', None),
    (NAMED, "| s | a | s′ | r |\n|---|---|---|--:|\n| A | east | B | -2 |\n| B | exit | - | 10 |", []),
    (NAMED, "\tA\teast\tB\t-2\t\n\tB\texit\t\t10\t", []),
    (NAMED, "[['A', 'east', 'B', -2],\n ['B', 'exit', None, 10]]", []),
    (
        NAMED,
        "import math\nlog = [\n  ('A', 'east', 'B', -2),  # first\n  ('B', 'exit', None, 10),\n]\nprint(log)",
        None,
    ),
    (NAMED, "episodes = [[('A', 'east', 'B', -2)], [('B', 'exit', None, 10)]]", ["episodes ="]),
    (
        NAMED,
        '[{"s": "A", "a": "east", "r": -2, "next": "B"}, {"s": "B", "a": "exit", "r": 10, "next": null}]',
        [],
    ),
    (NAMED, "(A, east, -2, B, False)\n(B, exit, 10, A, True)", []),
    (NUMBERED, "(0, 1, -2, 1)\n(1, 1, 8, 2)", []),
    (NUMBERED, "0 1 1 -2\n1 1 2 8", []),
    (NUMBERED, "(0, 1) -> (1, -2)\n(1, 1) -> 2 (8)", []),
    (PLACES[1:], "[(1,2), up, (1,3), 1]", []),
    (NAMED, "state action next state reward\nA east B -2\nB exit none 10", []),
    (NAMED, "sep=;\nA;east;B;-2\nB;exit;;10", ["sep=;"]),
    (NAMED, "A → B (east), r = -2\nB → none (exit), r = 10", []),
    (NUMBERED[1:], "s a r s'\n1 1 8 2", []),
    (NUMBERED, "buffer = [(0, 1, -2.0, 1, False), (1, 1, 8.0, 2, True)]", None),
    ([("14", "hit", "20", 0)], "14 hit 20 0", []),
    ([("0", "a", "1", 0), ("0", "b", "2", 0)], "0 a 1 0\n0 b 2 0", []),
    ([("Room 1", "go on", "Room 2", 3)], "Room 1\tgo on\tRoom 2\t3", []),
    ([("A", "→", "B", 1)], "A → B 1", []),
    (PLACES, "(1,1) up (1,2) -0,5\n(1, 2), up, (1, 3), 1", []),
    (PLACES, "((1,1), up, (1,2), -1/2), ((1,2), up, (1,3), 1)", []),
    (PLACES, '"1,1",up,"1,2",-0.5\n"(1, 2)",up,"(1, 3)",1', []),
    (PLACES, "1,1 up 1,2 -0.5\n[1,2] up [1,3] 1", []),
    (PLACES, "steps = [((1, 1), 'up', -0.5, (1, 2)), ((1, 2), 'up', 1, (1, 3))]", None),
]
STARTS = [
    ("Q((1,2), up) = 2", {"1,2": {"up": 2}}),
    ("Q[(1, 2)]['up'] = 2; V(1,1) = 0,5", {"1,2": {"up": 2}, "1,1": 0.5}),
    ('"V(1,1) = 1, V(1,2) = -1/2",,,', {"1,1": 1, "1,2": -0.5}),
    ("(1,1) = 3", {"1,1": 3}),
]


def read(text, on_grid=False):
    source = Source(text, "transitions")
    rows, initial = read_transitions(source, on_grid, DEFAULT_LIMITS)
    return ([row[:4] for row in rows], initial), source.ignored()


@pytest.mark.parametrize(("rows", "text", "ignored"), READABLE)
def test_what_is_read_and_what_is_ignored(rows, text, ignored):
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n") + "\r\n"):
        assert read(saved)[0] == read(saved, on_grid=True)[0] == (rows, {})
        listed = run(algorithm="td", transitions=saved).ignored or []
        assert ignored is None or [each.text for each in listed] == ignored


@pytest.mark.parametrize(("text", "initial"), STARTS)
def test_starting_values(text, initial):
    assert read(f"{text}\n(1,1) up (1,2) 0")[0][1] == initial


def test_a_grid_takes_other_names_for_its_directions():
    steps = "Q((2,1), right) = 4\n1,1 → 2,1 -1\n1,1,left,1,1,0"
    q = run(algorithm="q-learning", grid="S _ 1", transitions=steps, alpha=1).result.q
    assert (q["2,1"]["east"], q["1,1"]["east"], q["1,1"]["west"]) == (4, 3, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A,east,B,(2)", "column 11: .*Write -2 or \\+2"),
        ("A east B 1\nB = (2)", "Line 2.*should be a starting value"),
        ("A;east;B;1,000", "column 10: .*could be 1.000 or 1000"),
        ("A;e;B;0,5\nB;e;C;1.200", "Line 2.*could be 1200"),
        ("A → B (east), r = -2", "Is the next state “east” or “B”"),
        ("A → B, east, -2\nB exit none 10", "Is the next state “east” or “B”"),
        ("A,east,B,0,5", "Transition 1 must be"),
        ("A east B 1\nB east C l0", "Line 2, column 10: Transition 2 must be"),
        ("A east B 1\n\n  B east C", "Line 3, column 3: Transition 2 must be"),
        ("(0, 1, 5, 2)", "Is the next state “5” or “2”"),
        ("0 a 1 1\n1 a 8 2", "Say so in a first row"),
        ("14 hit 20 l0", "Is the next state|must be"),
        ("A → B, east, -2", "Is the next state “east” or “B”"),
        ("A east B 1\nB = 1\nB = 2", "Line 3.*already has another"),
        ("A east B 1\ngamma = 0.9", "Line 2.*in no transition"),
        ("s,a,r,next,done\nA,e,1,B,maybe", "Line 2, column 9: .*true or false"),
        ("A,,B,1", "needs a state and an action"),
    ],
)
def test_refusals_point_to_the_cause(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        run(algorithm="td", transitions=text)
    assert refusal.value.loc == ("transitions",)


@pytest.mark.parametrize("seed", range(40))
def test_numbered_walks_are_read_in_their_own_order_or_asked_about(seed):
    rng, rows = random.Random(seed), []
    for _ in range(rng.randint(1, 3)):
        states = [0, *(rng.randrange(6) for _ in range(rng.randint(3, 8)))]
        rows += [
            (str(s), str(rng.randrange(2)), str(t), rng.choice([0, 0, 1, -1])) for s, t in pairwise(states)
        ]
    for form in ("({0}, {1}, {2}, {3})", "({0}, {1}, {3}, {2})"):
        text = "\n".join(form.format(*row) for row in rows)
        try:
            outcome = read(text)[0][0]
        except InputError as question:
            outcome = question.message
        assert outcome == rows or "Is the next state" in outcome


@pytest.mark.parametrize(
    "text", [text for _, text, _ in READABLE] + [f"{text}\n(1,1) up (1,2) 0" for text, _ in STARTS]
)
def test_every_word_is_accounted_for(text):
    assert_accounted_when_mutated(read, text)


def test_json_rows_that_do_not_chain_keep_the_documented_order():
    assert run(algorithm="td", alpha=0.5, transitions=[[0, 1, 5, 2]]).result.values == {"0": 1, "5": 0}
