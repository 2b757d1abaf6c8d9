"""A trace that is made smaller tells the same story of what it keeps."""

from hypothesis import given
from hypothesis import strategies as st

from plystep import run
from plystep.trace.abridging import abridged
from tests.oracles import paths_of, trees


def story(trace):
    paths = paths_of(trace.nodes)
    return [(event.type, paths[event.node], getattr(event, "value", None)) for event in trace.events]


@given(
    trees(types=("max", "min", "chance")),
    st.sampled_from(
        [{}, {"algorithm": "alphabeta", "order": "reversed", "table": True}, {"algorithm": "mcts"}]
    ),
    st.integers(0, 6_000),
    st.floats(0, 1),
)
def test_what_is_kept_is_as_it_was(tree, options, room, share):
    whole = run(tree=tree, **options)
    step = round(share * len(whole.events))
    part, moved = abridged(whole, room, step)
    remaining = iter(story(whole))
    assert all(event in remaining for event in story(part))
    assert all(part.captions())
    assert [node.id for node in part.nodes] == list(range(len(part.nodes)))
    assert len(part.to_json()) <= len(run(tree=tree, **options, events=False).to_json()) + room + 700
    if not whole.method.samples:
        read = sum(
            1 if event.type == "evaluate" else (event.leaves or 0) * (event.type == "backup")
            for event in part.events
            if event.type in ("evaluate", "backup")
        )
        assert read == whole.result.leaves_evaluated
        assert part is not whole or moved == step


def test_the_step_that_is_asked_for_stays_open():
    whole = run(game="tictactoe", algorithm="alphabeta")
    part, moved = abridged(whole, 50_000, 40_000)
    assert len(part.events) < 1_000
    assert story(part)[moved - 1] == story(whole)[40_000 - 1]
