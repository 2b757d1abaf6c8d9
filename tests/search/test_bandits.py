import math
from collections import Counter

import pytest

from plystep import InputError, run
from tests.oracles import of_type

JACKPOT = "Arm 1: 1/3: 2, 2/3: 0\r\nArm 2: ¼: 3; 25%: 1/2; 0.5: 0  # dull\r\n1/100 -> 200, 99/100 -> 0"
POLICIES = ("rotation", "greedy", "first-round", "epsilon-greedy", "ucb1", "thompson")


def bandit(**fields):
    return run(algorithm="bandit", **{"arms": [0.3, 0.8, 0.5]} | fields)


def test_rotation_on_the_jackpot_arms():
    result = bandit(arms=JACKPOT, policy="rotation", pulls=72).result
    assert result.means == [2 / 3, 7 / 8, 2]
    assert result.regret == pytest.approx(59)


@pytest.mark.parametrize(
    "text", ["0.3 0.8 0.5", "arms = [0.3, 4/5, 50%]", "\ufeff0.3\n0.8\n1/2: 0, 1/2: 1\n"]
)
def test_arms_as_people_write_them(text):
    assert bandit(arms=text).result.means == [0.3, 0.8, 0.5]


@pytest.mark.parametrize("policy", POLICIES)
def test_each_choice_follows_from_the_payouts_before_it(policy):
    trace = bandit(policy=policy, pulls=150, seed=3)
    counts, totals, firsts = Counter(), Counter(), {}
    for t, (choice, pull) in enumerate(zip(of_type(trace, "choose"), of_type(trace, "pull"), strict=True)):
        means = [totals[arm] / max(1, counts[arm]) for arm in range(3)]
        if policy == "thompson":
            scores = choice.samples
        elif policy == "rotation" or t < 3:
            scores = [arm == t % 3 for arm in range(3)]
        elif policy == "ucb1":
            scores = [means[arm] + math.sqrt(2 * math.log(t) / counts[arm]) for arm in range(3)]
            assert choice.score == pytest.approx(max(scores))
        else:
            scores = [firsts[arm] for arm in range(3)] if policy == "first-round" else means
        assert choice.line == "explore" or choice.node == scores.index(max(scores))
        assert (choice.count, choice.mean) == (counts[pull.node], pytest.approx(means[pull.node]))
        counts[pull.node] += 1
        totals[pull.node] += pull.reward
        firsts.setdefault(pull.node, pull.reward)
        assert pull.regret == pytest.approx(0.5 * counts[0] + 0.3 * counts[2])
        assert pull.realised == pytest.approx(0.8 * (t + 1) - totals.total())
    assert trace.result.regret == pytest.approx(pull.regret)
    assert len(list(trace.captions())) == 302


def test_which_policies_stop_losing():
    result = bandit(pulls=6_000, runs=60, compare=list(POLICIES), epsilon=0.3, events=False).result
    half = min(range(len(result.checkpoints)), key=lambda index: abs(result.checkpoints[index] - 3_000))
    late = {
        each.policy: (each.mean[-1] - each.mean[half]) / (6_000 - result.checkpoints[half])
        for each in result.curves
    }
    mean_gap = (0.5 + 0.3) / 3
    assert late["rotation"] == pytest.approx(mean_gap, rel=0.01)
    assert late["epsilon-greedy"] == pytest.approx(0.3 * mean_gap, rel=0.05)
    assert max(late["ucb1"], late["thompson"]) < 0.01 < 0.04 < min(late["greedy"], late["first-round"])
    bound = sum(8 * math.log(6_000) / gap + (1 + math.pi**2 / 3) * gap for gap in (0.5, 0.3))
    assert result.bound[-1] == pytest.approx(bound)
    assert all(regret <= most for regret, most in zip(result.curves[0].mean, result.bound, strict=True))


def test_a_long_run_has_a_short_trace_and_a_whole_result():
    trace = bandit(policy="rotation", pulls=9_000)
    assert (len(trace.events), trace.result.counts) == (4_000, [3_000] * 3)
    assert trace.to_json() == bandit(policy="rotation", pulls=9_000).to_json()


def test_unscaled_ucb1_has_no_bound_and_gives_up_on_the_jackpot():
    fields = {"arms": JACKPOT, "pulls": 3_000, "runs": 40, "events": False}
    scaled, unscaled = bandit(**fields).result, bandit(**fields, scale=False).result
    assert (scaled.bound is None, unscaled.bound is None) == (False, True)
    assert unscaled.counts[1] > unscaled.counts[2]
    assert scaled.counts[2] > scaled.counts[1]


def test_your_own_pulls_keep_their_payouts():
    mine = [0, 1, 1, 2] * 10
    short, long = bandit(mine=mine[:9]).result.mine, bandit(mine=mine).result.mine
    assert long.rewards[:9] == short.rewards
    assert long.regret == pytest.approx(8)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"arms": "0.5\n1/2: 3, 1/3: 0"}, "Line 2.*arm 2 add up to 0.833"),
        ({"arms": "0,3\n0.8"}, "decimal comma"),
        ({"arms": [0.5, 1.5]}, "between 0 and 1"),
        ({"arms": [0.5]}, "from 2 to 20 arms"),
        ({"arms": [0.5, [{"p": 1}]]}, "a p and a payout"),
        ({"arms": "0.5\n1: inf"}, "larger than"),
        ({"arms": JACKPOT, "policy": "thompson"}, "pay 0 or 1"),
        ({"pulls": 100_000, "runs": 101}, "Up to 100 runs fit"),
        ({"mine": [3]}, "from 0 to 2"),
    ],
)
def test_refusals(fields, cause):
    with pytest.raises(InputError, match=cause):
        bandit(**fields)
