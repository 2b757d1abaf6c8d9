"""Pseudocode and captions for alpha-beta: minimax's, plus the window and the cuts."""

from plystep.algorithms.convention import Convention
from plystep.games.protocol import Players, Turn
from plystep.narration.minimax import (
    Side,
    chance_captions,
    chance_rows,
    closing_caption,
    opening_rows,
    player_captions,
    player_rows,
    sides,
)
from plystep.narration.script import Caption, Row, build_script
from plystep.narration.setting import Setting
from plystep.trace.captions import Script
from plystep.trace.results import Result
from plystep.values import Interval, in_full

WINDOW = "α = {alpha:max} and β = {beta:min}"
SKIPPED = "{skipped:count:branch is/branches are} cut"


def cut_test(turn: Turn, convention: Convention) -> str:
    at_least, at_most = ("≥", "≤") if convention.cut_on_ties else (">", "<")
    if convention.update_first and not convention.tests_v:
        return f"α {at_least} β"
    return f"v {at_least} β" if turn == "max" else f"v {at_most} α"


def pruning_rows(side: Side, convention: Convention) -> list[Row]:
    bound = "α" if side.turn == "max" else "β"
    update = (f"{side.turn}.window", f"    {bound} ← {side.turn}({bound}, v)")
    test = (f"{side.turn}.test", f"    if {cut_test(side.turn, convention)}: break")
    return [update, test] if convention.update_first else [test, update]


def window_captions(setting: Setting, side: Side, convention: Convention) -> dict[str, Caption]:
    turn, name, rival = side.turn, side.name, side.rival
    if turn == "max":
        own, field, moves, beyond, other = "α", "{alpha:max}", "rises", "or more", "min"
    else:
        own, field, moves, beyond, other = "β", "{beta:min}", "drops", "or less", "max"
    best = f"{side.gets}, the {side.best} so far {{node:at}}"
    forces = f"{name} can force {{value:{turn}}} {beyond} {{node:at}}"
    secured = f"{rival} is already sure of {{bound:{other}}} {{ancestor:at}}"
    if side.is_negamax:
        secured = (
            f"{rival} is already sure of {{bound:negated}} {{ancestor:at}}, "
            f"which makes β = {{bound:min}} here"
        )
    skipped, test = SKIPPED, cut_test(turn, convention)
    # Why a bound that the opponent has not set is enough to cut.
    reasons = {}
    if setting.window:
        reasons["window"] = (
            f"{forces}, and the starting window asks nothing about values past {{bound:{other}}}."
        )
    if setting.bounds:
        reasons["bounds"] = f"{name} has {{value}} {{node:at}}, and the bounds say that no leaf is better."
        reasons["chance"] = f"{forces}. Reaching {{bound:{other}}} is enough to rule out the average above."
    cuts = {
        f"{turn}.cut.{why}": (f"{turn}.test", "Cut", f"{reason} So {skipped}.")
        for why, reason in reasons.items()
    }
    return cuts | {
        f"{turn}.enter": (
            f"{turn}.enter",
            "Visit",
            f"{name} moves {{node:at}}, with {WINDOW}. Only a value between them can matter.",
        ),
        f"{turn}.narrow": (f"{turn}.v {turn}.window", "Update", f"{best}, so {own} {moves} to {field}."),
        f"{turn}.better": (
            f"{turn}.v {turn}.window",
            "Update",
            f"{best}. That does not beat {own}, which stays {field}.",
        ),
        f"{turn}.test-first": (
            f"{turn}.v {turn}.test",
            "Update",
            f"{best}. Now {test}, so the loop ends before {own} is updated.",
        ),
        f"{turn}.tie": (
            f"{turn}.window {turn}.test",
            "Update",
            f"{best}. Now α = β = {field}, but only {test} would cut, so a tie lets the search go on.",
        ),
        f"{turn}.last": (
            f"{turn}.v {turn}.test",
            "Update",
            f"{best}. Now {test}, which would cut, but there is no branch left to skip.",
        ),
        f"{turn}.cut": (
            f"{turn}.test",
            "Cut",
            f"{forces}, but {secured}. {rival} will not let play come here, so {skipped}.",
        ),
        f"{turn}.cut.tie": (
            f"{turn}.test",
            "Cut",
            f"{forces}, and {secured}. A tie gains {rival} nothing, so {skipped}.",
        ),
        f"{turn}.cut.outright": (
            f"{turn}.test",
            "Cut",
            f"{name} has {{value}} {{node:at}}, and nothing can beat that: {test} holds, so {skipped}.",
        ),
    }


