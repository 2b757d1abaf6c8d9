"""Every limit, at its value and just past it, on servers whose processes have capped memory and time."""

import json
import math
import re
from collections.abc import Callable
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import pytest

from plystep import Limits
from plystep_harness.inputs import chain, named_chain, open_grid, shared_names
from plystep_harness.server import server_process

resource = pytest.importorskip("resource", reason="Windows cannot cap a process in this way")

MOST_BYTES, MOST_CPU_SECONDS = 10**9, 300
DEFAULT = Limits()


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


@contextmanager
def capped_server(**limits):
    # Each thread reserves address space that it never uses, and the number of threads follows the cores.
    environment = {"PLYSTEP_WORKERS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
    environment |= {f"PLYSTEP_LIMITS__{name.upper()}": str(value) for name, value in limits.items()}
    with (
        server_process(environment, preexec_fn=cap) as (_, url),
        httpx.Client(base_url=f"{url}api/v1", trust_env=False, timeout=120) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def capped():
    with capped_server() as client:
        yield client


class Edge(NamedTuple):
    """`body(most)` is served, and `body(most + 1)` is refused with these `words`."""

    most: int
    words: str
    body: Callable
    path: str = "traces"


def flat(nodes, **fields):
    return {"tree": [1] * (nodes - 1), "events": False, **fields}


def mcts(iterations, **fields):
    return {"algorithm": "mcts", "tree": [1, 2], "iterations": iterations, **fields}


def bandit(**fields):
    return {"algorithm": "bandit", "arms": [0.3, 0.6], "policy": "rotation", "pulls": 1, **fields}


def planning(**fields):
    return {"algorithm": "value-iteration", "sweeps": 1, **fields}


def replay(rows):
    return {"algorithm": "q-learning", "transitions": rows}


def nim(heaps):
    return {"game": "nim", "position": " ".join(map(str, heaps)), "depth": 1}


def with_steps(steps):
    """The smallest flat tree with this many steps: minimax takes three a leaf, and two at the root."""
    return {"tree": [1] * math.ceil((steps - 2) / 3)}


def labels_of(characters):
    """2**15 - 1 shared nodes with names and keys, under a root whose other children make up the rest."""
    shared = shared_names(14, "x" * 118)
    # The top shared node has one parent, and so no key.
    whole, part = divmod(characters - len("R") - 120 - (2**15 - 2) * 2 * 120, 200)
    names = ["y" * 200] * whole + ["z" * part]
    leaves = ", ".join(f'{{"name": "{name}", "value": 1}}' for name in names)
    return {"tree": f"R: [{'x' * 118}00, {leaves}]\n{shared}", "events": False}


EDGES = {
    "tree_nodes": Edge(DEFAULT.tree_nodes, "100,000 nodes", flat),
    "tree_nodes, as text": Edge(
        DEFAULT.tree_nodes, "100,000 nodes", lambda n: {"text": str([1] * (n - 1))}, "trees/parse"
    ),
    "tree_nodes, as an outline": Edge(
        DEFAULT.tree_nodes, "100,000 nodes", lambda n: {"text": "A" + "\n 1" * (n - 1)}, "trees/parse"
    ),
    "tree_nodes, on one line of an outline": Edge(
        DEFAULT.tree_nodes, "100,000 nodes", lambda n: {"text": "A (max):" + " 1" * (n - 1)}, "trees/parse"
    ),
    "tree_nodes, with shared nodes": Edge(
        DEFAULT.tree_nodes,
        "100,000 nodes",
        lambda n: {"text": f"A: {['B'] * 99 + [1] * (n - 99_001)}\nB: {[1] * 999}"},
        "trees/parse",
    ),
    "tree_nodes, after an edit": Edge(
        DEFAULT.tree_nodes,
        "100,000 nodes",
        lambda n: {"text": str([1] * (n - 2)), "action": "add"},
        "trees/edit",
    ),
    "tree_nodes, at random": Edge(
        DEFAULT.tree_nodes, "100,000 nodes", lambda n: {"depth": 1, "branching": n - 1}, "trees/random"
    ),
    "tree_levels": Edge(DEFAULT.tree_levels, "200 levels", lambda n: {"tree": chain(n)}),
    "tree_levels, as text": Edge(DEFAULT.tree_levels, "200 levels", lambda n: {"tree": str(chain(n))}),
    "tree_levels, as lines": Edge(
        DEFAULT.tree_levels,
        "200 levels",
        lambda n: {"tree": "".join(f"n{level}: [n{level + 1}]\n" for level in range(n)) + f"n{n} = 1"},
    ),
    "tree_levels, as a shape": Edge(
        DEFAULT.tree_levels, "200 levels", lambda n: {"tree": f"shape = {'1x' * (n - 1)}2\n3 5"}
    ),
    "tree_levels, at random": Edge(200, "200", lambda n: {"depth": n, "branching": 1}, "trees/random"),
    "search_nodes, as a budget": Edge(DEFAULT.search_nodes, "2,000,000 nodes", lambda n: flat(3, budget=n)),
    "recorded_iterations": Edge(DEFAULT.recorded_iterations, "10,000 iterations", mcts),
    "iterations": Edge(DEFAULT.iterations, "200,000", lambda n: mcts(n, events=False)),
    "bandit_work": Edge(DEFAULT.bandit_work // 2_000, "10,000,000", lambda n: bandit(pulls=2_000, runs=n)),
    "bandit_pulls": Edge(DEFAULT.bandit_pulls, "200,000 pulls", lambda n: bandit(pulls=n)),
    "bandit_runs": Edge(DEFAULT.bandit_runs, "10,000 runs", lambda n: bandit(runs=n)),
    "learning_steps": Edge(
        DEFAULT.learning_steps // 100, "4,000 sweeps", lambda n: planning(grid=open_grid(10), sweeps=n)
    ),
    "a name": Edge(200, "200 characters", lambda n: {"tree": {"name": "x" * n, "value": 1}}),
    "a name, after an edit": Edge(
        200, "200 characters", lambda n: {"text": "[1]", "action": "name", "to": "x" * n}, "trees/edit"
    ),
    "all the names": Edge(8_000_000, "8,000,000 characters", labels_of),
    "a value's exponent": Edge(300, "1e300", lambda n: {"tree": f"[1e{n}]"}),
    "a position": Edge(20_000, "20000", lambda n: {"game": "chess", "position": "e4".ljust(n)}, "positions"),
    "a weight": Edge(10**6, "1000000", lambda n: {**nim([1]), "weights": {"nim_sum": n}}),
    "Nim's heaps": Edge(10, "10 heaps", lambda n: nim([1] * n)),
    "a heap": Edge(50, "50 objects", lambda n: nim([n])),
    "all the heaps": Edge(150, "150 in all", lambda n: nim([40, 40, 40, n - 120])),
    "open paths": Edge(200, "200 items", lambda n: {"tree": [1], "open": [[0]] * n}),
    "an open path": Edge(200, "200 items", lambda n: {"tree": chain(200), "open": [[0] * n]}),
    "an edit's path": Edge(
        200,
        "200 items",
        lambda n: {"text": str(chain(200)), "path": [0] * n, "action": "value", "to": 2},
        "trees/edit",
    ),
    "MCTS searches": Edge(16, "16", lambda n: mcts(10, searches=n)),
    "an exercise to make": Edge(400, "400 nodes", lambda n: {"depth": 1, "branching": n - 1}, "exercises"),
    "an exercise to ask about": Edge(
        2_000, "2,000 nodes", lambda n: {"request": flat(n)}, "exercises/questions"
    ),
    "an exercise to grade": Edge(
        2_000, "2,000 nodes", lambda n: {"request": flat(n), "answer": {"value": 1}}, "exercises/grade"
    ),
    "a written answer": Edge(
        60, "value", lambda n: {"request": flat(2), "answer": {"value": "≥1".ljust(n)}}, "exercises/grade"
    ),
    "forest": Edge(130, "limit is 130", flat, "exports/forest"),
    "DOT": Edge(2_000, "limit is 2,000", flat, "exports/dot"),
    "Beamer": Edge(199, "limit is 200", lambda n: with_steps(n - 2), "exports/beamer"),
    "CSV": Edge(50_000, "limit is 50,000", with_steps, "exports/csv"),
    "Markdown": Edge(50_000, "limit is 50,000", with_steps, "exports/markdown"),
    "HTML": Edge(149_999, "limit is 150,000", with_steps, "exports/html"),
    "arms": Edge(20, "20 arms", lambda n: bandit(arms=[0.5] * n)),
    "payouts": Edge(20, "20 outcomes", lambda n: bandit(arms=[0.5, [{"p": 1 / n, "payout": 1}] * n])),
    "a payout": Edge(10**9, "1,000,000,000", lambda n: bandit(arms=[0.5, [{"p": 1, "payout": n}]])),
    "policies to compare": Edge(6, "6 items", lambda n: bandit(compare=["greedy"] * n)),
    "own pulls": Edge(1_000, "1000 items", lambda n: bandit(mine=[0] * n)),
    "a grid's side": Edge(15, "15 cells", lambda n: planning(grid=open_grid(n))),
    "a terminal's reward": Edge(10**9, "1,000,000,000", lambda n: planning(grid=f"_ {n}")),
    "sweeps": Edge(20_000, "20,000 sweeps", lambda n: planning(grid="_ 1", sweeps=n)),
    "transitions": Edge(20_000, "20,000 transitions", lambda n: replay("A go B 1\n" * n)),
    "a transition's reward": Edge(10**9, "1,000,000,000", lambda n: replay(f"A go B {n}")),
    "named states": Edge(100, "100 named", lambda n: replay([[f"s{i}", "go", None, 1] for i in range(n)])),
    "actions": Edge(50, "50 actions", lambda n: replay([["A", f"a{i}", None, 1] for i in range(n)])),
    "an action's name": Edge(200, "200 characters", lambda n: replay([["A", "a" * n, None, 1]])),
    "self-play's depth": Edge(
        4, "4", lambda n: {"algorithm": "td", "world": "tictactoe", "episodes": 1, "depth": n}
    ),
}

# Here `most` is far too many. The refusal says how many fit, and that is the edge.
BUDGETS = {
    "trace_events, in MCTS": Edge(10_000, "500,000 events", lambda n: mcts(n, tree=chain(199))),
    "recorded_mcts_work": Edge(10_000, "1,000,000 scores", lambda n: mcts(n, tree=list(range(999)))),
    "mcts_work": Edge(
        100_000,
        f"{DEFAULT.mcts_work:,} units",
        lambda n: mcts(n, tree=list(range(9_999)), events=False),
    ),
    "learning_steps, in episodes": Edge(
        10**7, "400,000 steps", lambda n: {"algorithm": "td", "grid": "S 1", "policy": "> _", "episodes": n}
    ),
}

# Past these the work goes on, and only the record stops: (events for each, the body).
RECORDS = {
    "recorded_pulls": (2, lambda n: bandit(pulls=n)),
    "recorded_updates": (1, lambda n: replay("A go B 1\n" * n)),
}


def refusal(reply, status=422):
    assert reply.status_code == status, reply.text[:200]
    return reply.json()["detail"][0]["msg"]


def check_edge(client, edge):
    served = client.post(edge.path, json=edge.body(edge.most))
    assert served.status_code == 200, served.text[:200]
    assert edge.words in refusal(client.post(edge.path, json=edge.body(edge.most + 1)))


def test_every_setting_has_a_case():
    tried = {name.partition(",")[0] for name in (*EDGES, *BUDGETS, *RECORDS)}
    assert Limits.model_fields.keys() <= tried


@pytest.mark.parametrize("name", EDGES)
def test_at_a_limit_and_just_past_it(capped, name):
    check_edge(capped, EDGES[name])


def test_a_search_may_visit_exactly_its_limit():
    """Lowered, since no tree is as big as the default and no game is exactly that size."""
    with capped_server(search_nodes=1_000) as client:
        check_edge(client, Edge(1_000, "1,000 nodes", flat))


@pytest.mark.parametrize("name", BUDGETS)
def test_what_a_refusal_says_fits_is_the_most_that_does(capped, name):
    edge = BUDGETS[name]
    message = refusal(capped.post(edge.path, json=edge.body(edge.most)))
    check_edge(capped, edge._replace(most=int(re.search(r"Up to ([\d,]+)", message)[1].replace(",", ""))))


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_stops_at_its_limit(capped, name):
    most, (events_each, body) = getattr(DEFAULT, name), RECORDS[name]
    lengths = [len(capped.post("traces", json=body(n)).json()["events"]) for n in (most - 1, most, most + 1)]
    assert lengths == [events_each * count for count in (most - 1, most, most)]


def test_a_trace_is_folded_just_past_its_limit():
    def is_folded(leaves):
        nodes = client.post("traces", json={"tree": [[1] * leaves]}).json()["nodes"]
        return any(node.get("folded") for node in nodes)

    with capped_server(trace_events=5 + 3 * 1_000) as client:
        assert (is_folded(1_000), is_folded(1_001)) == (False, True)


def test_a_search_of_a_game_stops_at_the_real_limit(capped):
    reply = capped.post("traces", json={"game": "nim", "position": "7 7 7 8", "depth": 29, "events": False})
    assert "2,000,000 nodes" in refusal(reply)


def test_the_body(capped):
    body = json.dumps({"tree": [1]})
    assert capped.post("traces", content=body.ljust(4_000_000)).status_code == 200
    assert "4,000,000 bytes" in refusal(capped.post("traces", content=body.ljust(4_000_001)), 413)


LOOP = 'start_state: "a"\ndepth: "100"\nevaluation: """\na 1\n"""\nsuccessors: """\n{}"""'
# Each is small beside the gigabytes, or the minutes, that it would take if it were read naively.
SWELLING = {
    "long names on shared nodes": (
        "traces",
        lambda: {"tree": shared_names(15, "x" * 80_000)},
        "200 characters",
    ),
    "a wide loop": ("traces", lambda: {"tree": LOOP.format("a go a\n" * 90_000)}, "100,000 nodes"),
    "backticks": ("traces", lambda: {"tree": "[1" + "`" * 1_000_000 + "]"}, "not expected"),
    "accents": ("traces", lambda: {"tree": "[a" + "\u0323\u0301" * 300_000 + "]"}, "not expected"),
    "spaces in an outline": (
        "traces",
        lambda: {"tree": "A (x" + " " * 1_000_000 + "y)\n 1"},
        "not understood",
    ),
    "a million faults": (
        "exercises/grade",
        lambda: {"request": flat(2), "answer": {"pruned": [-1] * 990_000}},
        "pruned",
    ),
    "playouts in an HTML file": (
        "exports/html",
        lambda: mcts(1_000, tree=[named_chain(199, "<" * 70)] * 40),
        "limit is 50,000,000",
    ),
}


@pytest.mark.parametrize("name", SWELLING)
def test_requests_that_would_swell_are_refused(capped, name):
    path, body, words = SWELLING[name]
    assert words in refusal(capped.post(path, json=body()))
