import math
import re
from pathlib import Path

import pytest

from plystep import InputError, run
from plystep.trees.parsing import parse
from tests.search.notation.helpers import as_lists

SMALL = [[3, 5], [2, 9]]
AUTOGRADER = '''class: "GraphGameTreeTest"
alg: "{agent}"
depth: "1"
num_agents: "3"

# The picture is only a comment.
diagram: """
      top
     /   \\
  (ghost) [x
"""
start_state: "top"
win_states: "w won"
lose_states: "l"
successors: """
top Left g1
top Right won
g1 Stop g2
g2 Left w
g2 Right deep
deep Stop l
won Stop l
island Stop nowhere
"""
evaluation: """
w 8.0
deep 2.0
l -50
won 3
"""
'''


def readings(text):
    """What is read, if anything, and then each alternative."""
    try:
        parsed = parse(text)
    except InputError as error:
        return None, [as_lists(parse(each.text).tree) for each in error.alternatives]
    return as_lists(parsed.tree), [as_lists(parse(each.text).tree) for each in parsed.alternatives]


def documented_examples():
    page = (Path(__file__).parents[3] / "docs" / "trees.md").read_text(encoding="utf-8")
    return re.findall(r"```tree value=(\S+)\n(.*?)```", page, re.S)


@pytest.mark.parametrize(("value", "text"), documented_examples())
def test_the_documented_examples(value, text):
    trace = run(tree=text)
    assert (trace.result.value, trace.alternatives) == (float(value), [])


def test_the_manual_has_examples():
    assert len(documented_examples()) > 15


@pytest.mark.parametrize(
    "text",
    [
        "from math import inf\ntree: list[list[int]] = [[3,5,],[2,9],]",
        "int[][] tree = {{3, 5}, /* right */ {2, 9}};",
        "(define tree '((3 5) ; left\n (2 9)))",
        "(max (min 3 5) (min 2 9))",
        "MAX (MIN (3, 5), Min([2, 9])) = 3",
        "[[3 5]\n [2 9]]",
        "[3, 5], [2, 9]",
        "`[[3, 5], [2, 9]]`",
        '[["3", "10/2"], [2.0, +9e0]]',
        "A(B(3, 5), C(2, 9))",
        "['A', ['B', 3, 5], ['C', 2, 9]]",
        "[{'B': [3, 5]}, {'C': [2, 9]}]",
        '{"max": [{"min": [3, 5]}, {"min": [2, 9]}]}',
        "{'A': {'B': {'D': 3, 'E': 5}, 'C': {'F': 2, 'G': 9}}}",
        "{'A': ['B', 'C'], 'B': [3, 5], 'C': ['F', 9], 'F': []}\n{'F': 2}",
        "{1: [2, 3], 2: [4, 5], 3: [6, 7], 4: 3, 5: 5, 6: 2, 7: 9}",
        "A -> B, C\nB -> 3 5\nC -> 2\nC -> 9",
        "B = [3, 5]; C = [2, 9]; A = [B, C]",
        "a: [b, c]\nb: [3, 5]\nc: [d, 9]\nd = 2",
        "Node('A', children=[MinNode([Leaf(3), Leaf(5)]), Node('C', None, [2, 9])])",
        "MAX\n├── MIN\n│   ├── 3\n│   └── 5\n│\n└── MIN\n    ├── x 2\n    └── Leaf 4: 9",
        "Root:\n    Left: [3, 5]\n    Right: 2, 9",
        "[3, 5, 2, 9], depth=2",
        "leaves = [3, 5, 2, 9]\nb = 2",
        "Binary tree.\nLeaf values: 3, 5, 2, 9",
        "Game tree:\n  A\n    B: 3, 5\n    C\n      #1: 2\n      x\n        value: 9",
        "- **A** (MAX)\n  - **B**: 3, 5\n  - **C:** 2, 9",
        '{"MAX": {"B": [3, 5], "C": [2, 9]}}',
        "{left: {left: 3, right: 5}, right: {left: 2, right: 9}}",
        "['1', ['2', ('4', 3), ('5', 5)], ['3', ('6', 2), ('7', 9)]]",
        "t = (1, None, (2, None, (4, 3), (5, 5)), (3, None, (6, 2), (7, 9)))\ntree = make_tree(t)",
        "{'start': ['value', 'name'], 'value': [3, 5], 'name': [2, 9]}",
        "A: [B, C]\nB: [depth, 5]\nC: [2, 9]\ndepth = 3",
        '{"root": "A", "nodes": {"A": {"children": ["B", [2, 9]]}, "B": {"children": [3, 5]}}}',
        "Math.max(Math.min(3, 5), Math.min(2, 9))",
        "const tree: number[][] = [[3, 5], [2, 9]] as const;\nalpha = -inf\nbeta = inf",
        "Use branching factor 2 and depth 2: 3 5 2 9",
        "shape = 2x2\n3 5\n2 9",
    ],
)
def test_other_spellings_of_one_tree(text):
    assert readings(text) == (SMALL, [])


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "MIN", "children": [[3, 5], [2, 9]]}',
        "MIN: [B, C]\nB: [3, 5]\nC: [2, 9]",
        "MIN1\n  MAX1: 3, 5\n  MAX2: 2, 9",
        '{"min": {"B": [3, 5], "C": [2, 9]}}',
        '{"startsWith": "min", "tree": [[3, 5], [2, 9]]}',
        "root: min\ntree:\n  A:\n    B: [3, 5]\n    C: [2, 9]",
        "Binary tree, MIN at the root. Leaves: 3 5 2 9",
    ],
)
def test_ways_to_say_that_min_starts(text):
    assert (readings(text), run(tree=text).result.value) == ((SMALL, []), 5)


