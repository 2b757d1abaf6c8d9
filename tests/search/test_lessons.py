"""What the learning and bandit captions say, and whether their arithmetic holds."""

import re

import pytest

from plystep import InputError, Limits, run
from plystep.bandits.policies import POLICIES
from plystep.service.examples import BANDIT_EXAMPLES, LEARNING_EXAMPLES
from tests.arithmetic import check_equations

SHORT = Limits(recorded_updates=300, recorded_pulls=150)
AWKWARD = {"gamma": 0.987654321, "noise": "1/3", "living_reward": -0.00123, "grid": "S _ 1234.5\n_ _ -0.007"}
LEARNERS = [
    *(
        example | {"episodes": 30} if "episodes" in example else example
        for example in LEARNING_EXAMPLES.values()
    ),
    {"algorithm": "value-iteration", "world": "blackjack"},
    AWKWARD | {"algorithm": "value-iteration"},
    AWKWARD | {"algorithm": "td", "alpha": "1/7", "decay": True},
    AWKWARD | {"algorithm": "q-learning", "features": "linear"},
    {"algorithm": "q-learning", "gamma": "2/3", "transitions": "A go B 1e-5\nB go A 98765.4321\nA go C 0"},
    {"algorithm": "td", "world": "tictactoe", "episodes": 20},
]
ARMS = ["0.3 0.8 1/7", "1/3: 0.002, 2/3: 0\n0.4: -0.00123, 0.6: 0.0011", "0.01: 20000.5, 0.99: 0\n1: 1/3"]
BANDITS = [
    {"algorithm": "bandit", "arms": arms, "policy": policy, "pulls": 150, "runs": 3, "epsilon": 0.3}
    for policy in POLICIES
    for arms in (ARMS[:1] if policy == "thompson" else ARMS)
]
WALK = "B west A -4\nA east B -2\nB exit none 6"


@pytest.mark.parametrize("fields", LEARNERS + BANDITS)
def test_every_caption_is_filled_and_every_equation_holds(fields):
    trace = run(SHORT, **fields)
    captions = list(trace.captions())
    assert not {"{", "}"} & set("".join(captions))
    counts = list(map(check_equations, captions))
    for event, count in zip(trace.events, counts[1:], strict=False):
        has_one = event.type in ("learn", "pull") or event.line in ("bellman", "ucb", "ucb.tie")
        assert bool(count) == has_one


def replay(transitions, **fields):
    return run(algorithm="q-learning", alpha=0.5, transitions=transitions, **fields)


def test_the_caption_names_the_entry_and_what_the_max_covers():
    trace = replay("B west A -4\nA east B -2")
    assert list(trace.captions())[2] == (
        "From A, east leads to B, where the max is over west.\n"
        "δ = −2 + 1 × (−2) − 0 = −4\nQ(A, east) = 0 + 0.5 × (−4) = −2"
    )
    assert "“actions: west, east”" in trace.assumptions[0]


@pytest.mark.parametrize(
    "line",
    [
        "actions: east, west",
        "Actions = {east, west}",
        'actions = ["east", "west"]  # both',
        "The available actions are east and west.",
        "actions: east west",
        "actions(B): east; west",
        "Actions at B: east, west",
    ],
)
def test_an_untried_action_counts_in_the_max(line):
    trace = replay(f"{line}\nB west A -4\nA east B -2")
    assert (trace.result.q["A"]["east"], trace.result.q["B"]) == (-1, {"east": 0, "west": -2})
    assert trace.assumptions is None


def test_actions_as_a_field_and_a_state_that_only_exits():
    rows = [["C", "exit", None, -10], ["B", "east", "C", 0]]
    assert replay(rows, actions=["east", "west"]).result.q == {
        "C": {"exit": -5},
        "B": {"east": -2.5, "west": 0},
    }
    assert replay(rows, actions={"C": ["wait"]}).result.q["B"] == {"east": 0}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("actions: east, wets", "“west”, which is not among"),
        ("actions(Z): east", "in no transition"),
        ("actions: east, west\nactions: east", "given already"),
    ],
)
def test_actions_that_do_not_fit_are_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        replay(f"{line}\n{WALK}")


def test_td_lists_the_actions_as_ignored():
    assert run(algorithm="td", transitions=f"actions: east\n{WALK}").ignored[0].text == "actions: east"


@pytest.mark.parametrize(
    ("text", "episodes"),
    [
        (f"{WALK}\n{WALK}", [1, 1, 1, 2, 2, 2]),
        ("A east B 1\nA east B 1", [1, 2]),
        ("Episode 3:\nA east B 1\nEpisode 4: B west A 1\nB west A 1", [3, 4, 4]),
    ],
)
def test_a_replay_counts_its_episodes(text, episodes):
    assert [event.episode for event in replay(text).events] == episodes


def test_only_a_surprising_curve_has_a_remark():
    remarks = {
        title: run(**fields | {"runs": 1, "events": False}).result.remark
        for title, fields in BANDIT_EXAMPLES.items()
    }
    assert "still exploring" in remarks.pop("A rare jackpot")
    assert "give up" in remarks.pop("A rare jackpot, UCB1 not scaled")
    assert not any(remarks.values())


def test_shuffled_arms_keep_their_payouts():
    table = "arm,p,payout\nA,0.5,4\nA,0.5,0\nB,1,1\nC,0.25,12\nC,0.75,0"
    results = [
        run(algorithm="bandit", arms=table, pulls=1, shuffle=seed, mine=[0, 1, 1]).result
        for seed in range(40)
    ]
    assert len({tuple(result.means) for result in results}) == 6
    for result in results:
        assert sorted(result.means) == [1, 2, 3]
        assert check_equations(result.mine.working) == 1


@pytest.mark.parametrize("policy", ["ucb1", "greedy", "first-round", "epsilon-greedy"])
@pytest.mark.parametrize(("arms", "tied"), [("0, 0, 0", 3), ("0, 1, 1", 2), ("0, 1, 0", 0)])
def test_a_tie_between_arms_is_called_one(policy, arms, tied):
    caption = list(run(algorithm="bandit", arms=arms, policy=policy, epsilon=0, pulls=4).captions())[7]
    assert re.findall(r"shared by (\d) arms, and the tie goes to arm", caption) == [str(tied)] * bool(tied)


@pytest.mark.parametrize("example", ["Q-learning", "TD under a policy"])
def test_a_number_is_printed_one_way_in_both_lines_of_an_update(example):
    for caption in list(run(**LEARNING_EXAMPLES[example]).captions())[1:-1]:
        _, first, second = re.sub(r"[()]", "", caption).splitlines()
        *_, old, _, delta = first.split()
        assert re.search(r"= (\S+) \+ \S+ × (\S+) =", second).groups() == (old, delta), caption
        assert check_equations(caption) == 2


def test_a_number_is_printed_one_way_in_a_sentence_and_its_equation():
    for caption in list(run(algorithm="td", world="tictactoe", episodes=20).captions())[1:-1]:
        old, ahead = re.search(r"rated (\S+), .* (\S+)\.\n", caption).groups()
        assert f"δ = {ahead} − {old} =" in re.sub(r"[()]", "", caption)
