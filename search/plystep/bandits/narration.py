"""Pseudocode and captions for the bandit policies."""

import math

from plystep.algorithms.ucb import ucb
from plystep.bandits.request import BanditRequest
from plystep.narration.script import Caption, Row, build_script
from plystep.trace.captions import Script
from plystep.values import in_full, show

TRY_EACH: list[Row] = [("try", "  if an arm is untried:"), ("try", "    choose it")]
RULES: dict[str, list[Row]] = {
    "rotation": [("rotate", "  choose the next arm in turn")],
    "greedy": [*TRY_EACH, ("best", "  else the highest mean")],
    "first-round": [*TRY_EACH, ("winner", "  else the first round’s winner")],
    "epsilon-greedy": [
        *TRY_EACH,
        ("explore", "  else with chance ε, any arm"),
        ("best", "  else the highest mean"),
    ],
    "ucb1": [*TRY_EACH, ("ucb", "  else the highest"), ("ucb", "    mean + range·√(2 ln T / n)")],
    "thompson": [
        ("sample", "  draw from each arm’s"),
        ("sample", "    Beta(1 + wins, 1 + losses)"),
        ("sample", "  choose the highest draw"),
    ],
}
IDEAS = {
    "rotation": "Rotation pulls every arm in turn, and never uses what it learns.",
    "greedy": "Greedy tries each arm once, and then always trusts the best mean so far.",
    "first-round": "This policy tries each arm once, and keeps to the winner of that round for ever.",
    "epsilon-greedy": "ε-greedy mostly pulls the best arm so far, and now and then any arm at all.",
    "ucb1": "UCB1 gives each arm the benefit of the doubt: a bonus that shrinks as the arm is pulled.",
    "thompson": "Thompson sampling guesses each arm’s chance from its record, and acts on the guesses.",
}


def bandit_script(request: BanditRequest, payout_range: float, recorded: int) -> Script:
    rows = [
        ("repeat", f"repeat {request.pulls:,} times:"),
        *RULES[request.policy],
        ("pull", "  pull it; update its mean"),
    ]
    factor = "" if payout_range == 1 else f"{in_full(payout_range)} × "
    score = f"{{mean:rounded}} + {factor}√(2 ln {{pulls}} / {{count}}) = {{score:rounded}}"
    shared = "shared by {tied:count:arm/arms}, and the tie goes to {node:name}"
    choices = {
        "rotate": "It is the turn of {node:name}, whatever it has paid so far.",
        "try": "Nothing is known yet about {node:name}, so it gets one pull.",
        "best": "The best mean so far is {mean}, from {count:count:pull/pulls} of {node:name}.",
        "best.tie": f"The best mean so far, {{mean}}, is {shared}.",
        "winner": "The first round was won by {node:name}, with {score}. Its mean now, {mean}, is ignored.",
        "winner.tie": f"The first round’s best payout, {{score}}, was {shared}. "
        "Its mean now, {mean}, is ignored.",
        "explore": f"With probability ε = {in_full(request.epsilon)}, this pull is random: "
        "it falls on {node:name}.",
        "ucb": f"The highest mean plus bonus is that of {{node:name}}.\n{score}",
        "ucb.tie": f"The highest mean plus bonus is {shared}.\n{score}",
        "sample": "The highest draw is {score}, for {node:name}, whose mean is {mean} "
        "after {count:count:pull/pulls}.",
    }
    captions: dict[str, Caption] = {
        line: (line.removesuffix(".tie"), "Choose", text) for line, text in choices.items()
    }
    captions["pull"] = (
        "pull",
        "Pull",
        "The payout is {reward}, so {node:name} has the mean {total} / {count} = {mean:rounded}.\n"
        "Its gap adds to the regret: {before} + {gap} = {regret:rounded}",
    )
    captions["start"] = (
        "repeat",
        "Start",
        f"{IDEAS[request.policy]} Regret is what it loses to the best arm.",
    )
    runs = f", on average over {request.runs:,} runs," if request.runs > 1 else ""
    unshown = f" Only the first {recorded:,} were shown." if 0 < recorded < request.pulls else ""
    captions["end"] = (
        "repeat",
        "Result",
        f"After {request.pulls:,} pulls, the regret{runs} is {{regret}}. "
        f"That is {{regret}} / {request.pulls} = {{regret_per_pull}} a pull.{unshown}",
    )
    return build_script(rows, captions)


def ucb1_remark(request: BanditRequest, payout_range: float, largest_gap: float, arms: int) -> str | None:
    """Why UCB1's regret per pull does not fall as the theory says, where large payouts are the cause."""
    if payout_range <= 1 or largest_gap == 0:
        return None
    if not request.scale:
        return (
            f"UCB1’s bonus is made for payouts that span 1, and these span {show(payout_range)}. "
            "So it may give up on the best arm too soon, and its regret per pull may stop falling."
        )
    if ucb(0, payout_range * math.sqrt(2), math.log(request.pulls), request.pulls / arms) < 2 * largest_gap:
        return None
    return (
        f"UCB1 is still exploring: its bonus is scaled by the payouts’ range, {show(payout_range)}, and so "
        "dwarfs the gaps between the arms. Its regret per pull does fall to 0, but over far more pulls. "
        "ε-greedy’s may fall sooner, but never to 0."
    )
