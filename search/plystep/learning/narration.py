"""Pseudocode and captions for the learning algorithms."""

from plystep.learning.request import LearningRequest
from plystep.narration.script import Caption, Row, build_script
from plystep.registry import Q_LEARNING
from plystep.trace.captions import Script
from plystep.values import in_full


def _end(sentence: str, recorded: int, updates: int) -> Caption:
    unshown = (
        f" Only the first {recorded:,} of its {updates:,} updates were shown."
        if 0 < recorded < updates
        else ""
    )
    return "repeat", "Result", sentence + unshown


def value_iteration_script(request: LearningRequest, sweeps: int, recorded: int, updates: int) -> Script:
    rows = [("start", "U(s) ← 0 for every s"), ("repeat", "repeat:"), ("", "  for each state s:")]
    rows += [
        ("update", "    U′(s) ← R(s) + γ ·"),
        ("update", "      max Σ T(s,a,s′)·U(s′)"),
        ("", "  U ← U′"),
    ]
    ending = (
        f"The values have settled after {sweeps:,} sweeps."
        if request.sweeps is None
        else f"These are the values after {sweeps:,} sweeps."
    )
    captions: dict[str, Caption] = {
        "start": (
            "start",
            "Start",
            "Every value starts at 0. Each sweep works out new values from the last sweep’s.",
        ),
        "bellman": (
            "update",
            "Update",
            "In sweep {sweep}, the best action at {node:name} is {action:text}.\n"
            f"{{reward_text:text}} + {in_full(request.gamma)} × ({{terms:text}}) = {{value_text:text}}",
        ),
        "bellman.exit": (
            "update",
            "Update",
            "The best action at {node:name} is {action:text}, which ends with {value}.",
        ),
        "end": _end(f"{ending} Each arrow is the best action.", recorded, updates),
    }
    return build_script(rows, captions)


def learner_script(request: LearningRequest, has_truth: bool, recorded: int, updates: int) -> Script:
    is_q, is_linear = request.algorithm == Q_LEARNING.name, request.features == "linear"
    estimate, ahead = ("Q(s,a)", "max Q(s′,·)") if is_q else ("U(s)", "U(s′)")
    source = (
        "take the next transition"
        if request.transitions
        else "follow the policy"
        if request.policy and not is_q
        else "act ε-greedily"
    )
    rows: list[Row] = [
        ("repeat", "repeat:"),
        ("learn", f"  {source}"),
        ("learn", f"  δ ← R + γ·{ahead}"),
        ("learn", f"      − {estimate}"),
        ("learn", "  each θ ← θ + α·δ·f" if is_linear else f"  {estimate} += α·δ"),
    ]
    delta = f"δ = {{reward}} + {in_full(request.gamma)} × {{ahead}} − {{old}} = {{delta}}"
    updated = "Q({node:name}, {action:text})" if is_q else "U({node:name})"
    change = (
        f"Each weight moves by {{rate}} × δ × its feature, giving {updated} = {{new}}."
        if is_linear
        else f"{updated} = {{old}} + {{rate}} × {{delta}} = {{new}}"
    )
    outcomes = {"learn": "leads to {next:name}", "learn.end": "ends the episode"}
    if is_q:
        outcomes["learn.among"] = "leads to {next:name}, where the max is over {among:text}"
        outcomes["learn.stuck"] = "leads to {next:name}, which has no actions and so is worth 0"
    verdict = " Its values are off by {error}, in root mean square." if has_truth else ""
    captions: dict[str, Caption] = {
        "start": ("repeat", "Start", f"Each transition moves {estimate} a little towards R + γ·{ahead}."),
        **{
            line: ("learn", "Update", f"From {{node:name}}, {{action:text}} {outcome}.\n{delta}\n{change}")
            for line, outcome in outcomes.items()
        },
        "end": _end(f"The learner has made {{updates:count:update/updates}}.{verdict}", recorded, updates),
    }
    return build_script(rows, captions)


def self_play_script(request: LearningRequest, recorded: int, updates: int) -> Script:
    rows = [
        ("repeat", f"play {request.episodes:,} games:"),
        ("", f"  search {request.depth} {'ply' if request.depth == 1 else 'plies'}; move"),
    ]
    rows += [
        ("", "  see the reply, reaching s′"),
        ("learn", "  δ ← Eval(s′) − Eval(s)"),
        ("learn", "  w += α·δ·f(s) / (1 + |f|²)"),
    ]
    moved = "δ = {ahead} − {old} = {delta}, and once the weights have moved by that, it is rated {new}."
    captions: dict[str, Caption] = {
        "start": (
            "repeat",
            "Start",
            "All weights start at 0. The program plays itself, and learns from what comes next.",
        ),
        "learn": (
            "learn",
            "Update",
            f"This position was rated {{old}}, and the one two moves on is rated {{ahead}}.\n{moved}",
        ),
        "learn.end": (
            "learn",
            "Update",
            f"This position was rated {{old}}, and the game’s end is worth {{ahead}}.\n{moved}",
        ),
        "end": _end(
            "On unseen openings, the learned weights take {score:rounded} of the points from zero weights.",
            recorded,
            updates,
        ),
    }
    return build_script(rows, captions)