def bound_captions(turn: Turn) -> dict[str, Caption]:
    bound = "The result {node:at} is {value}, but only as a bound: the true value is"
    clamped = (
        "Fail-hard clamps v to the window it came with, so the result {node:at} is {value}. The true value is"
    )
    sentences = {
        "lower": f"{bound} at least {{low}}.",
        "upper": f"{bound} at most {{high}}.",
        "exact.clamped": f"{clamped} {{low}}.",
        "lower.clamped": f"{clamped} at least {{low}}.",
        "upper.clamped": f"{clamped} at most {{high}}.",
    }
    return {f"{turn}.{step}": (f"{turn}.return", "Return", sentence) for step, sentence in sentences.items()}


def alphabeta_script(setting: Setting, result: Result, convention: Convention) -> Script:
    players = setting.players
    returned = "v, within entry α..β" if convention.fail_hard else "v"
    rows: list[Row] = []
    captions = chance_captions(setting) | bound_captions("chance")
    for side in sides(players):
        rows += player_rows(setting, side, ", α, β", pruning_rows(side, convention), returned)
        captions |= (
            player_captions(setting, side)
            | window_captions(setting, side, convention)
            | bound_captions(side.turn)
        )
    captions["chance.enter"] = (
        "chance.enter",
        "Visit",
        "Chance decides {node:at}. An average needs exact values, so the window opens again below it.",
    )
    captions["start"] = f"{setting.root}.enter", "Start", opening(setting)
    captions["end"] = closing_caption(setting, result)
    if setting.bounds:
        captions |= bounded_chance_captions(setting.players, setting.bounds)
        return build_script(rows + bounded_chance_rows(setting, convention, returned), captions)
    return build_script(rows + chance_rows(setting, ", α, β", ", −∞, +∞", returned), captions)


def opening(setting: Setting) -> str:
    players = setting.players
    meaning = f"α is the best score that {players.max} is sure of so far, and β the best for {players.min}."
    if setting.window:
        alpha, beta = map(in_full, setting.window)
        return (
            f"The window starts at α = {alpha} and β = {beta}. A value outside it is found only as a bound."
        )
    if setting.bounds:
        return (
            f"Every leaf lies between {' and '.join(map(in_full, setting.bounds))}, "
            f"so α and β start there. {meaning}"
        )
    return f"{meaning} Alpha-beta skips whatever cannot change the result."


def bounded_chance_rows(setting: Setting, convention: Convention, returned: str) -> list[Row]:
    at_least, at_most = ("≥", "≤") if convention.cut_on_ties else (">", "<")
    within = returned.removeprefix("v")
    return [
        *opening_rows(setting, "chance", ", α, β"),
        ("", "  v ← 0; rest ← 1"),
        ("", "  for each child, with its P:"),
        ("", "    rest ← rest − P"),
        ("", "    a ← (α − v − rest·high) / P"),
        ("", "    b ← (β − v − rest·low) / P"),
        ("chance.v", "    v ← v + P·value(child, a, b)"),
        ("chance.low", f"    if v + rest·high {at_most} α,"),
        ("chance.high", f"    or v + rest·low {at_least} β:"),
        ("chance.low", "      return that sum"),
        *[("chance.store", "  store v in the table")] * setting.has_table,
        ("chance.return", f"  return v{within}"),
    ]


def bounded_chance_captions(players: Players, bounds: Interval) -> dict[str, Caption]:
    low, high = map(in_full, bounds)
    at_most = f"Even if the rest is {high}, this is at most {{value}}, and"
    at_least = f"Even if the rest is {low}, this is at least {{value}}, and"
    cuts = {
        "low": ("low", f"{at_most} {players.max} already has {{bound:max}} {{ancestor:at}}."),
        "high": ("high", f"{at_least} {players.min} already has {{bound:min}} {{ancestor:at}}."),
        "below": ("low", f"{at_most} only a value above α = {{bound:max}} could matter."),
        "above": ("high", f"{at_least} only a value below β = {{bound:min}} could matter."),
    }
    return {
        "chance.enter": (
            "chance.enter",
            "Visit",
            f"Chance decides {{node:at}}, with {WINDOW}. Each outcome gets the window in which it could "
            "still put the average between them.",
        ),
        "chance.add.part": (
            "chance.v",
            "Update",
            "With probability {child:probability}, the outcome is {returned:bound}. "
            "So the average {node:at} lies between {low} and {high}.",
        ),
        **{
            f"chance.cut.{step}": (f"chance.{row}", "Cut", f"{why} So {SKIPPED}.")
            for step, (row, why) in cuts.items()
        },
    }
