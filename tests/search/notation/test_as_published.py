"""Trees as they stand in programs, handouts and spreadsheets."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plystep import InputError, run
from plystep.trees.notation.read import read_tree
from plystep.trees.parsing import parse
from plystep_harness.notations import NOTATIONS
from tests.search.accounting import assert_accounted
from tests.search.notation.helpers import as_lists, nested_lists

SMALL = [[3, 5], [2, 9]]
NODE_CLASS = '''"""Lab 4."""
import math


class Node:
    def __init__(self, name=None, value=None):
        self.name, self.value, self.children = name, value, []

    def add_child(self, child):
        self.children.append(child)

'''
LAB = """
def minimax(depth, index, is_max, scores, target):
    if depth == target:
        return scores[index]
    pick = max if is_max else min
    return pick(minimax(depth + 1, index * 2 + i, not is_max, scores, target) for i in (0, 1))  # 7 // 2

MAX, MIN = 1000, -1000
if __name__ == "__main__":
    scores = [3, 5, 2, 9]
    height = math.log(len(scores), 2)
    print("Best: é", minimax(0, 0, True, scores, height))
"""
SPELLINGS = [
    "A\n  B\n    3 5\n  C\n    2, 9",
    "MAX\n  MIN 3 5\n  MIN 2\t9",
    "A (max)\n  B (min) 3 5\n  C [2, 9]",
    "A\n  B\n    Leaves: 3, 5\n  C\n    children:\n      2\n      9",
    "MAX\n  3 5\n  2 9",
    "A\n  B\n    [3, 5]\n  C\n    (2, 9)",
    "A: B, C\nC: F, G\nB: D, E\nLeaves: 3, 5, 2, 9",
    "Tree 1: [[3,5],[2,9]]",
    "7. 3 5 2 9\ndepth = 2",
    "1. Root\n  1. Node 1\n    1. Leaf 1: 3\n    2. Leaf 2: 5\n  2. Node 2: 2 9",
    "1. [[3,5],[2,9]]",
    "Question 2b: (a) [[3,5],[2,9]]",
    "3.1)\nmax(min(3, 5), min(2, 9)) = 3",
    "int leaves[] = {3, 5, 2, 9};",
    "static final int[] UTILITY = new int[]{3, 5, 2, 9};",
    "std::vector<std::vector<int>> t = {{3, 5}, {2, 9}};",
    "var t = List.of(List.of(3, 5), List.of(2, 9));",
    '#include <stdio.h>\nint main() {\n  int v[4] = {3, 5,\n    2, 9};\n  printf("%d", f(v, 4));\n'
    "  return 0;\n}",
    "const t = [[3, 5], [2, 9]];\nfunction best(n, top) {\n  const seen = [];\n  return 0;\n}\n"
    "console.log(best(t));",
    "tree = [3, 5, 2, 9]\nchildren = 2",
    "import numpy as np\nt = np.array([[3, 5], [2, 9]], dtype=np.int32)",
    "array([[3., 5.],\n       [2., 9.]])",
    LAB,
    "print(alphabeta([[3, 5], [2, 9]], -999, 999))",
    "    t = [[3, 5],\n         [2, 9]]\n    alpha, beta = -1e9, 1e9\n    pruned = []\n"
    "    best = search(t, alpha)",
    "t = [[3, 5], [2]]\nt[1].append(8)\nt[1][1] = 9\nprint_tree(t)",
    NODE_CLASS + "a, b, c = Node('A'), Node('B'), Node('C')\na.children = [b, c]\n"
    "b.children.extend([Node('D', 3), Node('E', 5)])\nc.add_child(Node(value=2))\nc.add_child(Node('G', 9))",
    NODE_CLASS + "def build():\n    r = Node(0)\n    r.left = Node(0)\n    r.right = Node(0)\n"
    "    r.left.left = Node(3)\n"
    "    r.left.right = Node(5)\n    n = Node(1)\n    n.value = 2\n    r.right.left = n\n    n = Node(9)\n"
    "    r.right.right = n\n    return r\n\nprint(search(build()))",
    "root = Node()\nroot.children = [Node(), Node()]\nroot.children[0].children = [3, 5]\n"
    "root.children[1].children = [2, 9]\ngame = GameTree(root)",
    "a = Node('A')\nb = Node('B', parent=a)\nc = Node('C', parent=a)\nb.children = [3, 5]\n"
    "c.children = [2, 9]",
    "Node a = new Node();\nNode b = new Node();\na.addChild(b);\na.addChild(new Node(List.of(2, 9)));\n"
    "b.children.add(new Node(3));\nb.children.add(new Node(5));",
    "D = Node('D', 3)\nE = Node('E', 5)\nB = Node('B', [D, E])\nroot = Node('A', [B, Node('C', [2, 9])])",
    "x = 3\ntree = [[x, 5], [2, 9]]",
    "g = {}\ng['A'] = ['B', 'C']\ng['B'] = [3, 5]\ng['C'] = [2, 9]",
    "g = {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9], 'Z': [7, 8]}\nstart_node = 'A'",
    "A: B, C\nB: D=3, E=5\nC -> F: 2, G: 9",
    "A: B, C\nB: D, E\nC: F, G\nLeaves: D=3, E=5, F=2, G=9",
    "nodes = ['A', 'B', 'C']\nedges = [('A','B'), ('A','C'), ('B','D'), ('B',5), ('C',2), ('C',9)]\n"
    "values = {'D': 3}",
    "edges = [(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 6)]\nvalues = {3: 3, 4: 5, 5: 2, 6: 9}",
    "{(A,MAX),(B,MIN)} {(A,B),(A,C),(B,3),(B,5),(C,2),(C,9)}",
    "A B\nA C\nB 3\nB 5\nC F\nC 9\nF 2",
    "parent,child,notes\nA,B,first try\nA,C\nB,3\nB,5\nC,2\nC,9",
    'Week 4;;\n"Node";"Parent";"Value"\nA;;\nB;A;\nC;A;\n1;B;3\n2;B;5,0\n3;C;2\n4;C;9\n;;',
    "| from | to |\n|---|---|\n| A | B |\n| A | C |\n| B | 3 |\n| B | 5 |\n| C | 2 |\n| C | 9 |",
    "[0, [[0, [[3, []], [5, []]]], [0, [[2, []], [9, []]]]]]",
    '{"title": "Quiz 3", "branching": 7, "tree": [[3, 5], [2, 9]]}',
    "Here is my tree:\n```python\nt = [[3, 5], [2, 9]]  # week 4\n```",
    "[A, [B, 3, 5], [C, 2, 9]]",
    "[[B, 3, 5], [C, 2, 9]]",
    "A: [(B, 3, 5), C]\nC: [(F, 2), (G, 9)]",
]


def reading(text):
    read = read_tree(text)
    return (read.tree, read.options), read.ignored


def numbers_in(tree):
    return sum(node.value is not None or node.probability is not None for node in tree.walk())


@pytest.mark.parametrize("text", SPELLINGS)
def test_each_reads_as_the_same_tree_and_accounts_for_everything(text):
    assert as_lists(parse(text).tree) == SMALL
    assert parse("\ufeff" + text.replace("\n", "\r\n") + "\r\n").tree == parse(text).tree
    assert_accounted(reading, text)


@settings(max_examples=400)
@given(
    st.sampled_from(SPELLINGS)
    | st.builds(lambda write, tree: write(tree), st.sampled_from(list(NOTATIONS.values())), nested_lists),
    st.data(),
)
def test_mutated_text_is_refused_or_accounted_for(text, data):
    at = data.draw(st.sampled_from([found.start() for found in re.finditer(r"\b|\W|$", text)]))
    piece = data.draw(
        st.sampled_from(["", " 7 ", " x ", "7", ",", "\n", "\n  ", ":", "=", " 4 1", "\nz = 6\n"])
    )
    text = text[:at] + piece + text[at + data.draw(st.integers(0, 2)) :]
    try:
        parsed = parse(text)
    except InputError:
        return
    assert_accounted(reading, text)
    tree, noted = read_tree(text).tree, " ".join(each.text for each in parsed.ignored)
    for name in (node.name for node in tree.walk() if node.name and " " in node.name):
        assert (
            f'"{name}"' in text
            or f"'{name}'" in text
            or all(word in noted for word in name.split() if word.isdigit())
        )
    for alternative in parsed.alternatives:
        if "commas" not in alternative.description:  # those join two numbers into one
            assert numbers_in(read_tree(alternative.text).tree) >= numbers_in(tree)


@pytest.mark.parametrize(
    ("text", "cause", "line", "column"),
    [
        ("[[3,12,8],[l0,4,6]]", "“l0” could be a value", 1, 12),
        ("[A,[B,3,5],[l0,4,6]]", "could be a value", 1, 2),
        ("[[3,5],[2,9]] 4", "outside the tree’s brackets", 1, 15),
        ("t = 2 [[3,5],[2,9]]", "outside the tree’s brackets", 1, 5),
        ("[[3,5],[2,9]] (10)", "outside the tree’s brackets", 1, 15),
        ("A\n  x 3 y 5", "could be values", 2, 3),
        ("A: B, C\nLeaves: 3, 5, 2", "3 values here, for 2 leaves", 2, 1),
        ("t = [[3, 5], [2, 9]]\nrandom.shuffle(t)", "may change the order", 2, 1),
        ("[0.25: 8, 0.75: 2]", "could be a probability", 1, 2),
        ("A\n  Leaf 1: 3\n  Leaf 2", "seems to lack a value", 3, 3),
        ("A\n  Leaf 1 3\n  Leaf 2 5", "The 1 here could be", 2, 3),
        ("A (chance)\n  0.5 3\n  0.5 8", "a probability", 2, 3),
        ("A\n  B 3 12: 4\n  C: 2", "could be values", 2, 3),
        ("t = [[3], [2]]\nfor v in (5, 9):\n    t[0].append(v)", "is changed here by the program", 3, 5),
        ("t = [[3, 5], [2, 9]]\nt.reverse()", "not clear what “t.reverse” does", 2, 1),
        ("t = [[3, 5], [2, 9]]\nt += [[1]]\nprint(t)", "is changed here", 2, 1),
        ("import random\nt = [random.random() for _ in range(4)]", "never run", 2, 5),
        ("t = [[3, 5], [2, 9]]\nalpha = 4", "starts with α = −∞", 2, 1),
        ("t = [[3, 5], [2, 9]]\nfirst_mover = 2", "“first_mover” is not understood", 2, 1),
        ("def f(:\n  pass\nt = [1, 2]", "Python cannot read this", 1, 7),
        ("A: [B, C]\nB: [1, (C, 4)]", "only a name here, and is written out elsewhere", 1, 8),
        ("[[3,12,8,[2,4,6],[14,5,2]]", "“]” is missing, most likely after this “8”", 1, 8),
        ("[[[1,2],[3,4],\n [[5,6],[7,8]]]", "most likely after this “4”", 1, 12),
        ("[[3,12,8],2,4,6],[14,5,2]]", "“[” is missing, most likely before this “2”", 1, 11),
        ("[[3,5],[2,9]", "never closed", 1, 1),
    ],
)
def test_what_could_be_misread_asks(text, cause, line, column):
    with pytest.raises(InputError) as refusal:
        parse(text)
    assert cause in refusal.value.message
    assert (refusal.value.line, refusal.value.column) == (line, column)


@pytest.mark.parametrize(
    "text", ["[[5,8],[x,4]]", "[x,[3,5],[2,9]]", "max([x,4],[3,5])", "{'A': [[x, 4], [3, 5]]}"]
)
def test_a_letter_that_starts_a_list_is_an_unknown_and_may_be_something_else(text):
    trace = run(tree=text)
    assert list(trace.result.cases) == ["x"]
    assert run(tree=trace.alternatives[0].text).result.cases is None


def test_a_word_that_could_be_a_value_may_be_a_name_after_all():
    with pytest.raises(InputError) as refusal:
        parse("[[3, 5], [C, 2, 9]]")
    assert [as_lists(parse(each.text).tree) for each in refusal.value.alternatives] == [SMALL]


def test_a_flat_list_is_a_binary_tree_only_in_a_program():
    assert [run(tree=text).result.value for text in ("[3,5,2,9]", "tree = [3,5,2,9]", "v = [3,5,2,9]")] == [
        9,
        9,
        3,
    ]
    assert run(tree=parse("v = [3,5,2,9]").alternatives[-1].text).result.value == 9


def test_tuples_of_utilities_are_noticed():
    _, alternative = parse("[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]").alternatives
    assert as_lists(parse(alternative.text).tree) == [[1, 4], [6, 7]]


def test_a_call_for_the_minimiser_is_offered():
    assert (
        run(tree=parse("t = [[3,5],[2,9]]\nprint(minimax(t, False))").alternatives[0].text).result.value == 5
    )


def test_a_script_is_never_run(tmp_path):
    made = tmp_path / "made"
    assert run(tree=f"open({str(made)!r}, 'w')\nt = [[3, 5], [2, 9]]").result.value == 3
    assert not made.exists()


def test_the_trace_says_what_was_ignored_and_where():
    ignored = run(tree="1. [[3,5],\n  [2,9]]  # 4 marks").ignored
    assert [(each.text, each.line, each.column) for each in ignored] == [("1.", 1, 1), ("# 4 marks", 2, 11)]
    assert run(tree="[[3,5],[2,9]]").ignored is None
    many = run(tree="[\n" + "".join(f"{leaf},  # leaf\n" for leaf in range(500)) + "]").ignored
    assert (len(many), many[-1].why) == (101, "and 399 more places after it")


def test_a_suggested_field_is_one_that_the_request_has():
    with pytest.raises(InputError) as refusal:
        run(algorithm="bandit", arms=[0.1, 0.2], root="min")
    assert "Did you mean “root”" not in refusal.value.message
