"""Exports work out a step in Python, and the page does in JavaScript. These tests hold the two equal."""

import json
from functools import cache
from random import Random

import pytest

from plystep import Limits, run
from plystep.export.drawing import window_lines
from plystep.runners.families import FAMILIES
from plystep.trace.events import Hit
from plystep.trace.snapshot import last_step, snapshot
from plystep.values import show

CUTS = "[[[4,6],[7,9,2]], [[1,3],5,[0,8]], [[6,5],[9,3],8], [7, [[[3,20],[8,10]], 11]]]"
CHANCE = "max(chance(1/4: min(12, 20), 3/4: min(2, 6.5)), chance(min(5, 9), min(3, 1), 1), min(-inf, 4))"
SHARED = "A: [B, C, D]\nB: [S, T]\nC: [T, S]\nD: [T, x, S]\nS: [3, 7]\nT: [9, x]\nx = 4"
ESTIMATES = "('A', 0, ('B', 4, ('D', 2), ('E', 5, ('F', 1))), ('C', 3, ('G', 1, ('H', 7)), ('I', 8)))"
COUNTS = "R: 9/21\n A: 7/10\n  D: 1/3\n  E: 2/7\n  F: 0/0\n B: 5/11"
TUPLES = "[[(3,3,3),(4,2,3)], [(1,7,1),(2,2,2)], chance((1,1,1),(2,3,0.5)), [(0,9,0),(1,1,1)]]"
FOLDING = {"limits": Limits(trace_events=60)}
ENDING = {"game": "tictactoe", "position": "XO./.X./..O"}
NIM = {"game": "nim", "position": "1 2 2"}

DEPTH_FIRST = {
    "cuts": {"tree": CUTS},
    "a lone leaf": {"tree": "5"},
    "chance": {"tree": CHANCE},
    "a table": {"tree": SHARED, "table": True},
    "bounds in a table": {"tree": "A: [B, C]\nB: [1, S]\nC: [2, S]\nS: [3, 7]", "table": True},
    "a depth limit": {"tree": ESTIMATES, "depth": 2},
    "bounds": {"tree": CHANCE.replace("-inf", "1"), "bounds": [1, 20]},
    "negamax in a window": {"tree": CUTS, "form": "negamax", "window": [5, 7], "root": "min"},
    "negamax in a game": {**NIM, "form": "negamax", "table": True},
    "an unknown": {"tree": "[[5,8],[6,x],[y,7]]"},
    "a folded tree": {"tree": CUTS, **FOLDING},
    "a reversed tree": {"tree": CUTS, "order": "reversed", "root": "min"},
    "a game": {**ENDING, "depth": 3, "order": "heuristic"},
    "a game with a table": {**NIM, "table": True},
    "a folded game": {**ENDING, "table": True, **FOLDING},
    "deepening": {"game": "connect4", "position": "4453", "budget": 80, "table": True},
}
CONVENTIONS = {
    "minimax": {"algorithm": "minimax"},
    "alpha-beta": {"algorithm": "alphabeta"},
    "fail-hard": {"algorithm": "alphabeta", "returns": "fail-hard"},
    "no cuts on ties": {"algorithm": "alphabeta", "cutoff": ">", "update_first": False},
}
MCTS = {
    "totals of a quarter": {"tree": "[[1, 4], [0, 1, 3]]"},
    "a lone leaf": {"tree": "5"},
    "chance": {"tree": CHANCE},
    "a table": {"tree": SHARED, "table": True},
    "a depth limit": {"tree": ESTIMATES, "depth": 2, "expand": "one"},
    "a game": {**ENDING, "searches": 2, "shown": 1},
    "a game with a table": {**NIM, "table": True, "expand": "one"},
    "counts": {"tree": COUNTS, "playouts": [1, 0, 0.5, 1, 0], "iterations": 7, "pause": True},
    "raw counts": {
        "tree": COUNTS,
        "playouts": [-3.25, 40, 2],
        "iterations": 3,
        "rewards": "raw",
        "counts_for": "max",
    },
    "long playouts": {"game": "connect4", "depth": 12},
}
SEARCHES = {
    f"{convention}, {name}": fields | options
    for name, fields in DEPTH_FIRST.items()
    for convention, options in CONVENTIONS.items()
} | {f"MCTS, {name}": {"algorithm": "mcts", "iterations": 30, **fields} for name, fields in MCTS.items()}
SEARCHES["maxn"] = {"algorithm": "maxn", "tree": TUPLES, "utility_sum": 9}
BANDIT = {"algorithm": "bandit", "arms": "0.3\n1/8: 2.125, 7/8: -1\n0.45", "pulls": 40}
LECTURES = {
    **{policy: BANDIT | {"policy": policy} for policy in ("ucb1", "epsilon-greedy", "rotation")},
    "thompson": BANDIT | {"policy": "thompson", "arms": [0.3, 0.8]},
    "value iteration": {"algorithm": "value-iteration", "sweeps": 4},
    "TD": {"algorithm": "td", "episodes": 3},
    "linear Q-learning": {"algorithm": "q-learning", "features": "linear", "episodes": 3},
    "blackjack": {"algorithm": "q-learning", "world": "blackjack", "episodes": 20},
    "self-play": {"algorithm": "td", "world": "tictactoe", "episodes": 2},
}

