"""Whatever a caption or a `kind` says of a node's value is true, whether or not the trace is folded."""

import math
import operator
import random
import re
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plystep import InputError, Limits, run
from tests.arithmetic import work_out
from tests.oracles import any_trees, paths_of, subtree, true_value
from tests.search.test_aids import graphs

SEARCHES = [
    {"algorithm": "minimax"},
    *(
        {"algorithm": "alphabeta", "cutoff": cutoff, "returns": returns, "update_first": update_first}
        for cutoff, returns, update_first in product((">=", ">"), ("fail-soft", "fail-hard"), (True, False))
    ),
]
NUMBER = r"(?P<number>−?(?:∞|\d+(?:[./]\d+)?))"
# Words that make a claim, and the event's field that holds the node which they are about.
CLAIMS = {
    rf"gets (?P<words>at least |at most |){NUMBER} from": "child",
    rf"the outcome is (?P<words>){NUMBER}": "child",
    rf"(?:worth|value is|table’s:|scores|estimate) (?P<words>at least |at most |exactly |){NUMBER}": "node",
    rf"can force {NUMBER}(?P<words> or more| or less)": "node",
    rf"has (?P<words>){NUMBER} .*nothing can beat": "node",
}
HOLDS = (
    dict.fromkeys(["exact", "", "exactly "], operator.eq)
    | dict.fromkeys(["lower", "at least ", " or more"], operator.ge)
    | dict.fromkeys(["upper", "at most ", " or less"], operator.le)
)


def check_claims(trace, true):
    """`true` has each node's value."""
    for event, caption in zip(trace.events, list(trace.captions())[1:], strict=False):
        if hasattr(event, "kind"):
            about, said = (
                (event.child, event.returned) if event.type == "update" else (event.node, event.value)
            )
            assert HOLDS[event.kind](true[about], said), caption
        if hasattr(event, "low"):
            assert event.low <= true[event.node] <= event.high, caption
        if event.type == "prune" and event.ancestor is not None:  # "is already sure of"
            is_max = trace.nodes[event.ancestor].type == "max"
            assert HOLDS["lower" if is_max else "upper"](true[event.via], event.bound), caption
        caption = caption.partition(" A win is worth")[0]
        claims = [(found, about) for words, about in CLAIMS.items() for found in re.finditer(words, caption)]
        assert claims or not re.search("at least|at most|exactly|worth", caption), caption
        for found, about in claims:
            said, value = work_out(found["number"]), true[getattr(event, about)]
            assert math.isclose(said, value, rel_tol=1e-13) or HOLDS[found["words"]](value, said), caption


@given(any_trees() | graphs(), st.sampled_from([None, 2, 3]), st.sampled_from([20, 45, 100, 10_000]))
def test_claims_about_a_tree(tree, depth, most_events):
    check_every_search(tree, depth, most_events)


@pytest.mark.parametrize("seed", range(30))
def test_claims_about_a_deep_tree_that_is_folded(seed):
    rng = random.Random(seed)
    values = rng.choice([range(-2, 3), range(20), [-math.inf, 0, 1, math.inf]])
    turns = ["max", "min"] * 3 + ["chance"] * (math.inf not in values)
    level = [{"type": "max", "value": value, "children": []} for value in rng.choices(values, k=12)]
    for ply in range(5):  # nodes are shared, so that a table has hits
        level = [
            {"key": f"k{ply}.{n}", "type": rng.choice(turns), "value": rng.choice(values), "children": below}
            for n, below in enumerate(rng.choices(level, k=rng.randint(2, 3)) for _ in range(12))
        ]
    check_every_search(level[0], rng.choice([None, 4]), rng.choice([150, 300]))


def check_every_search(tree, depth, most_events):
    paths, plies = paths_of(run(tree=tree).nodes), depth or 99
    true = [float(true_value(subtree(tree, path), plies - len(path))) for path in paths]
    for search, table in product(SEARCHES, (False, True)):
        try:
            trace = run(Limits(trace_events=most_events), tree=tree, depth=depth, table=table, **search)
        except InputError as refusal:
            assert "Even folded" in refusal.message  # noqa: PT017
            continue
        check_claims(trace, true)


LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def marked(cells, cell):
    return cells[:cell] + "OX"[cells.count(".") % 2] + cells[cell + 1 :]


@cache
def solve(cells):
    """Tic-tac-toe, where a win is worth 1 more than the cells that are left."""
    free = [cell for cell in range(9) if cells[cell] == "."]
    for mark, sign in (("X", 1), ("O", -1)):
        if any(all(cells[cell] == mark for cell in line) for line in LINES):
            return sign * (1 + len(free))
    return (max if len(free) % 2 else min)((solve(marked(cells, cell)) for cell in free), default=0)


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: " ".join(map(str, search.values())))
def test_claims_about_folded_tic_tac_toe(search, table):
    for start in ("X........", "XO......."):
        fields = {"game": "tictactoe", "position": start, "table": table, "open": [[2, 1], [5]]}
        trace = run(Limits(trace_events=1_500), **fields, **search)
        boards = [start]
        for node in trace.nodes[1:]:
            boards.append(marked(boards[node.parent], int(node.move) - 1))
        assert any(node.folded for node in trace.nodes) or start != "X........"
        check_claims(trace, list(map(solve, boards)))
