import random

import pytest

from plystep import InputError, Limits, run
from plystep.learning.blackjack_world import blackjack_world
from plystep.learning.self_play import SelfPlay

BEST = "> > > _\n^ # ^ _\n^ < < <"
SETTLING = {"starts": "anywhere", "decay": True, "alpha": 0.5, "episodes": 8_000, "events": False}


def test_the_four_by_three_world_has_its_published_values():
    result = run(algorithm="value-iteration").result
    published = [0.812, 0.868, 0.918, 1, 0.762, 0.660, -1, 0.705, 0.655, 0.611, 0.388]
    assert list(result.values.values()) == pytest.approx(published, abs=6e-4)
    assert [result.policy[f"{x},1"] for x in range(1, 5)] == ["north", "west", "west", "west"]


def test_sweeps_are_synchronous_and_show_their_arithmetic():
    trace = run(algorithm="value-iteration", grid="8 . .", gamma=0.5, noise=0, living_reward=-1, sweeps=2)
    assert trace.result.values == {"1,1": 8, "2,1": 3, "3,1": -1.5}
    assert list(trace.captions())[5].endswith("is west.\n−1 + 0.5 × (1 × 8) = 3")


@pytest.mark.parametrize(
    "grid", ["S _ −1\r\n# _ +1\r\n", '[["S","_",-1], ["#","_",1]]', [["S", ".", -1], ["#", "_", "1"]]]
)
def test_grids_as_people_write_them(grid):
    assert (
        run(algorithm="value-iteration", grid=grid).result
        == run(algorithm="value-iteration", grid="S _ -1\n# _ 1").result
    )


def test_the_blackjack_update():
    assert run(algorithm="td", transitions="14 = 0.5\nlose = -1\n(14, hit, lose, 0)").result.values[
        "14"
    ] == pytest.approx(0.35)


def test_homework_spellings():
    text = "Episode 1:\nV(End) = 4\n1. s go s' 1\n2. s' go End 2"
    assert run(algorithm="td", transitions=text, alpha=0.5).result.values == {"s": 0.5, "s'": 3, "End": 4}


def test_among_equal_actions_the_arrows_still_reach_the_goal():
    policy = run(algorithm="value-iteration", grid="_ _ _ 1", noise=0, living_reward=0).result.policy
    assert list(policy.values()) == ["east", "east", "east", "exit"]


def test_replayed_q_learning_by_hand():
    steps = "2,1 exit none 10\n(1, 1), right, (2, 1), -2\n1,1 west 1,1 -2"
    q = run(algorithm="q-learning", grid="S 10", transitions=steps, alpha=0.5, gamma=0.9).result.q
    assert q["2,1"] == {"exit": 5}
    assert q["1,1"] == pytest.approx({"north": 0, "south": 0, "east": 1.25, "west": -0.4375})


def test_a_linear_update_moves_every_state():
    trace = run(
        algorithm="td", features="linear", grid="S _ 1", transitions=[["3,1", "exit", None, 1]], alpha=0.05
    )
    assert trace.result.weights == pytest.approx({"1": 0.05, "x": 0.15, "y": 0.05})
    assert trace.events[0].values == pytest.approx([0.25, 0.4, 0.55])


@pytest.mark.parametrize(
    "fields",
    [
        {"algorithm": "td", "policy": BEST},
        {"algorithm": "td", "epsilon": 0.02},
        {"algorithm": "q-learning", "epsilon": 0.4},
    ],
)
def test_tabular_learners_approach_value_iteration(fields):
    learned = run(**fields, **SETTLING).result
    assert learned.values == pytest.approx(run(algorithm="value-iteration").result.values, abs=0.12)
    assert learned.error < 0.05 < 0.5 < learned.progress[0].lines["error"][0]


def test_the_true_values_are_those_of_the_users_policy():
    result = run(algorithm="td", grid="5 S 1", noise=0, living_reward=0, policy="_ > _", episodes=300).result
    assert result.true_values["2,1"] == 1 == pytest.approx(result.values["2,1"])


def test_blackjack_against_dealing_cards():
    rng, world = random.Random(1), blackjack_world()

    def stick(total, dealer):
        while dealer < 17:
            dealer += min(10, rng.randint(1, 13))
        return 1 if dealer > 21 else (total > dealer) - (total < dealer)

    for total, shown in ((20, 10), (13, 6), (17, 1)):
        modelled = sum(
            p * reward for p, _, reward in world.model[world.names.index(f"{total}v{shown}")]["stick"]
        )
        assert modelled == pytest.approx(sum(stick(total, shown) for _ in range(20_000)) / 20_000, abs=0.025)
    policy = run(algorithm="value-iteration", world="blackjack").result.policy
    assert [policy[hand] for hand in ("12v10", "15v5", "18v9")] == ["hit", "stick", "stick"]


