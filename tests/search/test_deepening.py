"""Iterative deepening stops only on a proof, and counts all its work."""

import math
import random

import pytest

from plystep import InputError, Limits, run
from tests.oracles import true_value
from tests.search.own.test_protocol import as_game
from tests.search.test_aids import random_position

MATE_IN_TWO = "5K1k/p1p4p/p1p4P/p7/P7/3N4/8/8 w - - 0 1"
DEPTH_FIRST = ["minimax", "alphabeta"]


@pytest.mark.parametrize("algorithm", DEPTH_FIRST)
def test_a_stalemate_in_sight_is_not_taken_for_a_proved_draw(algorithm):
    result = run(algorithm=algorithm, game="chess", position=MATE_IN_TWO, budget=100_000).result
    assert (result.forced, result.depth) == ("max", 3)
    assert result.principal_variation[-1].endswith("#")


@pytest.mark.parametrize("seed", range(20))
def test_what_is_called_forced_is_the_true_outcome(seed):
    rng = random.Random(seed)
    fields = {"game": "tictactoe", "position": random_position("tictactoe", seed, rng.randint(3, 7))}
    true = run(**fields, events=False).result.value
    outcome = "max" if true > 0 else "min" if true < 0 else "draw"
    fields |= {"algorithm": rng.choice(DEPTH_FIRST), "table": rng.random() < 0.5}
    assert run(**fields, budget=100_000).result.forced == outcome
    for limit in ({"budget": 30}, {"budget": 100}, {"depth": 2}, {"depth": 3, "budget": 10_000}):
        assert run(**fields, **limit).result.forced in (None, outcome)


def test_a_draw_is_proved_once_no_estimate_is_needed():
    # The king must take the queen, and then neither side can mate.
    fields = {"game": "chess", "position": "7k/8/8/8/8/8/1q6/K7 w"}
    result = run(**fields, budget=1_000).result
    assert (result.forced, len(result.deepening.answers), result.deepening.unfinished) == ("draw", 1, None)
    assert run(**fields, depth=2).result.forced == "draw"


def test_the_work_of_every_depth_is_counted():
    fields = {"game": "nim", "position": "1 2 3"}
    trace = run(**fields, budget=100_000)
    alone = [run(**fields, depth=each.depth).result for each in trace.result.deepening.answers]
    assert trace.result.nodes_visited == sum(each.nodes_visited for each in alone)
    assert trace.result.leaves_evaluated == sum(each.leaves_evaluated for each in alone)
    assert [each.leaves for each in trace.result.deepening.answers] == [e.leaves_evaluated for e in alone]
    assert f"{trace.result.nodes_visited:,} positions" in list(trace.captions())[-1]

    stopped = run(**fields, budget=100)
    assert stopped.result.leaves_evaluated < stopped.result.nodes_visited == 100
    assert "100 positions" in list(stopped.captions())[-1]


def test_deepening_keeps_to_a_depth_of_zero():
    assert run(game="tictactoe", depth=0, budget=100).result == run(game="tictactoe", depth=0).result


def node(value, *children, type="max", **more):
    return {"type": type, "value": value, "children": list(children), **more}


DICE = node(0, node(math.inf, node(1)), node(-math.inf, node(2)), type="chance", name="dice")


@pytest.mark.parametrize("order", ["given", "best", "worst"])
@pytest.mark.parametrize("algorithm", DEPTH_FIRST)
def test_estimates_with_no_average_are_refused_where_they_stand(algorithm, order):
    text = "A\n  B: 1\n  dice (chance): 0\n    C: inf\n      1\n    D: -inf\n      2"
    with pytest.raises(InputError, match=r"“dice” is a chance node that mixes.*estimates") as refusal:
        run(algorithm=algorithm, order=order, tree=text, budget=100)
    assert (refusal.value.loc, refusal.value.line) == (("tree",), 3)
    with pytest.raises(InputError, match=r"chance node at “.*mixes") as refusal:
        run(algorithm=algorithm, order=order, game=as_game(node(0, DICE)), budget=100)
    assert refusal.value.loc == ("game",)


def test_an_undefined_average_outside_the_search_does_not_refuse_it():
    # Only the count of the best case meets the node that the search cuts.
    tree = node(0, node(9), node(0, node(1), DICE, type="min"))
    result = run(algorithm="alphabeta", game=as_game(tree), depth=3, baselines=True).result
    assert (result.value, result.baselines.best.exact) == (9, False)
    # Only the shallow searches that look for a depth to suggest use the estimates.
    tree = node(0, DICE, node(0, *[node(0, node(0, node(0), node(1)))] * 30))
    assert run(tree=tree).result.value == true_value(tree)
    with pytest.raises(InputError, match="more than 50 nodes"):
        run(Limits(search_nodes=50), tree=tree)