def test_a_comment_changes_nothing_but_its_claim_is_offered():
    trace = run(tree="# MIN moves first\n[[3, 5], [2, 9]]")
    assert (trace.result.value, run(tree=trace.alternatives[0].text).result.value) == (3, 5)


def test_an_autograder_file_may_loop_past_its_depth():
    text = AUTOGRADER.format(agent="MinimaxAgent").replace("deep Stop l", "deep Stop top")
    assert run(tree=text).result.value == 3


def test_values():
    assert readings("A\n  − 3\n  − 5")[0] == [-3, -5]
    text = "[0, −0.5, ½, 1/4, 25%, ∞, -math.inf, float('-inf'), -float(\"inf\"), Infinity, [[7]]]"
    assert readings(text)[0] == [0, -0.5, 0.5, 0.25, 0.25, math.inf, *[-math.inf] * 3, math.inf, [[7]]]


@pytest.mark.parametrize(
    ("text", "read", "other"),
    [
        ("1 2 3 4 5 6 7 8", list(range(1, 9)), [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]),
        ("depth = 3\n[1, 2, 3, 4]", None, [[1, 2], [3, 4]]),
        ("[[1,5, 2,5], [3,0, 4,25]]", [[1, 5, 2, 5], [3, 0, 4, 25]], [[1.5, 2.5], [3, 4.25]]),
        ("[[1,5; 2,5]; [7; 8]]", None, [[1.5, 2.5], [7, 8]]),
        ("A\n  b: 1,5\n  c: 2", [[1, 5], 2], [1.5, 2]),
        ("[[1,000, 7], 2]", [[1, 0, 7], 2], [[1000, 7], 2]),
        ("{0: [1, 2], 1: [8, 9], 2: [1, 7]}", None, [[8, 9], [1, 7]]),
        ("[R [S [5] [6]] [T [1]]]", [[[5], [6]], [[1]]], [[5, 6], [1]]),
        ("(0, [(0, [3, 5]), (0, [2, 9])])", SMALL, [0, [[0, [3, 5]], [0, [2, 9]]]]),
        ("[0, [[0, [3, 5]], [0, [2, 9]]]]", [0, [[0, [3, 5]], [0, [2, 9]]]], SMALL),
        ("['A', 5, ['B', 1], ['C', 2]]", [5, 1, 2], [1, 2]),
        ("[[(0.5, 8), (0.5, 4)], 3]", [[[0.5, 8], [0.5, 4]], 3], [[8, 4], 3]),
        ("(0 (0 3 5) (0 2 9))", [0, [0, 3, 5], [0, 2, 9]], SMALL),
        ("3 5\n2 9", None, SMALL),
    ],
)
def test_a_second_reading_is_offered(text, read, other):
    first, others = readings(text)
    assert first == read
    assert other in others


