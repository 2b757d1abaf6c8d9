"""Plays a policy on the arms, for many runs at once, and records the first run."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from plystep.bandits.arms import read_arms
from plystep.bandits.machine import Machine
from plystep.bandits.narration import bandit_script, ucb1_remark
from plystep.bandits.policies import POLICIES, Array, Choice, History, Knobs
from plystep.bandits.request import BanditRequest
from plystep.bandits.trace import BanditResult, BanditTrace, Choose, Curve, ListedArm, OwnPulls, Pull
from plystep.errors import InputError
from plystep.limits import Limits
from plystep.text.located import locating
from plystep.text.source import Source
from plystep.trace.equations import equation
from plystep.trace.events import Event
from plystep.trace.trace import FORMAT
from plystep.values import NOISE, tidy

CHECKPOINTS = 60


def run_bandit(request: BanditRequest, limits: Limits) -> BanditTrace:
    given = Source(request.arms, "arms") if isinstance(request.arms, str) else request.arms
    with locating(request.arms, "arms"):
        written = read_arms(given, limits)
    if request.shuffle is not None:
        written = [written[arm] for arm in _stream(request.shuffle, 3).permutation(len(written))]
    machine = Machine(written)
    policies: list[str] = list(dict.fromkeys([request.policy, *request.compare]))
    _check(request, machine, policies, limits)
    # Evenly spaced on a linear axis, and on a logarithmic one.
    spaced = (space(1, request.pulls, CHECKPOINTS) for space in (np.linspace, np.geomspace))
    checkpoints = sorted({round(pull) for pulls in spaced for pull in pulls})
    recorded = min(request.pulls, limits.recorded_pulls) if request.events else 0
    events: list[Event] = []
    curves, final = [], None
    for policy in policies:
        regrets, due = [], set(checkpoints)
        for seen, choice, rewards in play(policy, machine, request):
            if policy == request.policy and seen.pulls <= recorded:
                events += _describe(seen, choice, float(rewards[0]), machine)
            if seen.pulls in due:
                regrets.append(machine.regret(seen.counts))
        low, high = np.percentile(regrets, [10, 90], axis=1).tolist()
        curves.append(Curve(policy, np.mean(regrets, axis=1).tolist(), low, high))
        final = final or seen
    assert final is not None

    regret, means = curves[0].mean[-1], machine.means.tolist()
    realised = request.pulls * max(means) - float(final.totals.sum(axis=1).mean())
    counts, best = final.counts.mean(axis=0).tolist(), means.index(max(means))
    result = BanditResult(
        means, best, regret, regret / request.pulls, realised, counts, checkpoints, curves, recorded
    )
    if "ucb1" in policies and (request.scale or machine.payout_range <= 1):
        result.bound = [ucb1_bound(machine, _range(machine, request), pulls) for pulls in checkpoints]
    if "ucb1" in policies:
        result.remark = ucb1_remark(request, machine.payout_range, float(machine.gaps.max()), len(means))
    result.mine = _own_pulls(request, machine) if request.mine else None
    arms = [ListedArm(arm, f"arm {arm + 1}", mean) for arm, mean in enumerate(means)]
    script = bandit_script(request, _range(machine, request), recorded)
    trace = BanditTrace(FORMAT, request.algorithm, result, script, arms, events)
    trace.ignored = (given.ignored() or None) if isinstance(given, Source) else None
    return trace


def play(policy: str, machine: Machine, request: BanditRequest) -> Iterator[tuple[History, Choice, Array]]:
    """After each pull: the history so far, what was chosen, and what it paid."""
    seen, choose = History(request.runs, len(machine.means)), POLICIES[policy]
    luck, knobs = (
        _stream(request.seed, 0),
        Knobs(_stream(request.seed, 1), request.epsilon, _range(machine, request)),
    )
    for _ in range(request.pulls):
        choice = choose(seen, knobs)
        rewards = machine.pull(choice.arms, luck.random_sample(request.runs))
        seen.add(choice.arms, rewards)
        yield seen, choice, rewards


def ucb1_bound(machine: Machine, payout_range: float, pulls: int) -> float:
    """Auer, Cesa-Bianchi and Fischer's Theorem 1, for payouts within this range."""
    gaps = machine.gaps[machine.gaps > 0]
    return float((8 * payout_range**2 * math.log(pulls) / gaps).sum() + (1 + math.pi**2 / 3) * gaps.sum())