def test_learned_connect_four_weights_beat_the_first_ones_on_unseen_openings():
    result = run(algorithm="td", world="connect4", episodes=60, events=False).result
    player = SelfPlay("connect4", depth=2, budget=10**7)
    player.weights = list(result.weights.values())
    # With no skill, 100 games give 0.5, with a standard deviation of at most 0.05.
    assert player.score(openings=50, seed=99) > 0.7
    rng = random.Random(0)
    trained, tested = ({player.opening(rng, held_out) for _ in range(500)} for held_out in (False, True))
    assert trained.isdisjoint(tested)


def test_a_policy_whose_rows_all_start_east_is_not_a_quoted_message():
    result = run(algorithm="td", grid="S 1\n_ -1", policy="> _\n> _").result
    assert (result.policy["1,2"], result.policy["1,1"]) == ("east", "east")


def test_blank_boxes_beside_a_grid_leave_it_to_be_explored():
    fields = {"algorithm": "td", "grid": "S _ 1"}
    assert run(**fields, transitions=" \n", policy="").result == run(**fields).result


def test_a_long_run_has_a_short_trace_and_a_whole_result():
    fields = {"algorithm": "q-learning", "episodes": 300}
    short = run(Limits(recorded_updates=50), **fields)
    assert (len(short.events), short.result) == (50, run(**fields, events=False).result)
    assert "Only the first 50" in list(short.captions())[-1]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"grid": "S _ 1\n_ _"}, "Row 2 has 2 cells"),
        ({"grid": ""}, "grid is empty"),
        ({"algorithm": "value-iteration", "grid": []}, "grid is empty"),
        ({"transitions": ""}, "List from 1"),
        ({"world": "states", "transitions": " \n"}, "List from 1"),
        ({"grid": "0 0 1"}, "Every cell is a number"),
        ({"grid": "S _ 0,5"}, "without commas"),
        ({"grid": "S _ 1", "transitions": "1,1 east 3,1 0"}, "no move leads"),
        ({"transitions": "gamma = 0.5\nA e B 1"}, "in no transition"),
        ({"grid": "S ? 1"}, "Cell 2,1"),
        ({"algorithm": "value-iteration", "grid": "S 1", "living_reward": 1}, "diverge"),
        ({"grid": "S 1", "noise": 0, "policy": "< _"}, "diverge"),
        ({"features": "linear", "alpha": 1}, "diverge"),
        ({"grid": "S 1", "transitions": "9,9 east 1,1 0"}, "unknown state “9,9”"),
        ({"grid": "S 1", "transitions": "1,1 jump 1,1 0"}, "not “jump”"),
        ({"transitions": "A east B"}, "Transition 1 must be"),
        ({"policy": "> >"}, "same rows and columns"),
        ({"initial": {"Z": 1}}, "unknown state “Z”"),
        ({"episodes": 10**6}, "episodes fit"),
        ({"world": "tictactoe", "episodes": 10**6, "epsilon": 1}, "limit"),
    ],
)
def test_refusals(fields, cause):
    with pytest.raises(InputError, match=cause):
        run(Limits(learning_steps=20_000, search_nodes=50_000), **{"algorithm": "td"} | fields)


@pytest.mark.parametrize("world", ["checkers", "backgammon"])
def test_learned_weights_beat_the_starting_ones_on_openings_that_they_never_saw(world):
    weights = run(algorithm="td", world=world, seed=4, events=False).result.weights
    player = SelfPlay(world, depth=2, budget=10**7)
    player.weights = list(weights.values())
    # With no skill, 80 games give 0.5 with a standard deviation of 0.06 at most.
    assert player.score(openings=40, seed=99) > 0.75
    rng = random.Random(1)
    seen, unseen = ({player.opening(rng, held_out) for _ in range(400)} for held_out in (False, True))
    assert not seen & unseen


def test_a_search_too_deep_to_learn_with_is_refused():
    with pytest.raises(InputError, match="Try a smaller depth"):
        run(Limits(search_nodes=100_000), algorithm="td", world="backgammon", depth=3)
