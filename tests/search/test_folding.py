import pytest

from plystep import InputError, Limits, run
from tests.oracles import PRESETS, of_type, paths_of

SMALL = Limits(trace_events=1_500)
OPENING = {"game": "tictactoe", "position": "X../.../...", "algorithm": "alphabeta"}


def steps(trace, kind, *fields):
    paths = paths_of(trace.nodes)
    return {paths[event.node]: [getattr(event, field) for field in fields] for event in of_type(trace, kind)}


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_folded_trace_is_part_of_the_whole_search(preset):
    whole, folded = run(**OPENING, **preset), run(SMALL, **OPENING, **preset, open=[[3, 1, 0]])
    assert len(folded.events) <= SMALL.trace_events < len(whole.events)
    assert folded.result == whole.result
    assert steps(folded, "visit", "alpha", "beta").items() <= steps(whole, "visit", "alpha", "beta").items()
    assert steps(folded, "backup", "value").items() <= steps(whole, "backup", "value").items()
    proved = steps(whole, "backup", "low", "high")
    for path, (low, high) in steps(folded, "backup", "low", "high").items():
        assert low <= proved[path][0] <= proved[path][1] <= high

    def under(trace):
        return {path for path in steps(trace, "visit") if path[:3] == (3, 1, 0)}

    assert under(folded) == under(whole)
    assert len(under(folded)) > 1
    hidden = sum(event.nodes_below or 0 for event in of_type(folded, "backup"))
    assert hidden + len(of_type(folded, "visit")) == whole.result.nodes_visited


def test_the_whole_of_tic_tac_toe_works_by_default():
    trace = run(game="tictactoe")
    assert (trace.result.value, trace.result.nodes_visited, trace.result.leaves_evaluated) == (
        0,
        549_946,
        255_168,
    )
    assert any(node.folded for node in trace.nodes)


def test_opening_a_node_that_does_not_exist():
    with pytest.raises(InputError, match=r"no node to open at \[0, 2\]"):
        run(tree=[[1, 2], 3], open=[[0, 2]])


def test_a_search_over_budget_names_a_depth_that_fits():
    limits = Limits(search_nodes=1_000)
    with pytest.raises(InputError, match=r"more than 1,000 nodes.*depth of 3 fits"):
        run(limits, game="tictactoe")
    assert run(limits, game="tictactoe", depth=3).result.nodes_visited == 1 + 9 + 72 + 504
