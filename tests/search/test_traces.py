"""A trace is data: saved, loaded and shown."""

import gc
import json
import math
from pathlib import Path

import pytest

from plystep import InputError, Trace, load, run
from plystep.registry import ALGORITHMS
from plystep.runners.families import FAMILIES

STORED = Path(__file__).parents[1] / "stored" / "traces"
ENDINGS = {
    "alphabeta": "The value is 3, and MAX’s best move is B.",
    "table": "MAX’s best move is 2 from C.",  # which leaves a nim-sum of 0
    "mcts": "O’s move is cell 6",  # which completes the middle row
    "bandit": "After 4 pulls, the regret is 2,",
    "learning": "These are the values after 2 sweeps.",
}
REQUESTS = [
    {"tree": "max(chance(1/3: inf, 2/3: 0.5), min(-inf, 2))"},
    {"algorithm": "alphabeta", "game": "connect4", "budget": 60, "table": True, "order": "heuristic"},
    {
        "algorithm": "mcts",
        "tree": {"children": [{"name": "inf", "value": 1}, {"value": "inf"}]},
        "iterations": 9,
        "searches": 2,
    },
    {"algorithm": "mcts", "game": "chess", "iterations": 3, "events": False},
    {"algorithm": "bandit", "arms": [0.2, 0.7], "pulls": 9, "compare": ["thompson"], "mine": [1]},
    {"algorithm": "q-learning", "episodes": 2},
    {"algorithm": "td", "world": "tictactoe", "episodes": 1},
]


@pytest.mark.parametrize("file", sorted(STORED.iterdir()), ids=lambda file: file.stem)
def test_a_stored_trace_opens_whole(file):
    trace = load(file)
    assert json.loads(trace.to_json()) == json.loads(file.read_bytes())
    assert ENDINGS[file.stem] in list(trace.captions())[-1]


@pytest.mark.parametrize("fields", REQUESTS)
def test_a_loaded_trace_is_the_one_that_was_saved(fields, tmp_path):
    trace = run(**fields)
    trace.save(tmp_path / "trace.json")
    loaded = load(str(tmp_path / "trace.json"))
    assert isinstance(loaded, Trace)
    assert (type(loaded), loaded.to_json()) == (type(trace), trace.to_json())
    assert list(loaded.captions()) == list(trace.captions())


def test_infinity_is_loaded_as_a_number():
    assert load(STORED / "alphabeta.json").events[0].alpha == -math.inf


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("a.html", "<script"),
        ("a.tex", r"\begin{forest}"),
        ("a.dot", "digraph"),
        ("a.CSV", "step,"),
        ("a.md", "| step"),
    ],
)
def test_the_suffix_says_what_to_save(name, mark, tmp_path):
    load(STORED / "alphabeta.json").save(tmp_path / name)
    assert mark in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("fields", "name", "problem"),
    [
        ({"tree": [1, 2]}, "a.pdf", r"saved as \.json, \.tex"),
        ({"algorithm": "td", "episodes": 1}, "a.dot", r"saved as \.json, and not"),
        ({"tree": [1, 2], "events": False}, "a.dot", "only a result"),
    ],
)
def test_what_cannot_be_saved_leaves_the_file_as_it_was(fields, name, problem, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=problem):
        run(**fields).save(tmp_path / name)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'{"tree": [1, 2]}', "no “format”"),
        (b'{"format": 2}', "newer release"),
        (b'{"format": 1, "algorithm": "minimax"}', "missing required field `result`"),
        (b"[[1, 2]]", "not a trace"),
        ((STORED / "mcts.json").read_bytes()[:500], "truncated"),
        ("{}".encode("utf-16"), "UTF-8"),
    ],
)
def test_what_is_not_a_trace_is_refused(content, problem, tmp_path):
    (tmp_path / "a.json").write_bytes(content)
    with pytest.raises(InputError, match=problem):
        load(tmp_path / "a.json")


@pytest.mark.parametrize("fields", REQUESTS)
def test_a_trace_is_shown_in_one_line(fields):
    trace = run(**fields)
    assert trace.algorithm in repr(trace)
    assert len(repr(trace)) < 100


@pytest.mark.parametrize("fields", REQUESTS[-3:-1])
def test_bandits_and_learning_have_no_players_and_no_tree(fields):
    trace = run(**fields)
    assert getattr(trace, "players", None) is None
    assert not hasattr(trace.nodes[0], "parent")


def test_the_registry_names_real_runners_and_fields():
    for algorithm in ALGORITHMS.values():
        assert callable(algorithm.load())
        assert algorithm.options <= FAMILIES[algorithm.family].request.model_fields.keys()


def test_the_callers_garbage_collector_stays_on(monkeypatch):
    monkeypatch.setattr(gc, "disable", lambda: pytest.fail("The collector was switched off."))
    assert run(tree="[[3, 5], [2, 9]]").result.value == 3