def _stream(seed: int, purpose: int) -> Array:
    """RandomState, unlike numpy's newer generators, promises the same numbers in every release."""
    return np.random.RandomState([*divmod(seed, 2**32), purpose])


def _range(machine: Machine, request: BanditRequest) -> float:
    return machine.payout_range if request.scale else 1


def _check(request: BanditRequest, machine: Machine, policies: list[str], limits: Limits) -> None:
    if "thompson" in policies and not set(machine.payouts.flat) <= {0, 1}:
        field = "policy" if request.policy == "thompson" else "compare"
        advice = "Choose another policy." if field == "policy" else "Leave it out of the policies to chart."
        raise InputError(f"Thompson sampling here is for arms that pay 0 or 1. {advice}", field)
    most_pulls = limits.bandit_pulls // len(policies)
    if request.pulls > most_pulls:
        raise InputError(f"A run is limited to {most_pulls:,} pulls, with this many policies.", "pulls")
    most_runs = min(limits.bandit_runs, limits.bandit_work // (request.pulls * len(policies)))
    if request.runs > most_runs:
        limit = f"Pulls × runs × policies may be {limits.bandit_work:,}, and runs {limits.bandit_runs:,}."
        raise InputError(f"{limit} Up to {most_runs:,} runs fit.", "runs")
    if max(request.mine, default=0) >= len(machine.means):
        raise InputError(f"The arms are numbered from 0 to {len(machine.means) - 1}.", "mine")


def _describe(seen: History, choice: Choice, reward: float, machine: Machine) -> list[Event]:
    """The first run's choice, as it stood before this pull, and then the pull."""
    arm = int(choice.arms[0])
    count, total = int(seen.counts[0, arm]), float(seen.totals[0, arm])
    means = seen.means[0].copy()
    means[arm] = before = (total - reward) / (count - 1) if count > 1 else 0
    reason = "explore" if choice.explores is not None and choice.explores[0] else choice.reason
    scores = means if choice.scores is None else choice.scores[0]
    chosen = Choose(arm, reason, seen.pulls - 1, count - 1, before, tidy(float(scores[arm])))
    if reason == "ucb":
        chosen.bonuses = (scores - means).tolist()
    elif reason == "sample":
        chosen.samples = scores.tolist()
    tied = [each for each, score in enumerate(scores) if math.isclose(score, scores[arm], rel_tol=NOISE)]
    if len(tied) > 1 and reason in ("best", "winner", "ucb"):
        chosen.line, chosen.tied = f"{reason}.tie", tied
    regret = float(machine.regret(seen.counts[0]))
    realised = seen.pulls * float(machine.means.max()) - float(seen.totals[0].sum())
    gap = float(machine.gaps[arm])
    pull = Pull(arm, "pull", tidy(reward), count, total / count, regret, realised, total, gap, regret - gap)
    return [chosen, pull]


def _own_pulls(request: BanditRequest, machine: Machine) -> OwnPulls:
    arms = np.array(request.mine)
    rewards = machine.pull(arms, _stream(request.seed, 2).random_sample(len(arms)))
    regret, counts = float(machine.gaps[arms].sum()), sorted(Counter(request.mine).items())
    terms = [float(term) for arm, count in counts for term in (count, machine.gaps[arm])]
    return OwnPulls(rewards.tolist(), regret, equation(" + ".join(["{} × {}"] * len(counts)), terms, regret))