@pytest.mark.parametrize(
    ("text", "cause", "line", "column"),
    [
        ("A: [B]\nB: [C, 1]\nC: [B]", "“B” is its own descendant", 3, 5),
        ("A: [1]\nB: [C]\nC: [B]", "is its own descendant", 3, 5),
        ("A: [B, C]\nB = 1", "“C” has neither", 1, 8),
        ("A: [1]\nZ: [2]", "neither “A” nor “Z”", 2, 1),
        ("A: [B]\nB = 1\nB = 2", "“B” is given two values", 3, 1),
        ("{'A': [1], 'A': [2]}", "“A” is given twice", 1, 12),
        ("{'A': [('B', 4)], 'B': [1]}", "“B” has an entry of its own", 1, 8),
        ("[1, 2 3]", "Check the commas", 1, 7),
        ("[3-5]", "not expected", 1, 3),
        ("[[1, 2), 3]", "“]” is due", 1, 7),
        ("[1, NaN]", "NaN", 1, 5),
        ("[1, 1/0]", "divides by zero", 1, 5),
        ("[log(4), 1]", "is not a node", 1, 2),
        ("A\n    b: 1\n  c: 2", "does not line up", 3, 3),
        ("A\n  B\n    3\n     4", "out of line", 4, 6),
        ("A\n\tb: 1\n  c: 2", "tabs and spaces", 3, 3),
        ("A\n  B\n  c: 2", "“B” has neither", 2, 3),
        ("root = min\nroot = max\n[1]", "two different settings", 2, 1),
        ("Leaves from right to left: 3 5 2 9\ndepth = 2", "not part of a tree", 1, 1),
        ('{"player": -1, "tree": [1, 2]}', "“player” is not understood", 1, 2),
        ("digraph { a -> b }", "Graphviz DOT", 1, 1),
        ("graph LR\na --> b", "Mermaid", 1, 1),
        ("\\begin{forest}[a[1]]\\end{forest}", "LaTeX", 1, 1),
        ("  A\n / \\\n1   2", "picture", 2, 1),
        ("[\x001\x00]", "UTF-8", 1, 2),
    ],
)
def test_errors_name_the_cause_and_the_place(text, cause, line, column):
    with pytest.raises(InputError) as refusal:
        parse(text)
    assert cause in refusal.value.message
    assert (refusal.value.line, refusal.value.column) == (line, column)


def test_shared_nodes_are_unrolled_with_one_key():
    nodes = run(tree="A: [B, C]\nB: [S, 1]\nC: [S]\nS: [x, 4]\nx = 7").nodes
    assert sorted(node.key for node in nodes if node.key) == ["S", "S", "x", "x"]


def test_limits_count_the_unrolled_tree():
    doubling = "\n".join(f"n{level}: [n{level + 1}, n{level + 1}]" for level in range(80)) + "\nn80 = 1"
    with pytest.raises(InputError, match="100,000 nodes"):
        parse(doubling)


def test_the_request_wins_over_the_text():
    assert run(tree="MIN moves first.\n[[3, 5], [2, 9]]").result.value == 5
    assert run(tree="MIN moves first.\n[[3, 5], [2, 9]]", root="max").result.value == 3


def test_an_autograder_file():
    text = AUTOGRADER.format(agent="AlphaBetaAgent")
    trace = run(tree=text)
    assert trace.options == {"algorithm": "alphabeta", "cutoff": ">", "update_first": False, "depth": 3}
    assert [node.type for node in trace.nodes if not node.terminal] == ["max", "min", "min", "max"]
    assert (trace.algorithm, trace.result.value, trace.result.move) == ("alphabeta", 3, "Right")
    assert [event.value for event in trace.events if event.type == "evaluate"] == [8, 2, 3]
    assert -50 in [event.value for event in run(tree=text, depth=6).events if event.type == "evaluate"]
    expectimax = run(tree=AUTOGRADER.format(agent="ExpectimaxAgent")).result
    assert (expectimax.value, expectimax.move) == (5, "Left")
