"""Pseudocode and captions for negamax. Both players have MAX's words, since both take the highest."""

from plystep.algorithms.convention import Convention
from plystep.games.protocol import OPPONENT
from plystep.narration.alphabeta import bound_captions, pruning_rows, window_captions
from plystep.narration.minimax import Side, closing_caption, opening_rows, player_captions
from plystep.narration.script import Caption, Row, build_script
from plystep.narration.setting import Setting
from plystep.trace.captions import Script
from plystep.trace.results import Result


def rows(setting: Setting, side: Side, convention: Convention | None) -> list[Row]:
    window, negated = (", α, β", ", −β, −α") if convention else ("", "")
    _, _, *others = opening_rows(setting, "max", "")
    return [
        ("max.enter", f"negamax(node{window}):"),
        ("max.leaf", "  if leaf: return its value"),
        ("max.leaf", "    for the player to move"),
        *others,
        ("", "  v ← −∞"),
        ("", "  for each child:"),
        ("", f"    r ← −negamax(child{negated})"),
        ("max.v", "    v ← max(v, r)"),
        *(pruning_rows(side, convention) if convention else []),
        *[("max.store", "  store v in the table")] * setting.has_table,
        ("max.return", f"  return v{', within entry α..β' * bool(convention and convention.fail_hard)}"),
    ]


def negamax_script(setting: Setting, result: Result, convention: Convention | None) -> Script:
    """With no convention, nothing is cut."""
    captions: dict[str, Caption] = {}
    for turn, rival in OPPONENT.items():
        name, other = setting.players.name(turn), setting.players.name(rival)
        side = Side("max", name, other, "highest", "−∞", is_negamax=True)
        own = player_captions(setting, side)
        if convention:
            own |= window_captions(setting, side, convention) | bound_captions("max")
        worth = (
            f"{{value:negated}} to {other}, and so {{value}} to {name}"
            if turn == "min"
            else f"{{value}} to {name}"
        )
        for step in ("max.leaf", "max.leaf.max", "max.leaf.min"):
            own[step] = "max.leaf", "Leaf", f"This leaf is worth {worth}, whose turn it is."
        own["max.limit"] = (
            "max.limit",
            "Depth limit",
            f"The search may go no deeper, and its estimate is {worth}.",
        )
        captions |= {turn + step.removeprefix("max"): caption for step, caption in own.items()}
    captions["start"] = (
        "max.enter",
        "Start",
        "In negamax every value is from the view of the player to move, who takes the highest. "
        f"A child’s result is negated on its way up{', and the window on its way down' * bool(convention)}.",
    )
    _, phase, ending = closing_caption(setting, result)
    view = f"From {setting.players.max}’s view: " * (setting.root == "min")
    captions["end"] = "max.return", phase, view + ending
    return build_script(rows(setting, side, convention), captions)
