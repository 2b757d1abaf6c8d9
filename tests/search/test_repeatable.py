"""The same request gives the same bytes under every Python."""

import builtins
import math
import operator
from functools import reduce

import pytest

from plystep import run

REQUESTS = {
    "self-play": {"algorithm": "td", "world": "connect4", "episodes": 5, "depth": 1},
    "merged searches": {"algorithm": "mcts", "tree": [[1, 7, 3], [2, 9, 10], [0, 4]], "searches": 16},
    "an evaluation": {
        "game": "chess",
        "position": "4k3/pp6/8/8/8/8/8/RNB1K3 w",
        "depth": 1,
        "weights": {"pawns": 999_999.1, "knights": 999_999.3, "bishops": 777_777.7, "rooks": 888_888.9},
    },
    "value iteration": {"algorithm": "value-iteration", "living_reward": -999.1, "noise": 0.3, "sweeps": 2},
    "a bandit": {"algorithm": "bandit", "arms": "0.1\n0.7\n0.3", "pulls": 30},
}


def in_order(terms, start=0):
    """`sum` up to Python 3.11."""
    return reduce(operator.add, terms, start)


def compensated(terms, start=0):
    """As good as `sum` from Python 3.12, which keeps what each addition of floats rounds away."""
    terms = [start, *terms]
    return math.fsum(terms) if any(type(term) is float for term in terms) else in_order(terms[1:], start)


@pytest.mark.parametrize("fields", REQUESTS.values(), ids=REQUESTS)
def test_a_trace_does_not_depend_on_how_python_sums_floats(fields, monkeypatch):
    traces = set()
    for summing in (in_order, compensated):
        monkeypatch.setattr(builtins, "sum", summing)
        traces.add(run(**fields).to_json())
    assert len(traces) == 1
