"""Unknowns, tuples, counts and settings, as people write them."""

import re
from pathlib import Path

import pytest

from plystep import InputError, export_as, run
from plystep.trees.editing import EditRequest, edit_tree


@pytest.mark.parametrize(
    ("tree", "unknowns"),
    [
        ("[[5,8],[6,x],[y,7]]", {}),
        ("[[5, 8], [6, x], [y, 7]]  # find x and y\r\n", {}),
        ("tree = [[5, 8], [6, x], [y, 7]]", {}),
        ("\ufeffmax(min(5, 8), min(6, x), min(y, 7))", {}),
        ("MAX\n  MIN\n    5\n    8\n  MIN\n    6\n    x\n  MIN\n    y\n    7", {}),
        ("A: B, C, D\nB: 5, 8\nC: 6, x\nD: y, 7", {}),
        ("branching = 3x2\n5, 8, 6, x, y, 7", {}),
        ("[[5,8],[6,x],[y,7]]", {"y": 6}),
        ('[[5,8],[6,"x"],["y",7]]', {"x": 6, "y": 6}),
        ([[5, 8], [6, "x"], ["y", 7]], {"x": 6, "y": 6}),
    ],
)
def test_an_unknown_is_a_leaf_in_any_notation(tree, unknowns):
    trace = run(tree=tree, unknowns=unknowns)
    assert [node.unknown or node.value for node in trace.nodes if node.terminal] == [5, 8, 6, "x", "y", 7]
    assert len(trace.assumptions or ()) == 2 - len(unknowns)
    assert bool(trace.alternatives) == (len(unknowns) < 2)


@pytest.mark.parametrize(
    "tree", ["[[3, l0], [2, 9]]", "[[3, o], [2, 9]]", "a: b, c\nb: 3, 5\nc: d, 9", "[[3, five]]"]
)
def test_a_slip_is_no_unknown(tree):
    with pytest.raises(InputError):
        run(tree=tree)


def test_an_edit_keeps_the_unknowns_and_the_settings():
    text = "bounds = 0, 9\n[[5, x], [y, 7]]"
    added = edit_tree(EditRequest(text=text, path=[0], action="name", to="Left")).text
    trace = run(algorithm="alphabeta", tree=added)
    assert (list(trace.result.cases), trace.bounds) == (["x", "y"], [0, 9])
    assert list(
        run(tree=edit_tree(EditRequest(text=text, path=[0, 1], action="value", to=3)).text).result.cases
    ) == ["y"]


@pytest.mark.parametrize(
    "tree",
    [
        "[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]",
        "A\n  B\n    d: (1, 2, 6)\n    e: (4, 2, 3)\n  C\n    f: (6, 1, 2)\n    g: (7, 4, 1)",
        "A: B, C\nB: D, E\nC: F, G\nD: (1, 2, 6)\nE: (4, 2, 3)\nF: (6, 1, 2)\nG: (7, 4, 1)",
        "[(1, 2, 6), (7, 4, 1)]",
    ],
)
def test_tuples_under_another_algorithm_offer_maxn(tree):
    offer = run(algorithm="alphabeta", tree=tree).alternatives[0]
    assert run(tree=offer.text, **offer.fields).result.utilities == [7, 4, 1]


@pytest.mark.parametrize("tree", ["((3, 5), (2, 9))", "max(min(3, 5), min(2, 9))", "[[3, 5], [2, 9]]"])
def test_ordinary_brackets_are_no_tuples(tree):
    assert not any(each.fields for each in run(tree=tree).alternatives)


@pytest.mark.parametrize(
    "tree",
    [
        "Root: 9/21\n  A: 7/10\n  B: 5/8\n  C: 0/3",
        "Root = 9/21\r\n\tA 7/10\r\n\tB 5/8\r\n\tC 0/3\r\n",
        "Root (9/21)\n- A (7/10)\n- B (5 / 8)  # the one\n- C (0/3)",
        "9/21\n├── 7/10\n├── 5/8\n└── 0/3",
    ],
)
def test_an_outline_of_fractions_is_counts_under_mcts(tree):
    trace = run(algorithm="mcts", tree=tree, playouts="1/2")
    assert [(node.total, node.visits) for node in trace.nodes[:4]] == [(9, 21), (7, 10), (5, 8), (0, 3)]
    assert (trace.result.iterations, trace.result.root_for, trace.events[-2].total) == (1, "min", 5.5)
    assert run(algorithm="mcts", tree=trace.alternatives[0].text).result.root_for is None
    as_fractions = run(tree=tree)
    assert (as_fractions.result.value, as_fractions.alternatives[0].fields) == (0.7, {"algorithm": "mcts"})