NODES_ON_THE_PAGE = """async (json) => {
  const trace = JSON.parse(json);
  const { Timeline } = await import("./static/js/timeline.js");
  const { TreeModel } = await import("./static/js/tree/model.js");
  const { AidedStory } = await import("./static/js/stories/aided.js");
  const { MctsStory } = await import("./static/js/stories/mcts.js");
  const [timeline, model] = [new Timeline(trace), new TreeModel(trace)];
  const { TupleStory } = await import("./static/js/stories/tuples.js");
  const story = new ({ mcts: MctsStory, maxn: TupleStory }[trace.algorithm] ?? AidedStory)(timeline, model);
  // The page shows windows along the current path. A printed picture keeps each one as it was last shown.
  const windows = trace.nodes.map(() => []);
  return JSON.stringify(Array.from({ length: timeline.last + 1 }, (_, step) => {
    timeline.seek(step);
    const scene = story.scene();
    for (const id of timeline.event ? model.lineTo(timeline.event.node) : []) {
      const phrases = scene.chips.filter(({ node }) => node === id).flatMap(({ phrases }) => phrases);
      windows[id] = phrases.map(({ text }) => text).filter((text) => /^[αβ] =/.test(text));
    }
    return trace.nodes.map(({ id, parent }) => {
      const { state, value, notes = [], edge, ring } = scene.look(id);
      return scene.exists(id) ? {
        status: state,
        label: value,
        statistics: notes.join("").replaceAll(" ", ""),
        window: windows[id],
        severed: edge === "severed",
        best: edge === "best" && parent !== null,
        active: ring === "active",
      } : null;
    });
  }));
}"""
CAPTIONS_ON_THE_PAGE = """async (json) => {
  const trace = JSON.parse(json);
  const { Timeline } = await import("./static/js/timeline.js");
  const { caption, prepareCaptions } = await import("./static/js/captions.js");
  await prepareCaptions(trace);
  const timeline = new Timeline(trace);
  return Array.from({ length: timeline.last + 1 }, (_, step) => {
    timeline.seek(step);
    const parts = caption(timeline.line.caption, timeline.event ?? trace.result, trace);
    return parts.map((part) => part.textContent ?? part).join("");
  });
}"""
NUMBERS_ON_THE_PAGE = """async (numbers) => {
  const { show } = await import("./static/js/format.js");
  return numbers.map((number) => [show(number), show(number, 1), show(number, 2)]);
}"""


@cache
def trace_of(name):
    fields = dict((SEARCHES | LECTURES)[name])
    return run(fields.pop("limits", Limits()), **fields)


@pytest.fixture(scope="module")
def page(browser, server_url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server_url)
        yield page


def described(state):
    return {
        "status": state.status,
        "label": state.label,
        "statistics": state.note,
        "window": window_lines(state),
        "severed": state.is_severed,
        "best": state.is_best,
        "active": state.is_active,
    }


def test_the_traces_have_every_kind_of_event_and_node():
    traces = [trace_of(name) for name in SEARCHES | LECTURES]
    events = [event for trace in traces for event in trace.events]
    assert set(map(type, events)) == {kind for family in FAMILIES.values() for kind in family.events}
    assert {event.kind for event in events if isinstance(event, Hit)} == {"exact", "lower", "upper"}
    for is_game in (False, True):
        searches = [trace for trace in map(trace_of, SEARCHES) if bool(trace.board) == is_game]
        nodes = [node for trace in searches for node in trace.nodes]
        assert any(node.folded for node in nodes)
        assert any(node.same_as is not None for node in nodes)


@pytest.mark.parametrize("name", SEARCHES)
def test_every_node_at_every_step(page, name):
    trace = trace_of(name)
    steps = json.loads(page.evaluate(NODES_ON_THE_PAGE, trace.to_json().decode()))
    assert len(steps) == last_step(trace) + 1
    for step, shown in enumerate(steps):
        for node, (state, on_the_page) in enumerate(zip(snapshot(trace, step), shown, strict=True)):
            assert (described(state) if state.is_drawn else None) == on_the_page, f"step {step}, node {node}"


@pytest.mark.parametrize("name", SEARCHES | LECTURES)
def test_every_caption(page, name):
    trace = trace_of(name)
    assert list(trace.captions()) == page.evaluate(CAPTIONS_ON_THE_PAGE, trace.to_json().decode())


def test_numbers_of_every_size(page):
    rng = Random(1)
    digits = [1, 1.125, 2.5, 1.005, 9.995, 9.9999999, 1 / 3, *(rng.uniform(-10, 10) for _ in range(20))]
    numbers = [0, *(float(f"{each}e{power}") for each in digits for power in [*range(-12, 24), 300])]
    in_python = [[show(number), show(number, 1), show(number, 2)] for number in numbers]
    assert in_python == page.evaluate(NUMBERS_ON_THE_PAGE, numbers)