def test_counts_that_are_no_fractions_are_offered_with_the_refusal():
    with pytest.raises(InputError) as refusal:
        run(tree="Root 1/3\n  Move 1 2/3\n  Move 2 0/0")
    offer = refusal.value.alternatives[0]
    assert [node.name for node in run(tree=offer.text, playouts=[1], **offer.fields).nodes] == [
        "Root",
        "Move 1",
        "Move 2",
    ]


def test_leaves_alone_that_are_fractions_are_not_counts():
    assert run(algorithm="mcts", tree="A\n  1/2\n  3/4").result.move == "leaf 0.75"


MANUAL = (Path(__file__).parents[3] / "docs" / "exams.md").read_text(encoding="utf-8")
PASTED = re.findall(r"```text\n(.*?)```\n\n> (.*?)\n\n", MANUAL, re.S)


@pytest.mark.parametrize(("tree", "says"), PASTED)
def test_the_manuals_texts_say_what_it_says_and_export(tree, says):
    trace = run(tree=tree)
    assert not trace.ignored
    assert " ".join(says.replace("\n>", "").split()) in " ".join(
        " ".join([*trace.captions(), *trace.conditions()]).split()
    )
    for format in ("forest", "dot", "csv", "markdown", "html"):
        assert export_as(format, {"tree": tree})
    assert export_as("forest", {"tree": tree}, view="blank") != export_as("forest", {"tree": tree})


def test_the_manual_has_a_text_for_each_kind():
    assert len(PASTED) == MANUAL.count("```text") >= 10


def test_a_line_gives_an_unknown_its_value():
    trace = run(tree="x = 3\n[[5,8],[6,x]]")
    assert (trace.result.value, trace.ignored, trace.nodes[-1].value) == (5, None, 3)
    assert run(tree="x = 3\n[[5,8],[6,x]]", unknowns={"x": 9}).result.value == 6


@pytest.mark.parametrize(
    ("fields", "notation_or_cases"),
    [
        ({"tree": "Root\n  A: 7/10\n  B: 5/8\n  C: 0/3", "algorithm": "mcts", "playouts": [1]}, "root_for"),
        ({"tree": "[[A,8],[B,6]]"}, "cases"),
    ],
)
def test_the_other_reading_is_offered_and_works(fields, notation_or_cases):
    (offer,) = run(**fields).alternatives
    assert getattr(run(**fields | offer.fields | {"tree": offer.text}).result, notation_or_cases)


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ("Root: 9/21\n  A: 7/10\n  B: 1,5/4", "this has none"),
        ("playouts = win\nRoot: 9/21\n  A: 7/10\n  B: 5/8", "“playouts” takes numbers"),
        ("alpha = 0\nbeta = 1\n[[3,5],[2,9]]", "window = 0, 1"),
    ],
)
def test_a_refusal_names_the_line_at_fault(tree, words):
    with pytest.raises(InputError, match=words):
        run(tree=tree, algorithm="mcts")


def test_bounds_in_words():
    assert run(tree="Bounds = −2 to 2\nmax(chance(1, 2), 0)", algorithm="alphabeta").bounds == [-2, 2]


def test_with_a_window_no_sentence_claims_a_value_or_a_move_that_is_not_proved():
    sentences = run(tree="window = 2, 4\n[[x,0],[1,-9]]", algorithm="alphabeta").conditions()
    assert any(each.startswith("The search returns") for each in sentences)
    assert not [each for each in sentences if re.search("value is|move is|plays", each)]


@pytest.mark.parametrize("returns", ["fail-soft", "fail-hard"])
@pytest.mark.parametrize("root", ["max", "min"])
def test_negamax_states_each_bound_from_the_movers_side(returns, root):
    tree = [[[3, 5], [7, 1]], [[2, 0], [9, 9]], [[8, 9], [8, 9]]]
    trace = run(tree=tree, algorithm="alphabeta", form="negamax", returns=returns, root=root)
    bounds = [each for each in trace.captions() if "true value is at" in each]
    assert bounds
    assert not [each for each in bounds if "∞" in each]
